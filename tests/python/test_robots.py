"""Via points, costmaps, and maps and missions that change."""
import itertools
import math
import pickle
import random
import re

import numpy
import pytest
import sortie
from conftest import EXAMPLES, command

SHIFT = EXAMPLES / "depot/shift.yaml"


def cells_under(a, b):
    """By sampling, so that it shares nothing with the library."""
    return {(round(x), round(y)) for x, y in a + numpy.linspace(0, 1, 1998)[:, None] * (b - a)}


def test_lines_between_via_points_keep_to_the_floor_and_its_lanes():
    lines = steps = 0
    for seed in range(60):
        rng = numpy.random.default_rng(seed)
        costs = rng.choice([0, 1, 9], (24, 24), p=[0.1, 0.87, 0.03])
        costs[0, 0] = costs[-1, -1] = 1
        way, low = rng.uniform(-1, 1, 2), rng.integers(2, 14, 2)
        plan = sortie.solve(grid=costs, moves=8, start=(0, 0), prizes=[{"at": (23, 23)}],
                            zones=[{"area": [low, low + 8], "one_way": way}])
        on_path = set(map(tuple, plan.path))
        poses = [numpy.array(at) for i, stop in enumerate(plan.stops) for at in (*plan.via(i), stop.at)]
        for a, b in itertools.pairwise(poses):
            for x, y in cells_under(a, b):
                assert costs[y, x] == 1 or (x, y) in on_path
                assert way @ (b - a) >= 0 or not all((low <= (x, y)) & ((x, y) <= low + 8))
        lines, steps = lines + len(poses), steps + len(plan.path)
    assert 300 < lines < steps / 3


def test_via_points_are_the_corners_and_the_ends_of_links():
    keys = {"grid": ["@..#...", "##.#.#<"], "links": [{"from": (2, 1), "to": (4, 1)}]}
    corners = [[2, 0], [2, 1], [4, 1], [4, 0], [6, 0]]
    assert sortie.solve(**keys).via(1).tolist() == corners
    assert sortie.solve(**keys, vehicles=2).routes[1].via(-1).tolist() == corners
    assert sortie.solve(**keys, deadline=1, fallback=True).fallback.via(1).tolist() == corners
    with pytest.raises(sortie.Error, match="path"):
        sortie.solve(**keys, path=False).via(1)


@pytest.mark.parametrize("name", ["w.csv", "w.yaml"])
def test_the_command_writes_via_points_which_are_no_stops(tmp_path, name):
    assert command("solve", SHIFT, "--waypoints", tmp_path / name, "--via").returncode == 0
    plan = sortie.solve(SHIFT)
    assert (tmp_path / name).read_text().count("via") == sum(len(plan.via(i)) for i in range(len(plan.stops))) > 10
    assert sortie.check(SHIFT, tmp_path / name).plan.score == plan.score
    points = sortie.table(map=EXAMPLES / "depot/map.yaml", start=(1.6, 1.8), prizes=tmp_path / name).names
    assert "pump" in points and not any("via" in point for point in points)
    assert "--waypoints" in command("solve", SHIFT, "--via").stderr


@pytest.mark.parametrize(("lethal", "unknown", "kind"), [(100, -1, numpy.int8), (254, 255, numpy.uint8)])
def test_a_costmap_has_its_lowest_row_first(lethal, unknown, kind):
    values = numpy.array([[0, lethal, 0], [0, lethal - 1, 0], [0, unknown, 0], [50, lethal - 2, 0]], kind)

    def path(**keys):
        floor = sortie.Map.from_costmap(values, 0.5, (10, 20), lethal=lethal, **keys)
        return sortie.solve(map=floor, start=(10.1, 20.1), goal=(11.1, 20.1))
    assert (path().time, path().path[:, 1].max()) == (4, 21.75)
    assert (path(unknown="free").time, path(radius=0.1).time) == (3, 2)
    with pytest.raises(sortie.Error, match="neither unknown"):
        sortie.Map.from_costmap(values, 0.5, (10, 20), lethal=354 - lethal)
    turned = sortie.Map.from_costmap(values, 1, (0, 0, math.pi / 2), lethal=lethal)
    with pytest.raises(sortie.Error, match="unknown space"):
        sortie.solve(map=turned, start=(-2.5, 1.5))


def outcome(floor, start, goal):
    try:
        return sortie.solve(map=floor, start=start, goal=goal).time
    except sortie.Error as error:
        return str(error)


