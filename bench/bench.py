"""Sortie's benchmarks: CPU time of whole processes on one thread. With no PART, the judges."""
import argparse
import csv
import json
import math
import random
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from measure import BUILD, Command, make_town, race, run, save_mission, scenario_rows, solve, some_cells, sortie


def judges(folder: Path) -> None:
    for judge, cases, side in ("hdu1072", 200000, "8"), ("hdu1044", 3000, "50"), ("hdu1180", 60000, "20"):
        path = folder / judge
        path.write_text(run([BUILD / "sortie", "generate", judge, "--cases", str(cases), "--min-size", side]).out)
        baseline: Command = ["sh", "-c", 'exec "$0" "$1" < "$2"', BUILD / "bench/bench-judges", judge, path]
        theirs, ours, reading = race([baseline, sortie("judge", judge, path),
                                      sortie("table", path, "--format", judge, "--case", cases)])
        assert ours.out == theirs.out, f"{judge}: the answers differ"
        print(f"{judge}: {1e6 * ours.seconds / cases:.2f} us a case; baseline {1e6 * theirs.seconds / cases:.2f} us; "
              f"{theirs.seconds / ours.seconds:.1f}x; {ours.mebibytes:.0f} MiB; "
              f"reading alone {1e6 * reading.seconds / cases:.2f} us")


def maps(folder: Path) -> list[Path]:
    return [path.resolve() for path in args.map] or [make_town(folder, 1024)]


def tables(folder: Path) -> None:
    for grid in maps(folder):
        start, *prizes = some_cells(grid, 64)
        for moves in 4, 8:
            path = save_mission(folder, map=str(grid), moves=moves, start=start, prizes=prizes)
            theirs, ours = race([[BUILD / "bench/bench-grid", path], sortie("table", path, "--json")])
            times = [-1 if time is None else time for row in json.loads(ours.out)["times"] for time in row]
            pairs = zip(times, theirs.out.split(), strict=True)
            assert all(abs(a - float(b)) < 1e-3 for a, b in pairs), "the tables differ"
            print(f"{grid.stem}, {moves} moves: {1000 * ours.seconds:.0f} ms; {theirs.seconds / ours.seconds:.1f}x")


