//! The two directories that a program may write to: the scratch directory, where it starts, and the
//! private temporary directory that it sees as `/tmp`. A sandboxed run can create no symbolic link in
//! either.

use super::deleted_files::DeletedFiles;
use super::raw_syscalls;
use crate::job::SCRATCH_PREFIX;
use crate::{Job, ResourceLimits};
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// File systems reject writes slightly before they report no free space.
const MIN_FREE_BYTES: u64 = 1 << 20;

/// The scratch directory and the private temporary directory of one job.
pub struct ScratchSpace {
    root: PathBuf,
    root_handle: File,
    working_directory: PathBuf,
    /// True if the contents of the scratch directory must outlive the run.
    is_persistent: bool,
    temp_directory: PathBuf,
    has_temp_directory: bool,
    /// True if the run may have written a file. Most do not, and need no measuring or clearing.
    pub is_dirty: bool,
    deleted_files: DeletedFiles,
    /// True if a sample during the run found the file system full.
    was_disk_full: bool,
}

impl ScratchSpace {
    /// `root` is the canonical path of the scratch directory of `job`. The private temporary
    /// directory will be created in `system_temp_directory`.
    pub fn new(root: &Path, job: &Job, system_temp_directory: &Path) -> io::Result<ScratchSpace> {
        let temp_name = format!("{SCRATCH_PREFIX}{:x}", raw_syscalls::generate_random_u64()?);
        Ok(ScratchSpace {
            root: root.to_owned(),
            root_handle: File::open(root)?,
            working_directory: root.join(&job.files.working_directory),
            is_persistent: job.persistent_directory.is_some(),
            temp_directory: system_temp_directory.join(temp_name),
            has_temp_directory: false,
            is_dirty: false,
            deleted_files: DeletedFiles::default(),
            was_disk_full: false,
        })
    }

