//! Reads process state from `/proc`. Functions return `None` if the process has exited meanwhile.

use super::raw_syscalls;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::ops::Range;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

/// `USER_HZ` on x86-64 and aarch64, whatever the kernel's own tick.
const TICKS_PER_SECOND: u32 = 100;

/// The fields of `/proc/<id>/stat` that the supervisor uses.
#[derive(Clone, Copy, Default)]
pub struct ProcessStat {
    pub state: u8,
    pub parent: i32,
    pub has_called_exec: bool,
    pub page_faults: u64,
    pub reaped_children_page_faults: u64,
    pub reaped_children_cpu: Duration,
    pub thread_count: usize,
}

/// The memory usage of one process.
#[derive(Clone, Copy, Default)]
pub struct MemoryUsage {
    /// Includes swapped-out pages.
    pub resident_bytes: u64,
    /// The part of `resident_bytes` that is mapped from files.
    pub file_bytes: u64,
    pub peak_bytes: u64,
    pub page_table_bytes: u64,
}

/// The process that a thread belongs to, and that process's parent.
pub struct ProcessIds {
    pub process: i32,
    pub parent: i32,
}

fn open(id: i32, file: &str) -> Option<File> {
    raw_syscalls::open(format!("/proc/{id}/{file}"), libc::O_RDONLY).ok()
}

/// Returns the first 4 KiB of `/proc/<id>/<file>`, which contain every field used here.
fn read_start(id: i32, file: &str) -> Option<String> {
    let mut buffer = [0; 4096];
    let length = open(id, file)?.read(&mut buffer).ok()?;
    Some(String::from_utf8_lossy(&buffer[..length]).into_owned())
}

pub fn read_ids(thread: i32) -> Option<ProcessIds> {
    let status = read_start(thread, "status")?;
    let id = |label| find_field(&status, label)?.parse().ok();
    Some(ProcessIds {
        process: id("Tgid:")?,
        parent: id("PPid:")?,
    })
}

/// One line of `/proc/<id>/maps`.
struct Mapping {
    addresses: Range<u64>,
    /// 0 for private anonymous memory.
    inode: u64,
    /// An absolute path, or a name such as `[stack]`.
    path: Option<PathBuf>,
}

fn read_mappings(id: i32) -> Option<Vec<Mapping>> {
    let lines = BufReader::new(open(id, "maps")?).split(b'\n');
    lines.map(|line| parse_mapping(&line.ok()?)).collect()
}

fn parse_mapping(line: &[u8]) -> Option<Mapping> {
    let text = String::from_utf8_lossy(line);
    let mut fields = text.split(' ');
    let (start, end) = fields.next()?.split_once('-')?;
    let path_start = line.iter().position(|&byte| byte == b'/' || byte == b'[');
    Some(Mapping {
        addresses: u64::from_str_radix(start, 16).ok()?..u64::from_str_radix(end, 16).ok()?,
        inode: fields.nth(3)?.parse().ok()?,
        path: path_start.map(|start| OsStr::from_bytes(&line[start..]).into()),
    })
}

/// Returns the path of each file mapping of `pid`.
pub fn list_mapped_files(pid: i32) -> Option<Vec<PathBuf>> {
    Some(
        read_mappings(pid)?
            .into_iter()
            .filter_map(|mapping| mapping.path)
            .filter(|path| path.is_absolute())
            .collect(),
    )
}

/// Returns the addresses of the mapping of `pid` that is called `name`.
#[cfg(target_arch = "x86_64")]
pub fn find_mapping(pid: i32, name: &str) -> Option<Range<u64>> {
    let mut mappings = read_mappings(pid)?.into_iter();
    Some(
        mappings
            .find(|mapping| mapping.path == Some(name.into()))?
            .addresses,
    )
}

/// Returns true if the 16 bytes at `address` in `thread` overlap a file mapping or shared memory.
pub fn is_file_backed(thread: i32, address: u64) -> bool {
    let ends = [address, address.saturating_add(15)];
    read_mappings(thread)
        .unwrap_or_default()
        .iter()
        .any(|mapping| mapping.inode != 0 && ends.iter().any(|end| mapping.addresses.contains(end)))
}

/// Returns the inodes of the deleted files that processes in `group` have open, and have mapped.
pub fn list_deleted_inodes(group: i32) -> (BTreeSet<u64>, BTreeSet<u64>) {
    let (mut open_inodes, mut mapped_inodes) = (BTreeSet::new(), BTreeSet::new());
    // `/proc` shows no files under a main thread that has exited.
    for thread in list_group_members(group).filter_map(|pid| list_threads(pid).last()) {
        let deleted_files = stat_open_files(thread).filter(|file| file.st_nlink == 0);
        open_inodes.extend(deleted_files.map(|file| file.st_ino));
        for Mapping { inode, path, .. } in read_mappings(thread).unwrap_or_default() {
            if path.is_some_and(|path| path.as_os_str().as_bytes().ends_with(b" (deleted)")) {
                mapped_inodes.insert(inode);
            }
        }
    }
    (open_inodes, mapped_inodes)
}

pub fn list_descriptors(id: i32) -> impl Iterator<Item = i32> {
    list_numeric_entries(&format!("/proc/{id}/fd"))
}

fn stat_descriptor(id: i32, fd: i32) -> Option<libc::stat> {
    raw_syscalls::stat(format!("/proc/{id}/fd/{fd}").as_ref(), 0).ok()
}

fn stat_open_files(id: i32) -> impl Iterator<Item = libc::stat> {
    list_descriptors(id).filter_map(move |fd| stat_descriptor(id, fd))
}

