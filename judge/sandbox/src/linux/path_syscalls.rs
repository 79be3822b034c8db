//! The table of system calls that take paths, with the indices of their arguments.

use libc::*;

/// The argument indices of a directory descriptor and of a path relative to it. Without `directory`,
/// the path is relative to the working directory. Without `path`, or with a null pointer, the call
/// applies to the descriptor itself.
#[derive(Clone, Copy)]
pub struct PathArgument {
    pub directory: Option<usize>,
    pub path: Option<usize>,
}

/// The index of a pointer argument, and the length in bytes of the buffer that it points to.
#[derive(Clone, Copy)]
pub struct BufferArgument {
    pub argument: usize,
    pub length: usize,
}

/// What a system call does with its path.
#[derive(Clone, Copy)]
pub enum PathAction {
    /// The flags follow the path, and the mode follows them.
    Open,
    /// `creat`, whose mode follows the path.
    Overwrite,
    Execute,
    /// Queries a file's metadata, and may fill a buffer.
    Stat(Option<BufferArgument>),
    /// Creates a directory entry. The field is the source path of a link or rename.
    Create(Option<PathArgument>),
    /// Removes or truncates a file.
    Modify,
    /// The field is the index of the mode argument.
    SetMode(usize),
    SetTimes(BufferArgument),
}

/// Describes a path in argument `path` that is relative to the working directory.
const fn path_at(path: usize) -> PathArgument {
    PathArgument {
        directory: None,
        path: Some(path),
    }
}

/// Describes a directory descriptor in argument `directory`, followed by a path relative to it.
const fn dirfd_at(directory: usize) -> PathArgument {
    PathArgument {
        directory: Some(directory),
        path: Some(directory + 1),
    }
}

/// Describes a pointer to a `T` in `argument`.
const fn buffer_of<T>(argument: usize) -> BufferArgument {
    BufferArgument {
        argument,
        length: size_of::<T>(),
    }
}

const DESCRIPTOR: PathArgument = PathArgument {
    directory: Some(0),
    path: None,
};
/// `struct statx`, which `libc` does not define on every target.
type Statx = [u8; 256];

use PathAction::*;

#[rustfmt::skip]
const COMMON: &[(c_long, PathArgument, PathAction)] = &[
    (SYS_openat,     dirfd_at(0),      Open),
    (SYS_execve,     path_at(0),   Execute),
    (SYS_newfstatat, dirfd_at(0),      Stat(Some(buffer_of::<stat>(2)))),
    (SYS_statx,      dirfd_at(0),      Stat(Some(buffer_of::<Statx>(4)))),
    (SYS_faccessat,  dirfd_at(0),      Stat(None)),
    (SYS_faccessat2, dirfd_at(0),      Stat(None)),
    (SYS_mkdirat,    dirfd_at(0),      Create(None)),
    (SYS_mknodat,    dirfd_at(0),      Create(None)),
    (SYS_linkat,     dirfd_at(2),      Create(Some(dirfd_at(0)))),
    (RENAMEAT,       dirfd_at(2),      Create(Some(dirfd_at(0)))),
    (SYS_renameat2,  dirfd_at(2),      Create(Some(dirfd_at(0)))),
    (SYS_unlinkat,   dirfd_at(0),      Modify),
    (SYS_truncate,   path_at(0),   Modify),
    (SYS_fchmodat,   dirfd_at(0),      SetMode(2)),
    (SYS_fchmod,     DESCRIPTOR, SetMode(1)),
    (SYS_utimensat,  dirfd_at(0),      SetTimes(buffer_of::<[timespec; 2]>(2))),
];

#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const NATIVE: &[(c_long, PathArgument, PathAction)] = &[
    (SYS_open,   path_at(0), Open),
    (SYS_creat,  path_at(0), Overwrite),
    (SYS_stat,   path_at(0), Stat(Some(buffer_of::<stat>(1)))),
    (SYS_lstat,  path_at(0), Stat(Some(buffer_of::<stat>(1)))),
    (SYS_access, path_at(0), Stat(None)),
    (SYS_mkdir,  path_at(0), Create(None)),
    (SYS_mknod,  path_at(0), Create(None)),
    (SYS_link,   path_at(1), Create(Some(path_at(0)))),
    (SYS_rename, path_at(1), Create(Some(path_at(0)))),
    (SYS_unlink, path_at(0), Modify),
    (SYS_rmdir,  path_at(0), Modify),
    (SYS_chmod,  path_at(0), SetMode(1)),
    (SYS_utime,  path_at(0), SetTimes(buffer_of::<utimbuf>(1))),
    (SYS_utimes, path_at(0), SetTimes(buffer_of::<[timeval; 2]>(1))),
];
#[cfg(target_arch = "x86_64")]
const RENAMEAT: c_long = SYS_renameat;

#[cfg(target_arch = "aarch64")]
const NATIVE: &[(c_long, PathArgument, PathAction)] = &[];
#[cfg(target_arch = "aarch64")]
const RENAMEAT: c_long = 38;

/// Returns the number, path argument and action of each system call in the table.
pub fn iter() -> impl Iterator<Item = (c_long, PathArgument, PathAction)> {
    COMMON.iter().chain(NATIVE).copied()
}
