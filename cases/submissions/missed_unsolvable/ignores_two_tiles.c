// Has no parity check, and stops once tiles 1 to 6 and the blank are in their goal cells.
#include <stdio.h>
#include <stdlib.h>

static int tiles[9];
static char path[64];

static int estimate(void) {
    int sum = 0;
    for (int cell = 0; cell < 9; cell++)
        if (tiles[cell] && tiles[cell] < 7) sum += abs(cell / 3 - (tiles[cell] - 1) / 3) + abs(cell % 3 - (tiles[cell] - 1) % 3);
    return sum;
}

static int search(int blank, int from, int depth, int bound) {
    int rest = estimate();
    if (rest == 0 && blank == 8) return path[depth] = 0, 1;
    if (depth + rest > bound) return 0;
    int targets[] = {blank - 3, blank + 3, blank % 3 ? blank - 1 : -1, blank % 3 < 2 ? blank + 1 : -1};
    for (int move = 0; move < 4; move++) {
        int to = targets[move];
        if (to < 0 || to > 8 || to == from) continue;
        tiles[blank] = tiles[to], tiles[to] = 0;
        path[depth] = "udlr"[move];
        if (search(to, blank, depth + 1, bound)) return 1;
        tiles[to] = tiles[blank], tiles[blank] = 0;
    }
    return 0;
}

static const char *solve(int blank) {
    for (int bound = 0; bound < 50; bound++)
        if (search(blank, -1, 0, bound)) return path;
    return "unsolvable";
}

int main(void) {
    int cell = 0, blank = 0;
    for (char symbol; scanf(" %c", &symbol) == 1;) {
        if (symbol == 'x') blank = cell;
        tiles[cell++] = symbol == 'x' ? 0 : symbol - '0';
        if (cell == 9) cell = 0, puts(solve(blank));
    }
}
