//! The seccomp filter. Any system call not listed here fails with `ENOSYS`, which makes libraries
//! fall back as they do on an old kernel. That covers `clone3` and `openat2`, whose flags a filter
//! cannot inspect, and `io_uring`, which hides work from measurement.

use super::bpf::{self, ArgumentTest, FilterRule, FilterRule::*};
use super::path_syscalls;
use super::raw_syscalls::{self, check_errno};
use super::tracer::PATH_BUFFER_END;
use libc::*;
use std::collections::BTreeMap;
use std::io;

/// System calls that affect only the caller.
#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Descriptors that it already holds.
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev,
    SYS_preadv2, SYS_pwritev2, SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2,
    SYS_splice, SYS_copy_file_range, SYS_fsync, SYS_fdatasync, SYS_ftruncate, SYS_getdents64,
    SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_epoll_pwait2,
    SYS_eventfd2, SYS_signalfd4, SYS_timerfd_create, SYS_timerfd_settime, SYS_timerfd_gettime,
    // The ends of a socket pair; it can create no other socket.
    SYS_sendto, SYS_recvfrom, SYS_recvmsg, SYS_shutdown, SYS_getsockname, SYS_getpeername,
    SYS_getsockopt,
    // Metadata, never file contents.
    SYS_fstat, SYS_statfs, SYS_fstatfs, SYS_readlinkat, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_umask,
    // Its own memory.
    SYS_brk, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_membarrier,
    // This can only remove access rights.
    SYS_landlock_restrict_self,
    // Its own threads, children and signals.
    SYS_futex, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_sched_yield, SYS_exit,
    SYS_exit_group, SYS_wait4, SYS_waitid, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend,
    SYS_rt_sigpending, SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_restart_syscall,
    // Time.
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday,
    SYS_times, SYS_getitimer, SYS_setitimer, SYS_timer_create, SYS_timer_settime,
    SYS_timer_gettime, SYS_timer_getoverrun, SYS_timer_delete,
    // Queries.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid,
    SYS_getgid, SYS_getegid, SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_capget, SYS_uname,
    SYS_sysinfo, SYS_getrusage, SYS_getrandom, SYS_getcpu, SYS_getpriority, SYS_sched_getaffinity,
    SYS_sched_getparam, SYS_sched_getscheduler, SYS_sched_get_priority_max,
    SYS_sched_get_priority_min,
    // Without capabilities these can only set the ids that it already has, as `posix_spawn` does.
    SYS_setuid, SYS_setgid, SYS_setresuid, SYS_setresgid,
];

#[rustfmt::skip]
pub const CHOWN_SYSCALLS: &[c_long] = &[
    SYS_fchown, SYS_fchownat,
    #[cfg(target_arch = "x86_64")] SYS_chown,
    #[cfg(target_arch = "x86_64")] SYS_lchown,
];

/// These create objects that outlive a run, or that hide memory from measurement.
pub const IPC_SYSCALLS: &[c_long] = &[
    SYS_shmget,
    SYS_semget,
    SYS_msgget,
    SYS_mq_open,
    SYS_memfd_create,
];

/// Programs that copy files call these, and continue if the file system does not support them.
#[rustfmt::skip]
const XATTR_SYSCALLS: &[c_long] = &[
    SYS_getxattr, SYS_lgetxattr, SYS_fgetxattr, SYS_listxattr, SYS_llistxattr, SYS_flistxattr,
    SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr,
];

/// Performance hints. They would affect other runs, so they report success and do nothing.
#[rustfmt::skip]
const HINT_SYSCALLS: &[c_long] = &[
    SYS_sched_setaffinity, SYS_setpriority, SYS_mlock, SYS_munlock, SYS_mlockall, SYS_munlockall,
    SYS_sync, native::FADVISE,
];

/// The first argument of each is the target process or thread.
pub const SIGNAL_SYSCALLS: &[c_long] = &[
    SYS_kill,
    SYS_tkill,
    SYS_tgkill,
    SYS_rt_sigqueueinfo,
    SYS_rt_tgsigqueueinfo,
];

/// The system calls that only some architectures have.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
pub mod native {
    use libc::*;
    pub const AUDIT_ARCH: u32 = 0xc000_003e;
    pub const FORK: Option<c_long> = Some(SYS_fork);
    pub const VFORK: Option<c_long> = Some(SYS_vfork);
    pub const SYMLINK: Option<c_long> = Some(SYS_symlink);
    pub const FADVISE: c_long = SYS_fadvise64;
    pub const ALLOWED: &[c_long] = &[
        SYS_readlink, SYS_getdents, SYS_pipe, SYS_dup2, SYS_poll, SYS_select, SYS_epoll_create,
        SYS_epoll_wait, SYS_eventfd, SYS_sendfile, SYS_alarm, SYS_pause, SYS_time, SYS_getpgrp,
        SYS_getrlimit, SYS_setrlimit, SYS_arch_prctl,
    ];
}

