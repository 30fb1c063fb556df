"""A fleet's shift, with delays, replanned after each stop. Times are whole, so a robot is always on a cell."""
import itertools
import random
from dataclasses import dataclass, field

import pytest
import sortie

FLOOR = sortie.Map([[x != 4 or y in (0, 4) for x in range(9)] for y in range(5)])
DOCK, BATTERY, DOCK_TIME, MARGIN = (3, 2), 24, 2, 12
CELLS = [(x, y) for x in range(9) for y in range(5) if x != 4 and (x, y) != DOCK]


@dataclass
class Robot:
    name: str
    at: tuple
    charge: int
    ready: int = 0
    docked: bool = False
    on_dock: set = field(default_factory=set)  # the ticks that it has spent there

    def follow(self, route, until, served):
        """Lives by the plan up to that time. A service that has begun is finished."""
        for last, stop in itertools.pairwise(route.stops):
            steps = round(min(until, stop.arrive) - last.depart)
            if steps > 0:
                self.at, self.charge, self.docked = tuple(route.path[last.step + steps]), self.charge - steps, False
            assert self.charge >= 0
            if stop.arrive >= until:
                return
            if stop.kind == "prize":
                served[stop.name], self.ready = stop.arrive, stop.depart
            if stop.kind == "charge":
                ticks = range(round(stop.arrive), round(min(until, stop.depart)))
                docking = 0 if self.docked else DOCK_TIME
                self.on_dock.update(ticks)
                self.charge = min(BATTERY, self.charge + max(len(ticks) - docking, 0))
                self.docked = len(ticks) >= docking and stop.depart > until
            else:
                self.docked = False


def run_shift(seed, margin):
    """Returns how many windows were missed, and how many robots used the dock. Delays add up to less than MARGIN, and
    each is taken off the margin that is still asked for."""
    rng = random.Random(seed)
    prizes = [{"name": f"p{i}", "at": at, "window": [MARGIN + 6 * i + 10, 2 * MARGIN + 6 * i + 16]}
              for i, at in enumerate(rng.sample(CELLS, 8))]
    robots = [Robot(name, DOCK, rng.randint(2, 10)) for name in "abc"]
    now, late, served, plan = 0, 0, {}, None
    while True:
        vehicles = [{"name": robot.name, "start": robot.at, "charge": robot.charge, "ready": robot.ready,
                     "docked": robot.docked} for robot in robots]
        plan = sortie.solve(map=FLOOR, prizes=prizes, required=True, service=2, goal=DOCK, chargers=[DOCK],
                            battery=BATTERY, charge_time=BATTERY, dock_time=DOCK_TIME, idle_drain=0, now=now,
                            margin=max(margin - late, 0), vehicles=vehicles, done=list(served), follow=plan,
                            fallback=True, work_limit=30000)
        assert plan.routes or not margin, plan
        plan = plan.fallback or plan
        ends = [(stop.depart, robot) for robot, route in zip(robots, plan.routes, strict=True) for stop in route.stops
                if stop.kind in ("prize", "charge")]
        if not ends:
            break
        now, first = min(ends, key=lambda end: end[0])
        assert now == round(now)
        for robot, route in zip(robots, plan.routes, strict=True):
            robot.follow(route, now, served)
        delay = min(rng.randint(0, 4), MARGIN - 1 - late)
        first.ready, late = now + delay, late + delay
    assert not any(a.on_dock & b.on_dock for a, b in itertools.combinations(robots, 2))
    missed = sum(served.get(prize["name"], 1e9) > prize["window"][1] for prize in prizes)
    return missed, sum(bool(robot.on_dock) for robot in robots)


@pytest.mark.parametrize("seed", range(8))
def test_a_margin_larger_than_the_delays_keeps_every_window(seed):
    missed, chargers = run_shift(seed, MARGIN)
    assert missed == 0 and chargers >= 2


def test_without_it_those_delays_do_harm():
    assert any(run_shift(seed, 0)[0] for seed in range(8))
