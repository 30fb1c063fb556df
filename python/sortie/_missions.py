"""Python's values on their way to the library's reader, which knows every key."""
from __future__ import annotations

import datetime
import json
import math
import os
from collections.abc import Iterable, Mapping
from typing import Any, Union

import numpy
from numpy.typing import ArrayLike

from . import _native
from ._errors import IN_MEMORY, Error, issue

FilePath = Union[str, "os.PathLike[str]"]
Mission = FilePath | Mapping[str, Any] | None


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


def _take_map(keys: dict[str, Any]) -> _native.Handle | None:
    """Removes a map that is in memory from the keys."""
    grid, named, times = keys.get("grid"), keys.get("map"), keys.get("times")
    if (grid is not None) + (named is not None) + (times is not None) > 1:
        raise Error("give only one of grid, map and times")
    if isinstance(named, Map):
        return keys.pop("map")._mission  # type: ignore[no-any-return]
    if hasattr(times, "__array__"):
        return _table(keys.pop("times"))
    if isinstance(grid, Map) or hasattr(named, "__array__"):
        raise Error("give an array as grid=, and a Map as map=")
    if isinstance(grid, list | tuple) and all(isinstance(row, str) for row in grid):
        keys["grid"] = "\n".join(grid)
    elif grid is not None and not isinstance(grid, str):
        return _grid(keys.pop("grid"))
    return None


def read(mission: Mission, keys: dict[str, Any], notes: list[Error], is_only_map: bool = False) -> _native.Handle:
    """`keys` win over the mission's, as flags do. It loses some."""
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


class Map:
    """A map that is prepared once, for any number of missions and threads: `solve(map=floor, ...)`.

    `source` is an array of costs, as for `grid`, or the path of a map. `keys` are those that shape a map, such as
    `radius`, `zones` and `links`. Points that are drawn on the map are left behind.
    """

    def __init__(self, source: ArrayLike | FilePath, **keys: Any) -> None:
        is_file = isinstance(source, str | os.PathLike)
        self._keys = {"map": source, **keys} if is_file else {"grid": numpy.array(source, subok=True), **keys}
        notes: list[Error] = []
        self._mission = read(None, dict(self._keys), notes, is_only_map=True)
        issue(notes)

    def __getstate__(self) -> dict[str, Any]:
        """It is pickled as it was given, and prepared again."""
        return self._keys

    def __setstate__(self, keys: dict[str, Any]) -> None:
        self._keys, self._mission = keys, read(None, dict(keys), [], is_only_map=True)
