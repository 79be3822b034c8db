// Exercises uncommon features of the C and C++ libraries. Prints "unsolvable" if all work, or else those that do not.
#include <chrono>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <future>
#include <random>
#include <string>
#include <thread>
#include <fcntl.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/times.h>
#include <sys/wait.h>
#include <unistd.h>

namespace fs = std::filesystem;
bool failed;
#define CHECK(...) try { if (!(__VA_ARGS__)) throw 0; } catch (...) { failed = true; printf("line%d ", __LINE__); }

std::string text(const std::string &path) {
    std::ifstream file(path);
    return {std::istreambuf_iterator<char>(file), {}};
}

int main() {
    struct stat s;
    CHECK(fstat(0, &s) == 0 && S_ISREG(s.st_mode) && s.st_size == 18);
    CHECK(fseek(stdin, 0, SEEK_END) == 0 && ftell(stdin) == 18 && fseek(stdin, 0, SEEK_SET) == 0);
    for (int kind : {MAP_PRIVATE, MAP_SHARED}) {
        char *board = (char *)mmap(0, 18, PROT_READ, kind, 0, 0);
        CHECK(board != MAP_FAILED && *board == '2');
    }
    CHECK(text("/dev/stdin").size() == 18);
    CHECK(fopen("/dev/stdout", "a") && fopen("/dev/stderr", "a") && fopen("/dev/null", "w"));

    FILE *file = tmpfile();
    CHECK(file && fputs("x", file) >= 0 && fseek(file, 0, SEEK_SET) == 0 && fgetc(file) == 'x');
    char name[] = "/tmp/cornerXXXXXX", directory[] = "/tmp/cornerXXXXXX";
    int fd = mkstemp(name);
    CHECK(fd >= 0 && write(fd, "abc", 3) == 3 && fs::file_size(name) == 3 && access(name, W_OK) == 0);
    CHECK(flock(fd, LOCK_EX) == 0 && flock(open(name, O_RDONLY), LOCK_EX | LOCK_NB) != 0);
    CHECK(mkdtemp(directory) && fs::create_directories(fs::path(directory) / "a/b"));
    CHECK(fs::copy_file(name, fs::path(directory) / "a/copy") && fs::copy_file(name, "here"));
    CHECK(fs::create_directory("d") && (fs::rename("here", "d/there"), text("d/there") == "abc"));
    CHECK(truncate("d/there", 1) == 0 && chmod("d/there", 0400) == 0 && text("d/there") == "a");
    CHECK(fs::remove_all(directory) == 4 && remove(name) == 0 && !fs::exists(name));
    CHECK(fs::is_directory(fs::temp_directory_path()));
    std::string shared = "/corner" + std::to_string(getpid());
    CHECK(ftruncate(shm_open(shared.c_str(), O_RDWR | O_CREAT, 0600), 99) == 0 && shm_unlink(shared.c_str()) == 0);
    CHECK(sem_open(shared.c_str(), O_CREAT, 0600, 1) != SEM_FAILED && sem_unlink(shared.c_str()) == 0);
    char *table = (char *)mmap(0, 400 << 20, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    CHECK(table != MAP_FAILED && (table[300 << 20] = 1));

    struct rusage used;
    struct tms ticks;
    CHECK(getrusage(RUSAGE_SELF, &used) == 0 && used.ru_maxrss > 0 && times(&ticks) != -1 && clock() >= 0);
    CHECK(text("/proc/self/status").find("VmRSS") != std::string::npos && text("/proc/self/statm") != "");
    CHECK(std::stoi(text("/proc/" + std::to_string(getpid()) + "/stat")) == getpid());
    CHECK(text("/proc/meminfo").find("MemTotal") == 0 && sysconf(_SC_PHYS_PAGES) > 0);
    CHECK(fs::exists(fs::read_symlink("/proc/self/exe")));

    struct rlimit stack;
    cpu_set_t cores;
    CHECK(getrlimit(RLIMIT_STACK, &stack) == 0 && (stack.rlim_cur = stack.rlim_max, setrlimit(RLIMIT_STACK, &stack) == 0));
    CHECK(sched_getaffinity(0, sizeof cores, &cores) == 0 && sched_setaffinity(0, sizeof cores, &cores) == 0);
    CHECK(std::thread::hardware_concurrency() > 0 && std::async(std::launch::async, [] { return 1; }).get());
    CHECK(std::random_device()() + 1.0 && setlocale(LC_ALL, ""));
    CHECK(system("exit 3") == 3 << 8 && fgetc(popen("echo y", "r")) == 'y');
    signal(SIGALRM, [](int) {});
    CHECK(ualarm(20000, 0) == 0 && pause() == -1);
    puts(failed ? "" : "unsolvable");
}
