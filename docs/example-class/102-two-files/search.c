#include "search.h"
#include <stdlib.h>
#include <string.h>

int search(char *b, char *path, int moves, int came_from) {
    int x = strchr(b, 'x') - b, rest = 0;
    for (int i = 0; i < 9; i++)
        if (i != x) rest += abs(i / 3 - (b[i] - '1') / 3) + abs(i % 3 - (b[i] - '1') % 3);
    if (rest == 0) return *path = 0, 1;
    int to[] = {x - 3, x + 3, x % 3 ? x - 1 : -1, x % 3 < 2 ? x + 1 : -1};
    for (int m = 0; m < 4 && rest <= moves; m++) {
        if (to[m] < 0 || to[m] > 8 || to[m] == came_from) continue;
        b[x] = b[to[m]], b[to[m]] = 'x', *path = "udlr"[m];
        if (search(b, path + 1, moves - 1, x)) return 1;
        b[to[m]] = b[x], b[x] = 'x';
    }
    return 0;
}
