// Marks a cell only when it leaves the queue, so it enters once for each shortest way there.
// Its answers are right, but an open grid takes it too long.
#include <iostream>
#include <queue>
#include <set>
#include <string>
#include <utility>

int main() {
    int height = 0, width = 0;
    std::cin >> height >> width;
    // Walls around the maze keep each step within it.
    std::string maze(width + 1, '#'), row;
    while (std::cin >> row) maze += row + '#';
    maze += std::string(width + 1, '#');
    int start = static_cast<int>(maze.find('S'));
    std::set<int> marked;
    std::queue<std::pair<int, int>> queue;
    for (queue.emplace(start, 0); !queue.empty(); queue.pop()) {
        int cell = queue.front().first, steps = queue.front().second;
        marked.insert(cell);
        if (maze[cell] == 'G') {
            std::cout << steps << '\n';
            return 0;
        }
        for (int next : {cell - 1, cell + 1, cell - width - 1, cell + width + 1}) {
            if (maze[next] != '#' && marked.count(next) == 0) queue.emplace(next, steps + 1);
        }
    }
    std::cout << "-1\n";
}