    /// Sets the working directory that runs inherit. Restoring the scratch directory recreates it.
    pub fn enter_working_directory(&self) -> io::Result<()> {
        std::env::set_current_dir(&self.working_directory)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn temp_directory(&self) -> &Path {
        &self.temp_directory
    }

    /// Creates the private temporary directory on first use. Most runs never use it.
    pub fn ensure_temp_directory(&mut self) -> io::Result<()> {
        if !self.has_temp_directory {
            raw_syscalls::create_directory(&self.temp_directory)?;
            (self.has_temp_directory, self.is_dirty) = (true, true);
        }
        Ok(())
    }

    /// Returns true if both directories, plus the deleted files that are mapped and `unnamed_bytes`
    /// in those that are open, exceed `limits`.
    pub fn exceeds_limits(&self, limits: &ResourceLimits, unnamed_bytes: u64) -> io::Result<bool> {
        if self.deleted_files.has_overflowed {
            return Ok(true);
        }
        let mut total_bytes = unnamed_bytes + self.deleted_files.mapped_bytes();
        let mut file_count = 0;
        let mut pending = Vec::new();
        pending.extend(self.is_dirty.then(|| self.root.clone()));
        pending.extend(self.has_temp_directory.then(|| self.temp_directory.clone()));
        while let Some(directory) = pending.pop() {
            let names = match raw_syscalls::list_directory(&directory) {
                Ok(names) => names,
                Err(error) if directory == self.root => return Err(error),
                // The program may remove a directory meanwhile.
                Err(_) => continue,
            };
            for path in names.iter().map(|name| directory.join(name)) {
                file_count += 1;
                match raw_syscalls::stat(&path, libc::AT_SYMLINK_NOFOLLOW) {
                    Ok(stat) if raw_syscalls::has_file_type(&stat, libc::S_IFDIR) => {
                        if stat.st_mode & 0o500 != 0o500 {
                            _ = raw_syscalls::make_accessible(&path);
                        }
                        pending.push(path);
                    }
                    Ok(stat) => total_bytes = total_bytes.saturating_add(stat.st_size as u64),
                    // The path is nested too deeply to be measured.
                    Err(error) if error.kind() == ErrorKind::InvalidFilename => return Ok(true),
                    Err(_) => {}
                }
                if file_count > limits.scratch_files {
                    return Ok(true);
                }
            }
        }
        Ok(total_bytes > limits.scratch_bytes)
    }

    /// Records that a process in `group` is about to delete or replace the file at `path`.
    pub fn record_deletion(&mut self, path: &Path, group: i32) -> io::Result<()> {
        if self.deleted_files.is_full() {
            self.sample_disk_usage(group)?;
        }
        self.deleted_files.track(path);
        Ok(())
    }

    /// Records whether the disk is full, and then releases the deleted files that `group` no longer
    /// uses.
    pub fn sample_disk_usage(&mut self, group: i32) -> io::Result<()> {
        if self.is_dirty {
            self.was_disk_full |= self.query_free_bytes()? < MIN_FREE_BYTES;
            self.deleted_files.release_unused(group);
        }
        Ok(())
    }

    /// Returns the free space of the file system, or 0 if it has no free inode.
    fn query_free_bytes(&self) -> io::Result<u64> {
        let stats = rustix::fs::fstatvfs(&self.root_handle)?;
        let free_blocks = match rustix::process::geteuid().is_root() {
            true => stats.f_bfree,
            false => stats.f_bavail,
        };
        // Some file systems report no size, or no inode count.
        Ok(match stats.f_blocks {
            _ if stats.f_files > 0 && stats.f_ffree == 0 => 0,
            0 => u64::MAX,
            _ => free_blocks.saturating_mul(stats.f_frsize),
        })
    }

    /// Fails if a lack of disk space may have affected a run that wrote files: if the disk was seen
    /// to be full, or if the run `has_crashed` and the disk cannot hold what `limits` allow.
    pub fn check_free_space(&self, limits: &ResourceLimits, has_crashed: bool) -> io::Result<()> {
        // A compiler exits with an error routinely, so the caller checks a build's directory itself.
        let required_bytes = match has_crashed && !self.is_persistent {
            true => limits.scratch_bytes,
            false => MIN_FREE_BYTES,
        };
        let free_bytes = self.query_free_bytes()?;
        if self.was_disk_full || free_bytes < required_bytes {
            return Err(io::Error::other(format!(
                "the disk that holds {} is full: {} MiB are free, and a run may write {} MiB",
                self.root.parent().unwrap_or(&self.root).display(),
                free_bytes >> 20,
                limits.scratch_bytes >> 20,
            )));
        }
        Ok(())
    }

    /// Removes the temporary directory, and empties the scratch directory unless it is persistent.
    pub fn clear(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.has_temp_directory) {
            remove_contents(&self.temp_directory)?;
            raw_syscalls::remove(&self.temp_directory, libc::AT_REMOVEDIR)?;
        }
        if !self.is_persistent {
            remove_contents(&self.root)?;
            // A run could otherwise pass data in the directory's modification time.
            raw_syscalls::touch(&self.root)?;
        }
        (self.is_dirty, self.was_disk_full) = (false, false);
        self.deleted_files = DeletedFiles::default();
        Ok(())
    }
}

/// Empties `directory`. Subdirectories are moved up instead of entered, so any depth can be removed.
fn remove_contents(directory: &Path) -> io::Result<()> {
    let mut pending = raw_syscalls::list_directory(directory)?;
    while let Some(entry) = pending.pop().map(|name| directory.join(name)) {
        if remove_unless_directory(&entry)? {
            continue;
        }
        for child in raw_syscalls::list_directory(&entry)?
            .iter()
            .map(|name| entry.join(name))
        {
            if !remove_unless_directory(&child)? {
                // The program cannot have used a random name.
                let name = raw_syscalls::generate_random_u64()?.to_string();
                raw_syscalls::rename(&child, &directory.join(&name))?;
                pending.push(name.into());
            }
        }
        raw_syscalls::remove(&entry, libc::AT_REMOVEDIR)?;
    }
    Ok(())
}

/// Removes `path` and returns true, or makes it accessible and returns false if it is a directory.
fn remove_unless_directory(path: &Path) -> io::Result<bool> {
    let stat = raw_syscalls::stat(path, libc::AT_SYMLINK_NOFOLLOW)?;
    match raw_syscalls::has_file_type(&stat, libc::S_IFDIR) {
        true => raw_syscalls::make_accessible(path).map(|()| false),
        false => raw_syscalls::remove(path, 0).map(|()| true),
    }
}

impl Drop for ScratchSpace {
    fn drop(&mut self) {
        if self.clear().is_ok() && !self.is_persistent {
            _ = raw_syscalls::remove(&self.root, libc::AT_REMOVEDIR);
        }
    }
}
