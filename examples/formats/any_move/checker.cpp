// Gets the input, the output and the answer as files. Exits with 0 for right, and 1 for wrong.
#include <cstdio>

int main(int argc, char **argv) {
    if (argc != 4) return 3;
    std::FILE *input = std::fopen(argv[1], "r"), *output = std::fopen(argv[2], "r");
    std::FILE *answer = std::fopen(argv[3], "r");
    for (int a = 0, b = 0; std::fscanf(input, "%d %d", &a, &b) == 2 && b > 0;) {
        int x = 0, y = 0, possible = 0;
        if (std::fscanf(answer, "%d %*d", &possible) != 1) return 3;
        const bool is_read = std::fscanf(output, "%d %d", &x, &y) == 2;
        const bool is_move = (x == a && y >= 0 && y < b) || (y == b && x >= 0 && x < a);
        if (!is_read || (possible < 0 ? x != -1 : !is_move || (x + y) % 2 != 0)) {
            std::fprintf(stderr, "%d %d is no such move from %d %d\n", x, y, a, b);
            return 1;
        }
    }
}
