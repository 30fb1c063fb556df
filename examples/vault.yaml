grid: |
  @...#..B..+.
  .##.#.###.#.
  .A#...+...#C
  ..#.#####...
  +...#D....#<
battery: 9
deadline: 26
prizes: [{name: A, value: 2}, {name: B, value: 5}, {name: C, value: 3},
         {name: D, value: 8}]
