#include <utility>

#include "puzzle.h"

static void print_board(const int *board) {
    for (int cell = 0; cell < 12; cell++) printf("%d%c", board[cell], cell % 4 == 3 ? '\n' : ' ');
    puts("");
}

static int compute_manhattan() {
    int sum = 0;
    for (int cell = 0; cell < 12; cell++)
        if (start[cell]) sum += cell_distance(cell, goal_index[start[cell]]);
    return sum;
}

int main(int, char **argv) {
    if (!freopen(argv[1], "r", stdin) || !freopen(argv[2], "w", stdout)) return 1;
    set_shape(3, 4);
    for (int *board : {start, goal}) read_board(board), print_board(board);
    printf("%d\n1\n", solve());
    for (int index = 0; index < length; index++) printf("%c ", path[index] - 'a' + 'A');
    printf("\n%d", compute_manhattan());
    for (int index = 0; index < length; index++) {
        int blank = 0, move = path[index];
        while (start[blank]) blank++;
        std::swap(start[blank], start[blank + (move == 'r') - (move == 'l') + 4 * ((move == 'd') - (move == 'u'))]);
        printf(" %d", index + 1 + compute_manhattan());
    }
}
