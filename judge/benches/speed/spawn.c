// The floor: launches a command COUNT times over JOBS processes, with nothing but vfork, exec and
// wait4. Usage: spawn COUNT JOBS COMMAND...
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
    if (argc < 4) return 2;
    int count = atoi(argv[1]), jobs = atoi(argv[2]), status;
    char *environment[] = {"LANG=C.UTF-8", NULL};
    for (int job = 1; job < jobs && fork() != 0; job++) {}
    for (int launch = 0; launch < count / jobs; launch++) {
        pid_t child = vfork();
        if (child == 0) {
            execve(argv[3], argv + 3, environment);
            _exit(127);
        }
        struct rusage usage;
        if (wait4(child, &status, 0, &usage) != child || status != 0) return 1;
    }
    while (wait(&status) > 0)
        if (status != 0) return 1;
    return 0;
}
