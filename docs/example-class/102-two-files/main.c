#include "search.h"
#include <stdio.h>

int main(void) {
    char board[10] = "", path[32];
    for (int i = 0; i < 9; i++) scanf(" %c", board + i);
    // Wrong: some boards need 31 moves.
    puts(search(board, path, 28, -1) ? path : "unsolvable");
}