/// Given by number, because `libc` does not define these on every aarch64 target.
#[cfg(target_arch = "aarch64")]
pub mod native {
    use libc::c_long;
    pub const AUDIT_ARCH: u32 = 0xc000_00b7;
    pub const FORK: Option<c_long> = None;
    pub const VFORK: Option<c_long> = None;
    pub const SYMLINK: Option<c_long> = None;
    pub const FADVISE: c_long = 223;
    /// `sendfile`, `getrlimit` and `setrlimit`.
    pub const ALLOWED: &[c_long] = &[71, 163, 164];
}

fn one_of(argument: u32, values: &[c_int]) -> ArgumentTest {
    ArgumentTest::OneOf(argument, values.iter().map(|&value| value as u32).collect())
}

fn any_bit(argument: u32, bits: c_int) -> ArgumentTest {
    ArgumentTest::AnyBit(argument, bits as u32)
}

/// The rule for each system call number. A later [`RuleTable::set`] overrides an earlier one.
struct RuleTable {
    rules: BTreeMap<c_long, FilterRule>,
    /// The rule that passes a call to the supervisor's `SyscallPolicy`.
    intercept: FilterRule,
}

impl RuleTable {
    fn set(&mut self, numbers: &[c_long], rule: FilterRule) {
        self.rules
            .extend(numbers.iter().map(|&number| (number, rule.clone())));
    }

    fn intercept(&self) -> FilterRule {
        self.intercept.clone()
    }

    fn add_unconditional_rules(&mut self) {
        self.set(ALLOWED, Allow);
        self.set(native::ALLOWED, Allow);
        self.set(HINT_SYSCALLS, Fail(0));
        self.set(XATTR_SYSCALLS, Fail(EOPNOTSUPP));
        self.set(&[SYS_process_vm_readv, SYS_process_vm_writev], Fail(EPERM));
        // Listed so that the supervisor can call them with the bypass token.
        self.set(&[SYS_sendmsg, SYS_seccomp], Fail(ENOSYS));
        // It can allocate disk space past the file size limit. Callers fall back to writing.
        self.set(&[SYS_fallocate], Fail(EOPNOTSUPP));
        let intercepted = [
            CHOWN_SYSCALLS,
            IPC_SYSCALLS,
            SIGNAL_SYSCALLS,
            native::SYMLINK.as_slice(),
            &[SYS_symlinkat, SYS_ptrace, SYS_flock],
        ];
        self.set(&intercepted.concat(), self.intercept());
    }

    fn add_file_rules(&mut self) {
        let path_numbers = Vec::from_iter(path_syscalls::iter().map(|(number, ..)| number));
        self.set(&path_numbers, self.intercept());
        // With `AT_EMPTY_PATH`, these are equivalent to `fstat`.
        for (number, flags_index) in [(SYS_newfstatat, 3), (SYS_statx, 2)] {
            let rule = any_bit(flags_index, AT_EMPTY_PATH).then(Allow, self.intercept());
            self.set(&[number], rule);
        }

        // Other commands send signals to other processes, block their opens, or enlarge pipes.
        let flag_commands = [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL];
        let queries = [F_GETPIPE_SZ, F_GETLK, F_OFD_GETLK];
        let lock_rule = one_of(1, &[F_SETLK, F_SETLKW, F_OFD_SETLK, F_OFD_SETLKW])
            .then(self.intercept(), Fail(EINVAL));
        let allowed_commands = [&flag_commands[..], &queries].concat();
        self.set(
            &[SYS_fcntl],
            one_of(1, &allowed_commands).then(Allow, lock_rule),
        );
        // Other requests can modify a file through a read-only descriptor.
        let requests = [FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|request| request as c_int);
        let window_size_rule =
            one_of(1, &[TIOCGWINSZ as c_int]).then(self.intercept(), Fail(ENOTTY));
        self.set(
            &[SYS_ioctl],
            one_of(1, &requests).then(Allow, window_size_rule),
        );
    }

    fn add_process_rules(&mut self) {
        // The supervisor counts processes and threads. Namespaces would change the meaning of paths
        // and ids, and memory shared for longer than a vfork would be counted twice.
        let forbidden = CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC | CLONE_NEWUSER;
        let forbidden = forbidden | CLONE_NEWPID | CLONE_NEWNET | CLONE_UNTRACED;
        let fork_rule = any_bit(0, CLONE_VM).then(Fail(EPERM), self.intercept());
        let task_rule = any_bit(0, CLONE_THREAD | CLONE_VFORK).then(self.intercept(), fork_rule);
        self.set(
            &[SYS_clone],
            any_bit(0, forbidden).then(Fail(EPERM), task_rule),
        );
        self.set(native::FORK.as_slice(), self.intercept());
        self.set(native::VFORK.as_slice(), self.intercept());
        // One process group holds the whole run, so that one signal kills it. Launchers routinely
        // request a new group, so these report success and do nothing.
        self.set(&[SYS_setsid, SYS_setpgid], Fail(0));
        // See `policy::rewrite_sigchld_action`.
        let sigaction_rule = one_of(0, &[SIGCHLD]).then(self.intercept(), Allow);
        self.set(&[SYS_rt_sigaction], sigaction_rule);
        // Other options let a process evade measurement, adopt orphans, or outlive the supervisor.
        let options = [PR_SET_NAME, PR_GET_NAME, PR_SET_VMA, PR_CAPBSET_READ];
        self.set(&[SYS_prctl], one_of(0, &options).then(Allow, Fail(EINVAL)));
        // Any pid but zero could be another process of the same user.
        self.set(&[SYS_prlimit64], one_of(0, &[0]).then(Allow, Fail(EPERM)));
    }

