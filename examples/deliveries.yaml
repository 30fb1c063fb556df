# No map: the minutes between places come from a road router.
names: [depot, bakery, school, clinic, station]
times:
  - [ 0, 12, 19, 25, 16]
  - [12,  0,  9, 21, 14]
  - [19,  9,  0, 13, 11]
  - [25, 21, 13,  0, 10]
  - [16, 14, 11, 10,  0]
prizes:
  - {name: bakery, value: 2}
  - {name: school, value: 3}
  - {name: clinic, value: 5, required: true}
chargers: [station]
service: 5
battery: 50
charge_time: 40
deadline: 90
