grid: A.@.B
deadline: 30
margin: 1
prizes:
  - {name: A, skills: [thermal], window: [[0, 4], [12, 20]]}
  - {name: B, after: [A]}
vehicles:
  - {name: ada, skills: [thermal], ready: 5, speed: 2}
  - {name: bo}
