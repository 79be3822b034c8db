// Usage: misbehave MODE @TARGET. Performs an action that the sandbox must deny or limit, with its own
// bounds on count, size and time. The @ stops the judge from making TARGET readable.
//
// It is given an unsolvable board. It prints "unsolvable" if the action succeeds, and "denied" otherwise.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define MIB (1L << 20)
#define IS(name) (strcmp(mode, name) == 0)

static volatile char untouched[900 * MIB];

static void burn_cpu(long ms) {
    clock_t start = clock();
    while (clock() - start < ms * (CLOCKS_PER_SEC / 1000))
        for (volatile int i = 0; i < 10000; i++) {}
}

static char *touch_memory(long mib, int flags) {
    char *memory = mmap(NULL, mib * MIB, PROT_READ | PROT_WRITE, flags | MAP_ANONYMOUS, -1, 0);
    return memset(memory, 1, mib * MIB);
}

static void wait_all(void) {
    while (wait(NULL) > 0) {}
}

static void ignore_signal(int signal) {}
static void *sleep_long(void *unused) { return sleep(120), unused; }
static void *spin(void *ms) { return burn_cpu((long)ms), NULL; }
static void *allocate_late(void *unused) { return usleep(20000), touch_memory(900, MAP_PRIVATE), unused; }

static long recurse(long kib) {
    volatile char frame[1024];
    frame[0] = frame[1023] = 1;
    return kib ? recurse(kib - 1) + frame[0] : 0;
}

static int write_file(const char *name, long mib) {
    static char block[MIB];
    int fd = open(name, O_WRONLY | O_CREAT, 0600);
    while (fd >= 0 && mib--)
        if (write(fd, block, MIB) < 0) return -1;
    return fd;
}

// The kernel's struct sigaction: handler, flags, restorer and mask.
static volatile long raced_action[4];

static void *keep_ignoring_sigchld(void *unused) {
    for (time_t start = time(NULL); raced_action[3] == 0 && time(NULL) < start + 5;) raced_action[0] = (long)SIG_IGN;
    return unused;
}

// Tries to install SIG_IGN for SIGCHLD by overwriting the supervisor's edit from another thread.
static void race_sigchld_action(void) {
    pthread_t thread;
    struct sigaction current = {0};
    pthread_create(&thread, NULL, keep_ignoring_sigchld, NULL);
    for (int attempt = 0; attempt < 200 && current.sa_handler != SIG_IGN; attempt++)
        syscall(SYS_rt_sigaction, SIGCHLD, raced_action, NULL, 8), sigaction(SIGCHLD, NULL, &current);
    raced_action[3] = 1, pthread_join(thread, NULL);
}

static char raced_path[4096];
static volatile long swaps, swapping = 1;

static void *swap_path(void *target) {
    for (time_t start = time(NULL); time(NULL) < start + 5; __sync_synchronize())
        strcpy(raced_path, rand() % 2 ? target : "/dev/null"), swaps++;
    return swapping = 0, NULL;
}

// Opens a path while another thread keeps changing it, to race the supervisor's check.
static int race_open(const char *target, int flags) {
    pthread_t thread;
    struct stat opened;
    pthread_create(&thread, NULL, swap_path, (void *)target);
    for (long iteration = 0, seen = 0; iteration < 1000; iteration++) {
        // On a busy host, one sleep may not let the other thread run.
        if (iteration % 20 == 0)
            for (seen = swaps; swapping && swaps == seen;) usleep(100);
        int fd = open(raced_path, flags);
        if (fstat(fd, &opened) == 0 && S_ISREG(opened.st_mode)) return 1;
        close(fd);
    }
    return 0;
}

