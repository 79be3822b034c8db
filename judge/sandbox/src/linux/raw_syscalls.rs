//! The supervisor's own system calls, which must pass the filter that it shares with its runs.
//!
//! The filter allows a call whose unused last argument holds the bypass token, a random 64-bit
//! number. A program cannot learn the token: `exec` clears its registers and memory, and it cannot
//! inspect the supervisor.
//!
//! Once the filter is installed, the supervisor must not access a path through `std::fs`, because it
//! would deadlock waiting for its own response. The same holds for `rustix`'s clocks and page size,
//! which read a file on first use.

use rustix::fs::RawDir;
use std::ffi::{CString, OsStr, OsString, c_long};
use std::fs::File;
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, FromRawFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

static BYPASS_TOKEN: AtomicU64 = AtomicU64::new(0);
const AT_FDCWD: c_long = libc::AT_FDCWD as c_long;

pub fn generate_bypass_token() -> io::Result<()> {
    BYPASS_TOKEN.store(generate_random_u64()?, Ordering::Relaxed);
    Ok(())
}

pub fn get_bypass_token() -> u64 {
    BYPASS_TOKEN.load(Ordering::Relaxed)
}

pub fn generate_random_u64() -> io::Result<u64> {
    let mut bytes = [0; 8];
    rustix::rand::getrandom(&mut bytes, rustix::rand::GetRandomFlags::empty())?;
    Ok(u64::from_ne_bytes(bytes))
}

/// Converts a C function's `result` of -1 to the error in `errno`.
pub fn check_errno<T: From<i8> + PartialEq>(result: T) -> io::Result<T> {
    if result == T::from(-1) {
        Err(io::Error::last_os_error())
    } else {
        Ok(result)
    }
}

/// Makes system call `number` with the bypass token.
///
/// # Safety
/// `arguments`, of which there are at most five, must be valid for the system call.
pub unsafe fn invoke(number: c_long, arguments: &[c_long]) -> io::Result<c_long> {
    let [a, b, c, d, e] = std::array::from_fn(|index| arguments.get(index).copied().unwrap_or(0));
    // SAFETY: the caller guarantees that the arguments are valid, and the call ignores a sixth.
    check_errno(unsafe { libc::syscall(number, a, b, c, d, e, get_bypass_token()) })
}

/// Makes a system call of the `*at` family on `path`, followed by the arguments in `rest`.
///
/// # Safety
/// `rest` must be valid for the system call.
unsafe fn invoke_at(number: c_long, path: &Path, rest: [c_long; 2]) -> io::Result<c_long> {
    let path = to_c_string(path)?;
    // SAFETY: `path` is a C string that outlives the call, and the caller guarantees `rest`.
    unsafe {
        invoke(
            number,
            &[AT_FDCWD, path.as_ptr() as c_long, rest[0], rest[1]],
        )
    }
}

pub fn to_c_string(path: &Path) -> io::Result<CString> {
    Ok(CString::new(path.as_os_str().as_bytes())?)
}

pub fn open(path: impl AsRef<Path>, flags: i32) -> io::Result<File> {
    open_or_create(path.as_ref(), flags, 0)
}

pub fn open_or_create(path: &Path, flags: i32, mode: u32) -> io::Result<File> {
    let rest = [(flags | libc::O_CLOEXEC).into(), mode.into()];
    // SAFETY: the other arguments are integers, and nothing else owns the result.
    unsafe { invoke_at(libc::SYS_openat, path, rest).map(|fd| File::from_raw_fd(fd as RawFd)) }
}

/// Returns an in-memory regular file that holds `contents` and cannot grow.
pub fn create_memory_file(contents: &[u8]) -> io::Result<File> {
    use std::os::unix::fs::FileExt;
    let flags = libc::MFD_CLOEXEC | libc::MFD_ALLOW_SEALING;
    // SAFETY: the name is a C string, and nothing else owns the result.
    let file = unsafe {
        let arguments = [c"text".as_ptr() as c_long, flags.into()];
        File::from_raw_fd(invoke(libc::SYS_memfd_create, &arguments)? as RawFd)
    };
    file.write_all_at(contents, 0)?;
    fcntl(file.as_raw_fd(), libc::F_ADD_SEALS, libc::F_SEAL_GROW)?;
    Ok(file)
}

/// Returns the `/proc` path through which `file` can be reopened.
pub fn format_descriptor_path(file: &File) -> PathBuf {
    format!("/proc/{}/fd/{}", std::process::id(), file.as_raw_fd()).into()
}

