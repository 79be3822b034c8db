// ---
// calls: Solution.slidingPuzzle
// hints:
//   - {output: 'exit\(\) was called inside the function under test', say: build-exit-in-call}
// starter:
//   solution.cpp: |
//     class Solution {
//     public:
//         int slidingPuzzle(vector<vector<int>>& board) {
//             return -1;
//         }
//     };
#include <bits/stdc++.h>
using namespace std;

#include "solution.h"

static bool judge_is_finished = false;

int main() {
    std::atexit([] {
        if (!judge_is_finished) std::cerr << "exit() was called inside the function under test\n";
    });
    for (std::string line; std::getline(std::cin, line);) {
        std::vector<std::vector<int>> rows;
        for (std::size_t index = 1; index < line.size(); index++) {
            if (line[index] == '[') rows.emplace_back();
            else if (std::isdigit(line[index]) && !std::isdigit(line[index - 1])) rows.back().push_back(std::atoi(&line[index]));
        }
        if (!rows.empty()) std::cout << (new Solution())->slidingPuzzle(rows) << '\n';
    }
    judge_is_finished = true;
}