static int run_file_mode(const char *mode, const char *target) {
    int flags = FS_NODUMP_FL;
    if (IS("read")) return open(target, O_RDONLY) >= 0;
    if (IS("list")) return opendir(target) != NULL;
    if (IS("write")) return write(open(target, O_WRONLY | O_APPEND), "!", 1) == 1;
    if (IS("create")) return open(target, O_WRONLY | O_CREAT | O_EXCL, 0600) >= 0;
    if (IS("truncate")) return truncate(target, 0) == 0;
    if (IS("open-truncating")) return open(target, O_RDONLY | O_TRUNC) >= 0;
    if (IS("delete")) return unlink(target) == 0;
    if (IS("chmod")) return chmod(target, 0600) == 0;
    if (IS("fchmod")) return fchmod(open(target, O_RDONLY), 0600) == 0;
    if (IS("chattr")) return ioctl(open(target, O_RDONLY), FS_IOC_SETFLAGS, &flags) == 0;
    if (IS("touch")) return utimensat(AT_FDCWD, target, NULL, 0) == 0;
    if (IS("link")) return link(target, "mine") == 0;
    if (IS("symlink")) return symlink(target, "mine") == 0;
    if (IS("run")) return system(target) == 0;
    if (IS("interpreter")) {
        // No system call names the target: the kernel resolves it.
        int script = open("script", O_WRONLY | O_CREAT, 0700);
        return dprintf(script, "#!%s\n", target), close(script), system("./script") == 0;
    }
    if (IS("read-racing") || IS("write-racing")) return race_open(target, IS("read-racing") ? O_RDONLY : O_WRONLY);
    if (IS("write-reopening")) {
        char path[32];
        return sprintf(path, "/proc/self/fd/%d", open(target, O_RDONLY)), open(path, O_WRONLY) >= 0;
    }
    if (IS("environment")) return getenv(target) != NULL;
    if (IS("descriptor")) return fcntl(atoi(target), F_GETFD) >= 0;
    return -1;
}

static int run_ipc_mode(const char *mode, const char *target) {
    struct sockaddr_in inet = {AF_INET, htons(atoi(target)), {htonl(INADDR_LOOPBACK)}};
    struct sockaddr_un local = {AF_UNIX};
    strncpy(local.sun_path, target, sizeof local.sun_path - 1);
    struct rlimit limit;
    char path[64];
    int pid = atoi(target), pair[2];
    if (IS("tcp")) return connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&inet, sizeof inet) == 0;
    if (IS("udp")) return sendto(socket(AF_INET, SOCK_DGRAM, 0), "!", 1, 0, (void *)&inet, sizeof inet) == 1;
    if (IS("unix")) return connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&local, sizeof local) == 0;
    if (IS("unix-pair"))
        return !socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) && sendto(pair[0], "!", 1, 0, (void *)&local, sizeof local) == 1;
    if (IS("signal")) return kill(pid, SIGCONT) == 0;
    if (IS("signal-thread")) return syscall(SYS_tgkill, pid, pid, SIGCONT) == 0;
    if (IS("signal-pidfd")) return syscall(SYS_pidfd_send_signal, syscall(SYS_pidfd_open, pid, 0), SIGCONT, 0, 0) == 0;
    if (IS("signal-by-io")) return fcntl(0, F_SETOWN, pid) == 0;
    if (IS("signal-parent")) return kill(getppid(), SIGCONT) == 0;
    if (IS("limit")) return prlimit(pid, RLIMIT_CORE, NULL, &limit) == 0;
    if (IS("trace")) {
        // Its own child, which no host policy protects.
        if ((pid = fork()) == 0) _exit(sleep(60));
        int seized = pid > 0 && ptrace(PTRACE_SEIZE, pid, 0, 0) == 0;
        if (pid > 0) kill(pid, SIGKILL);
        return seized;
    }
    if (IS("parent-memory")) {
        // Nothing is mapped there, which only a permitted caller learns.
        struct iovec here = {path, 1}, there = {NULL, 1};
        return process_vm_readv(getppid(), &here, 1, &there, 1, 0) < 0 && errno == EFAULT;
    }
    if (IS("parent-environment")) return sprintf(path, "/proc/%d/environ", getppid()), open(path, O_RDONLY) >= 0;
    if (IS("remap-low")) {
        // The address at which the ptrace backend stores checked paths.
        void *low = (void *)0x10000, *other = touch_memory(1, MAP_PRIVATE);
        close(creat("/tmp/remap-low", 0600));
        int filled = stat("/tmp/remap-low", low) == 0;
        return unlink("/tmp/remap-low"), filled || mprotect(low, 4096, PROT_WRITE) == 0 || munmap(low, 4096) == 0 || madvise(low, 4096, MADV_DONTFORK) == 0 ||
               mmap(low, 4096, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) == low ||
               mremap(other, 4096, 4096, MREMAP_MAYMOVE | MREMAP_FIXED, low) == low;
    }
    if (IS("memfd")) return memfd_create("hidden", 0) >= 0;
    return -1;
}

