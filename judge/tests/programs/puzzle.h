/* A solver for any shape and goal, to which the tests add a main for each problem. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* With -DFAULT=..., a condition on the board under which its last move is lost. */
#ifndef FAULT
#define FAULT 0
#endif

static int rows = 3, columns = 3, start[25], goal[25], goal_index[25], length;
static char path[256];

static int read_board(int *board) {
    for (int cell = 0; cell < rows * columns; cell++) {
        char symbol;
        do if (scanf(" %c", &symbol) != 1) return 0;
        while (strchr("[],", symbol));
        board[cell] = symbol >= '1' && symbol <= '9' ? symbol - '0' : 0;
        if (board[cell] && rows * columns > 10) ungetc(symbol, stdin), scanf("%d", &board[cell]);
    }
    return 1;
}

static void set_board(int *board, const char *digits) {
    for (int cell = 0; *digits; digits++)
        if (*digits != ',') board[cell++] = *digits - '0';
}

static void set_shape(int height, int width) {
    rows = height, columns = width;
    for (int cell = 0; cell < rows * columns; cell++) goal[cell] = (cell + 1) % (rows * columns);
}

static int cell_distance(int a, int b) { return abs(a / columns - b / columns) + abs(a % columns - b % columns); }

static int compute_parity(const int *board) {
    int sum = 0;
    for (int i = 0; i < rows * columns; i++) {
        if (!board[i] && columns % 2 == 0) sum += i / columns;
        for (int j = 0; j < i; j++) sum += board[i] && board[j] > board[i];
    }
    return sum % 2;
}

/* Returns a pseudorandom number that depends only on the start board. */
static unsigned hash_board(void) {
    unsigned long long sum = 7;
    for (int cell = 0; cell < rows * columns; cell++) sum = (sum ^ sum >> 29 ^ start[cell]) * 0x9e3779b97f4a7c15ull;
    return sum >> 36;
}

static int search(int *board, int blank, int from, int estimate, int depth) {
    if (depth + estimate > length) return 0;
    if (!estimate) return 1;
    for (int move = 0; move < 4; move++) {
        int row = blank / columns + (move == 0) - (move == 3);
        int column = blank % columns + (move == 2) - (move == 1), next = row * columns + column;
        if (row < 0 || row >= rows || column < 0 || column >= columns || next == from) continue;
        int tile = board[next];
        board[blank] = tile, board[next] = 0, path[depth] = "dlru"[move];
        int change = cell_distance(blank, goal_index[tile]) - cell_distance(next, goal_index[tile]);
        if (search(board, next, blank, estimate + change, depth + 1)) return 1;
        board[next] = tile, board[blank] = 0;
    }
    return 0;
}

static int is_board(const int *board) {
    int tiles = 0;
    for (int cell = 0; cell < rows * columns; cell++) tiles |= 1 << board[cell];
    return tiles == (1 << rows * columns) - 1;
}

/* Returns the optimal length or -1. `path` gets the alphabetically first of the shortest paths. */
static int solve(void) {
    int board[25], blank = 0, estimate = 0;
    if (!is_board(start) || !is_board(goal)) exit(1);
    if (compute_parity(start) != compute_parity(goal)) return length = -1;
    for (int cell = 0; cell < rows * columns; cell++) goal_index[goal[cell]] = cell, board[cell] = start[cell];
    for (int cell = 0; cell < rows * columns; cell++)
        if (start[cell]) estimate += cell_distance(cell, goal_index[start[cell]]);
        else blank = cell;
    for (length = estimate; !search(board, blank, -1, estimate, 0); length += 2) {}
    if (length > 0 && (FAULT)) length--;
    path[length] = 0;
    return length;
}

static void print_states(void) {
    for (int move = 0; move <= length; move++) {
        int blank = 0, step = path[move];
        for (int cell = 0; cell < rows * columns; cell++) {
            printf("%d ", start[cell]);
            if (!start[cell]) blank = cell;
        }
        int next = blank + (step == 'r') - (step == 'l') + columns * ((step == 'd') - (step == 'u'));
        start[blank] = start[next], start[next] = 0;
    }
}
