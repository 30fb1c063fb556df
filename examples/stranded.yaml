# Impossible, and Sortie says by how much.
grid: |
  @...+....#...
  .######..#.#.
  ......#....#A
prizes: [{name: A, required: true}]
battery: 12
