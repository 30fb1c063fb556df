"""One-way floor, slow zones, links and asymmetric tables, in all that the program writes."""
import csv
import json
import math
import unittest

from program import ProgramTest

PIT = {"grid": "A)@.<)B#C", "legend": {"arrows": "^)v(", "prize": "ABC"}}
LIFT = {"grid": ["@.#A", "###.", "###<"], "links": [{"from": [1, 0], "to": [3, 0], "time": 2}]}


class Ways(ProgramTest):
    def run_on(self, mission, line, status=0):
        return self.shell(f"sortie {line} -", status, json.dumps(mission))

    def test_a_row_of_a_table_is_where_one_leaves_from(self):
        ring = {"grid": ["@)A", "..."], "legend": PIT["legend"] | {"prize": "A"}}
        table = self.run_on(ring, "table")
        self.assertEqual(table, "from,start,A\nstart,0,2\nA,4,0\n")
        (self.folder / "t.csv").write_text(table)
        self.assertEqual(json.loads(self.run_on({"times": "t.csv"}, "table --json"))["times"], [[0, 2], [4, 0]])

    def test_a_step_off_an_edge_comes_in_at_the_opposite_one(self):
        tunnel = {"grid": [".@#..", "####.", "###<."], "wrap": "x"}
        plan = self.run_on(tunnel, "solve --json")
        self.assertEqual(json.loads(plan)["path"], [[1, 0], [0, 0], [4, 0], [4, 1], [4, 2], [3, 2]])
        self.assertRegex(self.run_on(tunnel, "solve"), r"wrapped in x(?s:.*)← @ # \. ↓")
        self.assertNotIn("link", self.run_on(tunnel, "solve --picture a.svg"))
        self.run_on(tunnel | {"wrap": "y"}, "solve", 1)
        facts = json.loads(self.run_on(tunnel, "inspect --json"))
        self.assertEqual((facts["wrap"], facts["regions"]), ("x", 1))
        (self.folder / "plan.json").write_text(plan)
        self.shell("sortie check - plan.json", 0, json.dumps(tunnel))
        self.assertIn("neighbour", self.shell("sortie check - plan.json --wrap y", 1, json.dumps(tunnel)))
        self.assertIn("stairs", self.run_on({"grid": "@|<", "wrap": "x"}, "solve", 2))

    def test_a_radius_is_kept_clear_over_an_edge(self):
        for wrap, margin in ("x", 8), ("y", 8), ("both", 12):
            for row in range(2):
                for rows in (["#......"], ["......#"]):
                    grid = (rows + ["......."] * 6)[::1 - 2 * row]
                    room = {"grid": grid, "wrap": wrap, "radius": 2, "start": [3, 3]}
                    self.assertEqual(json.loads(self.run_on(room, "inspect --json"))["margin"], margin)

    def test_inspect_tells_getting_there_from_getting_back(self):
        facts = json.loads(self.run_on(PIT, "inspect --json"))
        self.assertEqual({point["name"]: (point["reachable"], point["gets_back"]) for point in facts["points"]},
                         {"start": (True, True), "A": (False, True), "B": (True, False), "C": (False, False),
                          "goal": (True, True)})
        self.assertRegex(self.run_on(PIT, "inspect"),
                         r"Out of reach.*\n  A at \[0, 0\]\n  C at \[8, 0\]\n\n.*no way back.*\n  B at \[6, 0\]\n\Z")
        self.assertIn("No way leads from the start", self.run_on({"grid": "@A#<"}, "inspect"))

    def test_inspect_counts_ways(self):
        mission = LIFT | {"zones": [{"area": [[3, 0], [3, 2]], "one_way": [0, 1]},
                                    {"area": [[0, 0], [2, 0]], "cost": 1.25}]}
        facts = json.loads(self.run_on(mission, "inspect --json"))
        self.assertEqual([facts[key] for key in ("one_way", "slow", "zones", "links")], [3, 2, 2, 1])
        text = self.run_on(mission, "inspect")
        self.assertIn("one-way floor, 2 zones, 1 link;", text)
        self.assertIn("  one-way   3\n  slow      2\n  zones     2\n  links     1\n", text)

    def test_the_text_map(self):
        text = self.run_on(LIFT, "solve")
        self.assertIn("  @ ● # A\n", text)
        self.assertIn("by link from [1, 0] to [3, 0]", text)
        unused = {"grid": ["@<....", "^)v(.."], "legend": {"arrows": "^)v("},
                  "links": [{"from": [4, 0], "to": [5, 1]}],
                  "zones": [{"area": [[2, 0], [2, 0]], "cost": 1.5}, {"area": [[3, 0], [3, 0]], "cost": 2}]}
        self.assertIn("  @ < ~ 2 ○ .\n  ▴ ▸ ▾ ◂ . ○\n", self.run_on(unused, "solve"))

    def test_a_link_between_neighbours_is_a_jump_where_it_cannot_be_walked(self):
        corner = {"grid": ["@#", "#<"], "moves": 8, "links": [{"from": [0, 0], "to": [1, 1]}]}
        self.assertIn("by link from [0, 0] to [1, 1]", self.run_on(corner, "solve"))

    def test_a_link_gives_no_yaw(self):
        self.run_on(LIFT, "solve --waypoints w.csv")
        rows = csv.DictReader((self.folder / "w.csv").read_text().splitlines())
        down = round(math.pi / 2, 6)
        self.assertEqual([float(row["yaw"]) for row in rows], [0, down, down])

    def test_pictures_show_ways(self):
        def has_colour(mission, line, colour):
            self.run_on(mission, f"{line} --picture a.svg")
            shares = r"\d*%, ?".join(str(math.floor(part / 2.55 * 100) / 100) for part in bytes.fromhex(colour))
            return self.shell(f"grep -cP 'rgb\\({shares}' a.svg", None) != "0\n"

        link, one_way = "b0568c", "3f9c82"
        for line in "solve", "inspect":
            found = [has_colour(mission, line, colour) for mission in (LIFT, PIT) for colour in (link, one_way)]
            self.assertEqual(found, [True, False, False, True])


unittest.main()
