# Two robots that are low after a shift share the last round, and one dock.
map: map.yaml
keepout: keepout.yaml
radius: 0.3
prizes: points.csv
service: 1 min
now: "08:00"

speed: 0.5 m/s
battery: 240 Wh
power: 180 W
idle_power: 60 W
charge_time: [[60%, 24 min], [80%, 40 min]]
dock_time: 30 s

chargers: [{name: dock, at: [1.6, 1.8]}]
start: dock
goal: dock
reserve: 10%
end_charge: 75%
vehicles:
  - {name: ada, charge: 30%}
  - {name: bo, charge: 40%}
