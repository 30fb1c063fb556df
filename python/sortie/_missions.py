"""Python's values on their way to the library's reader, which knows every key."""
from __future__ import annotations

import copy
import datetime
import json
import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Union

import numpy
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._errors import IN_MEMORY, Error, issue

FilePath = Union[str, "os.PathLike[str]"]
Source = Union[FilePath, Mapping[str, Any], "Mission", None]


def _plain(value: object) -> object:
    """What JSON has for a value that it lacks."""
    if isinstance(value, numpy.timedelta64):
        return f"{value / numpy.timedelta64(1, 's')} s"
    if isinstance(value, datetime.timedelta):
        return f"{value.total_seconds()} s"
    if isinstance(value, datetime.time):
        return f"{value:%H:%M:%S}"
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, numpy.ndarray | numpy.generic):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(value)
    raise Error(f"a mission or a plan cannot hold a {type(value).__name__}")


to_json = json.JSONEncoder(ensure_ascii=False, default=_plain).encode


def _setting(value: object) -> bytes:
    """A keyword's value as that of a flag. A list of numbers is the commonest, and the quickest without brackets."""
    if type(value) is tuple and len(value) == 2 and type(value[0]) is int and type(value[1]) is int:
        return b"%d,%d" % value
    if type(value) is int:
        return b"%d" % value
    if not isinstance(value, str | float | bool | list | tuple | dict | int | None):
        return _setting(_plain(value))
    text = value if isinstance(value, str) else to_json(None if value == math.inf else value)
    if "\0" in text:
        raise Error(f"{text!r} has a NUL character")
    return os.fsencode(text)


def _numbers(value: ArrayLike, key: str) -> numpy.ndarray[Any, Any]:
    try:
        array = numpy.asarray(value)
    except ValueError as error:
        raise Error(f"{key}: its rows differ in length") from error
    if array.ndim != 2 or array.dtype.kind not in "biuf":
        raise Error(f"{key}: it must be numbers in two dimensions, not {array.dtype} of shape {array.shape}")
    return array


def _grid(value: ArrayLike) -> _native.Handle:
    costs = _numbers(value, "grid")
    if isinstance(value, numpy.ma.MaskedArray):
        costs = numpy.where(value.mask, 0, costs)
    is_bytes = costs.dtype.kind != "f" and (
        costs.dtype in (bool, numpy.uint8) or not costs.size or 0 <= costs.min() <= costs.max() <= 255)
    return _native.grid(costs.astype(numpy.uint8 if is_bytes else float, copy=False).tobytes(), *costs.shape)


def _table(value: ArrayLike) -> _native.Handle:
    times = _numbers(value, "times")
    if times.shape[0] != times.shape[1]:
        raise Error(f"times: it must be square, not of shape {times.shape}")
    return _native.table(times.astype(float, copy=False).tobytes(), len(times))


@dataclass(frozen=True)
class _Costmap:
    """A robot's map, with its top row first."""

    is_floor: NDArray[numpy.bool_]
    is_unknown: NDArray[numpy.bool_]
    frame: tuple[float, ...]

    def build(self) -> _native.Handle:
        return _native.costmap(self.is_floor.tobytes(), self.is_unknown.tobytes(), *self.is_floor.shape, *self.frame)


@dataclass(frozen=True)
class _Building:
    """Floors by name, as they were when they were given."""

    floors: dict[str, Map]

    def build(self) -> _native.Handle:
        return _native.join([(name, floor._mission) for name, floor in self.floors.items()])