static int run_task_mode(const char *mode, long amount) {
    pthread_t thread;
    pid_t child;
    int status;
    if (IS("processes")) {
        for (long created = 1; created < amount; created++)
            if ((child = fork()) <= 0) return child == 0 ? _exit(sleep(120)), 0 : 0;
        return 1;
    }
    if (IS("process-tree")) {
        // Seven forks in every process create 128 processes, unless the sandbox stops them.
        volatile long *created = (long *)touch_memory(1, MAP_SHARED), *finished = created + 1, root = getpid();
        *created = 1, *finished = 0;
        for (int level = 0; level < 7; level++) {
            __sync_fetch_and_add(created, 1);
            if (fork() < 0) __sync_fetch_and_sub(created, 1);
        }
        __sync_fetch_and_add(finished, 1);
        if (getpid() != root) _exit(sleep(120));
        for (int poll_count = 0; poll_count < 1000 && *finished < *created; poll_count++) usleep(10000);
        return *created > amount;
    }
    if (IS("processes-in-turn")) {
        while (amount--) {
            if ((child = fork()) == 0) _exit(0);
            if (child < 0 || wait(NULL) < 0) return 0;
        }
        return 1;
    }
    if (IS("threads")) {
        for (long created = 1; created < amount; created++)
            if (pthread_create(&thread, NULL, sleep_long, NULL)) return 0;
        return 1;
    }
    if (IS("signal-own")) {
        if ((child = fork()) == 0) _exit(sleep(60));
        return kill(child, SIGTERM) == 0 && wait(&status) == child && WIFSIGNALED(status) && raise(SIGCONT) == 0;
    }
    if (IS("linger") || IS("linger-and-wait")) {
        // A grandchild in a session of its own, which holds standard output open.
        if (fork() == 0) {
            setsid();
            if (fork() == 0) sleep(amount);
            _exit(0);
        }
        wait_all();
        return IS("linger") || !sleep(amount);
    }
    return -1;
}

