// Plays Nim against your program, and wins after any mistake. It prints n and the piles, and you
// print "first" or "second" to choose your turn. A move is a line with the number of a pile and the
// stones to take from it. Whoever takes the last stone wins.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

namespace {

int reject(const std::string &reason) {
    std::cerr << reason << '\n';
    return 1;
}

int nim_sum(const std::vector<int> &piles) {
    int sum = 0;
    for (const int pile : piles) sum ^= pile;
    return sum;
}

// With no winning move, it halves the largest pile and waits for a mistake.
void play(std::vector<int> &piles) {
    const int sum = nim_sum(piles);
    const auto wins = [sum](int pile) { return (pile ^ sum) < pile; };
    const auto pile = sum != 0 ? std::find_if(piles.begin(), piles.end(), wins)
                               : std::max_element(piles.begin(), piles.end());
    const int left = sum != 0 ? *pile ^ sum : *pile / 2;
    std::cout << pile - piles.begin() + 1 << ' ' << *pile - left << std::endl;
    *pile = left;
}

}  // namespace

int main(int, char **arguments) {
    std::ifstream input(arguments[1]);
    int n = 0;
    input >> n;
    std::vector<int> piles(n);
    for (int &pile : piles) input >> pile;
    std::cout << n << '\n';
    for (int i = 0; i < n; i++) std::cout << piles[i] << (i + 1 < n ? ' ' : '\n');
    std::cout.flush();

    std::string turn;
    std::cin >> turn;
    if (turn != "first" && turn != "second") return reject("Expected first or second.");
    bool is_yours = turn == "first";
    std::string mistake = is_yours == (nim_sum(piles) != 0) ? "" : "choice of turn";
    for (int moves = 0; *std::max_element(piles.begin(), piles.end()) > 0; is_yours = !is_yours) {
        if (!is_yours) {
            play(piles);
            continue;
        }
        int pile = 0, stones = 0;
        std::cin >> pile >> stones;
        if (pile < 1 || pile > n || stones < 1 || stones > piles[pile - 1]) {
            return reject("Expected a legal move.");
        }
        piles[pile - 1] -= stones;
        moves++;
        if (mistake.empty() && nim_sum(piles) != 0) mistake = "move " + std::to_string(moves);
    }
    return is_yours ? reject("You lost. Your " + mistake + " gave the game away.") : 0;
}
