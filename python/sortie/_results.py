"""Answers, as typed views of the command's JSON, which is parsed when it is first needed."""
from __future__ import annotations

import copy
import json
import math
import os
from dataclasses import MISSING, dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, TypeVar

import numpy
from numpy.typing import NDArray

from . import _native
from ._errors import Error
from ._missions import FilePath

Record = TypeVar("Record", "Place", "Stop", "Reason", "Cause")
Part = TypeVar("Part", bound="Route")


@dataclass(frozen=True)
class Place:
    """A position, and on a map of floors the name of the one that it is on."""

    at: tuple[float, float]
    floor: str | None


@dataclass(frozen=True)
class Stop:
    """`arrive` and `depart` are readings of the clock. `battery` is the charge on leaving, or None if it is endless.
    `step` indexes the path. `queue` marks a wait for a slot at the charger of the next stop. A `link` stop is where
    a lift is boarded, and `to` is where it leads."""

    kind: Literal["start", "prize", "charge", "wait", "refill", "door", "link", "goal"]
    name: str | None
    at: tuple[float, float] | None
    arrive: float
    depart: float
    battery: float | None
    step: int | None
    yaw: float | None
    key: str | None
    queue: bool = False
    floor: str | None = None
    to: Place | None = None


@dataclass(frozen=True)
class Reason:
    """Why there is no route. `needs` is the least battery, charge or deadline that works."""

    kind: Literal["unreachable", "battery", "charge", "window", "deadline", "slots"] | None
    message: str
    needs: float | None
    prizes: tuple[str, ...] | None


@dataclass(frozen=True)
class Cause:
    """Why a trap is one, with a `message` for people; or what is in the way of a prize. A door has a `key`."""

    kind: Literal["door", "one-way", "link", "exit", "start", "wall"] | None
    name: str | None
    key: str | None
    at: tuple[float, float] | None
    prize: str | None
    message: str | None
    floor: str | None = None


def _record(kind: type[Record], given: dict[str, Any]) -> Record:
    values: list[Any] = [given.get(field.name, None if field.default is MISSING else field.default)
                         for field in fields(kind)]
    values = [tuple(value) if isinstance(value, list) else _record(Place, value) if isinstance(value, dict) else value
              for value in values]
    return kind(*values)


class _View:
    """A value that is its JSON. One that is fresh from a search also has the mission and the library's answer."""

    _handles: tuple[_native.Handle, _native.Handle] | None = None

    def __init__(self, source: dict[str, Any] | tuple[_native.Handle, _native.Handle]) -> None:
        self.__dict__["_json" if isinstance(source, dict) else "_handles"] = source

    @cached_property
    def _json(self) -> dict[str, Any]:
        assert self._handles
        return json.loads(_native.write(*self._handles, True).decode())  # type: ignore[no-any-return]

    @property
    def warnings(self) -> tuple[str, ...]:
        """Remarks that cannot change the answer. Each was also issued as a `MissionWarning`."""
        return tuple(self._json.get("warnings", ()))

    def to_dict(self) -> dict[str, Any]:
        """The command's JSON."""
        return copy.deepcopy(self._json)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def __delattr__(self, name: str) -> None:
        self.__setattr__(name, None)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._json == other._json

    def __hash__(self) -> int:
        return hash(json.dumps(self._json, sort_keys=True))

    def __reduce__(self) -> tuple[type, tuple[dict[str, Any]]]:
        return type(self), (self._json,)


class _Drawable(_View):
    def _draw(self, ending: str) -> bytes | None:
        if not self._handles:
            raise Error("only what solve or audit returned can be drawn, and not once it has been pickled")
        return _native.draw(*self._handles, ending, bytes(Path(_native.__file__).with_name("_pictures.so")))

    def save(self, path: FilePath) -> None:
        """Writes the command's picture, as .png, .svg or .pdf; or its JSON, as .json."""
        ending = Path(path).suffix[1:].lower()
        content = f"{json.dumps(self._json, ensure_ascii=False)}\n".encode() if ending == "json" else self._draw(ending)
        if content is None:
            raise Error(f"{os.fspath(path)} must end in .png, .svg, .pdf or .json")
        Path(path).write_bytes(content)

    def _repr_png_(self) -> bytes | None:
        return self._draw("png") if self._handles else None

    def __str__(self) -> str:
        """The command's text."""
        return _native.write(*self._handles, False).decode().rstrip("\n") if self._handles else repr(self)


