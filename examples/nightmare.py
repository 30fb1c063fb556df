"""A solution of HDU 1072 with a common mistake, for `sortie test` to find."""
import sys
from collections import deque


def escape(cells: dict[tuple[int, int], int]) -> int:
    start = next(at for at, cell in cells.items() if cell == 2)
    queue, seen = deque([(start, 6, 0)]), {start}
    while queue:
        (y, x), timer, steps = queue.popleft()
        if cells[y, x] == 3:
            return steps
        for to in (y, x + 1), (y + 1, x), (y, x - 1), (y - 1, x):
            if timer > 1 and cells.get(to) and to not in seen:
                seen.add(to)
                queue.append((to, 6 if cells[to] == 4 else timer - 1, steps + 1))
    return -1


numbers = map(int, sys.stdin.read().split())
for _ in range(next(numbers)):
    rows, columns = next(numbers), next(numbers)
    print(escape({(y, x): next(numbers) for y in range(rows) for x in range(columns)}))
