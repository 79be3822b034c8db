//! Tracks the files that a run has deleted but that may still occupy disk space.
//!
//! `/proc` shows the size of a deleted file that is open, but not of one that is only mapped. The
//! supervisor performs every deletion, so it keeps a handle from which it can read the size. The
//! handle also keeps the file's blocks allocated until the next check of free space, which would
//! otherwise miss a full disk whenever a program deletes a file that it failed to write.

use super::{procfs, raw_syscalls};
use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;

/// The supervisor has 256 descriptors. A run may keep at most this many deleted files open.
const MAX_OPEN_FILES: usize = 100;

#[derive(Default)]
pub struct DeletedFiles {
    /// `O_PATH` handles of the files that the run may still have open.
    handles: Vec<File>,
    /// The sizes of the files that are mapped but closed, by inode. Such a file cannot grow.
    mapped_sizes: BTreeMap<u64, u64>,
    /// True if the run has exceeded [`MAX_OPEN_FILES`].
    pub has_overflowed: bool,
}

impl DeletedFiles {
    /// Starts to track the file at `path`, which is about to be deleted or replaced.
    pub fn track(&mut self, path: &Path) {
        if !self.has_overflowed {
            self.handles
                .extend(raw_syscalls::open(path, libc::O_PATH | libc::O_NOFOLLOW));
        }
    }

    /// Returns true if [`DeletedFiles::release_unused`] must be called before more are tracked.
    pub fn is_full(&self) -> bool {
        self.handles.len() >= 2 * MAX_OPEN_FILES
    }

    /// Stops tracking the files that no process in `group` has open or mapped.
    pub fn release_unused(&mut self, group: i32) {
        if self.handles.is_empty() && self.mapped_sizes.is_empty() {
            return;
        }
        let (open_inodes, mapped_inodes) = procfs::list_deleted_inodes(group);
        self.handles.retain(|handle| {
            let stat = raw_syscalls::stat(&raw_syscalls::format_descriptor_path(handle), 0);
            let Some(stat) = stat.ok().filter(|stat| stat.st_nlink == 0) else {
                return false;
            };
            let is_open = open_inodes.contains(&stat.st_ino);
            if !is_open {
                self.mapped_sizes.insert(stat.st_ino, stat.st_size as u64);
            }
            is_open
        });
        self.mapped_sizes
            .retain(|inode, _| mapped_inodes.contains(inode));
        if self.handles.len() > MAX_OPEN_FILES {
            self.handles.clear();
            self.has_overflowed = true;
        }
    }

    /// Returns the total size of the files that are mapped but closed.
    pub fn mapped_bytes(&self) -> u64 {
        self.mapped_sizes.values().sum()
    }
}
