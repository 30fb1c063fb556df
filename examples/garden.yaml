map: garden.tmx
tiled:
  - {is: start, name: Player}
  - {is: goal, name: Exit}
  - {is: wall, collides: true}
  - {is: wall, class: fence}
  - {is: ignore, class: butterfly}
