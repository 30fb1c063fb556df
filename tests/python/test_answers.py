"""The package answers as the command does."""
import datetime
import doctest
import pickle
import re
from pathlib import Path

import numpy
import pytest
import sortie
from conftest import EXAMPLES, command, command_json

VAULT = EXAMPLES / "vault.yaml"


@pytest.mark.parametrize("path", [*sorted(EXAMPLES.glob("*.yaml")), EXAMPLES / "depot/shift.yaml"], ids=str)
def test_a_plan_is_the_commands(path):
    plan = sortie.solve(path, work_limit=10 ** 7)
    flags = "--threads", 1, "--work-limit", 10 ** 7
    assert plan.to_dict() == command_json("solve", path, *flags)
    assert f"{plan}\n" == command("solve", path, *flags).stdout
    assert plan.status == "infeasible" or sortie.check(path, plan)


def test_a_plan_has_types():
    plan = sortie.solve({"grid": "@A+<", "battery": 2})
    assert (plan.status, plan.score, plan.score_bound, plan.time, plan.time_bound) == ("optimal", 1, 1, 3, 3)
    assert plan.stops[1] == sortie.Stop("prize", "A", (1, 0), 1, 1, 1, 1, None, None)
    assert plan.path.tolist() == [[0, 0], [1, 0], [2, 0], [3, 0]]
    assert [route.stops for route in plan.routes] == [plan.stops]
    assert sortie.solve(grid="@.<", path=False).path.shape == (0, 2)


def test_a_fleet_has_routes():
    plan = sortie.solve(grid="A..@..B", vehicles=[{"name": "west"}, {"name": "east"}])
    assert [(route.vehicle, route.score, len(route.path)) for route in plan.routes] == [("west", 1, 7), ("east", 1, 7)]


def test_a_data_sheet_is_taken_as_keywords_or_as_a_dict():
    curve = [("50%", datetime.timedelta(seconds=1)), ("2 Wh", 4)]
    keys = {"grid": "+.+.<", "start": (0, 0), "docked": True, "charge": "1 Wh", "battery": "2 Wh", "power": "3.6 kW",
            "charge_power": "7.2 kW", "dock_time": 10, "slots": 2, "chargers": [{"at": (2, 0), "charge_time": curve}]}
    for plan in sortie.solve(**keys), sortie.solve(keys):
        assert [stop.depart - stop.arrive for stop in plan.stops if stop.kind == "charge"] == [0.5, 14]


def test_a_queue_is_marked_unless_the_slots_are_endless():
    mission = {"grid": "@.+.<", "battery": 2, "charge_time": numpy.array([[1, 1], [2, 4]]), "idle_drain": 0,
               "vehicles": 2}
    for slots, queues in (1, 1), ("any", 0):
        for plan in sortie.solve(mission, slots=slots), sortie.solve(mission | {"slots": slots}):
            assert sum(stop.queue for route in plan.routes for stop in route.stops) == queues
    assert sortie.solve(mission, slots=numpy.inf).time == 8
    assert sortie.solve(mission, deadline=8).reason.kind == "slots"


def test_the_objective_has_its_figure_and_its_bound():
    mission = {"grid": "A.@.B", "service": 1, "deadline": 5, "vehicles": "any"}
    total, travel = (sortie.solve(mission, objective=f"score-then-{figure}") for figure in ("total", "travel"))
    assert (total.total, total.total_bound, total.travel, total.travel_bound) == (10, 10, 8, None)
    assert (travel.travel_bound, travel.total_bound, [route.travel for route in travel.routes]) == (8, None, [4, 4])
    assert repr(travel) == "<Plan optimal: score 2 in travel time 8>"


def test_an_impossible_mission_has_a_reason_and_a_fallback():
    plan = sortie.solve(grid="A..@.<", required=True, deadline=3, fallback=True)
    assert (plan.status, plan.score, plan.routes) == ("infeasible", None, ())
    assert (plan.reason.kind, plan.reason.needs) == ("deadline", 8)
    assert (plan.fallback.dropped, plan.fallback.time) == (("A",), 2)


