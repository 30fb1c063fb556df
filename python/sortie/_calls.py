"""The commands, as functions."""
from __future__ import annotations

import datetime
import json
import math
import os
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from . import _native
from ._errors import IN_MEMORY, Error, issue
from ._missions import FilePath, Source, read, to_json
from ._results import Plan, Report, Table, Verdict

VERSION, _TIME_LIMIT, _SEED, _THREADS = _native.defaults()

Answer = TypeVar("Answer")
Duration = float | datetime.timedelta
GivenPlan = Plan | FilePath | Mapping[str, Any] | Iterable[str]


@dataclass(frozen=True)
class Progress:
    """How a search stands. Until there is a route, all but `seconds` are None. `time` is the total, or the travel,
    where the objective seeks that."""

    seconds: float
    score: float | None = None
    score_bound: float | None = None
    time: float | None = None


Listener = Callable[[Progress], bool | None]

# A solver keeps its memory for the next call. One that is in use is off this list, so threads and callbacks share none.
_idle_solvers: list[_native.Handle] = []


def _with_solver(call: Callable[..., Answer], *arguments: object) -> Answer:
    try:
        solver = _idle_solvers.pop()
    except IndexError:
        solver = _native.solver()
    try:
        return call(solver, *arguments)
    finally:
        _idle_solvers.append(solver)


def _options(time_limit: Duration | None, work_limit: int | None, seed: int, threads: int,
             path: bool, began: float) -> _native.Options:
    """The time limit counts from `began`, before the mission was read."""
    has_own_limit = time_limit is not None
    if time_limit is None:
        time_limit = math.inf if work_limit else _TIME_LIMIT
    elif isinstance(time_limit, datetime.timedelta):
        time_limit = time_limit.total_seconds()
    return time_limit, int(work_limit or 0), seed, threads, path, time.monotonic() - began, has_own_limit


def _search(call: Callable[..., Answer], mission: _native.Handle, options: _native.Options, progress: Listener | None,
            notes: list[Error]) -> Answer:
    """Signals reach only the main thread, so where the library has threads of its own, this one just waits."""
    is_alone = options[3] == 1
    if is_alone and not progress:
        return _with_solver(call, mission, options, None, notes)
    is_dropped = threading.Event()

    def watch(seconds: float, has_route: int, *figures: float) -> bool:
        answer = progress(Progress(seconds, *figures) if has_route else Progress(seconds)) if progress else None
        return (answer is None or bool(answer)) and not is_dropped.is_set()

    if is_alone:
        return _with_solver(call, mission, options, watch, notes)
    with ThreadPoolExecutor(1) as helper:
        try:
            return helper.submit(_with_solver, call, mission, options, watch, notes).result()
        finally:
            is_dropped.set()


def _plan_source(plan: GivenPlan) -> tuple[bytes, str | None]:
    if isinstance(plan, str | os.PathLike):
        return os.fsencode(plan), None
    return IN_MEMORY, to_json(plan._json if isinstance(plan, Plan) else plan)


def solve(mission: Source = None, /, *, time_limit: Duration | None = None, work_limit: int | None = None,
          seed: int = _SEED, threads: int = _THREADS, path: bool = True, follow: GivenPlan | None = None,
          progress: Listener | None = None, **keys: Any) -> Plan:
    """Plans a mission: a file, a dict, a `Mission`, or just `keys`, which win over the first two as flags do.

    `grid` may be an array of costs, in which `grid[y, x]` is 0 or False for a wall; `times` an array; and `map` a
    `Map`. `format` and `case` say how to read a file.

    `time_limit` is in seconds: 10 unless there is a `work_limit`, and `math.inf` for none. `threads=0` takes all cores.
    `path=False` leaves out the cells between the stops. `follow` is an earlier plan, whose order is kept unless it is
    illegal or beaten. `progress` is called about every 20 ms, and may return False to stop with the best plan so far.
    """
    began = time.monotonic()
    notes: list[Error] = []
    given = read(mission, keys, notes)
    if follow is not None:
        _native.follow(given, *_plan_source(follow), notes)
    plan = _search(_native.solve, given, _options(time_limit, work_limit, seed, threads, path, began), progress, notes)
    issue(notes)
    return Plan((given, plan))


def audit(mission: Source = None, /, *, time_limit: Duration | None = None, work_limit: int | None = None,
          seed: int = _SEED, threads: int = _THREADS, progress: Listener | None = None, **keys: Any) -> Report:
    """Finds a level's par, the prizes that can never be taken, and the quickest way to get stuck. See `solve`.

    A long proof of the par is cut short, which leaves `par_bounds`, unless a limit is given."""
    began = time.monotonic()
    notes: list[Error] = []
    given = read(mission, keys, notes)
    options = _options(time_limit, work_limit, seed, threads, True, began)
    report = _search(_native.audit, given, options, progress, notes)
    issue(notes)
    return Report((given, report))


def table(mission: Source = None, /, *, threads: int = _THREADS, **keys: Any) -> Table:
    """The travel times among a mission's points, whatever its battery and deadline. See `solve`."""
    began = time.monotonic()
    notes: list[Error] = []
    given = read(mission, keys, notes)
    options = _options(math.inf, None, _SEED, threads, False, began)
    names, doubles = _search(_native.tabulate, given, options, None, notes)
    issue(notes)
    return Table(tuple(json.loads(names)), doubles)


def check(mission: Source, plan: GivenPlan, /, *, time_limit: Duration | None = None, work_limit: int | None = None,
          **keys: Any) -> Verdict:
    """Replays a plan, or times a list of names, and finds the first rule that it breaks. The limits are for timing a
    list. See `solve`."""
    began = time.monotonic()
    notes: list[Error] = []
    given = read(mission, keys, notes)
    options = _options(time_limit, work_limit, _SEED, 1, True, began)
    verdict = _with_solver(_native.check, given, options, None, notes, *_plan_source(plan))
    issue(notes)
    return Verdict(json.loads(verdict))


def explain(judge: str, file: FilePath, /, *, case: int = 1) -> str:
    """Works one case of a judge's input through, for a student. `judge` is "hdu1072", "hdu1044" or "hdu1180"."""
    notes: list[Error] = []
    text = _native.explain(read(file, {"format": judge, "case": case}, notes), judge)
    issue(notes)
    return text.decode()
