// Clears a visited flag for every nine-digit number up to 200 million.
#include <cstdio>
#include <vector>

int main() {
    std::vector<char> visited(200'000'000, 1);
    std::printf("%d\n", visited[std::getchar()]);
}
