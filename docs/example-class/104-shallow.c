#include <stdio.h>
#include <string.h>

char b[10], path[16];

int deepen(int x, int from, int depth, int limit) {
    if (!strcmp(b, "12345678x")) return path[depth] = 0, 1;
    for (int m = 0; m < 4 && depth < limit; m++) {
        int row = x / 3 + (m == 1) - (m == 0), column = x % 3 + (m == 3) - (m == 2), y = row * 3 + column;
        if (row < 0 || row > 2 || column < 0 || column > 2 || y == from) continue;
        b[x] = b[y], b[y] = 'x', path[depth] = "udlr"[m];
        if (deepen(y, x, depth + 1, limit)) return 1;
        b[y] = b[x], b[x] = 'x';
    }
    return 0;
}

int main(void) {
    scanf(" %c %c %c %c %c %c %c %c %c", b, b + 1, b + 2, b + 3, b + 4, b + 5, b + 6, b + 7, b + 8);
    // Wrong: it gives up far too soon.
    puts(deepen(strchr(b, 'x') - b, -1, 0, 15) ? path : "unsolvable");
}
