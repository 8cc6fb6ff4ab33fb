// The right program for counter.cpp.
#include <iostream>

int main() {
    int n = 0, number = 0;
    std::cin >> n;
    while (n-- > 0 && std::cin >> number) std::cout << number << std::endl;
}
