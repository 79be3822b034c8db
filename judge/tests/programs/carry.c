// Tries to pass data from one run to the next through the channel named by argv[1]. Each run tests
// for a mark and then sets it. It prints "found" if the mark was set, and "unsolvable" otherwise.
//
// With "twice" as its second argument it tests twice, which shows that the channel works.
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define IS(name) (strcmp(channel, name) == 0)

static int mark_with_file(const char *path) {
    int found = access(path, F_OK) == 0;
    return close(open(path, O_WRONLY | O_CREAT, 0600)), found;
}

static int mark_with_lock(const char *path, int fd, int kind) {
    struct flock query = {F_WRLCK}, held = {kind};
    fcntl(open(path, O_RDONLY | O_NONBLOCK), F_OFD_GETLK, &query);
    return fcntl(fd, F_OFD_SETLK, &held), query.l_type != F_UNLCK;
}

static int mark_with_flag(int fd) {
    int flags = fcntl(fd, F_GETFL);
    return fcntl(fd, F_SETFL, flags | O_APPEND), flags & O_APPEND;
}

static int test_and_set_mark(const char *channel) {
    struct stat status;
    struct rlimit limit;
    char text[256] = "";
    if (IS("stdin-lock")) return mark_with_lock("/dev/stdin", 0, F_RDLCK);
    if (IS("stdout-lock")) return mark_with_lock("/dev/stdout", 1, F_WRLCK);
    if (IS("stderr-lock")) return mark_with_lock("/dev/stderr", 2, F_WRLCK);
    if (IS("flags")) return mark_with_flag(0) | mark_with_flag(1) | mark_with_flag(2);
    if (IS("stdin-text")) return pread(0, text, 1, 17), pwrite(0, "!", 1, 17), *text == '!';
    if (IS("directory")) return mark_with_file("mark");
    if (IS("tmp")) return mark_with_file("/tmp/carry-mark");
    if (IS("var-tmp")) return mark_with_file("/var/tmp/carry-mark");
    if (IS("shm")) return mark_with_file("/dev/shm/carry-mark");
    if (IS("directory-size")) {
        stat(".", &status);
        for (int n = 0; n < 400; n++) sprintf(text, "%0200d", n), mark_with_file(text);
        return status.st_size > 4096;
    }
    if (IS("umask")) return umask(0123) == 0123;
    if (IS("rlimit")) {
        getrlimit(RLIMIT_NOFILE, &limit);
        return setrlimit(RLIMIT_NOFILE, &(struct rlimit){77, 77}), limit.rlim_cur == 77;
    }
    // These two must not work at all, because concurrent runs share the file and the directory's parent.
    if (IS("shared-lock")) return mark_with_lock("/bin/sh", open("/bin/sh", O_RDONLY), F_RDLCK);
    if (IS("directory-mode")) return stat(".", &status), chmod(".", 0751), (status.st_mode & 0777) == 0751;
    return 1;
}

int main(int argc, char **argv) {
    if (argc > 2) test_and_set_mark(argv[1]);
    puts(test_and_set_mark(argv[1]) ? "found" : "unsolvable");
}
