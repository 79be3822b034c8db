//! The policy for system calls that take paths.
//!
//! A caller can change a path after the supervisor has read it. A call therefore continues unchanged
//! only if Landlock will check it, or if it can reveal nothing but metadata. Every other call is
//! either redirected to the path that was checked, or performed by the supervisor.

use super::denials::{self, DenialLog};
use super::memory::RemoteMemory;
use super::path_syscalls::{BufferArgument, PathAction, PathArgument};
use super::resolver::{Caller, FollowLinks, NULL_DEVICE, PathResolver, ResolvedPath};
use super::scratch::ScratchSpace;
use super::syscall::{Errno, PathRedirect, Syscall, SyscallResponse};
use super::{raw_syscalls, virtual_files};
use crate::DeniedAccess;
use libc::{O_ACCMODE, O_CREAT, O_RDONLY, O_TRUNC, c_long};
use std::fs::File;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

/// One intercepted call, with the state needed to respond to it.
pub struct PathSyscallHandler<'a> {
    pub syscall: Syscall,
    pub memory: RemoteMemory,
    pub caller: Caller,
    pub resolver: &'a PathResolver,
    pub scratch: &'a mut ScratchSpace,
    pub denials: &'a mut DenialLog,
    pub has_landlock: bool,
}

/// Returns true if `syscall` may modify the scratch directories. This depends only on registers,
/// which the caller cannot change.
pub fn may_write(syscall: &Syscall, argument: PathArgument, action: PathAction) -> bool {
    match action {
        PathAction::Open => has_write_flags(get_argument_after(syscall, argument, 1) as i32),
        PathAction::Execute | PathAction::Stat(_) => false,
        _ => true,
    }
}

/// Returns the argument of `syscall` that is `offset` positions after the path.
fn get_argument_after(syscall: &Syscall, argument: PathArgument, offset: usize) -> u64 {
    syscall.arguments[argument.path.map_or(0, |index| index + offset)]
}

fn has_write_flags(flags: i32) -> bool {
    flags & (O_ACCMODE | O_CREAT | O_TRUNC) != O_RDONLY
}

/// Returns the links that the kernel follows in an `open` with `flags`.
fn select_followed_links(flags: i32) -> FollowLinks {
    match flags & libc::O_NOFOLLOW {
        0 => FollowLinks::All,
        _ => FollowLinks::AllButLast,
    }
}

fn has_trailing_slash(path: &Path) -> bool {
    path.as_os_str().as_bytes().ends_with(b"/")
}

/// A path as the program passed it, and the location that it refers to.
struct PathLookup {
    requested: PathBuf,
    resolved: ResolvedPath,
}

impl PathLookup {
    /// Returns `path` with the requested path's trailing slash, which requires a directory.
    fn keep_trailing_slash(&self, mut path: PathBuf) -> PathBuf {
        if has_trailing_slash(&self.requested) {
            path.push("");
        }
        path
    }
}

/// The file that an allowed `open` gets.
enum OpenTarget {
    /// The kernel opens the requested path, and Landlock checks it.
    Requested,
    Path(PathBuf),
    File(File),
}

