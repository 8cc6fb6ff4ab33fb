"""As longest.cpp."""

from bisect import bisect_left

input()
tails: list[int] = []
for value in map(int, input().split()):
    place = bisect_left(tails, value)
    tails[place:place + 1] = [value]
print(len(tails))
