"""Values as people have them, and bad ones."""
import datetime
import math
import pickle

import numpy
import pytest
import sortie
from conftest import EXAMPLES

WALLED = numpy.array([[1, 0, 1], [1, 1, 1]])
ENDS = {"start": (0, 0), "goal": (2, 0)}


@pytest.mark.parametrize("grid", [
    WALLED.astype(kind) for kind in (bool, "u1", "i1", ">i4", "u8", "f2", ">f8")] + [
    WALLED.tolist(), numpy.asfortranarray(WALLED), WALLED[:, ::-1], WALLED.repeat(2, axis=1)[:, ::2],
    numpy.where(WALLED, 1, numpy.inf), numpy.ma.masked_array(numpy.ones((2, 3)), WALLED == 0), [".#.", "..."]])
def test_any_layout_and_type(grid):
    assert sortie.solve(grid=grid, **ENDS).time == sortie.solve({"grid": grid, **ENDS}).time == 4


def test_costs_keep_their_decimals():
    assert sortie.solve(grid=[[1, 2.5, 1]], **ENDS).time == 3.5


def test_an_array_of_times():
    times = numpy.array([[0, 1, math.inf], [9, 0, 2], [4, 9, 0]], "f4").T.copy().T
    plan = sortie.solve(times=times, names=["yard", "bäckerei", "🏭"])
    assert ([stop.name for stop in plan.stops], plan.time) == (["yard", "bäckerei", "🏭", "yard"], 7)


@pytest.mark.parametrize("deadline", [120, 120.0, "2 min", datetime.timedelta(minutes=2), numpy.float32(120),
                                      numpy.int64(120), numpy.timedelta64(2, "m"),
                                      numpy.timedelta64(120 * 10**9, "ns")])
def test_times_in_any_form(deadline):
    mission = {"grid": "A@.B", "speed": 1 / 60}
    assert sortie.solve(mission, deadline=deadline).score == sortie.solve({**mission, "deadline": deadline}).score == 1


def test_other_values():
    points = numpy.array([[0, 1], [2, 1]])
    assert sortie.solve(grid=WALLED, start=points[0], prizes=points[1:], goal=points[1]).score == 1
    assert sortie.solve(grid="@A", now=datetime.time(8, 30)).stops[0].arrive == 30600
    assert sortie.solve(grid="@AB", done={"A"}).score == 1
    for none in None, math.inf:
        assert sortie.solve(EXAMPLES / "stranded.yaml", battery=none).status == "optimal"


def test_points_as_a_list_or_as_files(tmp_path):
    files = [tmp_path / "a.csv", tmp_path / "b.csv"]
    for x, path in enumerate(files):
        path.write_text(f"name,x,y\n{path.stem},{x + 1},0\n")
    for prizes in files, [(1, 0), (2, 0)], [{"at": (1, 0)}, {"at": (2, 0)}]:
        assert sortie.solve(grid="@..", prizes=prizes).score == 2


def test_a_map_is_shaped_once():
    zones = [{"area": [(0, 1), (2, 1)], "cost": 3}]
    costs = WALLED.copy()
    floor = sortie.Map(costs, zones=zones)
    costs[:] = 0
    for shared in floor, pickle.loads(pickle.dumps(floor)):
        assert sortie.solve(map=shared, **ENDS).time == sortie.solve(grid=WALLED, zones=zones, **ENDS).time == 10
    with pytest.raises(sortie.Error, match="radius: the map is prepared already"):
        sortie.solve(map=floor, radius=1, **ENDS)


def test_a_map_from_a_file_keeps_its_frame_and_moves():
    path, ends = EXAMPLES / "depot/map.yaml", {"start": (1.6, 1.8), "goal": (30.5, 8)}
    assert sortie.solve(map=sortie.Map(path, radius=0.3), **ends) == sortie.solve(path, radius=0.3, **ends)


def test_a_file_of_several_missions(tmp_path):
    path = tmp_path / "two.txt"
    path.write_text('{"grid": "@<"}\n{"grid": "@.<"}\n')
    assert sortie.solve(path, format="jsonl", case=2).time == 2
    for case, words in (None, "several missions"), (3, "no case 3"), (0, "from 1"):
        with pytest.raises(sortie.Error, match=words):
            sortie.solve(path, case=case)


def test_a_fault_that_ends_a_file_before_the_case_is_named(tmp_path):
    path = tmp_path / "cases.in"
    path.write_text("3\n1 2\n2 7\n1 2\n2 3\n1 2\n2 3\n")
    with pytest.raises(sortie.Error, match="a cell is '7'"):
        sortie.solve(path, format="hdu1072", case=3)


@pytest.mark.parametrize(("keys", "words"), [
    ({"grid": WALLED, "start": (1, 0)}, "start"), ({"grid": [[1, 256]]}, r"\[1, 0\] costs 256"),
    ({"grid": [[-1]]}, "costs -1"), ({"grid": [[math.nan]]}, "costs nan"), ({"grid": [[0.5]]}, "costs 0.5"),
    ({"grid": [[1], [1, 1]]}, "grid: "), ({"grid": numpy.ones(3)}, "two dimensions"), ({"grid": [[]]}, "0"),
    ({"grid": "@<", "batery": 3}, "batery"), ({"grid": "@<", "battery": "low"}, "^battery: "),
    ({"grid": "@<", "battery": object()}, "cannot hold"), ({"grid": "@<", "format": "gif", "threads": -1}, "threads"),
    ({"grid": "@<", "time_limit": -1}, "limit"), ({"grid": WALLED, "map": "a.txt"}, "only one"),
    ({"map": WALLED}, "grid="), ({"times": WALLED}, "square"), ({"times": -numpy.ones((2, 2))}, "time"),
    ({"grid": WALLED, "legend": {"wall": "X"}}, "text map"), ({}, "no map"), ({"grid": "@\0<"}, "NUL")])
def test_bad_input_is_named(keys, words):
    with pytest.raises(sortie.Error, match=words):
        sortie.solve(**keys)


def test_an_error_in_a_file_has_its_place(tmp_path):
    path = tmp_path / "bad.yaml"
    path.write_text('grid: "@<"\nbattery: low\n')
    with pytest.raises(ValueError, match="bad.yaml:2:10: battery") as caught:
        sortie.solve(path)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.file, error.line, error.column) == (str(path), 2, 10)


def test_a_warning_points_at_the_caller():
    with pytest.warns(sortie.MissionWarning, match="stays shut") as caught:
        sortie.solve(grid="@<.", doors=[{"at": (2, 0), "key": "lost"}])
    assert [warning.filename for warning in caught] == [__file__]
