// Sorts with a quicksort whose pivot is the middle element.
// The report says: choose the pivot at random
#include <cstdio>
#include <utility>
#include <vector>

static void sort(std::vector<int>& numbers, int first, int last) {
    if (first >= last) return;
    int pivot = numbers[(first + last) / 2], left = first, right = last;
    while (left <= right) {
        while (numbers[left] < pivot) left++;
        while (numbers[right] > pivot) right--;
        if (left <= right) std::swap(numbers[left++], numbers[right--]);
    }
    sort(numbers, first, right);
    sort(numbers, left, last);
}

int main() {
    int n = 0;
    std::scanf("%d", &n);
    std::vector<int> numbers(n);
    for (int& number : numbers) std::scanf("%d", &number);
    sort(numbers, 0, n - 1);
    long long pairs = 0, equal_before = 0;
    for (int i = 1; i < n; i++) {
        equal_before = numbers[i] == numbers[i - 1] ? equal_before + 1 : 0;
        pairs += equal_before;
    }
    std::printf("%lld\n", pairs);
}
