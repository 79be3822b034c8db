// Prints the optimal length of a 4x4 board, found by IDA* with the Manhattan distance.
#include <stdio.h>
#include <stdlib.h>

static int cells[16];

static int get_tile_distance(int tile, int cell) {
    return abs(cell / 4 - (tile - 1) / 4) + abs(cell % 4 - (tile - 1) % 4);
}

static int search_depth_first(int blank, int previous, int estimate, int remaining) {
    if (estimate == 0 || estimate > remaining) return estimate == 0;
    int neighbors[] = {blank - 4, blank + 4, blank % 4 ? blank - 1 : -1, blank % 4 < 3 ? blank + 1 : -1};
    for (int index = 0; index < 4; index++) {
        int next = neighbors[index];
        if (next < 0 || next > 15 || next == previous) continue;
        int tile = cells[blank] = cells[next];
        int change = get_tile_distance(tile, blank) - get_tile_distance(tile, next);
        if (search_depth_first(next, blank, estimate + change, remaining - 1)) return 1;
        cells[next] = tile;
    }
    return 0;
}

int main(void) {
    int blank = 0, estimate = 0;
    for (int cell = 0; cell < 16 && scanf("%d", &cells[cell]) == 1; cell++) {
        if (cells[cell]) estimate += get_tile_distance(cells[cell], cell);
        else blank = cell;
    }
    int bound = estimate;
    while (!search_depth_first(blank, -1, estimate, bound)) bound += 2;
    printf("%d\n", bound);
}
