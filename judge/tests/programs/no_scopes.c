// A preloaded library that imitates RHEL 9.7's kernel, which reports Landlock scopes but rejects them.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <sys/syscall.h>

long syscall(long call, long a, long b, long c, long d, long e, long f) {
    if (call == SYS_landlock_create_ruleset && b >= 24 && ((long *)a)[2]) return errno = EINVAL, -1;
    return ((long (*)(long, ...))dlsym(RTLD_NEXT, "syscall"))(call, a, b, c, d, e, f);
}