def _take_map(keys: dict[str, Any]) -> _native.Handle | None:
    """Removes a map that is in memory from the keys."""
    grid, named, times = keys.get("grid"), keys.get("map"), keys.get("times")
    if (grid is not None) + (named is not None) + (times is not None) > 1:
        raise Error("give only one of grid, map and times")
    if isinstance(named, Map):
        return keys.pop("map")._mission  # type: ignore[no-any-return]
    if isinstance(named, _Costmap | _Building):
        return keys.pop("map").build()  # type: ignore[no-any-return]
    if hasattr(times, "__array__"):
        return _table(keys.pop("times"))
    if isinstance(grid, Map) or hasattr(named, "__array__"):
        raise Error("give an array as grid=, and a Map as map=")
    if isinstance(grid, list | tuple) and all(isinstance(row, str) for row in grid):
        keys["grid"] = "\n".join(grid)
    elif grid is not None and not isinstance(grid, str):
        return _grid(keys.pop("grid"))
    return None


def read(mission: Source, keys: dict[str, Any], notes: list[Error], is_only_map: bool = False) -> _native.Handle:
    """`keys` win over the mission's, as flags do. It loses some."""
    if isinstance(mission, Mission):
        if keys:
            raise Error(f"the mission is read already, so {next(iter(keys))} does not apply; give it to Mission()")
        return _native.copy(mission._mission)
    file_format, case, ready = keys.pop("format", None), keys.pop("case", None), _take_map(keys)
    if case is not None and case < 1:
        raise Error(f"case is {case}; it counts from 1")
    name, text = IN_MEMORY, None
    if mission is None:
        text, file_format = "{}", "jsonl"
    elif isinstance(mission, str | os.PathLike):
        name = os.fsencode(mission)
    elif isinstance(mission, Mapping):
        own = dict(mission)
        own_map = _take_map(own)
        if ready is None and keys.keys().isdisjoint(("grid", "map", "times")):
            ready = own_map
        text, file_format = to_json(own), "jsonl"
    else:
        raise Error(f"a mission is a path or a dict, not a {type(mission).__name__}; give a map as grid= or map=")
    if isinstance(keys.get("slots"), float) and keys["slots"] == math.inf:
        keys["slots"] = "any"  # elsewhere that is the default, which is endless
    settings = [(key, _setting(value)) for key, value in keys.items()]
    return _native.read(name, text, settings, ready, file_format, case or 0, is_only_map, notes)


class _Prepared:
    """What is read once, and may then be changed. A change makes a new handle, so searches and answers keep theirs. It
    is pickled as it was given, and prepared and changed again."""

    _is_only_map: bool

    def _prepare(self, source: Source, keys: dict[str, Any]) -> list[Error]:
        notes: list[Error] = []
        self._given = source, {key: copy.copy(value) if isinstance(value, Map) else value
                               for key, value in keys.items()}
        self._changes: list[tuple[str, tuple[Any, ...]]] = []
        self._mission = read(source, dict(keys), notes, self._is_only_map)
        return notes

    def _change(self, name: str, *arguments: Any) -> None:
        self._mission = getattr(_native, name)(self._mission, *arguments)
        self._changes.append((name, arguments))

    def block(self, positions: ArrayLike, floor: str | None = None) -> None:
        """Makes walls of the cells that hold these positions, which are n × 2. The margin for `radius` follows."""
        self._change("block", _positions(positions), floor, True)

    def free(self, positions: ArrayLike, floor: str | None = None) -> None:
        """Makes floor of them again, or for the first time. What is kept out stays so."""
        self._change("block", _positions(positions), floor, False)

    def __copy__(self) -> _Prepared:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, _changes=list(self._changes))
        return twin

    def __getstate__(self) -> tuple[Any, ...]:
        return self._given, self._changes

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._prepare(*state[0])
        for name, arguments in state[1]:
            self._change(name, *arguments)


def _positions(value: ArrayLike) -> bytes:
    positions = numpy.asarray(value, float)
    if positions.size and (positions.ndim not in (1, 2) or positions.shape[-1] != 2):
        raise Error(f"positions must be pairs of x and y, not of shape {positions.shape}")
    return positions.tobytes()


