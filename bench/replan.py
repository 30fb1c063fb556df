"""Replanning from the last plan on a prepared map: replan.py MISSION. bench.py runs it."""
import math
import sys
import time
from pathlib import Path

import numpy
import sortie

FIRST_LIMIT, LIMIT = 5, 0.2  # seconds
ROUNDING = 1e-3  # a plan charges just enough, so a battery that is rounded down would need another stop


def catch_up(mission: sortie.Mission, plan: sortie.Plan, now: float) -> None:
    """Puts each vehicle at the end of the last prize that it has begun, or of the one that it is heading for."""
    done = []
    for route in plan.routes:
        prizes = [stop for stop in route.stops if stop.kind == "prize"]
        taken = prizes[:sum(stop.depart < now for stop in prizes) + 1]
        done += [stop.name for stop in taken if stop.name]
        if taken and taken[-1].at:
            most = max(stop.battery or 0 for stop in route.stops)
            charge = taken[-1].battery and min(taken[-1].battery + ROUNDING, most)
            mission.move(taken[-1].at, floor=taken[-1].floor, vehicle=route.vehicle, charge=charge,
                         ready=taken[-1].depart if route.vehicle else None)
            now = now if route.vehicle else taken[-1].depart
    mission.advance(now, done)


def end_of(plan: sortie.Plan) -> float:
    return max(route.stops[-1].arrive for route in plan.routes)


def replan(what: str, mission: sortie.Mission, last: sortie.Plan) -> None:
    began = time.monotonic()
    plan = sortie.solve(mission, follow=last, time_limit=LIMIT)
    later = end_of(plan) - end_of(last) if plan.routes else math.nan
    outcome = f"score {plan.score}, ends {later:+.1f} from the last plan"
    print(f"  {what}: {time.monotonic() - began:.3f} s, {plan.status}, {outcome}")


mission = sortie.Mission(sys.argv[1])
first = sortie.solve(mission, time_limit=FIRST_LIMIT)
print(f"{Path(sys.argv[1]).stem}: {first!r}")
assert first.time
replan("unchanged", mission, first)
for share in 0.1, 0.3, 0.6:
    catch_up(mission, first, end_of(first) - (1 - share) * first.time)
    replan(f"{share:.0%} through", mission, first)
stops = numpy.array([stop.at for route in first.routes for stop in route.stops])
ahead = first.routes[0].path[first.routes[0].stops[-3].step:]
far_from_stops = max(ahead, key=lambda at: float(numpy.hypot(*(stops - at).T).min()))
began = time.monotonic()
mission.block(far_from_stops, first.routes[0].stops[-1].floor)
print(f"  blocking a cell: {time.monotonic() - began:.3f} s")
replan("round it", mission, first)
