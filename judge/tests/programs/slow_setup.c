// Spends about 20 ms and 16 MiB on a table before it reads the board. The test defines BEFORE and
// AFTER, the statements that run before the setup and after the read.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

static volatile unsigned table[4 << 20];

int main(void) {
    char board[32];
    long value = 0;
    BEFORE;
    for (int pass = 0; pass < 4; pass++)
        for (unsigned index = 0; index < sizeof table / sizeof *table; index++) table[index] += index;
    fgets(board, sizeof board, stdin);
    AFTER;
    // With address space randomization, only runs forked from one snapshot print the same address.
    printf("%ld %.3s %p\n", value, board, (void *)board);
}