class Route(_View):
    """The way that one vehicle goes."""

    _owner: tuple[_native.Handle, _native.Handle] | None = None  # of the plan that this is part of
    _index = 0  # among that plan's routes

    @property
    def vehicle(self) -> str | None:
        """Its name, in a fleet."""
        return self._json.get("vehicle")

    @property
    def score(self) -> float | None:
        return self._json.get("score")

    @property
    def time(self) -> float | None:
        """How long it takes; for a fleet, until the last vehicle has finished."""
        return self._json.get("time")

    @property
    def total(self) -> float | None:
        """The sum of the vehicles' times."""
        return self._json.get("total")

    @property
    def travel(self) -> float | None:
        """The part of that which is spent moving."""
        return self._json.get("travel")

    @cached_property
    def stops(self) -> tuple[Stop, ...]:
        return tuple(_record(Stop, stop) for stop in self._json.get("stops", ()))

    @cached_property
    def path(self) -> NDArray[Any]:
        """Every cell stood on, as n × 2: x and y. It is empty on a table, and with `path=False`. It changes
        floor after the `step` of a `link` stop."""
        path = numpy.array(self._json.get("path") or numpy.zeros((0, 2), int))
        path.flags.writeable = False
        return path

    def via(self, stop: int) -> NDArray[Any]:
        """The via points on the way to `stops[stop]`, as n × 2. Straight lines from the stop before, through these, to
        that stop keep to walkable cells and to one-way floor."""
        handles = self._handles or self._owner
        if not handles or not len(self.path):
            raise Error("only a route that solve returned with its path has via points, and not once it is pickled")
        return self.path[_native.vias(*handles, self._index, range(len(self.stops))[stop])]

    def __repr__(self) -> str:
        return f"<Route of {self.vehicle or 'one vehicle'}: score {self.score} in time {self.time}>"


class Plan(_Drawable, Route):
    """What `solve` found. Without a route, the figures are None. A fleet's stops and paths are in `routes`."""

    @property
    def status(self) -> Literal["optimal", "feasible", "infeasible", "unknown"]:
        return self._json["status"]  # type: ignore[no-any-return]

    @property
    def score_bound(self) -> float | None:
        """No route scores more."""
        return self._json.get("score_bound")

    @property
    def time_bound(self) -> float | None:
        """No route that scores as much takes less."""
        return self._json.get("time_bound")

    @property
    def total_bound(self) -> float | None:
        """Under the objective `score-then-total`, no plan that scores as much has a smaller `total`."""
        return self._json.get("total_bound")

    @property
    def travel_bound(self) -> float | None:
        """Under the objective `score-then-travel`, no plan that scores as much has a smaller `travel`."""
        return self._json.get("travel_bound")

    @cached_property
    def routes(self) -> tuple[Route, ...]:
        """One for each vehicle, even without a fleet; of `vehicles="any"`, for those in use. Empty without a route."""
        routes = self._json.get("routes", [self._json] if "stops" in self._json else [])
        return tuple(self._own(Route(route), index) for index, route in enumerate(routes))

    def _own(self, part: Part, index: int = 0) -> Part:
        part.__dict__.update(_owner=self._handles or self._owner, _index=index)
        return part

    @property
    def reason(self) -> Reason | None:
        return _record(Reason, self._json["reason"]) if "reason" in self._json else None

    @cached_property
    def fallback(self) -> Plan | None:
        """With `fallback=True`, the next best thing to an impossible mission."""
        return self._own(Plan(self._json["fallback"])) if "fallback" in self._json else None

    @property
    def dropped(self) -> tuple[str, ...]:
        """The required prizes that a fallback leaves out."""
        return tuple(self._json.get("dropped", ()))

    @property
    def bent(self) -> tuple[Literal["reserve", "deadline"], ...]:
        """The rules that a fallback does not keep."""
        return tuple(self._json.get("bent", ()))

    def __repr__(self) -> str:
        if self.score is None:
            return f"<Plan {self.status}{f': {self.reason.message}' if self.reason else ''}>"
        sought = next((key for key in ("total", "travel") if f"{key}_bound" in self._json), None)
        time = f"{sought} time {self._json[sought]}" if sought else f"time {self.time}"
        return f"<Plan {self.status}: score {self.score} in {time}>"


