docks:
  home:
    type: "simple_charging_dock"
    frame: "map"
    pose: [1.6, 1.8, 3.14]
  plant_dock:
    type: "simple_charging_dock"
    frame: "map"
    pose: [30.5, 8.0, 0.0]
