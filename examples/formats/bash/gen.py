"""Prints one input for Bash's game. The seed is its first argument."""

import random
import sys

random.seed(int(sys.argv[1]))
cases = random.randint(1, 3)
print(cases)
for _ in range(cases):
    print(random.randint(1, 20), random.randint(1, 9))
