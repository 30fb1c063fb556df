# A legend of one's own. Marsh is slow, every $ is a prize, and either door will do.
grid: |
  S...~~~~~..$...
  .TT.~~$~~.TTT..
  .T$.~~~~~...T.E
  .TT...~~..$.T..
  ....T......TT..
  E...T.$........
legend: {start: S, goal: E, wall: T, cost: {"~": 4}}
prizes: [{name: $, value: 10, service: 1}]
moves: 8
deadline: 36
