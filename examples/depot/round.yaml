map: map.yaml
keepout: keepout.yaml
radius: 0.3
speed: 0.5
chargers: docks.yaml
prizes: points.csv
start: home
service: 15 s
battery: 4 min
reserve: 10%
charge_time: 2 min
deadline: 6.5 min
