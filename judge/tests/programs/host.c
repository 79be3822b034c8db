// Runs a command with kernel features disabled. Usage: host FEATURE[,FEATURE] COMMAND...
#define _GNU_SOURCE
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static int filter_syscall(int call, unsigned action, int flags) {
    struct sock_filter code[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ, call, 0, 1),
        BPF_STMT(BPF_RET, action),
        BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW),
    };
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &(struct sock_fprog){4, code});
}

// As before Linux 5.19, where a signal can interrupt a call at any time while its listener answers it.
static void disable_killable_waits(void) {
    struct sock_filter code[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_seccomp, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[1])),
        BPF_JUMP(BPF_JMP | BPF_JSET, 1 << 5, 0, 1),
        BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | EINVAL),
        BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW),
    };
    syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &(struct sock_fprog){6, code});
}

int main(int argc, char **argv) {
    int status;
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    // As WSL2 does with mirrored networking. A process can be under only one listener.
    if (strstr(argv[1], "listener")) filter_syscall(SYS_bind, SECCOMP_RET_USER_NOTIF, SECCOMP_FILTER_FLAG_NEW_LISTENER);
    if (strstr(argv[1], "landlock")) filter_syscall(SYS_landlock_create_ruleset, SECCOMP_RET_ERRNO | ENOSYS, 0);
    if (strstr(argv[1], "ptrace")) filter_syscall(SYS_ptrace, SECCOMP_RET_ERRNO | EPERM, 0);
    if (strstr(argv[1], "killable")) disable_killable_waits();
    if (fork() == 0) execv(argv[2], argv + 2), _exit(127);
    return wait(&status), WEXITSTATUS(status);
}