impl PathSyscallHandler<'_> {
    /// Responds to a call that performs `action` on the path in `argument`.
    pub fn handle(
        &mut self,
        argument: PathArgument,
        action: PathAction,
    ) -> Result<SyscallResponse, Errno> {
        let syscall = self.syscall;
        let argument_after = |offset| get_argument_after(&syscall, argument, offset);
        match action {
            PathAction::Open => {
                self.handle_open(argument, argument_after(1) as i32, argument_after(2) as u32)
            }
            PathAction::Overwrite => self.handle_open(
                argument,
                libc::O_WRONLY | O_CREAT | O_TRUNC,
                argument_after(1) as u32,
            ),
            PathAction::Execute => self.handle_open(argument, O_RDONLY, 0),
            PathAction::Stat(buffer) => self.handle_stat(argument, buffer),
            _ => self.handle_modification(argument, action),
        }
    }

    /// Reads the path in `argument` from the caller's memory, and resolves it.
    fn look_up_path(
        &self,
        argument: PathArgument,
        mut links: FollowLinks,
    ) -> Result<PathLookup, Errno> {
        let Syscall {
            thread, arguments, ..
        } = self.syscall;
        let requested = match argument.path.map(|index| arguments[index]) {
            None | Some(0) => PathBuf::new(),
            Some(address) => Some(self.memory.read_path(address)?)
                .filter(|path| path != Path::new(""))
                .ok_or(Errno(libc::ENOENT))?,
        };
        let base = match argument.directory.map(|index| arguments[index] as i32) {
            _ if requested.is_absolute() => PathBuf::new(),
            None | Some(libc::AT_FDCWD) => raw_syscalls::read_link(format!("/proc/{thread}/cwd"))?,
            Some(fd) => raw_syscalls::read_link(format!("/proc/{thread}/fd/{fd}"))
                .map_err(|_| Errno(libc::EBADF))?,
        };
        let path = base.join(&requested);
        if !path.is_absolute() {
            return Err(Errno(libc::ENOTDIR));
        }
        if links == FollowLinks::AllButLast && has_trailing_slash(&requested) {
            links = FollowLinks::All;
        }
        let resolved = self.resolver.resolve(&path, links, self.caller)?;
        Ok(PathLookup {
            requested,
            resolved,
        })
    }

    fn handle_open(
        &mut self,
        argument: PathArgument,
        flags: i32,
        mode: u32,
    ) -> Result<SyscallResponse, Errno> {
        // The first Landlock ABIs treat `O_RDONLY | O_TRUNC` as a read.
        if flags & O_TRUNC != 0 && ![libc::O_WRONLY, libc::O_RDWR].contains(&(flags & O_ACCMODE)) {
            return Err(Errno(libc::EACCES));
        }
        // An unnamed file would bypass `ScratchSpace::record_deletion`. Libraries fall back to a named one.
        if flags & libc::O_TMPFILE == libc::O_TMPFILE {
            return Err(Errno(libc::EOPNOTSUPP));
        }
        let links = match self.has_landlock {
            true => FollowLinks::None,
            false => select_followed_links(flags),
        };
        let lookup = match self.look_up_path(argument, links) {
            Err(_) if self.has_landlock => return Ok(SyscallResponse::Continue),
            lookup => lookup?,
        };
        let (path, open_file) = match self.select_open_target(&lookup, argument, flags)? {
            OpenTarget::Requested => return Ok(SyscallResponse::Continue),
            OpenTarget::Path(path) => (path, None),
            OpenTarget::File(file) => (raw_syscalls::format_descriptor_path(&file), Some(file)),
        };
        Ok(SyscallResponse::Redirect(PathRedirect {
            path: lookup.keep_trailing_slash(path),
            argument: argument.path.unwrap_or(0),
            flags,
            mode,
            _open_file: open_file,
        }))
    }

    fn select_open_target(
        &mut self,
        lookup: &PathLookup,
        argument: PathArgument,
        flags: i32,
    ) -> Result<OpenTarget, Errno> {
        let is_write = has_write_flags(flags);
        let path = match &lookup.resolved {
            ResolvedPath::Temp(relative_path) => {
                if is_write || relative_path == Path::new("") {
                    self.scratch.ensure_temp_directory()?;
                }
                let path = self.resolver.temp_directory.join(relative_path);
                if !is_write && !raw_syscalls::exists(&path) {
                    self.denials.record_open(&lookup.requested, false);
                }
                return Ok(OpenTarget::Path(path));
            }
            ResolvedPath::Proc(_) if is_write => return Err(Errno(libc::EACCES)),
            ResolvedPath::Proc(path) => return Ok(OpenTarget::Path(path.clone())),
            ResolvedPath::Anonymous(_) if self.has_landlock => return Ok(OpenTarget::Requested),
            ResolvedPath::Anonymous(file) => return Ok(OpenTarget::File(file.try_clone()?)),
            ResolvedPath::Scratch(path) => {
                if !is_write && !raw_syscalls::exists(path) {
                    self.denials
                        .record_missing_file(&lookup.requested, self.scratch.root());
                }
                path
            }
            ResolvedPath::Host(path) => {
                if !is_write && let Some(target) = self.find_substitute(&lookup.requested, path)? {
                    return Ok(target);
                } else if self.has_landlock {
                    self.record_landlock_denial(path, argument, flags);
                } else {
                    self.check_host_access(&lookup.requested, path, flags)?;
                }
                path
            }
        };
        Ok(match self.has_landlock {
            true => OpenTarget::Requested,
            false => OpenTarget::Path(path.clone()),
        })
    }

    /// Returns the file that replaces the host file `path`, the resolved form of `requested`.
    fn find_substitute(&self, requested: &Path, path: &Path) -> Result<Option<OpenTarget>, Errno> {
        let contents = [requested, path]
            .into_iter()
            .find_map(|path| virtual_files::generate_contents(path, self.scratch.root()));
        Ok(match contents {
            Some(contents) => Some(OpenTarget::File(raw_syscalls::create_memory_file(
                contents.as_bytes(),
            )?)),
            None => virtual_files::find_fallback_locale_file(path).map(OpenTarget::Path),
        })
    }

    /// Records the denial if Landlock is going to deny opening `path`, whose links are unresolved.
    /// Resolving them is slow, so it is skipped for a read below a readable path.
    fn record_landlock_denial(&mut self, path: &Path, argument: PathArgument, flags: i32) {
        let readable_paths = self.resolver.readable_paths();
        let is_allowed =
            !has_write_flags(flags) && readable_paths.iter().any(|root| path.starts_with(root));
        if !is_allowed
            && !denials::is_ignored(path)
            && let Ok(lookup) = self.look_up_path(argument, select_followed_links(flags))
            && let ResolvedPath::Host(path) = &lookup.resolved
        {
            _ = self.check_host_access(&lookup.requested, path, flags);
        }
    }

    /// Applies the same rules as Landlock to `path`, the resolved form of `requested`.
    fn check_host_access(
        &mut self,
        requested: &Path,
        path: &Path,
        flags: i32,
    ) -> Result<(), Errno> {
        let is_write = has_write_flags(flags);
        let is_allowed = match is_write {
            _ if flags & libc::O_PATH != 0 => !path.starts_with("/proc"),
            true => path == Path::new(NULL_DEVICE),
            false => self.resolver.is_readable(path),
        };
        if is_allowed {
            return Ok(());
        } else if flags & O_CREAT == 0 {
            raw_syscalls::stat(path, libc::AT_SYMLINK_NOFOLLOW)?;
        }
        // Runtimes list the directories on their search paths, and work without them.
        if flags & libc::O_DIRECTORY == 0 || is_write {
            self.denials.record_open(requested, is_write);
        }
        Err(Errno(libc::EACCES))
    }

    /// Emulates a metadata query on a path in the private temporary directory.
    fn handle_stat(
        &mut self,
        argument: PathArgument,
        buffer: Option<BufferArgument>,
    ) -> Result<SyscallResponse, Errno> {
        let Ok(lookup) = self.look_up_path(argument, FollowLinks::None) else {
            return Ok(SyscallResponse::Continue);
        };
        let path = match &lookup.resolved {
            ResolvedPath::Temp(relative_path) if relative_path != Path::new("") => {
                lookup.keep_trailing_slash(self.resolver.temp_directory.join(relative_path))
            }
            _ => return Ok(SyscallResponse::Continue),
        };
        let mut bytes = vec![0; buffer.map_or(0, |buffer| buffer.length)];
        let local_buffer = buffer.map(|buffer| (buffer, &mut bytes[..]));
        emulate_syscall(self.syscall, &[(argument, path)], local_buffer)?;
        if let Some(buffer) = buffer {
            self.memory
                .write(self.syscall.arguments[buffer.argument], &bytes)?;
        }
        Ok(SyscallResponse::Emulated)
    }

    /// Emulates a call that creates, removes or modifies a directory entry.
    fn handle_modification(
        &mut self,
        mut argument: PathArgument,
        action: PathAction,
    ) -> Result<SyscallResponse, Errno> {
        let mut syscall = self.syscall;
        let mut paths = Vec::new();
        if let PathAction::Create(Some(source)) = action {
            paths.push((source, self.resolve_writable(source, PathAction::Modify)?));
        }
        let path = self.resolve_writable(argument, action)?;
        let mut bytes = Vec::new();
        let mut buffer = None;
        match action {
            PathAction::Modify | PathAction::Create(Some(_)) => {
                self.scratch.record_deletion(&path, self.caller.group)?
            }
            // A run must not leave a setuid file.
            PathAction::SetMode(mode_index) => {
                syscall.arguments[2] = syscall.arguments[mode_index] & 0o777;
                (syscall.number, argument.path) = (libc::SYS_fchmodat, Some(1));
            }
            PathAction::SetTimes(times) if syscall.arguments[times.argument] != 0 => {
                bytes.resize(times.length, 0);
                self.memory
                    .read(syscall.arguments[times.argument], &mut bytes)?;
                buffer = Some((times, &mut bytes[..]));
            }
            _ => {}
        }
        paths.push((argument, path));
        emulate_syscall(syscall, &paths, buffer).map(|()| SyscallResponse::Emulated)
    }

    /// Returns the host path for `argument`, which must be strictly inside a scratch directory.
    fn resolve_writable(
        &mut self,
        argument: PathArgument,
        action: PathAction,
    ) -> Result<PathBuf, Errno> {
        let lookup = self.look_up_path(argument, FollowLinks::AllButLast)?;
        let path = match &lookup.resolved {
            ResolvedPath::Scratch(path) if path != self.scratch.root() => {
                return Ok(lookup.keep_trailing_slash(path.clone()));
            }
            ResolvedPath::Temp(relative_path) => {
                self.scratch.ensure_temp_directory()?;
                let path = self.resolver.temp_directory.join(relative_path);
                if relative_path != Path::new("") {
                    return Ok(lookup.keep_trailing_slash(path));
                }
                path
            }
            ResolvedPath::Scratch(path) | ResolvedPath::Host(path) | ResolvedPath::Proc(path) => {
                path.clone()
            }
            ResolvedPath::Anonymous(_) => return Err(Errno(libc::EACCES)),
        };
        // `mkdir -p` relies on `EEXIST`, and `rm -f` on `ENOENT`.
        match (action, raw_syscalls::exists(&path)) {
            (PathAction::Create(None), true) => return Err(Errno(libc::EEXIST)),
            (PathAction::Modify, false) => return Err(Errno(libc::ENOENT)),
            (PathAction::SetMode(_) | PathAction::SetTimes(_), _) => {
                self.denials.record(DeniedAccess::ChangeAttributes);
            }
            _ => self.denials.record_open(&lookup.requested, true),
        }
        Err(Errno(libc::EACCES))
    }
}

/// Makes `syscall` in the supervisor, with its pointer arguments replaced by the absolute `paths`
/// and by `buffer`.
fn emulate_syscall(
    syscall: Syscall,
    paths: &[(PathArgument, PathBuf)],
    buffer: Option<(BufferArgument, &mut [u8])>,
) -> Result<(), Errno> {
    let mut arguments = syscall.arguments.map(|argument| argument as c_long);
    let mut strings = Vec::new();
    for (argument, path) in paths {
        let string = raw_syscalls::to_c_string(path)?;
        arguments[argument.path.ok_or(Errno(libc::EINVAL))?] = string.as_ptr() as c_long;
        strings.push(string);
    }
    if let Some((buffer, bytes)) = buffer {
        arguments[buffer.argument] = bytes.as_mut_ptr() as c_long;
    }
    // SAFETY: `path_syscalls` lists every pointer that these calls take. Each is null, or now points
    // to memory of the right size that outlives the call. An absolute path ignores its directory.
    unsafe { raw_syscalls::invoke(syscall.number, &arguments[..5]) }?;
    Ok(())
}