def test_results_are_values():
    results = [sortie.solve(VAULT), sortie.audit(grid="@A<"), sortie.table(VAULT), sortie.check(VAULT, ["B"])]
    before = [result.to_dict() for result in results]
    sortie.solve(grid="@..<")
    for result, was in zip(results, before, strict=True):
        result.to_dict().clear()
        twin = pickle.loads(pickle.dumps(result))
        assert (twin, hash(twin), twin.to_dict()) == (result, hash(result), was)
        with pytest.raises(AttributeError):
            result.names = None
    for array in results[0].path, results[2].times:
        with pytest.raises(ValueError, match="read-only"):
            array[0, 0] = 9


def test_a_table_is_the_commands():
    assert sortie.table(VAULT).to_dict() == command_json("table", VAULT)
    assert sortie.table(grid="@#<").times.tolist() == [[0, numpy.inf], [numpy.inf, 0]]


def test_an_audit_is_the_commands():
    rules = EXAMPLES / "levels/rules.yaml"
    report = sortie.audit(rules)
    assert report.to_dict() == command_json("audit", rules)
    assert (report.status, report.trap.path.shape[1]) == ("flawed", 2)
    assert (report.trap.why.kind, report.trap.why.name, report.route.time) == ("door", "Closet", report.par)
    assert sortie.audit(grid="A#@<").obstacles[0].at == (1, 0)
    with pytest.raises(sortie.Error, match="no goal"):
        sortie.audit(grid="@..E")


def test_a_check_is_the_commands(tmp_path):
    plan, saved = sortie.solve(VAULT), tmp_path / "plan.json"
    plan.save(saved)
    for given in plan, plan.to_dict(), saved:
        verdict = sortie.check(VAULT, given, battery=8)
        assert (bool(verdict), verdict.step) == (False, 8)
        assert verdict.to_dict() == command_json("check", VAULT, saved, "--battery", 8)
    assert sortie.check(VAULT, ["B", "C"]).plan.time == plan.time


def test_a_limit_leaves_a_list_unsettled():
    prizes = [{"name": f"p{i}", "at": [i * 37 % 300, i * 91 % 300]} for i in range(1, 200)]
    mission = {"grid": ["." * 300] * 300, "moves": 8, "start": [0, 0], "prizes": prizes}
    verdict = sortie.check(mission, [prize["name"] for prize in prizes], work_limit=1)
    assert (verdict.holds, bool(verdict), verdict.plan.status) == (None, False, "unknown")


def test_an_earlier_plan_keeps_its_order():
    for order in ["A", "B"], ["B", "A"]:
        plan = sortie.solve(grid="A.@.B", follow=order)
        assert [stop.name for stop in sortie.solve(grid="A.@.B", follow=plan).stops[1:3]] == order


@pytest.mark.parametrize("verb", ["solve", "audit"])
def test_a_picture_is_the_commands(verb, tmp_path):
    answer, ours, theirs = getattr(sortie, verb)(EXAMPLES / "crypt.yaml"), tmp_path / "a.PNG", tmp_path / "b.png"
    answer.save(ours)
    command(verb, EXAMPLES / "crypt.yaml", "--threads", 1, "--picture", theirs)
    assert ours.read_bytes() == theirs.read_bytes() == answer._repr_png_()
    with pytest.raises(sortie.Error, match="must end in"):
        answer.save(tmp_path / "a.gif")
    with pytest.raises(sortie.Error, match="pickled"):
        pickle.loads(pickle.dumps(answer)).save(ours)
    assert sorted(tmp_path.iterdir()) == [ours, theirs]


def test_the_command_has_its_version_and_status():
    assert command("--version").stdout == f"sortie {sortie.__version__}\n"
    assert command("solve", EXAMPLES / "stranded.yaml").returncode == 1


def test_the_manual_is_true(monkeypatch):
    monkeypatch.chdir(EXAMPLES.parent)
    pages = "".join(Path(page).read_text() for page in ("README.md", "docs/python.md", "docs/python-api.md"))
    shown = "\n".join(re.findall(r"(?ms)^```pycon\n(.*?)^```", pages)) + "\n" + sortie.__doc__
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(shown, {}, "manual", None, 0))
    assert results.attempted and not results.failed


def test_a_judges_case_is_explained(tmp_path):
    path = tmp_path / "cases.in"
    path.write_text("1 2 ST\n3 1 S - T\n")
    assert sortie.explain("hdu1180", path).endswith("Answer: 1\n")
    assert sortie.explain("hdu1180", path, case=2).endswith("Answer: 2\n")
    path.write_text("@.<")
    with pytest.raises(sortie.Error, match="must be a judge's"):
        sortie.explain("text", path)