/// Returns true if descriptor `fd` of `pid` refers to a regular file, at offset 0.
#[cfg(target_arch = "x86_64")]
pub fn is_at_file_start(pid: i32, fd: i32) -> bool {
    let info = read_start(pid, &format!("fdinfo/{fd}")).unwrap_or_default();
    find_field(&info, "pos:") == Some("0")
        && stat_descriptor(pid, fd)
            .is_some_and(|file| raw_syscalls::has_file_type(&file, libc::S_IFREG))
}

/// `id` is a process or one of its threads.
pub fn read_stat(id: i32) -> Option<ProcessStat> {
    const FORKED_WITHOUT_EXEC: u64 = 0x40;
    let text = read_start(id, "stat")?;
    // The name comes before the state, and may itself hold spaces and parentheses.
    let fields: Vec<&str> = text.rsplit_once(") ")?.1.split(' ').collect();
    // Numbered as in proc_pid_stat(5).
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    let ticks = field(16)? + field(17)?;
    Some(ProcessStat {
        state: fields.first()?.bytes().next()?,
        parent: field(4)? as i32,
        has_called_exec: field(9)? & FORKED_WITHOUT_EXEC == 0,
        page_faults: field(10)?,
        reaped_children_page_faults: field(11)?,
        reaped_children_cpu: Duration::from_secs(ticks) / TICKS_PER_SECOND,
        thread_count: field(20)? as usize,
    })
}

/// Returns true under gVisor, which records no peak and reports every mapped file as resident, such
/// as 120 MB for a JVM.
pub fn overstates_memory() -> bool {
    static OVERSTATES: OnceLock<bool> = OnceLock::new();
    let lacks_peak = |status: String| find_field(&status, "VmHWM:").is_none();
    *OVERSTATES
        .get_or_init(|| read_start(std::process::id() as i32, "status").is_some_and(lacks_peak))
}

pub fn read_memory(id: i32) -> Option<MemoryUsage> {
    if overstates_memory() {
        let lines = BufReader::new(open(id, "smaps")?)
            .split(b'\n')
            .map_while(Result::ok);
        let sizes = lines
            .filter_map(|line| parse_size_field(&String::from_utf8_lossy(&line), "Anonymous:"));
        return Some(MemoryUsage {
            resident_bytes: sizes.sum(),
            ..MemoryUsage::default()
        });
    }
    let status = read_start(id, "status")?;
    Some(MemoryUsage {
        resident_bytes: parse_size_field(&status, "VmRSS:")?
            + parse_size_field(&status, "VmSwap:").unwrap_or(0),
        file_bytes: parse_size_field(&status, "RssFile:").unwrap_or(0),
        peak_bytes: parse_size_field(&status, "VmHWM:")?,
        page_table_bytes: parse_size_field(&status, "VmPTE:")?,
    })
}

/// Returns resident memory with each shared page divided among its users. This is slow, because the
/// kernel walks the page tables.
pub fn read_proportional_bytes(id: i32) -> Option<u64> {
    let rollup = read_start(id, "smaps_rollup")?;
    Some(parse_size_field(&rollup, "Pss:")? + parse_size_field(&rollup, "SwapPss:").unwrap_or(0))
}

fn find_field<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    Some(
        text.lines()
            .find_map(|line| line.strip_prefix(label))?
            .trim(),
    )
}

fn parse_size_field(text: &str, label: &str) -> Option<u64> {
    let kib: u64 = find_field(text, label)?.strip_suffix(" kB")?.parse().ok()?;
    Some(kib << 10)
}

/// Returns the CPU time of the threads of `pid`, excluding children, with nanosecond resolution.
pub fn read_cpu_time(pid: i32) -> Option<Duration> {
    let mut clock = 0;
    let mut time = libc::timespec {
        tv_sec: 0,
        tv_nsec: 0,
    };
    // SAFETY: both pointers are to live locals of the right types.
    let found = unsafe {
        libc::clock_getcpuclockid(pid, &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0
    };
    found.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

pub fn get_process_group(id: i32) -> Option<i32> {
    // SAFETY: takes no pointer.
    (id > 0)
        .then(|| unsafe { libc::getpgid(id) })
        .filter(|&group| group >= 0)
}

pub fn is_in_group(id: i32, group: i32) -> bool {
    get_process_group(id) == Some(group)
}

pub fn list_group_members(group: i32) -> impl Iterator<Item = i32> {
    list_numeric_entries("/proc").filter(move |&pid| is_in_group(pid, group))
}

pub fn list_threads(pid: i32) -> impl Iterator<Item = i32> {
    list_numeric_entries(&format!("/proc/{pid}/task"))
}

fn list_numeric_entries(directory: &str) -> impl Iterator<Item = i32> + use<> {
    let names = raw_syscalls::list_directory(directory)
        .into_iter()
        .flatten();
    names.filter_map(|name| name.to_str()?.parse().ok())
}

/// Returns the size of the deleted files that `processes` have open, plus the capacity of their
/// pipes and sockets.
pub fn sum_unnamed_bytes(processes: impl Iterator<Item = i32>) -> u64 {
    let mut sizes = BTreeMap::new();
    for file in processes.flat_map(stat_open_files) {
        let bytes = match file.st_mode & libc::S_IFMT {
            libc::S_IFREG if file.st_nlink == 0 => file.st_size as u64,
            libc::S_IFIFO | libc::S_IFSOCK => super::streams::PIPE_CAPACITY as u64,
            _ => continue,
        };
        sizes.insert((file.st_dev, file.st_ino), bytes);
    }
    sizes.into_values().sum()
}
