// Shortens distances along every road, until none gets shorter.
#include <cstdio>
#include <vector>

struct Road {
    int a, b, length;
};

int main() {
    int n = 0, m = 0;
    std::scanf("%d %d", &n, &m);
    std::vector<Road> roads(m);
    for (Road& road : roads) std::scanf("%d %d %d", &road.a, &road.b, &road.length);
    std::vector<long long> distance(n + 1, 1LL << 60);
    distance[1] = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (const Road& road : roads) {
            for (int from : {road.a, road.b}) {
                int to = road.a + road.b - from;
                if (distance[from] + road.length >= distance[to]) continue;
                distance[to] = distance[from] + road.length;
                changed = true;
            }
        }
    }
    for (int town = 1; town <= n; town++) std::printf("%lld\n", distance[town]);
}
