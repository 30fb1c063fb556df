# Two robots are low, and the dock holds one at a time. Give it two slots, and the queue is gone.
grid: |
  A....#....B
  .##..#..##.
  ....@+.....
  .##..#..##.
  C....#....D
battery: 30
charge_time: 15
idle_drain: 0
required: true
vehicles:
  - {name: ada, charge: 4}
  - {name: bo, charge: 6}
