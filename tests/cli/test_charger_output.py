"""What text and waypoints tell of chargers, queues, energy and the objective."""
import csv
import json
import unittest

import yaml
from program import ProgramTest

QUEUE = {"grid": "@.....<", "chargers": [{"name": "dock", "at": [3, 0]}], "battery": "3 s", "charge_time": 4,
         "idle_drain": 0, "vehicles": [{"name": "ada", "start": [1, 0], "charge": 2, "deadline": 9}, {"name": "bo"}]}
APART = {"grid": "A.@.B", "service": 1, "deadline": 5, "vehicles": "any"}


class ChargerOutput(ProgramTest):
    def text(self, mission, flags="", command="solve", status=0):
        return self.shell(f"sortie {command} - {flags}", status, json.dumps(mission))

    def test_a_queue_says_who_waits_where_and_how_long(self):
        text = self.text(QUEUE)
        self.assertRegex(text, r"queue +dock +\[3, 0\] +0:00:03 +0:00:06")
        self.assertIn("waiting 0:00:00, queueing 0:00:03, charging 0:00:04.", text)
        self.assertIn("Queues:\n  Vehicle bo waits 0:00:03 for dock from 0:00:03, behind vehicle ada.\n", text)
        self.assertIn("1 charger, full in 0:00:04, 1 at a time;", text)

    def test_a_charger_for_any_number_has_no_queue_and_no_warning(self):
        text = self.text(QUEUE, "--slots any")
        self.assertIn("any number at a time", text)
        self.assertNotRegex(text, "(?i)queue|warning")

    def test_waypoints_mark_a_queue_and_read_back(self):
        self.text(QUEUE, "--waypoints w.csv")
        rows = list(csv.DictReader((self.folder / "w-bo.csv").read_text().splitlines()))
        self.assertEqual([(row["kind"], row["name"], row["stay"]) for row in rows if row["queue"]],
                         [("wait", "dock", "3")])
        self.text(QUEUE, "--waypoints w.yaml")
        wait = yaml.safe_load((self.folder / "w-bo.yaml").read_text())["waypoints"]["waypoint0"]
        self.assertEqual((wait["kind"], wait["queue"], wait["label"], wait["stay"]), ("wait", True, "dock", 3))
        for path in "w-bo.csv", "w-bo.yaml":
            self.assertIn("dock (2)", self.text({"grid": "@.....<", "prizes": path}))

    def test_charging_takes_what_its_own_charger_does(self):
        """It starts docked and gains 2 in 2, and then docks for 5 and gains 3 on a curve, in 2 + 4."""
        text = self.text({"grid": "........", "start": [0, 0], "goal": [7, 0], "battery": "4 s", "charge": 2,
                          "docked": True, "dock_time": 30, "charge_time": 4,
                          "chargers": [[0, 0], {"name": "slow", "at": [4, 0], "dock_time": 5,
                                                "charge_time": [[2, 2], ["75%", 6]]}]})
        self.assertIn("waiting 0:00:00, charging 0:00:13.", text)
        self.assertIn("starting at 50%, docked, 2 chargers (1 of them: full in 0:00:04, docking in 0:00:30; "
                      "slow: up to 75% in 0:00:06 on a curve, docking in 0:00:05);", text)

    def test_time_on_a_fast_charger_beyond_its_charging_is_waiting(self):
        text = self.text({"grid": "@..A", "goal": "any", "battery": "2 s", "charge_time": 100,
                          "chargers": [{"at": [2, 0], "charge_time": 2}], "end_charge": 1,
                          "prizes": [{"name": "A", "required": True, "window": [20, None]}]})
        self.assertIn("waiting 0:00:15, charging 0:00:02.", text)

    def test_with_power_the_battery_is_told_as_energy(self):
        """A step takes a minute and 10 Wh, and the service 5 Wh."""
        mission = {"grid": "@A+.<", "speed": 1 / 60, "battery": "100 Wh", "charge": "35 Wh", "reserve": "10%",
                   "power": "600 W", "idle_power": "150 W", "charge_power": "1.2 kW", "service": "2 min",
                   "required": True}
        text = self.text(mission)
        self.assertIn("battery 100 Wh (0:10:00 at 600 W), starting at 35 Wh, reserve 10 Wh, 150 W at rest", text)
        self.assertIn("10 Wh to 30 Wh\n", text)
        self.assertIn("charging 0:01:00. It uses 45.0 Wh.\n", text)
        self.assertIn("Together they use 85.0 Wh.", self.text(mission | {"vehicles": 2, "slots": "any"}))
        self.assertIn("It uses 0 Wh.", self.text({"grid": "@", "battery": "1 Wh", "power": "1 W"}))
        truck = self.text({"grid": "@...<", "speed": 1 / 3600, "battery": "90 kWh", "power": "20 kW"})
        self.assertRegex(truck, r"(?s) 10\.0 kWh\n.*It uses 80\.0 kWh\.")

    def test_the_headline_has_what_the_objective_seeks(self):
        for objective, figure in ("time", "time 5"), ("total", "total time 10, ending after 5"), \
                                 ("travel", "travel time 8, ending after 5"):
            self.assertIn(f"Optimal: score 2 in {figure}.\n", self.text(APART, f"--objective score-then-{objective}"))

    def test_any_number_of_vehicles_goes_by_the_plan(self):
        text = self.text(APART, "--waypoints w.csv")
        self.assertIn("any number of vehicles, 2 used.\n  Each vehicle starts at [2, 0]; deadline 5; ends at the start."
                      "\n\n", text)
        self.assertEqual(sorted(path.name for path in self.folder.glob("w*")), ["w-1.csv", "w-2.csv"])
        self.assertIn("w-2.csv is an old file", self.text(APART, "--waypoints w.csv --done A"))
        for text in self.text(APART, command="inspect"), self.text(APART, "--required --deadline 1", status=1):
            self.assertIn("; any number of vehicles.\n  Each vehicle", text)


unittest.main()
