"""Follows a plan with nav2's simple commander, and plans again at every stop. The robot begins and ends on its dock,
keeps to the planned lanes, charges, and rides lifts.

`navigator` is a BasicNavigator of Jazzy or later, and the docks have the names of nav2's dock database. `robot` is your
own: it reads the clock, the position and the battery, and works the lifts.
"""
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any, Protocol

import sortie
from geometry_msgs.msg import PoseStamped
from nav2_simple_commander.robot_navigator import TaskResult

MOST_FAILURES = 3  # in a row
UNDOCKING = 5  # seconds; a plan may stay on the dock until the last moment that keeps the next window


class Robot(Protocol):
    def now(self) -> float:
        """The mission's clock, in seconds."""

    def position(self) -> tuple[float, float]:
        """In the frame of the map that is loaded."""

    def charge(self) -> float:
        """Seconds of driving that are left."""

    def stay(self, until: float) -> None:
        """Inspects, charges or waits until that reading of the clock."""

    def ride(self, lift: str | None, floor: str | None) -> bool:
        """Calls the lift, and leaves it on that floor. False if it does not come."""


@dataclass
class Round:
    mission: Path
    navigator: Any
    robot: Robot
    dock: str | None  # that the robot is on
    floor: str | None = None
    maps: Mapping[str | None, Path] = field(default_factory=dict)  # by floor
    ready: float = 0  # when the inspection in hand will be over
    done: list[str] = field(default_factory=list)

    def replan(self, last: sortie.Plan | None) -> sortie.Plan:
        """The robot may still be inspecting, so the plan begins when it will be ready, with what is sure to be left."""
        now = self.robot.now()
        self.ready = max(self.ready, now)
        place = {"at": self.robot.position()} | ({"floor": self.floor} if self.floor else {})
        vehicle = {"start": self.dock or place, "docked": bool(self.dock), "ready": self.ready,
                   "charge": max(self.robot.charge() - (self.ready - now), 0)}
        plan = sortie.solve(self.mission, follow=last, now=now, vehicles=[vehicle], done=self.done, snap=0.5,
                            fallback=True, time_limit=2)
        if not (plan.fallback or plan).routes:
            raise RuntimeError(f"no way home: {plan.reason}")
        return plan.fallback or plan

    def pose(self, at: Sequence[float], yaw: float) -> Any:
        goal = PoseStamped()
        goal.header.frame_id = "map"
        goal.header.stamp = self.navigator.get_clock().now().to_msg()
        goal.pose.position.x, goal.pose.position.y = map(float, at)
        goal.pose.orientation.z, goal.pose.orientation.w = math.sin(yaw / 2), math.cos(yaw / 2)
        return goal

    def succeeds(self, is_accepted: object) -> bool:
        while is_accepted and not self.navigator.isTaskComplete():
            pass  # each call spins the node for a tenth of a second
        return bool(is_accepted) and self.navigator.getResult() == TaskResult.SUCCEEDED

    def drive(self, route: sortie.Route, index: int) -> bool:
        """Undocks, and goes through the via points to a stop. nav2's docking does the last line to a dock."""
        if self.dock and not self.succeeds(self.navigator.undockRobot()):
            return False
        self.dock, stop = None, route.stops[index]
        line: list[Any] = [route.stops[0].at]
        for i in range(1, index + 1):
            line += [at for at in (*map(tuple, route.via(i)), route.stops[i].at) if at != line[-1]]
        poses = [self.pose(to, math.atan2(to[1] - at[1], to[0] - at[0])) for at, to in pairwise(line)]
        is_dock = stop.kind in ("charge", "goal")
        if is_dock or stop.yaw is not None:
            poses[-1:] = [] if is_dock else [self.pose(line[-1], stop.yaw or 0)]
        if poses and not self.succeeds(self.navigator.goThroughPoses(poses)):
            return False
        if is_dock and self.succeeds(self.navigator.dockRobotByID(stop.name)):
            self.dock = stop.name
        return not is_dock or self.dock is not None

    def ride(self, stop: sortie.Stop) -> bool:
        assert stop.to
        if not self.robot.ride(stop.name, stop.to.floor):
            return False
        if stop.to.floor != self.floor:
            self.navigator.changeMap(str(self.maps[stop.to.floor]))
        self.floor = stop.to.floor
        self.navigator.setInitialPose(self.pose(stop.to.at, 0))
        return True

    def take_next_stop(self, route: sortie.Route) -> sortie.Stop | None:
        """Charges as planned if it is on the dock, and then makes for the next stop. None if that fails."""
        self.robot.stay(self.ready)
        for index, stop in enumerate(route.stops):
            is_here = self.dock is not None and stop.name == self.dock and stop.step == 0
            if stop.kind == "charge" and is_here:
                self.robot.stay(stop.depart - UNDOCKING)
                if self.robot.charge() < (stop.battery or 0):
                    self.robot.stay(stop.depart)
            elif stop.kind not in ("start", "wait"):  # `run` waits for a window
                is_there = (is_here and stop.kind == "goal") or self.drive(route, index)
                return stop if is_there and (stop.kind != "link" or self.ride(stop)) else None
        return None

    def run(self) -> list[str]:
        """Returns the points that were inspected."""
        self.navigator.waitUntilNav2Active()
        plan, failures = None, 0
        while failures < MOST_FAILURES:
            plan = self.replan(plan)
            stop = self.take_next_stop(plan.routes[0])
            failures = 0 if stop else failures + 1
            if stop and stop.kind == "goal":
                return self.done
            if stop and stop.kind == "prize" and stop.name:
                self.done.append(stop.name)
                self.robot.stay(stop.arrive)  # for its window
                self.ready = self.robot.now() + stop.depart - stop.arrive
        raise RuntimeError(f"nav2 failed {MOST_FAILURES} times in a row")
