# HDU 1026 and its kin. X is a trap. A step takes 1, and a monster of n takes n more as its cell is entered.
grid: |
  . . 2 . X .
  3 X . X . .
  . X 1 . . 4
  . . . X 9 2
legend:
  wall: X
  cost: {"1": 2, "2": 3, "3": 4, "4": 5, "5": 6, "6": 7, "7": 8, "8": 9, "9": 10}
  cost_on_entry: true
  spaced: true
start: [0, 0]
goal: [5, 3]
