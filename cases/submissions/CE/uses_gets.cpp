// Calls gets, which was removed in C++14.
#include <cstdio>

int main() {
    char line[64];
    gets(line);
}
