//! Records denied accesses, which a program may not report itself. The record is used only for
//! feedback: no access decision depends on it.

use super::raw_syscalls;
use crate::DeniedAccess;
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path};

const MAX_DENIALS: usize = 8;
/// Runtimes try to read these at startup, and work without them.
#[rustfmt::skip]
const IGNORED_PATHS: &[&str] = &[
    "/proc", "/sys", "/dev", "/etc/nsswitch.conf", "/etc/passwd", "/etc/group", "/etc/locale.alias",
    "/etc/host.conf", "/etc/resolv.conf", "/etc/gai.conf", "/etc/inputrc", "/etc/terminfo",
    "/etc/timezone", "/etc/ssl", "/etc/pki", "/etc/selinux", "/etc/perl", "/usr/share/locale",
];

/// The first distinct denials of a run.
#[derive(Default)]
pub struct DenialLog(Vec<DeniedAccess>);

/// Returns true if a denied access to `path` is never recorded.
pub fn is_ignored(path: &Path) -> bool {
    IGNORED_PATHS
        .iter()
        .any(|ignored| path.starts_with(ignored))
}

impl DenialLog {
    /// Returns the recorded denials, and empties the log.
    pub fn take(&mut self) -> Vec<DeniedAccess> {
        std::mem::take(&mut self.0)
    }

    pub fn record(&mut self, denial: DeniedAccess) {
        if self.0.len() < MAX_DENIALS && !self.0.contains(&denial) {
            self.0.push(denial);
        }
    }

    /// Records a denied write to `path`, or a denied read if `path` exists.
    pub fn record_open(&mut self, path: &Path, is_write: bool) {
        if is_ignored(path) {
        } else if is_write {
            self.record(DeniedAccess::Write(path.into()));
        } else if raw_syscalls::exists(path) {
            self.record(DeniedAccess::Read(path.into()));
        }
    }

    /// Records that `requested` does not exist in the scratch directory `scratch_root`.
    pub fn record_missing_file(&mut self, requested: &Path, scratch_root: &Path) {
        let path = requested.strip_prefix(scratch_root).unwrap_or(requested);
        if path.is_relative() && !path.components().any(is_optional_runtime_file) {
            self.record(DeniedAccess::MissingFile(path.into()));
        }
    }
}

/// Runtimes look for optional configuration and caches under these names.
fn is_optional_runtime_file(component: Component<'_>) -> bool {
    matches!(component, Component::Normal(name)
        if is_hidden_name(name.as_bytes()) || name == "__pycache__" || name == "package.json")
}

/// A Windows path such as `..\data\a.txt` is one component here, and is not a hidden file.
fn is_hidden_name(name: &[u8]) -> bool {
    name.starts_with(b".") && !name.contains(&b'\\')
}
