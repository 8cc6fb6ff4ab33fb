// An interactor that prints n numbers in a row, and wants each one back.
#include <fstream>
#include <iostream>

int main(int, char **arguments) {
    int n = 0, first = 0;
    std::ifstream(arguments[1]) >> n >> first;
    std::cout << n << std::endl;
    for (int number = first, reply = 0; number < first + n; number++) {
        std::cout << number << std::endl;
        if (!(std::cin >> reply) || reply != number) return 1;
    }
}