def ground(folder: Path) -> None:
    """A table on slow ground, which changes every so many cells."""
    side, rng = 768, random.Random(1)
    for name, patch in ("patchy", 96), ("rough", 1):
        costs = [rng.choices("..2359", k=side // patch) for _ in range(side // patch)]
        rows = ("".join(cost * patch for cost in costs[y // patch]) for y in range(side))
        (folder / "ground.txt").write_text("\n".join(rows))
        start, *prizes = ([rng.randrange(side), rng.randrange(side)] for _ in range(64))
        path = save_mission(folder, map="ground.txt", moves=8, start=start, prizes=prizes)
        print(f"{name}: {1000 * race([sortie('table', path)])[0].seconds:.0f} ms")


def routes(folder: Path) -> None:
    """A* and libtcod run on a sample of the rows; Warthog, if it is on the PATH, on them all."""
    for grid in maps(folder):
        rows, sample = scenario_rows(grid), folder / "sample.scen"
        every = max(len(rows) // 50, 1)
        sample.write_text("\n".join(rows[::every]))
        if not (folder / grid.name).exists():
            (folder / grid.name).symlink_to(grid)
        ours = run(sortie("solve", f"{grid}.scen", "--json", "--no-path")).seconds / len(rows)
        ratios = [f"{run([BUILD / program, sample]).seconds / len(rows[::every]) / ours:.0f}x {name}"
                  for name, program in (("A*", "bench/bench-grid"), ("libtcod", "bench/bench-tcod"))
                  if (BUILD / program).exists()]
        if shutil.which("warthog"):
            theirs = run(["warthog", "--alg", "jps2", "--scen", f"{grid}.scen", "--map", grid]).seconds / len(rows)
            ratios.append(f"{theirs / ours:.1f}x Warthog")
        print(f"{grid.stem}: {1e6 * ours:.0f} us a route; " + ", ".join(ratios))


def missions(folder: Path) -> None:
    for grid in maps(folder):
        start, goal, *cells = some_cells(grid, 700)
        base = {"map": str(grid), "start": start, "goal": goal}
        times = json.loads(run(sortie("table", save_mission(folder, **base, prizes=cells[:20]), "--json")).out)["times"]
        span = round(max(time or 0 for row in times for time in row))
        path = save_mission(folder, **base, moves=4, chargers=cells[:64], battery=span // 3)
        plan, ours = solve(path)
        print(f"{grid.stem}, 64 chargers: {plan['status']} in {ours.seconds:.2f} s")
        if (BUILD / "bench/bench-boost").exists():
            theirs = run([BUILD / "bench/bench-boost", path])
            assert int(theirs.out) == plan.get("time", -1), "Boost differs"
            print(f"{grid.stem}, 64 chargers: Boost in {theirs.seconds:.2f} s")
        battery = {"chargers": cells[-8:], "battery": span * 0.7, "charge_time": span / 10, "reserve": "5%"}
        for count, has_battery in (12, True), (20, False), (20, True), (50, False), (100, True), (500, True):
            rules = battery if has_battery else {}
            prizes = [{"at": cell, "value": random.Random(i).randint(1, 100)} for i, cell in enumerate(cells[:count])]
            plan, ours = solve(save_mission(folder, **base, **rules, prizes=prizes, deadline=span * count ** 0.5 / 2.5))
            print(f"{grid.stem}, {count} prizes{', battery' * has_battery}: {plan['status']} in {ours.seconds:.2f} s, "
                  f"{plan.get('score')} of at most {plan.get('score_bound')}")


def python(folder: Path) -> None:
    print(run(["env", f"PYTHONPATH={BUILD / 'python'}", sys.executable, Path(__file__).with_name("calls.py"),
               BUILD / "bench/bench-calls", make_town(folder, 1024)]).out, end="")


def replan(folder: Path) -> None:
    for mission in args.mission or [make_shift(folder)]:
        print(run(["env", f"PYTHONPATH={BUILD / 'python'}", sys.executable, Path(__file__).with_name("replan.py"),
                   mission]).out, end="")


def make_shift(folder: Path) -> Path:
    """Three unlike robots, and 120 points of which a third need a skill."""
    grid = make_town(folder, 1024)
    start, *cells = some_cells(grid, 124)
    prizes = [{"at": at, "skills": ["camera"] if i % 3 == 0 else []} for i, at in enumerate(cells[3:])]
    return save_mission(folder, map=str(grid), start=start, chargers=[start, *cells[:3]], prizes=prizes, required=True,
                        service=30, battery=3000, charge_time=1000,
                        vehicles=[{"skills": ["camera"]}, {"speed": 0.8}, {"ready": 500, "skills": ["camera"]}])


def optimum(folder: Path) -> None:
    print(run([BUILD / "bench/bench-optimum"]).out, end="")


def oplib(folder: Path) -> None:
    gaps, proved = [], 0
    for row in csv.DictReader((args.oplib / "best.tsv").open(), delimiter="\t"):
        if args.nodes[0] <= int(row["nodes"]) <= args.nodes[1]:
            plan, done = solve(args.oplib / f"{row['instance']}.oplib", "--time-limit", args.seconds)
            gaps.append(max(0, 100 - 100 * plan["score"] / int(row["best_known"])))
            proved += plan["status"] == "optimal"
            print(f"{row['instance']}: gap {gaps[-1]:.2f}%, {plan['status']}, {done.seconds:.1f} s, "
                  f"{done.mebibytes:.0f} MiB", flush=True)
    print(f"mean gap {statistics.mean(gaps):.3f}%; {proved} of {len(gaps)} proved")


def classic(folder: Path) -> None:
    """The gap is in score, or for a tour in time."""
    gaps: dict[str, list[float]] = {}
    for row in csv.DictReader((args.classic / "best.tsv").open(), delimiter="\t"):
        vehicles, best = int(row["vehicles"]), float(row["best_known"])
        if (args.sets and row["set"] not in args.sets) or (args.vehicles and vehicles not in args.vehicles):
            continue
        fleet = ["--vehicles", row["vehicles"]] if vehicles > 1 else []
        plan, done = solve(args.classic / row["file"], "--format", row["format"], "--time-limit", args.seconds, *fleet)
        loss = plan["time"] - best if row["format"] == "tsplib" else best - plan["score"]
        gap = max(0, 100 * loss / best)
        for group in row["set"], f"{row['set']} x{vehicles}":
            gaps.setdefault(group, []).append(gap)
        print(f"{row['file']} x{vehicles}: gap {gap:.2f}%, {plan['status']}, {done.seconds:.1f} s", flush=True)
    for group, found in sorted(gaps.items()):
        print(f"{group}: mean gap {statistics.mean(found):.3f}%; {found.count(0)} of {len(found)} at the best known")


def electric(folder: Path) -> None:
    """The gap is in the figure that the format's objective seeks. It is negative where the best known is beaten."""
    groups: dict[tuple[str, int], list[tuple[float, bool]]] = {}
    for row in csv.DictReader((args.electric / "best.tsv").open(), delimiter="\t"):
        customers = int(row["customers"])
        if (args.sets and row["format"] not in args.sets) or not args.nodes[0] <= customers <= args.nodes[1]:
            continue
        plan, done = solve(args.electric / row["file"], "--format", row["format"], "--time-limit", args.seconds)
        cost = plan.get("travel" if row["format"] == "etsptw" else "total", math.inf)
        gap = round(100 * cost / float(row["best_known"]) - 100, 3) + 0.0  # the best known are rounded; no -0
        groups.setdefault((row["format"], customers), []).append((gap, plan["status"] == "optimal"))
        print(f"{row['file']}: {cost:.5f}, gap {gap:.2f}%, {plan['status']}, {done.seconds:.1f} s", flush=True)
    for (name, customers), results in sorted(groups.items()):
        gaps, proofs = zip(*results, strict=True)
        print(f"{name}, {customers} customers: mean gap {statistics.mean(gaps):.3f}%; of {len(gaps)}, "
              f"{sum(proofs)} proved and {sum(gap < 0 for gap in gaps)} below the best known")


def tours(folder: Path) -> None:
    for name, known in ("berlin52", 7542), ("kroA100", 21282):
        plan, done = solve(args.oplib / f"{name}-gen1-50.oplib", "--required", "--deadline", "none", "--objective",
                           "score-then-time")
        print(f"{name}: {plan['time']} (known: {known}), {plan['status']} in {done.seconds:.2f} s")


def scale(folder: Path) -> None:
    for side, count in (1024, 64), (2048, 64), (4096, 64), (8192, 64), (1024, 1000), (1024, 10000):
        grid = make_town(folder, side, 8000)
        start, *prizes = some_cells(grid, count)
        path = save_mission(folder, map=str(grid), start=start, prizes=prizes, deadline=10 * side)
        done = run(sortie("table", path) if count == 64 else sortie("solve", path, "--json"))
        what = "table" if count == 64 else f"score {json.loads(done.out)['score']}"
        print(f"{side} x {side}, {count} points, {what}: {done.seconds:.2f} s, {done.mebibytes:.0f} MiB")


PARTS = {part.__name__: part for part in (judges, tables, ground, routes, missions, python, replan, optimum, oplib,
                                          classic, electric, tours, scale)}
parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
parser.add_argument("--map", nargs="+", type=Path, default=[],
                    help="Moving AI maps, each with its .map.scen beside it (default: a generated town)")
parser.add_argument("--mission", nargs="+", type=Path, help="missions to replan (default: a generated shift)")
parser.add_argument("--oplib", type=Path, help="a folder of .oplib files, with best.tsv: instance, nodes, best_known")
parser.add_argument("--nodes", nargs=2, type=int, default=[0, 400],
                    help="the sizes of OPLib or electric instances to run")
parser.add_argument("--classic", type=Path,
                    help="a folder of research instances, with best.tsv: set, file, format, vehicles, best_known")
parser.add_argument("--electric", type=Path,
                    help="a folder of etsptw and vrprep files, with best.tsv: file, format, customers, best_known")
parser.add_argument("--sets", nargs="+", help="the classic sets or electric formats to run (default: all)")
parser.add_argument("--vehicles", nargs="+", type=int, help="the sizes of their fleets to run (default: all)")
parser.add_argument("--seconds", type=float, default=1, help="for each OPLib, classic or electric instance")
args = parser.parse_args()
if set(args.parts) - set(PARTS) or ({"oplib", "tours"} & set(args.parts) and not args.oplib):
    parser.error(f"the parts are {', '.join(PARTS)}; oplib and tours need --oplib")
for name in "classic", "electric":
    if name in args.parts and not getattr(args, name):
        parser.error(f"{name} needs --{name}")
for name in args.parts or ["judges"]:
    with tempfile.TemporaryDirectory() as scratch:
        PARTS[name](Path(scratch))
