// Fills a table from the rules. It runs past the table on a pile above 199.
#include <cstdio>

static bool wins[200][200];

int main() {
    for (int a = 0; a < 200; a++) {
        for (int b = 0; b < 200; b++) {
            for (int take = 1; !wins[a][b] && a + take < 200; take++) wins[a + take][b] = true;
            for (int take = 1; !wins[a][b] && b + take < 200; take++) wins[a][b + take] = true;
            for (int take = 1; !wins[a][b] && a + take < 200 && b + take < 200; take++) {
                wins[a + take][b + take] = true;
            }
        }
    }
    for (int a = 0, b = 0; std::scanf("%d %d", &a, &b) == 2;) std::puts(wins[a][b] ? "1" : "0");
}
