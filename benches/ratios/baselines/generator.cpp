// Baseline: the generator of a shell loop. One case of up to 10 piles up to 100, from a seed.
#include <cstdio>
#include <cstdlib>

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    std::srand(std::atoi(argv[1]));
    int count = 1 + std::rand() % 10;
    std::printf("%d\n", count);
    for (int i = 1; i <= count; i++) std::printf("%d%c", 1 + std::rand() % 100, i < count ? ' ' : '\n');
    std::puts("0");
}
