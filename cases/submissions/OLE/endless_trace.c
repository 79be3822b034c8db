// Follows a cycle of parent links as it prints the path.
#include <stdio.h>

int main(void) {
    for (int step = 0; step < 10000000; step++) fputs("ud", stdout);
}
