//! Resolves paths as a run sees them, and classifies the result.

use super::syscall::Errno;
use super::{procfs, raw_syscalls};
use std::cell::OnceCell;
use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};

pub const NULL_DEVICE: &str = "/dev/null";
/// All of these are redirected to the run's private temporary directory.
const TEMP_ALIASES: [&str; 3] = ["/tmp", "/var/tmp", "/dev/shm"];
/// The entries that a run may read under `/proc/<id>` of its own processes.
#[rustfmt::skip]
const READABLE_PROC_ENTRIES: &[&str] = &[
    "", "stat", "statm", "status", "maps", "smaps", "smaps_rollup", "cmdline", "comm", "limits",
    "io", "schedstat", "children", "fd", "task", "coredump_filter",
];
const MAX_SYMLINKS: usize = 40;

/// The location that a path refers to.
pub enum ResolvedPath {
    /// An absolute path in the scratch directory.
    Scratch(PathBuf),
    /// A path relative to the private temporary directory.
    Temp(PathBuf),
    /// A readable `/proc` entry of one of the run's processes.
    Proc(PathBuf),
    /// A pipe or an in-memory file that the run has open.
    Anonymous(File),
    /// Any other absolute path.
    Host(PathBuf),
}

/// Which symbolic links to follow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FollowLinks {
    /// Fast, and sufficient to recognize the run's own directories, which contain no links.
    None,
    AllButLast,
    All,
}

pub struct PathResolver {
    scratch_root: PathBuf,
    /// The host path of the private temporary directory.
    pub temp_directory: PathBuf,
    readable_paths: Vec<PathBuf>,
    /// `readable_paths` with links resolved, computed on first use.
    canonical_readable_paths: OnceCell<Vec<PathBuf>>,
}

/// The thread that makes a system call, and the process group of its run.
#[derive(Clone, Copy)]
pub struct Caller {
    pub thread: i32,
    pub group: i32,
}

impl Caller {
    /// Every Rust program opens `/proc/self` at startup, so the root thread skips the lookup.
    fn find_process_id(self) -> Option<i32> {
        match self.thread == self.group {
            true => Some(self.group),
            false => procfs::read_ids(self.thread).map(|ids| ids.process),
        }
    }
}

impl PathResolver {
    /// `job_paths` are readable in addition to the system's paths.
    pub fn new(scratch_root: &Path, temp_directory: &Path, job_paths: &[OsString]) -> PathResolver {
        let system_paths = crate::SYSTEM_READABLE_PATHS.iter().map(PathBuf::from);
        PathResolver {
            scratch_root: scratch_root.to_owned(),
            temp_directory: temp_directory.to_owned(),
            readable_paths: system_paths
                .chain(job_paths.iter().map(PathBuf::from))
                .collect(),
            canonical_readable_paths: OnceCell::new(),
        }
    }

    pub fn readable_paths(&self) -> &[PathBuf] {
        &self.readable_paths
    }

    fn get_canonical_readable_paths(&self) -> &[PathBuf] {
        self.canonical_readable_paths.get_or_init(|| {
            self.readable_paths
                .iter()
                .flat_map(|path| canonicalize(path))
                .collect()
        })
    }

    /// Returns true if the run may read the host `path`, which must contain no links.
    pub fn is_readable(&self, path: &Path) -> bool {
        path == Path::new(NULL_DEVICE)
            || self
                .get_canonical_readable_paths()
                .iter()
                .any(|root| path.starts_with(root))
    }

    /// Returns true if `link_target`, which is how `/proc` names an open file, is a pipe or a file
    /// that only this run can access.
    pub fn is_private_file(&self, link_target: &Path) -> bool {
        link_target.starts_with(&self.scratch_root)
            || link_target.starts_with(&self.temp_directory)
            || is_anonymous(link_target)
    }

