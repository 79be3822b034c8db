// A* that skips a board when another with the same hash has been expanded.
#include <bits/stdc++.h>
using namespace std;

const string GOAL = "12345678x";

bool solvable(const string &board) {
    int inversions = 0;
    for (int i = 0; i < 9; i++)
        for (int j = i + 1; j < 9; j++)
            if (board[i] != 'x' && board[j] != 'x' && board[i] > board[j]) inversions++;
    return inversions % 2 == 0;
}

int estimate(const string &board) {
    int sum = 0;
    for (int cell = 0; cell < 9; cell++) {
        if (board[cell] == 'x') continue;
        int home = GOAL.find(board[cell]);
        sum += abs(cell / 3 - home / 3) + abs(cell % 3 - home % 3);
    }
    return sum;
}

int hash_of(const string &board) {
    int hash = 0;
    for (char tile : board) hash = (hash * 131 + tile) % 100003;
    return hash;
}

string solve(const string &start) {
    if (!solvable(start)) return "unsolvable";
    unordered_map<string, string> path_to{{start, ""}};
    priority_queue<pair<int, string>, vector<pair<int, string>>, greater<>> open;
    open.push({estimate(start), start});
    vector<bool> expanded(100003);
    while (!open.empty()) {
        string board = open.top().second, path = path_to[board];
        open.pop();
        if (board == GOAL) return path;
        if (expanded[hash_of(board)]) continue;
        expanded[hash_of(board)] = true;
        int blank = board.find('x');
        for (int move = 0; move < 4; move++) {
            int row = blank / 3 + (move == 1) - (move == 0);
            int column = blank % 3 + (move == 3) - (move == 2);
            if (row < 0 || row > 2 || column < 0 || column > 2) continue;
            string next = board;
            swap(next[blank], next[row * 3 + column]);
            if (path_to.count(next) && path_to[next].size() <= path.size() + 1) continue;
            path_to[next] = path + "udlr"[move];
            open.push({path.size() + 1 + estimate(next), next});
        }
    }
    return "unsolvable";
}

int main() {
    string board;
    for (char tile; cin >> tile;) {
        board += tile;
        if (board.size() == 9) cout << solve(exchange(board, "")) << "\n";
    }
}
