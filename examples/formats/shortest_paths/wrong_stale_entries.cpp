// Dijkstra's method, but it scans a town's roads each time that the town leaves the queue.
// The report says: Skip an entry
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
    std::priority_queue<std::pair<long long, int>> nearest;
    distance[1] = 0;
    nearest.emplace(0, 1);
    while (!nearest.empty()) {
        int town = nearest.top().second;
        nearest.pop();
        for (auto road : roads[town]) {
            if (distance[town] + road.second >= distance[road.first]) continue;
            distance[road.first] = distance[town] + road.second;
            nearest.emplace(-distance[road.first], road.first);
        }
    }
    for (int town = 1; town <= n; town++) std::printf("%lld\n", distance[town]);
}
