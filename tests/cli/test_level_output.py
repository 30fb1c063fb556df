"""How text, JSON, waypoints and pictures show keys, doors and refills."""
import json
import re
import unittest
from xml.etree import ElementTree

import yaml
from program import ProgramTest

RED, BLUE, REFILL, CHARGING = "f2766b", "56b4e9", "009e73", "faf3a5"

# One corridor leads right, through a door of each kind. The last door and the last refill lie beyond the goal.
CORRIDOR = {"grid": ["@...........<.."], "battery": 8,
            "prizes": [{"name": "ruby", "at": [1, 0], "key": "red"}, {"name": "c1", "at": [3, 0], "key": "coin"},
                       {"name": "c2", "at": [4, 0], "key": "coin"}, {"name": "pick", "at": [7, 0], "key": "blue"}],
            "doors": [{"name": "gate", "at": [2, 0], "key": "red"}, {"at": [5, 0], "key": "coin", "count": 2},
                      {"at": [[8, 0], [9, 0]], "key": "blue", "spends": True},
                      {"name": "vault", "at": [13, 0], "key": "coin", "count": 3}],
            "refills": [{"name": "oil", "at": [6, 0], "adds": 5}, [14, 0]]}


class LevelOutput(ProgramTest):
    def run_on(self, command, mission):
        return self.shell(f"sortie {command} - 2> /dev/null", 0, json.dumps(mission))

    def colours(self, command, mission):
        self.run_on(f"{command} --picture a.svg", mission)
        text = ElementTree.tostring(ElementTree.parse(self.folder / "a.svg").getroot(), "unicode")
        return {bytes(round(float(part) * 2.55) for part in re.findall(r"[\d.]+", style)).hex()
                for style in re.findall(r"rgb\(.*?\)", text)}

    def test_the_text_pairs_each_door_with_its_key(self):
        text = self.run_on("solve", CORRIDOR)
        for part in ("4 doors and 4 keys; battery 8, 2 refills", "@ r R o o O ◆ b B B → → < O ◇",
                     "(R at [2, 0] is a door that needs red, shown as r)", "Doors left shut: vault at [13, 0].",
                     "Refills not used: [14, 0]."):
            self.assertIn(part, text)
        for row in r"ruby .* takes red", r"door .* needs 2 x coin", r"door .* spends blue", r"refill +oil .* 2 to 7":
            self.assertRegex(text, row)

    def test_a_door_keeps_its_own_symbol_and_plain_ones_share_a_note(self):
        text = self.run_on("solve", {"grid": ["@aAbBkD<"], "legend": {"key": "abk", "door": "ABD"}})
        self.assertIn("@ a A b B k D <\n  (D at [6, 0] is a door that needs k)\n  (any other door is a capital", text)

    def test_more_keys_than_letters(self):
        mission = {"grid": ["@" + "." * 60 + "<"],
                   "prizes": [{"name": f"key {i}", "at": [2 * i + 1, 0]} for i in range(30)],
                   "doors": [{"key": f"key {i}", "at": [2 * i + 2, 0]} for i in range(30)]}
        row = re.search(r"@(.*)<", self.run_on("solve --picture a.png", mission))[1].replace(" ", "")
        self.assertEqual((len(set(row[:52])), row[:52:2].upper(), row[52:]), (52, row[1:52:2], "$▒" * 4))

    def test_stops_and_waypoints_name_their_keys(self):
        plan = json.loads(self.run_on("solve --json --waypoints way.yaml", CORRIDOR))
        stops = [(stop["kind"], stop.get("key")) for stop in plan["stops"][1:]]
        self.assertEqual(stops, [("prize", "red"), ("door", "red"), ("prize", "coin"), ("prize", "coin"),
                                 ("door", "coin"), ("refill", None), ("prize", "blue"), ("door", "blue"),
                                 ("goal", None)])
        waypoints = yaml.safe_load((self.folder / "way.yaml").read_text())["waypoints"].values()
        self.assertEqual([(point["kind"], point.get("key")) for point in waypoints], stops)

    def test_a_prize_that_opens_nothing_is_no_key(self):
        self.assertNotIn("key", self.run_on("solve --json", {"grid": ["@A<"]}))

    def test_an_inspection_lists_doors_and_refills(self):
        text = self.run_on("inspect", CORRIDOR)
        for part in ("door 3 at [8, 0], of 2 cells: spends blue; the level has 1\n", "oil at [6, 0]: adds 5\n",
                     "vault at [13, 0]: needs 3 x coin; the level has 2, so it stays shut\n"):
            self.assertIn(part, text)
        found = json.loads(self.run_on("inspect --json", CORRIDOR))
        points = {point["name"]: point for point in found["points"]}
        self.assertEqual(found["walkable"], 15)
        self.assertEqual([points["door 3"][field] for field in ("key", "count", "spends", "cells")],
                         ["blue", 1, True, [[8, 0], [9, 0]]])
        self.assertEqual((points["ruby"]["key"], points["oil"]["adds"], points["refill 2"]["adds"]), ("red", 5, None))

    def test_refills_are_not_shown_with_an_endless_battery(self):
        endless = {**CORRIDOR, "battery": "none"}
        self.assertNotIn("efill", self.run_on("solve", endless))
        self.assertIn("The refills are ignored", self.run_on("inspect", endless))
        self.assertNotIn(REFILL, self.colours("inspect", endless))

    def test_a_picture_has_the_keys_and_tells_a_used_refill_from_a_full_one(self):
        self.assertLessEqual({RED, BLUE, REFILL}, self.colours("inspect", CORRIDOR))
        used = {**CORRIDOR, "refills": CORRIDOR["refills"][:1]}
        self.assertEqual(self.colours("solve", used) & {RED, REFILL, CHARGING}, {RED, CHARGING})


unittest.main()