class Map(_Prepared):
    """A map that is prepared once, for any number of missions and threads: `solve(map=floor, ...)`.

    `source` is an array of costs, as for `grid`, or the path of a map; or give `floors`. `keys` are those that shape a
    map, such as `radius`, `zones` and `links`. Points that are drawn on the map are left behind.
    """

    _is_only_map = True

    def __init__(self, source: ArrayLike | FilePath | None = None, **keys: Any) -> None:
        if isinstance(source, str | os.PathLike):
            keys["map"] = source
        elif source is not None:
            keys["grid"] = numpy.array(source, subok=True)
        issue(self._prepare(None, keys))

    @classmethod
    def from_costmap(cls, values: ArrayLike, resolution: float, origin: Iterable[float], *, lethal: int,
                     unknown: str = "blocked", **keys: Any) -> Map:
        """A map in metres from one of nav2's. `values[row, column]` has the lowest y first, as a message's `data` has.
        `origin` is the x and y of that corner, and perhaps a yaw.

        `lethal` is 100 for an OccupancyGrid, where -1 is unknown, and 254 for a Costmap, where 255 is. One less is
        within nav2's inscribed radius, and is blocked too unless `radius` takes its place. Lower values are plain
        floor, as they do not slow the robot."""
        cells, corner = _numbers(values, "values")[::-1], tuple(origin)
        if lethal not in (100, 254):
            raise Error(f"lethal is {lethal}; it must be 100 for an OccupancyGrid, or 254 for a Costmap")
        if unknown not in ("blocked", "free"):
            raise Error(f"unknown is {unknown!r}; it must be 'blocked' or 'free'")
        if len(corner) not in (2, 3):
            raise Error(f"origin has {len(corner)} numbers; it must be x and y, or x, y and yaw")
        cells = cells.astype(numpy.promote_types(cells.dtype, numpy.int16))
        is_unknown = cells == (-1 if lethal == 100 else 255)
        strays = cells[~(is_unknown | (cells >= 0) & (cells <= lethal))]
        if strays.size:
            raise Error(f"values: {strays[0]} is neither unknown nor from 0 to lethal, which is {lethal}")
        is_floor = numpy.where(is_unknown, unknown == "free", cells < lethal - (not keys.get("radius")))
        costmap = _Costmap(is_floor, is_unknown & ~is_floor, (resolution, *corner, 0)[:4])
        made = cls.__new__(cls)
        issue(made._prepare(None, {"map": costmap, "moves": 8, **keys}))
        return made

    @classmethod
    def from_floors(cls, floors: Mapping[str, Map], **keys: Any) -> Map:
        """A building, of maps by their floors' names. `links` join them. It has the first floor's `moves`."""
        if not floors or not all(isinstance(floor, Map) for floor in floors.values()):
            raise Error("floors must be a dict with a Map for each floor's name")
        building = _Building({name: copy.copy(floor) for name, floor in floors.items()})
        moves = _native.moves(next(iter(floors.values()))._mission)
        made = cls.__new__(cls)
        issue(made._prepare(None, {"map": building, "moves": moves, **keys}))
        return made


class Mission(_Prepared):
    """A mission that is read once, and kept up to date for replanning: `solve(mission, follow=plan)`. It takes what
    `solve` does. Times and charges in its methods are plain numbers, as in a plan's stops."""

    _is_only_map = False

    def __init__(self, source: Source = None, /, **keys: Any) -> None:
        issue(self._prepare(source, keys))

    def move(self, at: Iterable[float], *, floor: str | None = None, vehicle: str | None = None,
             charge: float | None = None, ready: float | None = None, docked: bool = False) -> None:
        """Moves the start, or in a fleet that of the named `vehicle`, which may be `ready` only later. Without `charge`
        that stays as it was. A route that was to end at its start still ends at the old one."""
        self._change("move", vehicle, tuple(at), floor, math.nan if charge is None else charge,
                     math.nan if ready is None else ready, docked)

    def advance(self, now: float, done: Iterable[str] = ()) -> None:
        """Sets the clock, and adds to the prizes that are done."""
        self._change("advance", now, "".join(f"{name}\0" for name in ([done] if isinstance(done, str) else done)))
