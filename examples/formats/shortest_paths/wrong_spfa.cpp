// SPFA: a town joins a plain queue whenever its distance gets shorter.
// The report says: SPFA
#include <cstdio>
#include <queue>
#include <utility>
#include <vector>

int main() {
    int n = 0, m = 0, a = 0, b = 0, length = 0;
    std::scanf("%d %d", &n, &m);
    std::vector<std::vector<std::pair<int, int>>> roads(n + 1);
    while (m-- > 0 && std::scanf("%d %d %d", &a, &b, &length) == 3) {
        roads[a].emplace_back(b, length);
        roads[b].emplace_back(a, length);
    }
    std::vector<long long> distance(n + 1, 1LL << 60);
    std::vector<bool> is_queued(n + 1);
    std::queue<int> queue;
    distance[1] = 0;
    for (queue.push(1); !queue.empty(); queue.pop()) {
        int town = queue.front();
        is_queued[town] = false;
        for (auto road : roads[town]) {
            if (distance[town] + road.second >= distance[road.first]) continue;
            distance[road.first] = distance[town] + road.second;
            if (!is_queued[road.first]) queue.push(road.first);
            is_queued[road.first] = true;
        }
    }
    for (int town = 1; town <= n; town++) std::printf("%lld\n", distance[town]);
}
