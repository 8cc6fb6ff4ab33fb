// Always takes from the largest pile, although that may lack the highest bit of the xor.
// Smallest: 3/1 2 2
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int n = 0, sum = 0;
    std::cin >> n;
    std::vector<int> piles(n);
    for (int &pile : piles) {
        std::cin >> pile;
        sum ^= pile;
    }
    bool is_mine = sum != 0;
    std::cout << (is_mine ? "first" : "second") << std::endl;
    for (; *std::max_element(piles.begin(), piles.end()) > 0; is_mine = !is_mine) {
        int number = 1, stones = 0;
        if (is_mine) {
            const auto largest = std::max_element(piles.begin(), piles.end());
            number += static_cast<int>(largest - piles.begin());
            stones = std::max(1, *largest - (*largest ^ sum));
            std::cout << number << ' ' << stones << std::endl;
        } else {
            std::cin >> number >> stones;
        }
        int &pile = piles[number - 1];
        sum ^= pile ^ (pile - stones);
        pile -= stones;
    }
}
