// Dijkstra's method: a town's distance is final when it first leaves the queue.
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
    std::vector<long long> distance(n + 1, -1);
    std::priority_queue<std::pair<long long, int>> nearest;
    nearest.emplace(0, 1);
    while (!nearest.empty()) {
        long long far = -nearest.top().first;
        int town = nearest.top().second;
        nearest.pop();
        if (distance[town] >= 0) continue;
        distance[town] = far;
        for (auto road : roads[town]) nearest.emplace(-far - road.second, road.first);
    }
    for (int town = 1; town <= n; town++) std::printf("%lld\n", distance[town]);
}
