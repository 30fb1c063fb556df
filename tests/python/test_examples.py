"""The programs in examples/python."""
import enum
import math
import runpy
import subprocess
import sys
from types import SimpleNamespace as Fields

import pytest
import sortie
from conftest import EXAMPLES

SHIFT = EXAMPLES / "depot/shift.yaml"
CLINIC = EXAMPLES / "clinic/round.yaml"
CLINIC_MAPS = {name: EXAMPLES / f"clinic/{name}.yaml" for name in ("ground", "ward")}
LIFT = {"ground": (16.8, 7), "ward": (-6.8, 0)}
TaskResult = enum.Enum("TaskResult", "UNKNOWN SUCCEEDED CANCELED FAILED", start=0)


def output_of(name):
    return subprocess.check_output([sys.executable, EXAMPLES / "python" / name], text=True).splitlines()


def test_the_numpy_map():
    lines = output_of("numpy_map.py")
    assert lines[0].startswith("optimal: 7 in ")
    assert any("charge" in line for line in lines)


def test_the_battery_sweep():
    lines = output_of("battery_sweep.py")
    assert ("battery" in lines[0], lines[3], len(lines)) == (True, "4 min: 34", 7)


class FakeNavigator:
    """The calls of BasicNavigator in nav2_simple_commander/robot_navigator.py that the example makes, and its robot.
    A request is answered by whether it was accepted; the task then runs until isTaskComplete."""

    def __init__(self, failures=(), delay=0, floor=None):
        if floor:
            self.docks, self.full = {"home": (1.2, 7), "ward_dock": (6.8, 0)}, 300
            self.changeMap(CLINIC_MAPS[floor])
        else:
            self.docks, self.full = {"home": (1.6, 1.8), "plant_dock": (30.5, 8.0)}, 300
            self.map = sortie.Map(EXAMPLES / "depot/map.yaml", keepout=EXAMPLES / "depot/keepout.yaml", radius=0.3)
        self.clock, self.at, self.battery, self.is_docked = 8 * 3600, self.docks["home"], self.full, True
        self.failures, self.delay, self.tasks, self.polls = failures, delay, 0, 0
        self.floor, self.events = floor, []

    def waitUntilNav2Active(self, navigator="bt_navigator", localizer="amcl"):
        pass

    def get_clock(self):
        return Fields(now=lambda: Fields(to_msg=lambda: self.clock))

    def begin(self, *targets):
        """A line between two poses must be one that needs no way round."""
        assert not self.polls
        self.tasks, self.polls = self.tasks + 1, 3
        if self.tasks in self.failures:
            self.clock += self.delay
            return True
        for target in targets:
            seconds = math.dist(self.at, target) / 0.5
            if seconds > 0.2:
                assert sortie.solve(map=self.map, start=self.at, goal=target, speed=0.5).time < 1.09 * seconds + 0.3
            self.clock, self.battery, self.at = self.clock + seconds, self.battery - seconds, target
            assert self.battery > 0 and not self.is_docked
        return True

    def goThroughPoses(self, poses, behavior_tree=""):
        assert {(pose.header.frame_id, type(pose.pose.position.x)) for pose in poses} == {("map", float)}
        return self.begin(*[(pose.pose.position.x, pose.pose.position.y) for pose in poses])

    def dockRobotByID(self, dock_id, nav_to_dock=True):
        self.begin(self.docks[dock_id])
        self.is_docked = self.tasks not in self.failures
        self.clock += 20
        self.events.append(f"dock {dock_id}")
        return True

    def undockRobot(self, dock_type=""):
        assert self.is_docked
        self.begin()
        self.is_docked = self.tasks in self.failures
        self.events.append("undock")
        return True

    def changeMap(self, map_filepath):
        self.map = sortie.Map(map_filepath, radius=0.3)

    def setInitialPose(self, initial_pose):
        self.at = initial_pose.pose.position.x, initial_pose.pose.position.y
        assert math.dist(self.at, LIFT[self.floor]) < 0.1

    def isTaskComplete(self):
        self.polls -= 1
        return not self.polls

    def getResult(self):
        return TaskResult.FAILED if self.tasks in self.failures else TaskResult.SUCCEEDED

    def robot(self):
        def stay(until):
            seconds = max(until - self.clock, 0)
            self.clock += seconds
            self.battery = min(self.full, self.battery + seconds * (self.full / 240 if self.is_docked else -0.25))

        def ride(lift, floor):
            assert math.dist(self.at, LIFT[self.floor]) < 0.1
            self.clock, self.battery, self.floor = self.clock + 45, self.battery - 45, floor
            self.events.append(f"{lift} to {floor}")
            return True
        return Fields(now=lambda: self.clock, position=lambda: self.at, charge=lambda: self.battery, stay=stay,
                      ride=ride)


@pytest.fixture
def follow(monkeypatch):
    def pose_stamped():
        return Fields(header=Fields(), pose=Fields(position=Fields(), orientation=Fields()))
    monkeypatch.setitem(sys.modules, "geometry_msgs.msg", Fields(PoseStamped=pose_stamped))
    monkeypatch.setitem(sys.modules, "nav2_simple_commander.robot_navigator", Fields(TaskResult=TaskResult))
    example = runpy.run_path(EXAMPLES / "python/nav2_round.py")["Round"]
    return lambda mission, fake: example(mission, fake, fake.robot(), "home", fake.floor, CLINIC_MAPS).run()


def test_nav2_follows_the_plan_and_docks(follow):
    fake = FakeNavigator()
    planned = [stop.name for stop in sortie.solve(SHIFT).stops if stop.kind == "prize"]
    assert follow(SHIFT, fake) == planned
    assert fake.events == ["undock", "dock plant_dock", "undock", "dock home"] and fake.is_docked


def test_nav2_rides_the_lift(follow):
    fake = FakeNavigator(floor="ground")
    assert sorted(follow(CLINIC, fake)) == ["bed 2", "bed 6", "lab", "pharmacy"]
    assert fake.events == ["undock", "lift to ward", "dock ward_dock", "undock", "lift to ground", "dock home"]


def test_nav2_drops_what_a_delay_puts_out_of_reach(follow):
    fake = FakeNavigator(failures={3}, delay=200)
    done = follow(SHIFT, fake)
    assert "switchgear" not in done and "pump" in done


def test_nav2_gives_up(follow):
    fake = FakeNavigator(failures=range(99))
    with pytest.raises(RuntimeError, match="3 times"):
        follow(SHIFT, fake)