@pytest.mark.parametrize("has_ways", [False, True])
@pytest.mark.parametrize("has_floors", [False, True])
def test_a_changed_map_is_as_one_built_anew(has_ways, has_floors):
    rng = random.Random(1)
    keys = {"radius": 1.5, "moves": 8}
    costs = numpy.ones((40, 40))
    if has_ways:
        keys["zones"] = [{"area": [(5, 5), (20, 30)], "one_way": (1, 0), "cost": 1.5}]
        costs[30:] = 2.5
    is_wall = numpy.zeros((40, 40), bool)
    is_wall[8:25, 12] = True

    def build():
        floor = sortie.Map(numpy.where(is_wall, 0, costs), **keys)
        return sortie.Map.from_floors({"shed": sortie.Map([[1]], moves=8), "hall": floor}) if has_floors else floor
    floor, name, routes = build(), "hall" if has_floors else None, 0
    for turn in range(12):
        cells = [(rng.randrange(40), rng.randrange(40)) for _ in range(12)]
        if turn % 2:
            cells = [(x, y) for y, x in numpy.argwhere(is_wall) if rng.random() < 0.4]
        (floor.free if turn % 2 else floor.block)(cells, name)
        is_wall[tuple(numpy.transpose(cells))[::-1]] = not turn % 2
        anew = build()
        for _ in range(40):
            ends = [{"at": (rng.randrange(40), rng.randrange(40)), "floor": name} for _ in range(2)]
            ends = ends if has_floors else [end["at"] for end in ends]
            assert outcome(floor, *ends) == outcome(anew, *ends)
            routes += isinstance(outcome(floor, *ends), float)
    assert routes > 100


def test_a_change_reaches_no_one_else_and_is_pickled():
    floor = sortie.Map(numpy.ones((2, 3)))
    mission = sortie.Mission(map=floor, start=(0, 0), goal=(2, 0))
    before = sortie.solve(mission)
    mission.block((1, 0))
    assert (sortie.solve(mission).time, outcome(floor, (0, 0), (2, 0))) == (4, 2)
    assert "#" not in str(before)
    floor.block([(1, 1)])
    assert sortie.solve(pickle.loads(pickle.dumps(mission))).time == 4
    with pytest.raises(sortie.Error, match="off the map"):
        mission.free([(1, 0), (9, 9)])
    assert sortie.solve(mission).time == 4


def test_a_point_on_a_blocked_cell_is_named_and_keep_out_stays():
    mission = sortie.Mission(grid="@.A.<", zones=[{"area": [(3, 0), (3, 0)], "blocked": True}])
    mission.block((2, 0))
    with pytest.raises(sortie.Error, match=r"prize A at \[2, 0\] is no longer walkable"):
        sortie.solve(mission)
    mission.free([(2, 0), (3, 0)])
    assert sortie.solve(mission).reason.kind == "unreachable"


def test_a_moved_start_is_as_one_that_is_read():
    mission, done = sortie.Mission(SHIFT), ["server rack", "switchgear", "aisle 3", "boiler"]
    mission.advance(29280, done)
    mission.move((30.5, 8.0), charge=40, docked=True)
    assert sortie.solve(mission) == sortie.solve(SHIFT, now="08:08", done=done, start=(30.5, 8), charge=40, docked=True)
    with pytest.raises(sortie.Error, match="no prize called"):
        mission.advance(29280, ["nothing"])
    with pytest.raises(sortie.Error, match="read already"):
        sortie.solve(mission, deadline=3)


def test_a_moved_vehicle_still_goes_home():
    mission = sortie.Mission(grid="@....#", goal="start", battery=9, vehicles=[{"name": "a"}, {"name": "b"}])
    mission.move((3, 0), vehicle="b", charge=5, ready=10)
    faults = [({}, "name one"), ({"vehicle": "c"}, "no vehicle"), ({"vehicle": "b", "charge": 10}, "above")]
    for keys, message in faults:
        with pytest.raises(sortie.Error, match=message):
            mission.move((1, 0), **keys)
    with pytest.raises(sortie.Error, match="in a wall"):
        mission.move((5, 0), vehicle="b")
    idle, moved = sortie.solve(mission).routes
    assert (idle.time, moved.stops[-1].at, moved.stops[-1].arrive, moved.stops[-1].battery) == (0, (0, 0), 13, 2)


def test_floors_are_side_by_side_in_text():
    plan = sortie.solve(floors=[{"name": "a long name", "grid": "@."}, {"name": "up", "grid": "..\n#<"}],
                        links=[{"name": "lift", "from": (1, 0), "to": {"at": (0, 0), "floor": "up"}}])
    assert "\n  a long name    up\n  @ ●            → ↓\n                 # <\n" in str(plan)
    assert (plan.stops[1].floor, plan.stops[1].to) == ("a long name", sortie.Place((0, 0), "up"))
    wide = sortie.solve(floors=[{"name": "a", "grid": "@" + "." * 58 + "<"}, {"name": "b", "grid": "." * 60}])
    assert f"<\n\n  b\n  {'.' * 60}\n" in str(wide)


@pytest.mark.parametrize("name", ["w.csv", "w.yaml"])
def test_waypoints_name_the_floor_and_the_lift(tmp_path, name):
    clinic, path = EXAMPLES / "clinic/round.yaml", tmp_path / name
    command("solve", clinic, "--waypoints", path, "--via")
    lift = (r"\nlink,lift,16.825,7.025,.*,ground,ward,-6.75,0.05\nvia,,-6.75,0.05,.*,ward,,,\n" if name == "w.csv" else
            r'label: "lift"\n +floor: "ground"\n +to_floor: "ward"\n +to_x: -6.750*\n +to_y: 0.050*\n')
    assert re.search(lift, path.read_text())
    assert sortie.check(clinic, path).plan.time == sortie.solve(clinic).time
    assert "bed 6" in sortie.table(clinic, prizes=path).names
