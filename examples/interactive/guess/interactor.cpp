// Prints n. To "? y" it replies 1 if x is at least y, and otherwise 0. After at most ten questions,
// "! x" must name the number. It takes the input file as its first argument, as in testlib.
#include <fstream>
#include <iostream>
#include <string>

namespace {

const int MOST_QUESTIONS = 10;

int reject(const std::string &reason) {
    std::cerr << reason << '\n';
    return 1;
}

}  // namespace

int main(int, char **arguments) {
    int n = 0, x = 0;
    std::ifstream(arguments[1]) >> n >> x;
    std::cout << n << std::endl;
    for (int asked = 0;; asked++) {
        std::string kind;
        int y = 0;
        if (!(std::cin >> kind >> y) || (kind != "?" && kind != "!")) {
            return reject("Expected a question or the answer.");
        }
        if (kind == "!") return y == x ? 0 : reject("The number was " + std::to_string(x) + ".");
        if (asked == MOST_QUESTIONS) return reject("That is one question too many.");
        std::cout << (x >= y ? 1 : 0) << std::endl;
    }
}
