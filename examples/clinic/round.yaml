floors:
  - {name: ground, map: ground.yaml}
  - {name: ward, map: ward.yaml}
links:
  - {name: lift, from: {at: [16.8, 7], floor: ground}, to: {at: [-6.8, 0], floor: ward}, time: 45 s}
radius: 0.3
speed: 0.5
battery: 5 min
reserve: 10%
idle_drain: 0.25
charge_time: 4 min
dock_time: 20 s
now: "08:00"
chargers:
  - {name: home, at: [1.2, 7]}
  - {name: ward_dock, at: [6.8, 0], floor: ward}
start: home
goal: home
required: true
service: 20 s
prizes:
  - {name: pharmacy, at: [4, 12.8]}
  - {name: bed 2, at: [0.5, 4.2], floor: ward, after: [pharmacy]}
  - {name: bed 6, at: [6, -4], floor: ward, after: [pharmacy]}
  - {name: lab, at: [9, 2], after: [bed 6]}
