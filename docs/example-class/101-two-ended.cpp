// Breadth-first search from both ends.
#include <bits/stdc++.h>
using namespace std;

int main() {
    string start;
    for (char tile; cin >> tile;) start += tile;
    unordered_map<string, string> seen[2] = {{{start, ""}}, {{"12345678x", ""}}};
    queue<string> open[2];
    open[0].push(start), open[1].push("12345678x");
    for (int side = 0; !open[side].empty(); side ^= 1) {
        string board = open[side].front(), path = seen[side][board];
        open[side].pop();
        if (seen[!side].count(board)) return cout << seen[0][board] + seen[1][board], 0;
        if (path.size() > 17) break;
        int x = board.find('x'), to[] = {x - 3, x + 3, x % 3 ? x - 1 : -1, x % 3 < 2 ? x + 1 : -1};
        for (int move = 0; move < 4; move++) {
            if (to[move] < 0 || to[move] > 8) continue;
            string next = board;
            swap(next[x], next[to[move]]);
            if (seen[side].emplace(next, side ? "durl"[move] + path : path + "udlr"[move]).second)
                open[side].push(next);
        }
    }
    cout << "unsolvable";
}