class Trap(Route):
    """The quickest way to get stuck: its `time` and `path`."""

    @property
    def floors(self) -> tuple[str, ...]:
        """On a map of floors, that of each cell of the path."""
        return tuple(self._json.get("floors", ()))

    @property
    def why(self) -> Cause:
        return _record(Cause, self._json["why"])


class Report(_Drawable):
    """What `audit` found."""

    @property
    def status(self) -> Literal["sound", "flawed", "unknown"]:
        return self._json["status"]  # type: ignore[no-any-return]

    @property
    def par(self) -> float | None:
        """The least time in which the level can be finished, if that is proved."""
        return self._json.get("par")

    @property
    def par_bounds(self) -> tuple[float, float] | None:
        """If it is not: the least that it can be, and the time of `route`."""
        bounds = self._json.get("par_bounds")
        return (bounds[0], bounds[1]) if bounds else None

    @cached_property
    def route(self) -> Route | None:
        """The quickest route that was found: its `time`, `stops` and `path`."""
        return Route(self._json["route"]) if self._json.get("route") else None

    @property
    def unreachable(self) -> tuple[str, ...]:
        """The prizes that can never be taken."""
        return tuple(self._json["unreachable"])

    @property
    def obstacles(self) -> tuple[Cause, ...]:
        """What is in the way of each of those."""
        return tuple(_record(Cause, obstacle) for obstacle in self._json.get("obstacles", ()))

    @cached_property
    def trap(self) -> Trap | None:
        return Trap(self._json["trap"]) if self._json["trap"] else None

    @property
    def reason(self) -> Reason | None:
        """Why the level cannot be finished."""
        return _record(Reason, self._json["reason"]) if "reason" in self._json else None

    def __repr__(self) -> str:
        return f"<Report {self.status}: par {self.par}>"


class Verdict(_View):
    """What `check` found. It is true if the plan holds."""

    @property
    def holds(self) -> bool | None:
        """None if a limit ended the timing of a list."""
        return self._json["verdict"]["holds"]  # type: ignore[no-any-return]

    @property
    def message(self) -> str | None:
        """The first rule that is broken."""
        return self._json["verdict"].get("message")  # type: ignore[no-any-return]

    @property
    def step(self) -> int | None:
        """Where: an index into the path or, on a table, the stops."""
        return self._json["verdict"].get("step")  # type: ignore[no-any-return]

    @property
    def vehicle(self) -> str | None:
        return self._json["verdict"].get("vehicle")  # type: ignore[no-any-return]

    @cached_property
    def plan(self) -> Plan | None:
        """A bare list of names, timed."""
        timed = {key: value for key, value in self._json.items() if key not in ("verdict", "warnings")}
        return Plan(timed) if timed else None

    def __bool__(self) -> bool:
        return bool(self.holds)

    def __repr__(self) -> str:
        return f"<Verdict: {self.message or 'it holds'}>"


@dataclass(frozen=True)
class Table:
    """Travel times among a mission's points."""

    names: tuple[str, ...]
    _doubles: bytes

    @property
    def times(self) -> NDArray[numpy.float64]:
        """`times[i, j]` is from `names[i]` to `names[j]`; inf where there is no way."""
        return numpy.frombuffer(self._doubles).reshape(len(self.names), -1)

    def to_dict(self) -> dict[str, Any]:
        """The command's JSON, to more digits."""
        times = [[None if math.isinf(time) else time for time in row] for row in self.times.tolist()]
        return {"names": list(self.names), "times": times}

    def __repr__(self) -> str:
        return f"<Table of {len(self.names)} points>"
