// Each move leaves piles whose xor is 0.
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
            while ((piles[number - 1] ^ sum) > piles[number - 1]) number++;
            stones = piles[number - 1] - (piles[number - 1] ^ sum);
            std::cout << number << ' ' << stones << std::endl;
        } else {
            std::cin >> number >> stones;
        }
        int &pile = piles[number - 1];
        sum ^= pile ^ (pile - stones);
        pile -= stones;
    }
}