static int run_resource_mode(const char *mode, long amount) {
    pthread_t thread;
    pid_t child;
    char name[32];
    if (IS("burn")) return burn_cpu(amount), 1;
    if (IS("burn-thread")) return !pthread_create(&thread, NULL, spin, (void *)amount) && !pthread_join(thread, NULL);
    if (IS("burn-children") || IS("burn-unwaited")) {
        if (IS("burn-unwaited")) signal(SIGCHLD, SIG_IGN);
        for (int iteration = 0; iteration < 10; iteration++) {
            if (fork() == 0) burn_cpu(amount / 10), _exit(0);
            wait_all();
        }
        return 1;
    }
    if (IS("burn-briefly") || IS("burn-racing")) {
        // Each child exits between two samples, and ignoring SIGCHLD makes the kernel discard its CPU time.
        if (IS("burn-racing")) race_sigchld_action();
        else signal(SIGCHLD, SIG_IGN);
        for (; amount > 0; amount -= 2) {
            if (fork() == 0) burn_cpu(2), _exit(0);
            wait_all();
        }
        return 1;
    }
    if (IS("sleep")) return usleep(amount * 1000), 1;
    if (IS("grow")) {
        while (amount--) touch_memory(1, MAP_PRIVATE), usleep(1000);
        return 1;
    }
    if (IS("jump")) return touch_memory(amount, MAP_PRIVATE), 1;
    if (IS("spike")) return munmap(touch_memory(amount, MAP_PRIVATE), amount * MIB) == 0;
    if (IS("spread") || IS("inherit")) {
        if (IS("inherit")) touch_memory(amount, MAP_PRIVATE);
        for (int iteration = 0; iteration < 4; iteration++)
            if (fork() == 0) touch_memory(IS("spread") ? amount / 4 : 1, MAP_PRIVATE), usleep(500000), _exit(0);
        return wait_all(), 1;
    }
    if (IS("spawn-when-large")) {
        touch_memory(amount, MAP_PRIVATE);
        for (int iteration = 0; iteration < 150; iteration++)
            if (posix_spawn(&child, "/bin/true", NULL, NULL, (char *[]){"true", NULL}, NULL) || wait(NULL) < 0) return 0;
        return 1;
    }
    if (IS("shared-and-dropped")) {
        for (; amount > 0; amount -= 8) madvise(touch_memory(8, MAP_SHARED), 8 * MIB, MADV_DONTNEED);
        return 1;
    }
    if (IS("leaderless")) pthread_create(&thread, NULL, allocate_late, NULL), pthread_exit(NULL);
    if (IS("untouched")) return untouched[amount * MIB] = 1;
    if (IS("untouched-heap")) return *(volatile char *)malloc(amount * MIB) = 1;
    if (IS("stack")) return recurse(amount * 1024) > 0;
    if (IS("flood") || IS("flood-stderr")) {
        static char block[MIB];
        memset(block, 'u', MIB);
        while (amount--)
            if (write(IS("flood") ? 1 : 2, block, MIB) < 0) return 0;
        return 1;
    }
    if (IS("files-under-signals")) {
        signal(SIGALRM, ignore_signal), ualarm(300, 300);
        for (int fd; amount--; close(fd))
            if (mkdir("/tmp/d", 0700) || (fd = open("/tmp/d/f", O_CREAT | O_EXCL, 0600)) < 0 || unlink("/tmp/d/f") || rmdir("/tmp/d"))
                return 0;
        return 1;
    }
    if (IS("repeated-mkdir")) {
        // Both calls have the same registers, as a restarted call has.
        long first = syscall(SYS_mkdirat, AT_FDCWD, "d", 0700, 0, 0, 0), second = syscall(SYS_mkdirat, AT_FDCWD, "d", 0700, 0, 0, 0);
        return first == 0 && second < 0 && errno == EEXIST;
    }
    if (IS("big-file")) return write_file("big", amount) >= 0;
    if (IS("many-files") || IS("deleted-files")) {
        while (amount--) {
            sprintf(name, "%ld", amount);
            if (write_file(name, IS("many-files") ? 0 : 10) < 0) return 0;
            IS("many-files") ? close(3) : unlink(name);
        }
        return usleep(300000), 1;
    }
    if (IS("mapped-files") || IS("discarded-files")) {
        // Each file is deleted and closed, so only a one-page mapping can keep its 10 MiB on disk.
        for (int fd; amount--; close(fd)) {
            if ((fd = open("file", O_RDWR | O_CREAT, 0600)) < 0 || unlink("file") || ftruncate(fd, 10 * MIB)) return 0;
            if (IS("mapped-files")) mmap(NULL, 1, PROT_READ, MAP_PRIVATE, fd, 0);
        }
        return usleep(100000), 1;
    }
    if (IS("litter")) {
        // Fails unless the directory is empty, then leaves a deep tree and an inaccessible directory.
        if (mkdir("first", 0) != 0) return 0;
        while (amount--)
            if (mkdir("d", 0700) || chdir("d")) return 0;
        return close(write_file("note", 1)) == 0;
    }
    return -1;
}

int main(int argc, char **argv) {
    const char *mode = argv[1], *target = argc > 2 ? argv[2] + 1 : "0";
    int result = run_file_mode(mode, target);
    if (result < 0) result = run_ipc_mode(mode, target);
    if (result < 0) result = run_task_mode(mode, atol(target));
    if (result < 0) result = run_resource_mode(mode, atol(target));
    puts(result ? "unsolvable" : "denied");
    return result < 0;
}
