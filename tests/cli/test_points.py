"""Names through every writer and back, replanning on a table, and `inspect` on a mission that cannot be solved."""
import json
import unittest

from program import ProgramTest

NAMES = ["-1F", "start", "goal", "from", "null", "'=x", "'quoted", "a\x7fb", 'say "hi", \\n', "two\nlines",
         "x\ty", "007", "\U0001f527 é"]
UNFIT_FOR_CSV = ["a\uffffb", "a\x1b[2J\U0001f527", "a\x85b", "a\u2028b", "a\u202eb", " a "]


class Points(ProgramTest):
    def save(self, name, mission):
        (self.folder / name).write_text(json.dumps(mission))

    def prizes_of(self, mission):
        self.save("back.json", mission)
        points = json.loads(self.shell("sortie inspect back.json --json 2> /dev/null"))["points"]
        return [point["name"] for point in points if point["kind"] == "prize"]

    def round_trip(self, names, waypoints, table_flag, table):
        grid = "@" + "." * len(names) + "<"
        prizes = [{"name": name, "at": [1 + i, 0]} for i, name in enumerate(names)]
        self.save("m.json", {"grid": grid, "prizes": prizes})
        self.shell(f"sortie solve m.json --waypoints {waypoints} && sortie table m.json {table_flag} > {table}")
        self.assertEqual([name for name in self.prizes_of({"grid": grid, "prizes": waypoints}) if name in names], names)
        self.assertEqual(self.prizes_of({"times": table} if table.endswith("csv") else
                                        json.loads((self.folder / table).read_text()))[:-1], names)

    def test_names_come_back_from_csv(self):
        self.round_trip(NAMES, "w.csv", "", "t.csv")

    def test_names_come_back_from_yaml_and_json(self):
        self.round_trip(NAMES + UNFIT_FOR_CSV, "w.yaml", "--json", "t.json")

    def test_replanning_on_a_table_keeps_its_prizes(self):
        table = {"times": [[0, 7, 9, 4], [7, 0, 10, 6], [9, 10, 0, 5], [4, 6, 5, 0]], "names": ["depot", "a", "b", "c"]}
        for keys, flags, prizes, end in (
                ({"start": "depot"}, "--start a --done a", "bc", "depot"),
                ({"start": "depot"}, "--start a --done b", "ac", "depot"),
                ({"start": "depot"}, "--start a --goal c --done a", "bc", "c"),
                ({"start": "depot", "goal": "c"}, "--start a --goal depot", "ab", "depot"),
                ({"start": "depot", "goal": "any"}, "--start a --done a,b", "c", "c"),
                ({}, "--start a --done a", "bc", "depot"),
                ({}, "--start a --done b --now 20", "ac", "depot"),
                ({"vehicles": [{"name": "r", "start": "depot"}]}, "--vehicle r.start=a --done b", "ac", "depot"),
                ({"vehicles": [{"name": "r"}]}, "--vehicle r.start=a --done a", "bc", "depot")):
            with self.subTest(keys=keys, flags=flags):
                self.save("m.json", table | keys)
                plan = json.loads(self.shell(f"sortie solve m.json --json {flags}"))
                stops = plan.get("routes", [plan])[0]["stops"]
                self.assertEqual("".join(sorted(stop["name"] for stop in stops if stop["kind"] == "prize")), prizes)
                self.assertEqual(stops[-1]["name"], end)

    def test_inspect_refuses_what_solve_does(self):
        self.save("m.json", {"grid": "@#.#", "prizes": [{"name": "one", "at": [1, 0]}, {"name": "two", "at": [3, 0]}]})
        self.save("startless.json", {"grid": "..<"})
        for command in "solve", "inspect":
            said = self.shell(f"sortie {command} m.json", 2)
            self.assertIn("prize one at [1, 0] is in a wall", said)
            self.assertIn("prize two at [3, 0] is in a wall", said)
            self.assertIn("no start", self.shell(f"sortie {command} startless.json", 2))


if __name__ == "__main__":
    unittest.main()
