"""The command audit."""
import json
import random
import unittest
from xml.etree import ElementTree

from program import ProgramTest

RULES = {"legend": {"key": "k", "door": "K", "prize": "$"}, "doors": [{"name": "K", "spends": True}]}
ARROWS = {"arrows": "^>v{"}


class Audit(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "rules.json").write_text(json.dumps(RULES))
        for name, grid in {"good": "@kK<", "trap": "Kk@K<", "lost": "$#@kK<", "shut": "@K<#k", "bad": "@?<"}.items():
            (self.folder / f"{name}.txt").write_text(grid)

    def report(self, mission, status, flags=""):
        return json.loads(self.shell(f"sortie audit - --json {flags}", status, json.dumps(mission)))

    def test_each_map_gets_a_line_and_the_worst_status_counts(self):
        self.assertEqual(self.shell("sortie audit rules.json good.txt good.txt"), "good.txt: Sound: par 3.\n" * 2)
        text = self.shell("sortie audit rules.json trap.txt lost.txt shut.txt good.txt", 1)
        self.assertEqual([line for line in text.splitlines() if line[:1].strip()], [
            "trap.txt: Flawed: par 4; a trap at time 2.", "lost.txt: Flawed: par 3; 1 prize can never be taken.",
            "shut.txt: Flawed: cannot be finished; 1 prize can never be taken; the start is hopeless.",
            "good.txt: Sound: par 3."])
        for part in ("take k at [1, 0], open the door K1 at [0, 0].", "✖ k @ K <", "Never taken: $ at [0, 0].",
                     "⊘ # @"):
            self.assertIn(part, text)

    def test_a_bad_map_keeps_its_line_of_json(self):
        lines = self.shell("sortie audit rules.json bad.txt trap.txt --json 2> /dev/null", 2).splitlines()
        self.assertEqual(json.loads(lines[0])["status"], "error")
        report = json.loads(lines[1])
        self.assertEqual(report["trap"].pop("why")["name"], "K1")
        self.assertEqual(report.pop("route")["path"], [[2, 0], [1, 0], [2, 0], [3, 0], [4, 0]])
        self.assertEqual(report, {"status": "flawed", "par": 4, "unreachable": [], "level": "trap.txt",
                                  "trap": {"time": 2, "path": [[2, 0], [1, 0], [0, 0]]}})

    def test_a_level_alone_has_its_route_drawn(self):
        self.assertIn("The route of the par:\n\n  @ → → <", self.shell("sortie audit -", 0, "grid: '@..<'"))

    def test_a_level_needs_a_goal(self):
        self.assertIn("goal: start", self.shell("sortie audit -", 2, "grid: '@..E'"))
        self.shell("sortie audit -", 2, "{grid: '...E', vehicles: [{start: [0, 0]}]}")
        for flag in "--start 1,0", "--vehicle 1.start=1,0", "--start 1,0 --vehicle 1.start=2,0":
            for fleet in "1", "[{start: [0, 0]}]":
                mission = f"{{grid: '...E', start: [0, 0], vehicles: {fleet}}}"
                self.assertIn("no goal", self.shell(f"sortie audit - {flag}", 2, mission))
        self.assertIn("no goal", self.shell("sortie audit - --start 1,0", 2, "{grid: '...E', start: [0, 0]}"))
        for goal in "start", "any", [2, 0]:
            self.assertEqual(self.report({"grid": "@..E", "goal": goal}, 0)["status"], "sound")
            self.report({"grid": "...E", "start": [0, 0], "goal": goal}, 0, "--start 1,0")

    def test_a_trap_says_why(self):
        pit = {"from": [3, 0], "to": [5, 0], "one_way": True, "forced": True}
        for mission, kind, words in (
                (RULES | {"grid": "Kk@K<"}, "door", "k is spent on the door K1 at [0, 0], the door K2 at [3, 0] stays"),
                ({"grid": "<.@.>..", "legend": ARROWS}, "one-way", "from [3, 0] to [4, 0] has no way back"),
                ({"grid": "k@>K<", "legend": ARROWS | {"key": "k", "door": "K"}}, "one-way",
                 "cut off by the door K at [3, 0], which needs k"),
                ({"grid": "<.@.#.", "links": [pit]}, "link", "the link at [3, 0], and then the goal at [0, 0] is out"),
                ({"grid": "A.@.#<", "links": [pit], "required": True, "exit_on_touch": True}, "exit", "prize A at"),
                ({"grid": "A..@.<", "required": True, "exit_on_touch": True}, "exit", "A at [0, 0] is still to be"),
                ({"grid": "@.#<"}, "start", "the goal at [3, 0] is cut off by the wall at [2, 0]")):
            why = self.report(mission, 1)["trap"]["why"]
            self.assertEqual(why["kind"], kind)
            self.assertIn(words, why["message"])
            self.assertIn(why["message"], self.shell("sortie audit -", 1, json.dumps(mission)))

    def test_a_prize_out_of_reach_has_its_obstacle(self):
        for mission, obstacle in (
                ({"grid": "A.#@<"}, {"kind": "wall", "at": [2, 0]}),
                ({"grid": "A.>.@<", "legend": ARROWS | {"prize": "A"}}, {"kind": "one-way", "at": [2, 0]}),
                ({"grid": "@<A", "exit_on_touch": True}, {"kind": "exit", "at": [1, 0]}),
                ({"grid": "A.#.@<", "links": [{"from": [1, 0], "to": [3, 0], "one_way": True}]},
                 {"kind": "link", "at": [3, 0]}),
                ({"grid": "A.@<", "doors": [{"name": "Gate", "at": [1, 0], "key": "A"}]},
                 {"kind": "door", "name": "Gate", "key": "A", "at": [1, 0]})):
            self.assertEqual(self.report(mission, 1)["obstacles"], [{"prize": "A", "name": None} | obstacle])

    def test_a_level_is_sound_though_its_par_is_not_proved(self):
        chance = random.Random(1)
        rows = ["".join(chance.choices(".$", (15, 1), k=50)) for _ in range(50)]
        mission = RULES | {"grid": "\n".join(["@kK<".ljust(50, "."), *rows]), "required": True}
        report = self.report(mission, 0, "--threads 1")
        self.assertEqual((report["status"], report["par"]), ("sound", None))
        self.assertLess(report["par_bounds"][0], report["par_bounds"][1])
        self.assertEqual(len(report["route"]["path"]) - 1, report["par_bounds"][1])
        self.assertEqual(report, self.report(mission, 0, "--threads 1"))

    def test_only_the_par_heeds_the_battery(self):
        report = self.report({"grid": "@.A<", "battery": 2}, 1)
        self.assertEqual((report["par"], report["unreachable"], report["trap"]), (None, [], None))
        self.assertEqual((report["reason"]["kind"], report["reason"]["needs"]), ("battery", 3))

    def test_a_limit_gives_unknown(self):
        report = self.report({"grid": "@.A<"}, 3, "--time-limit 0")
        self.assertEqual((report["status"], report["unsettled"]), ("unknown", ["par", "unreachable", "trap"]))

    def test_a_fleet_of_one_has_its_own_start(self):
        mission = RULES | {"grid": "Kk@.K<", "vehicles": [{"start": [3, 0]}]}
        self.assertEqual(self.report(mission, 1, "--picture a.svg")["trap"]["time"], 3)

    def test_pictures_mark_the_flaws(self):
        for name, status in {"good": 0, "trap": 1, "lost": 1, "shut": 1}.items():
            self.shell(f"sortie audit rules.json {name}.txt --picture a.svg", status)
            text = ElementTree.tostring(ElementTree.parse(self.folder / "a.svg").getroot(), "unicode")
            self.assertEqual("rgb(83.529412%" in text, bool(status), name)  # the colour of alerts

    def test_what_does_not_go_with_it_is_refused(self):
        for rule, name in (({"vehicles": 2}, "vehicles"), ({"now": 5}, "now"), ({"grid": "@-<"}, "stairs")):
            message = self.shell("sortie audit -", 2, json.dumps({"grid": "@.<"} | rule))
            self.assertIn("audit", message)
            self.assertIn(name, message)
        self.assertIn("one MAP", self.shell("sortie audit rules.json good.txt trap.txt --picture a.svg", 2))
        self.assertIn("one MAP", self.shell("sortie audit - good.txt trap.txt", 2))


unittest.main()
