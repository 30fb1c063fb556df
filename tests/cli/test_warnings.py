"""Warnings reach a program that reads only the JSON."""
import json
import unittest

from program import ProgramTest

SNAPPED = {"grid": "@..<#", "snap": 1, "prizes": [{"name": "A", "at": [4, 0]}]}


class Warnings(ProgramTest):
    def answers(self, line):
        return [json.loads(text) for text in self.shell(f"sortie {line} --json 2> errors").splitlines()]

    def test_every_command_lists_them(self):
        (self.folder / "m.json").write_text(json.dumps(SNAPPED))
        (self.folder / "round.txt").write_text("A\n")
        for line in "solve m.json", "audit m.json", "table m.json", "inspect m.json", "check m.json round.txt":
            (answer,) = self.answers(line)
            self.assertEqual(answer["warnings"], ["A at [4, 0] is not walkable, and is moved by 1 to [3, 0]"], line)

    def test_each_mission_has_its_own_and_those_of_its_map(self):
        (self.folder / "map.txt").write_text("@..<#\n")
        lifted = {"map": "map.txt", "snap": 1, "links": [{"from": [1, 0], "to": [4, 0]}]}
        missions = [lifted, {"grid": "@<"}, lifted]
        (self.folder / "m.jsonl").write_text("".join(json.dumps(mission) + "\n" for mission in missions))
        self.assertEqual([len(plan.get("warnings", [])) for plan in self.answers("solve m.jsonl")], [1, 0, 1])

    def test_those_of_an_earlier_plan(self):
        mission = {"grid": "A.+@", "battery": 4, "charge": 1, "goal": [1, 0], "vehicles": 2}
        (self.folder / "m.json").write_text(json.dumps(mission))
        (self.folder / "round.txt").write_text("A\nB\n")
        (plan,) = self.answers("solve m.json --from round.txt")
        self.assertRegex("\n".join(plan["warnings"]), "no prize B$")

    def test_a_round_does_not_pass_over_the_start(self):
        (self.folder / "round.txt").write_text("A\nstart\nB\n")
        self.assertIn("stop 2 is the start", self.shell("echo '{grid: A.@.B}' | sortie check - round.txt", 2))


unittest.main()
