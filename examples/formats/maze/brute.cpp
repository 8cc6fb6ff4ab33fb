// Floods the maze from the start, one step at a time.
#include <iostream>
#include <string>
#include <vector>

int main() {
    int height = 0, width = 0;
    std::cin >> height >> width;
    std::vector<std::string> maze(height), before;
    for (std::string& row : maze) std::cin >> row;
    auto was_wet = [&](int y, int x) {
        return y >= 0 && y < height && x >= 0 && x < width && before[y][x] == 'S';
    };
    for (int steps = 1; maze != before; steps++) {
        before = maze;
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                bool is_reached =
                    was_wet(y - 1, x) || was_wet(y + 1, x) || was_wet(y, x - 1) || was_wet(y, x + 1);
                if (!is_reached || maze[y][x] == '#') continue;
                if (maze[y][x] == 'G') {
                    std::cout << steps << '\n';
                    return 0;
                }
                maze[y][x] = 'S';
            }
        }
    }
    std::cout << "-1\n";
}