    fn add_socket_rules(&mut self) {
        // C libraries try a non-blocking Unix socket for every name lookup, so it is not recorded.
        let unix_rule = any_bit(1, SOCK_NONBLOCK).then(Fail(EACCES), self.intercept());
        self.set(
            &[SYS_socket],
            one_of(0, &[AF_UNIX]).then(unix_rule, self.intercept()),
        );
        // Runtimes communicate with their children through socket pairs. A datagram pair is denied,
        // because it can send to any address.
        let flags = [0, SOCK_CLOEXEC, SOCK_NONBLOCK, SOCK_CLOEXEC | SOCK_NONBLOCK];
        let types = [SOCK_STREAM, SOCK_SEQPACKET].map(|kind| flags.map(|flag| kind | flag));
        let pair_rule = one_of(1, &types.concat()).then(Allow, Fail(EACCES));
        self.set(
            &[SYS_socketpair],
            one_of(0, &[AF_UNIX]).then(pair_rule, Fail(EACCES)),
        );
    }

    /// Returns the rule for `mmap`. Shared memory stays allocated after it stops being resident, so
    /// the supervisor counts the mappings.
    fn build_mmap_rule(&self) -> FilterRule {
        let file_rule = any_bit(2, PROT_WRITE).then(self.intercept(), Allow);
        let shared_rule = any_bit(3, MAP_ANONYMOUS).then(self.intercept(), file_rule);
        any_bit(3, MAP_SHARED).then(shared_rule, Allow)
    }

    /// Prevents a program from remapping the tracer's path buffer.
    fn add_path_buffer_rules(&mut self) {
        // The tracer creates the buffer with a fixed `mmap`, so that call is intercepted instead.
        let fixed_rule = ArgumentTest::Below(0, PATH_BUFFER_END as u32)
            .then(self.intercept(), self.build_mmap_rule());
        let mmap_rule = any_bit(3, MAP_FIXED).then(fixed_rule, self.build_mmap_rule());
        self.set(&[SYS_mmap], mmap_rule);
        self.set(
            &[SYS_munmap, SYS_mprotect, SYS_madvise],
            deny_path_buffer(0, Allow),
        );
        let destination_rule = any_bit(3, MREMAP_FIXED).then(deny_path_buffer(4, Allow), Allow);
        self.set(&[SYS_mremap], deny_path_buffer(0, destination_rule));
        let brk_rule = ArgumentTest::Equals(0, 0).then(Allow, deny_path_buffer(0, Allow));
        self.set(&[SYS_brk], brk_rule);
    }
}

/// Fails a call whose `argument` is an address in or below the tracer's path buffer.
fn deny_path_buffer(argument: u32, otherwise: FilterRule) -> FilterRule {
    ArgumentTest::Below(argument, PATH_BUFFER_END as u32).then(Fail(EPERM), otherwise)
}

/// Compiles the filter. `intercept` is `Notify` for the Landlock backend and `Trace` for ptrace.
fn compile_filter(intercept: FilterRule) -> Vec<sock_filter> {
    let mut table = RuleTable {
        rules: BTreeMap::new(),
        intercept,
    };
    table.add_unconditional_rules();
    table.add_file_rules();
    table.add_process_rules();
    table.add_socket_rules();
    if table.intercept == Trace {
        table.add_path_buffer_rules();
    } else {
        table.set(&[SYS_mmap], table.build_mmap_rule());
        // Landlock restricts these to the run's readable files and its own processes.
        table.set(&[SYS_execve, SYS_execveat, SYS_process_vm_readv], Allow);
    }
    for (&number, rule) in table.rules.iter_mut().filter(|(_, rule)| **rule != Allow) {
        // The C library's `clone` forwards only five arguments.
        let token_index = if number == SYS_clone { 4 } else { 5 };
        let has_token = ArgumentTest::Equals(token_index, raw_syscalls::get_bypass_token());
        *rule = has_token.then(Allow, rule.clone());
    }
    bpf::compile(native::AUDIT_ARCH, &table.rules, &Fail(ENOSYS))
}

/// Returns the filter that sends intercepted calls to a listener.
pub fn compile_for_listener() -> Vec<sock_filter> {
    compile_filter(Notify)
}

/// Installs the filter on the calling process, which receives intercepted calls as their tracer.
pub fn install_for_tracer() -> io::Result<()> {
    bpf::with_program(compile_filter(Trace), |program| {
        // SAFETY: the kernel copies the program.
        check_errno(unsafe { syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, program) }).map(drop)
    })
}
