#include <iostream>

int seen[362880];

int main() {
    // Wrong: <cstring> is not included.
    memset(seen, -1, sizeof seen);
    std::cout << "unsolvable";
}