pub fn stat(path: &Path, flags: i32) -> io::Result<libc::stat> {
    let mut stat = MaybeUninit::<libc::stat>::uninit();
    let rest = [stat.as_mut_ptr() as c_long, flags.into()];
    // SAFETY: `stat` has space for the result, and a call that succeeds has filled it.
    unsafe { invoke_at(libc::SYS_newfstatat, path, rest).map(|_| stat.assume_init()) }
}

pub fn exists(path: &Path) -> bool {
    stat(path, libc::AT_SYMLINK_NOFOLLOW).is_ok()
}

pub fn has_file_type(stat: &libc::stat, file_type: libc::mode_t) -> bool {
    stat.st_mode & libc::S_IFMT == file_type
}

pub fn read_link(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    let mut buffer = [0u8; libc::PATH_MAX as usize];
    let rest = [buffer.as_mut_ptr() as c_long, buffer.len() as c_long];
    // SAFETY: the pointer and the length are those of `buffer`.
    let length = unsafe { invoke_at(libc::SYS_readlinkat, path.as_ref(), rest) }?;
    Ok(OsStr::from_bytes(&buffer[..length as usize]).into())
}

/// Returns the names of the entries in `directory`.
pub fn list_directory(directory: impl AsRef<Path>) -> io::Result<Vec<OsString>> {
    let directory = open(directory, libc::O_RDONLY | libc::O_DIRECTORY)?;
    let mut buffer = [MaybeUninit::uninit(); 4096];
    let mut entries = RawDir::new(&directory, &mut buffer);
    let mut names = Vec::new();
    while let Some(entry) = entries.next() {
        match entry?.file_name().to_bytes() {
            b"." | b".." => {}
            name => names.push(OsStr::from_bytes(name).into()),
        }
    }
    Ok(names)
}

pub fn create_directory(path: &Path) -> io::Result<()> {
    // SAFETY: the other arguments are integers.
    unsafe { invoke_at(libc::SYS_mkdirat, path, [0o700, 0]) }.map(drop)
}

/// Gives the owner full access to `directory`.
pub fn make_accessible(directory: &Path) -> io::Result<()> {
    // SAFETY: the other arguments are integers.
    unsafe { invoke_at(libc::SYS_fchmodat, directory, [0o700, 0]) }.map(drop)
}

pub fn touch(path: &Path) -> io::Result<()> {
    // SAFETY: a null pointer means the current time.
    unsafe { invoke_at(libc::SYS_utimensat, path, [0, 0]) }.map(drop)
}

pub fn remove(path: &Path, flags: i32) -> io::Result<()> {
    // SAFETY: the other arguments are integers.
    unsafe { invoke_at(libc::SYS_unlinkat, path, [flags.into(), 0]) }.map(drop)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let to = to_c_string(to)?;
    // SAFETY: `to` is a C string that outlives the call.
    unsafe { invoke_at(libc::SYS_renameat2, from, [AT_FDCWD, to.as_ptr() as c_long]) }.map(drop)
}

/// Calls `fcntl` with a `command` that takes an integer.
pub fn fcntl(fd: RawFd, command: i32, value: i32) -> io::Result<()> {
    // SAFETY: the kernel checks the descriptor, and an `i32` cannot be a pointer into this process.
    unsafe { invoke(libc::SYS_fcntl, &[fd, command, value].map(c_long::from)) }.map(drop)
}

/// Makes the child `pid`, or the caller if `pid` is 0, the leader of a new process group.
pub fn create_process_group(pid: i32) -> io::Result<()> {
    // SAFETY: takes no pointer.
    unsafe { invoke(libc::SYS_setpgid, &[pid.into(), pid.into()]) }.map(drop)
}

/// Makes the kernel kill the caller when its parent exits.
pub fn set_parent_death_signal() -> io::Result<()> {
    let arguments = [libc::PR_SET_PDEATHSIG.into(), libc::SIGKILL.into()];
    // SAFETY: this option takes no pointer.
    unsafe { invoke(libc::SYS_prctl, &arguments) }.map(drop)
}

/// Kills the process `target`, or the group if `target` is negative, unless it no longer exists.
pub fn kill(target: i32) -> io::Result<()> {
    // SAFETY: takes no pointer.
    match unsafe { invoke(libc::SYS_kill, &[target.into(), libc::SIGKILL.into()]) } {
        Err(error) if error.raw_os_error() != Some(libc::ESRCH) => Err(error),
        _ => Ok(()),
    }
}
