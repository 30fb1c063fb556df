"""Skills, an order among prizes, several windows, the margin and unlike vehicles, from files to what is shown."""
import csv
import json
import unittest

from program import ProgramTest

SHOP = [[8 * 3600, 12 * 3600], [14 * 3600, 18 * 3600]]
SHIFT = {"grid": "A.@.B.C", "margin": 1, "deadline": 30,
         "prizes": [{"name": "A", "skills": ["arm"], "window": [[0, 1], [12, 20]]}, {"name": "B", "after": ["A"]},
                    {"name": "C", "skills": ["wings"]}],
         "vehicles": [{"name": "ada", "skills": ["arm", "eye"], "ready": 5, "speed": 2}, {"name": "bo", "ready": 40}]}


class Jobs(ProgramTest):
    def run_on(self, mission, command, status=0):
        return self.shell(f"sortie {command} -", status, json.dumps(mission))

    def inspect(self, mission, flags=""):
        return json.loads(self.run_on(mission, f"inspect --json {flags}"))

    def point(self, mission, name, flags=""):
        return next(point for point in self.inspect(mission, flags)["points"] if point["name"] == name)

    def listing(self, titles, *cells, **keys):
        """A list of a, b and `pump room`, in which the first has those cells."""
        with (self.folder / "list.csv").open("w", newline="") as out:
            csv.writer(out).writerows([["name", "x", "y", *titles.split(",")], ["a", 1, 0, *cells], ["b", 2, 0],
                                       ["pump room", 3, 0], ["7", 3, 0]])
        return {"grid": "@...", "now": "07:00", "prizes": "list.csv", "skills": ["arm", "eye", "fork lift"], **keys}

    def test_windows_in_one_cell(self):
        for cell in ["8:00-12:00; 14:00-18:00", "14:00-18:00|08:00-12:00", "8:00-12:00, 14:00-18:00",
                     "8:00 - 12:00 14:00 - 18:00", "8am-12pm and 2-6 PM", "8:00-12:00/14:00-18:00",
                     "8:00–12:00\n14:00–18:00", "8 AM to noon & 2 PM to 6 PM", "[[28800, 43200], [50400, 64800]]",
                     "['8:00-12:00', '14:00-18:00']", "8:00-12:00;14:00-18:00;"]:
            self.assertEqual(self.point(self.listing("window", cell), "a")["window"], SHOP, cell)
        for cell in ["8-12; 14-18", "8:00-12:00, 14:00", "8:00-12:00 -18:00", "8:00;12:00", ";"]:
            self.assertIn("list.csv:2:", self.run_on(self.listing("window", cell), "solve", 2), cell)

    def test_windows_in_numbered_columns(self):
        for titles in ["open,close,open2,close2", "Open 1,Close 1,Open 2,Close 2", "from,to,from_2,to_2",
                       "tw1_start,tw1_end,tw2_start,tw2_end", "open3,close3,open,close"]:
            self.assertEqual(self.point(self.listing(titles, "8:00", "12:00", "14:00", "18:00"), "a")["window"], SHOP)
        self.assertEqual(self.point(self.listing("window,window2", "8am-12pm", "2-6pm"), "a")["window"], SHOP)
        self.assertIn("looks like a rule", self.run_on(self.listing("tw1,tw2", "8:00", "12:00"), "solve", 2))

    def test_each_window_finds_its_own_day(self):
        mission = {"grid": "@A", "now": "21:00", "prizes": [{"name": "A", "window": ["06:00-07:00", "23:00-01:00"]}]}
        self.assertEqual(self.point(mission, "A")["window"], [[23 * 3600, 25 * 3600], [30 * 3600, 31 * 3600]])
        self.assertEqual(self.point(mission, "A", "--prize '{name: A, window: [22:00, null]}'")["window"],
                         [22 * 3600, None])
        self.assertIn("several windows", self.run_on(mission, "solve --prize '{name: A, close: \"23:00\"}'", 2))

    def test_a_margin_closes_a_window_before_the_start_unless_it_states_an_opening(self):
        for window, score in ([None, 2], 0), ([0, 2], 1):
            mission = {"grid": "@.", "margin": 3, "prizes": [{"at": [0, 0], "window": window}]}
            self.assertEqual(json.loads(self.run_on(mission, "solve --json"))["score"], score)

    def test_lists_of_words_in_a_cell(self):
        for cell in ["arm;eye", "arm, eye", "eye|arm", "arm eye", "arm + eye", "arm and eye", "['arm', 'eye']"]:
            self.assertEqual(self.point(self.listing("Skills", cell), "a")["skills"], ["arm", "eye"], cell)
        self.assertEqual(self.point(self.listing("skills", "fork lift"), "a")["skills"], ["fork lift"])
        self.assertNotIn("skills", self.point(self.listing("skills", "-"), "a"))
        for cell, names in [("pump room", ["pump room"]), ("b; pump room", ["b", "pump room"]), ("b 7", ["b", "7"]),
                            ("7.0", ["7"])]:
            self.assertEqual(self.point(self.listing("after", cell), "a")["after"], names)
        self.assertEqual(self.point(self.listing("after", "9:00"), "a")["window"], [9 * 3600, None])

    def test_what_is_ambiguous_is_refused_by_its_cause(self):
        for title, cell, cause in [("skills", "arm/eye", "may be a choice"), ("skills", "arm or eye", "a choice"),
                                   ("skills", "Arm", "spell them alike"), ("after", "pump rom", "mean 'pump room'"),
                                   ("after", "10 min", "give a time as open"), ("after (min)", "7", "like a rule"),
                                   ("after", "a", "circle"), ("skils", "arm", "did you mean 'skills'")]:
            self.assertIn(cause, self.run_on(self.listing(title, cell), "solve", 2))
        self.assertIn("one or several", self.run_on({"grid": "@A"}, "solve --skills 'arm eye'", 2))
        self.assertIn("list of vehicles", self.run_on({"grid": "@A", "ready": 3}, "solve", 2))
        self.assertIn("a prize or a charger", self.run_on({"grid": "@A", "goal": {"at": [0, 0], "skills": "a"}},
                                                          "solve", 2))
        self.assertIn("differ in skills", self.run_on(
            {"grid": "@A", "chargers": [{"at": [0, 0], "skills": "a"}, {"at": [0, 0]}]}, "solve", 2))

    def test_a_speed_of_its_own_does_not_go_with_limits_in_metres_a_second(self):
        floor = {"map": "map.yaml", "speed_mask": {"file": "mask.yaml", "unit": "m/s"}}
        for mission in floor, {"floors": [{"name": "ground", **floor}]}:
            self.assertIn("give the mask in percent", self.run_on({**mission, "vehicles": [{"speed": 2}]}, "solve", 2))

    def test_after_takes_a_symbol_for_all_that_are_drawn_with_it(self):
        mission = {"grid": "$A@.$", "prizes": [{"name": "$"}, {"name": "A", "after": "$"}]}
        self.assertEqual(self.point(mission, "A")["after"], ["$1", "$2"])

    def test_a_prize_that_the_fallback_skips_bars_those_after_it_unless_it_is_done(self):
        mission = {"grid": "@A#", "fallback": True,
                   "prizes": [{"name": "b", "at": [2, 0]}, {"name": "A", "after": "b"}]}
        self.assertIn("Left out: A (1; after one that is off the floor).", self.run_on(mission, "solve"))
        self.assertIn("score 1 in", self.run_on(mission, "solve --done b"))

    def test_watt_hours_follow_each_vehicles_power(self):
        shared = {"grid": "@+A", "battery": "100 Wh", "reserve": "10 Wh", "idle_power": "10 W", "charge_power": "50 W"}
        for mission in ({**shared, "power": "100 W", "vehicles": [{}, {"power": "200 W"}]},
                        {**shared, "vehicles": [{"power": "100 W"}, {"power": "200 W"}]}):
            self.assertEqual([(one["battery"], one["reserve"], one["idle_drain"], one["charge_time"])
                              for one in self.inspect(mission)["vehicles"]],
                             [(3600, 360, 0.1, 7200), (1800, 180, 0.05, 7200)])
        self.assertIn("vehicle 2: battery", self.run_on({**shared, "vehicles": [{"power": "100 W"}, {}]}, "solve", 2))

    def test_a_vehicles_keys_default_to_the_missions_and_are_flags(self):
        mission = {"grid": "+.A", "start": [0, 0], "battery": 9, "docked": True, "dock_time": 2, "skills": ["arm"],
                   "vehicles": [{}, {"start": [1, 0], "docked": False, "dock_time": 5, "skills": []}, {}]}
        fleet = self.inspect(mission, "--vehicle 3.skills=eye,ear --vehicle 3.speed=2 --vehicle 3.ready=4")["vehicles"]
        self.assertEqual([(one.get("docked"), one["dock_time"], one.get("skills"), one["speed"], one["ready"])
                          for one in fleet],
                         [(True, 2, ["arm"], 1, 0), (None, 5, None, 1, 0), (True, 2, ["eye", "ear"], 2, 4)])

    def test_ready_goes_with_the_deadline_across_midnight(self):
        def mission(now, ready, deadline):
            return {"grid": "@A", "now": now, "deadline": deadline, "vehicles": [{"ready": ready}]}

        for *clock, hours in [("22:00", "02:00", "06:00", 26), ("22:00", "06:00", "23:00", 22),
                              ("09:00", "08:00", None, 9), ("09:00", "18:00", "17:00", 18)]:
            self.assertEqual(self.inspect(mission(*clock))["vehicles"][0]["ready"], hours * 3600, clock)
        self.assertIn("today's or tomorrow's", self.run_on(mission("22:00", "02:00", None), "solve", 2))
        self.assertIn("yesterday's or today's", self.run_on(mission("01:00", "22:00", "06:00"), "solve", 2))

    def test_the_text_and_the_waypoints_of_a_shift(self):
        text = self.run_on(SHIFT, "solve --waypoints w.csv --picture p.svg")
        for part in ["3 prizes, 2 windows, 2 needing skills, 1 after others; 2 vehicles; margin 1.\n",
                     "Vehicle ada starts at [2, 0], ready at 5, speed 2; skills arm, eye; deadline 30;",
                     "Vehicle ada: score 2 in time 10, ending at 15.\n", "[0, 0]  12 to 20 ", "Vehicle bo is idle.\n",
                     "Left out: C (1; no vehicle has wings).\n"]:
            self.assertIn(part, text)
        rows = list(csv.DictReader((self.folder / "w-ada.csv").read_text().splitlines()))
        self.assertEqual([(row["kind"], row["arrive"]) for row in (rows[0], rows[-1])],
                         [("start", "5"), ("goal", "15")])

    def test_an_inspection_lists_the_jobs(self):
        self.assertIn("Windows:\n  A: by 1 or 12 to 20\n\nSkills needed:\n  A: arm\n"
                      "  C: wings; no vehicle is fit for it\n\nOrder:\n  B after A\n", self.run_on(SHIFT, "inspect"))
        self.assertEqual(self.inspect(SHIFT)["time_margin"], 1)


unittest.main()
