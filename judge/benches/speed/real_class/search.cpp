// Searches over a map of strings, as students write them.
#include <bits/stdc++.h>
using namespace std;

const string SEARCH = "CHOSEN_SEARCH", FAULT = "CHOSEN_FAULT", GOAL = "12345678x";
unordered_map<string, pair<string, char>> came_from;

template <class Visit> void for_each_successor(const string &board, Visit visit) {
    int blank = board.find('x');
    for (int move = 0; move < 4; move++) {
        int row = blank / 3 + (move == 1) - (move == 0), column = blank % 3 + (move == 3) - (move == 2);
        if (row < 0 || row > 2 || column < 0 || column > 2) continue;
        string next = board;
        swap(next[blank], next[row * 3 + column]);
        visit(next, move);
    }
}

int estimate_distance(const string &board) {
    static const bool counts_misplaced = SEARCH == "misplaced";
    static const int weight = SEARCH == "greedy" ? 10 : 1;
    int sum = 0;
    for (int cell = 0; cell < 9; cell++) {
        if (board[cell] == 'x') continue;
        int goal_cell = board[cell] - '1';
        sum += counts_misplaced ? cell != goal_cell : abs(cell / 3 - goal_cell / 3) + abs(cell % 3 - goal_cell % 3);
    }
    return weight * sum;
}

void search_best_first(const string &start) {
    unordered_map<string, int> cost{{start, 0}};
    priority_queue<pair<int, string>, vector<pair<int, string>>, greater<>> open;
    for (open.push({0, start}); !open.empty() && open.top().second != GOAL;) {
        string board = open.top().second;
        open.pop();
        for_each_successor(board, [&](const string &next, int move) {
            if (cost.count(next) && cost[next] <= cost[board] + 1) return;
            cost[next] = cost[board] + 1;
            came_from[next] = {board, "udlr"[move]};
            open.push({cost[next] + estimate_distance(next), next});
        });
    }
}

void search_breadth_first(const string &from, const string &to, const char *letters) {
    queue<string> open;
    for (open.push(from); !open.empty() && open.front() != to; open.pop())
        for_each_successor(open.front(), [&](const string &next, int move) {
            if (next != from && came_from.insert({next, {open.front(), letters[move]}}).second) open.push(next);
        });
}

int main() {
    bool is_table = SEARCH == "table" || SEARCH == "table, never freed";
    if (is_table) search_breadth_first(GOAL, "", "durl");
    string start, path;
    for (char tile; cin >> tile;) start += tile;
    int inversions = 0;
    for (int i = 0; i < 9; i++)
        for (int j = i + 1; j < 9; j++) inversions += start[i] != 'x' && start[i] > start[j];
    if (SEARCH == "breadth first") search_breadth_first(start, GOAL, "udlr");
    else if (SEARCH == "astar without parity" || (!is_table && inversions % 2 == 0)) search_best_first(start);

    string board = is_table ? start : GOAL, end = is_table ? GOAL : start;
    for (; board != end && came_from.count(board); board = came_from[board].first) path += came_from[board].second;
    if (!is_table) reverse(path.begin(), path.end());
    // A rare fault omits the last move, so the path is legal but misses the goal.
    size_t period = FAULT == "1 in 100" ? 100 : FAULT == "1 in 300" ? 300 : 0;
    if (period && !path.empty() && hash<string>()(start) % period == 0) path.pop_back();
    if (FAULT == "1 in 100, after 15 ms") {
        while (clock() < CLOCKS_PER_SEC * 15 / 1000) {}
        if (!path.empty() && hash<string>()(start + "CHOSEN_SALT") % 100 == 0) path.pop_back();
    }
    bool is_solved = board == end && !(FAULT == "solved board is unsolvable" && path.empty());
    cout << (is_solved ? path : "unsolvable") << endl;
    if (SEARCH == "table, never freed") _Exit(0);
    if (FAULT == "sleeps") this_thread::sleep_for(chrono::seconds(10));
}
