//! Builds and applies the Landlock ruleset, which restricts file access.

use super::raw_syscalls::check_errno;
use super::resolver::NULL_DEVICE;
use landlock::{ABI, Access, AccessFs, BitFlags, PathBeneath, PathFd, Scope};
use landlock::{Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};

/// Later ABIs add nothing that the filter does not already deny.
const MAX_USED_ABI: u8 = 6;

/// Returns the ABI that the kernel reports, at most `MAX_USED_ABI`, or 0 without Landlock.
pub fn query_abi() -> u8 {
    const CREATE_RULESET_VERSION: u32 = 1;
    // SAFETY: with this flag the call reads no memory and only returns a number.
    let version = unsafe {
        libc::syscall(
            libc::SYS_landlock_create_ruleset,
            0,
            0,
            CREATE_RULESET_VERSION,
        )
    };
    version.clamp(0, MAX_USED_ABI.into()) as u8
}

/// Returns a ruleset that allows reading `readable_paths` and writing files in `scratch_root`. The
/// supervisor performs every other modification, which covers what an older `abi` cannot restrict.
pub fn create_ruleset(
    abi: u8,
    readable_paths: &[PathBuf],
    scratch_root: &Path,
) -> io::Result<OwnedFd> {
    let abi = ABI::from(i32::from(abi));
    let scratch_access = AccessFs::from_read(abi) | AccessFs::from_file(abi) | AccessFs::MakeReg;
    let scratch_rule = PathBeneath::new(
        PathFd::new(scratch_root).map_err(io::Error::other)?,
        scratch_access,
    );

    // Toolchains and distributions differ in which of these paths exist.
    let rule_if_present = |path: &Path, access: BitFlags<AccessFs>| {
        let fd = PathFd::new(path).ok()?;
        Some(Ok::<_, RulesetError>(PathBeneath::new(fd, access)))
    };
    let read_rules = readable_paths
        .iter()
        .filter_map(|path| rule_if_present(path, AccessFs::from_read(abi)));
    let null_rule = rule_if_present(Path::new(NULL_DEVICE), AccessFs::from_file(abi));

    let build = || {
        let mut ruleset = Ruleset::default().handle_access(AccessFs::from_all(abi))?;
        if !Scope::from_all(abi).is_empty() {
            ruleset = ruleset.scope(Scope::from_all(abi))?;
        }
        ruleset
            .create()?
            .add_rules(read_rules.chain(null_rule))?
            .add_rule(scratch_rule)
    };
    let fd: Option<OwnedFd> = build().map_err(io::Error::other)?.into();
    fd.ok_or_else(|| io::Error::other("Landlock created no ruleset"))
}

/// Applies `ruleset` to the calling thread. It does not allocate.
pub fn restrict_self(ruleset: &OwnedFd) -> io::Result<()> {
    let number = libc::SYS_landlock_restrict_self;
    // SAFETY: takes no pointer.
    check_errno(unsafe { libc::syscall(number, ruleset.as_raw_fd(), 0) }).map(drop)
}