    /// Resolves the absolute `path` for `caller`. A run cannot create links, so the result stays
    /// valid.
    pub fn resolve(
        &self,
        path: &Path,
        links: FollowLinks,
        caller: Caller,
    ) -> Result<ResolvedPath, Errno> {
        let (mut pending, mut current, mut link_count) = (split_reversed(path), PathBuf::new(), 0);
        while let Some(component) = pending.pop() {
            if component == ".." {
                current.pop();
                continue;
            }
            current.push(component);
            if current == Path::new("/proc/self") {
                let pid = caller.find_process_id().ok_or(Errno(libc::ESRCH))?;
                current.set_file_name(pid.to_string());
            } else if current == Path::new("/proc/thread-self") {
                current.set_file_name(caller.thread.to_string());
            }
            let follows_link = links == FollowLinks::All
                || (links == FollowLinks::AllButLast && !pending.is_empty());
            if !follows_link
                || self
                    .strip_temp_prefix(&current)
                    .is_some_and(|rest| rest != Path::new(""))
            {
                continue;
            }
            let Ok(target) = raw_syscalls::read_link(&current) else {
                continue;
            };
            link_count += 1;
            let is_in_proc = current.starts_with("/proc");
            if link_count > MAX_SYMLINKS {
                return Err(Errno(libc::ELOOP));
            } else if is_in_proc && strip_proc_prefix(&current, caller).is_none() {
                return Err(Errno(libc::EACCES));
            } else if is_in_proc && pending.is_empty() && is_anonymous(&target) {
                return open_anonymous(&current);
            }
            current.pop();
            pending.extend(split_reversed(&target));
        }
        Ok(self.classify(current, caller))
    }

    fn classify(&self, path: PathBuf, caller: Caller) -> ResolvedPath {
        if path.starts_with(&self.scratch_root) {
            ResolvedPath::Scratch(path)
        } else if let Some(relative_path) = self.strip_temp_prefix(&path) {
            ResolvedPath::Temp(relative_path.into())
        } else if strip_proc_prefix(&path, caller).is_some_and(is_readable_proc_entry) {
            ResolvedPath::Proc(path)
        } else {
            ResolvedPath::Host(path)
        }
    }

    /// Returns `path` relative to the private temporary directory, if it is redirected there. The
    /// program itself may be under the host's `/tmp`, so paths that lead to it are not redirected.
    fn strip_temp_prefix<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        if let Ok(relative_path) = path.strip_prefix(&self.temp_directory) {
            return Some(relative_path);
        }
        let (alias, relative_path) = TEMP_ALIASES
            .into_iter()
            .find_map(|alias| Some((Path::new(alias), path.strip_prefix(alias).ok()?)))?;
        let Some(first_component) = relative_path.iter().next() else {
            return Some(relative_path);
        };
        let entry = alias.join(first_component);
        let overlaps =
            |visible: &PathBuf| visible.starts_with(&entry) || entry.starts_with(visible);
        let is_host_entry = overlaps(&self.scratch_root)
            || self.readable_paths.iter().any(overlaps)
            || self.get_canonical_readable_paths().iter().any(overlaps);
        (!is_host_entry).then_some(relative_path)
    }
}

fn canonicalize(path: &Path) -> io::Result<PathBuf> {
    let file = raw_syscalls::open(path, libc::O_PATH)?;
    raw_syscalls::read_link(raw_syscalls::format_descriptor_path(&file))
}

/// Returns the components of `path` other than `.`, last first.
fn split_reversed(path: &Path) -> Vec<OsString> {
    path.components()
        .filter(|component| *component != Component::CurDir)
        .rev()
        .map(|component| component.as_os_str().into())
        .collect()
}

/// Opens the `/proc` link `fd_path`. Another thread may replace that descriptor at any time, so the
/// supervisor checks its own copy.
fn open_anonymous(fd_path: &Path) -> Result<ResolvedPath, Errno> {
    let file = raw_syscalls::open(fd_path, libc::O_PATH)?;
    let link_target = raw_syscalls::read_link(raw_syscalls::format_descriptor_path(&file))?;
    is_anonymous(&link_target)
        .then_some(ResolvedPath::Anonymous(file))
        .ok_or(Errno(libc::EACCES))
}

fn is_anonymous(link_target: &Path) -> bool {
    let name = link_target.as_os_str().as_bytes();
    name.starts_with(b"pipe:") || name.starts_with(b"/memfd:")
}

fn is_readable_proc_entry(entry: &Path) -> bool {
    READABLE_PROC_ENTRIES
        .iter()
        .any(|name| entry == Path::new(name))
}

/// Returns the part of `path` after `/proc/<id>` or `/proc/<id>/task/<id>`, if that process belongs
/// to the run of `caller`.
fn strip_proc_prefix(path: &Path, caller: Caller) -> Option<&Path> {
    let mut components = path.strip_prefix("/proc").ok()?.iter();
    let id = components.next()?.to_str()?.parse().ok()?;
    let process_entry = components.as_path();
    let is_thread_entry =
        components.next().is_some_and(|name| name == "task") && components.next().is_some();
    let entry = if is_thread_entry {
        components.as_path()
    } else {
        process_entry
    };
    procfs::is_in_group(id, caller.group).then_some(entry)
}
