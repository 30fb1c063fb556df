"""Fleets: checking, replanning, waypoints and tables."""
import copy
import json
import unittest

from program import ProgramTest

PAIR = {"grid": "A..@..B", "required": True, "vehicles": [{"name": "red"}, {"name": "blue"}]}


def prizes(plan):
    return {route["vehicle"]: "".join(stop["name"] for stop in route["stops"] if stop["kind"] == "prize")
            for route in plan["routes"]}


def order(vehicle, names):
    return {"vehicle": vehicle, "stops": [{"kind": "prize", "name": name} for name in names]}


class Fleets(ProgramTest):
    def put(self, name, content):
        (self.folder / name).write_text(json.dumps(content))

    def answer(self, line, mission=None, status=0):
        if mission:
            self.put("m.json", mission)
        return json.loads(self.shell(f"sortie {line} --json 2> errors", status))

    def errors(self):
        return (self.folder / "errors").read_text()

    def verdict(self, plan, status=1, mission=None):
        self.put("p.json", plan)
        return self.answer("check m.json p.json", mission, status)["verdict"]

    def test_each_route_keeps_its_own_vehicles_rules(self):
        plan = self.answer("solve m.json", PAIR)
        self.assertEqual(self.verdict(plan, 0), {"holds": True})
        hurried = PAIR | {"vehicles": [{"name": "red"}, {"name": "blue", "deadline": 4}]}
        late = {"holds": False, "vehicle": "blue", "step": 5,
                "message": "for vehicle blue, the time is 5, past the deadline of 4"}
        self.assertEqual(self.verdict(plan, 1, hurried), late)
        self.assertEqual(self.verdict(plan | {"routes": plan["routes"][::-1]}), late)

    def test_the_routes_must_add_up(self):
        plan = self.answer("solve m.json", PAIR)
        red, blue = plan["routes"]
        idle = {"stops": [{"kind": "start", "step": 0}, {"kind": "goal", "step": 0}], "path": [[3, 0]]}
        for change, message in [({"score": 3}, "the score is 2, not 3"), ({"time": 12}, "the time is 6, not 12"),
                                ({"score_bound": 1}, "a bound rules out"), ({"time_bound": 5}, "called optimal"),
                                ({"routes": [red, blue | {"score": 2}]}, "for vehicle blue, the score is 1"),
                                ({"routes": [red, red | {"vehicle": "blue"}]}, "taken twice"),
                                ({"routes": [red, idle]}, "is not taken"), ({"routes": [blue]}, "red has no route"),
                                ({"routes": [red, blue, idle]}, "3 routes, but the mission has 2 vehicles")]:
            self.assertIn(message, self.verdict(plan | change)["message"])
        self.assertIn("has 1 vehicle", self.verdict(plan, 1, {"grid": PAIR["grid"]})["message"])

    def test_what_cannot_be_checked_is_refused(self):
        plan = self.answer("solve m.json --no-path", PAIR)
        self.assertNotIn("path", plan["routes"][1])
        broken = copy.deepcopy(plan)
        broken["routes"][1]["stops"][0]["kind"] = "nap"
        for given, message in [(plan, "no path to replay"), (broken, "route 2: stop 1: kind must be"),
                               ({"routes": plan["routes"][:1] * 2}, "red has a route already"),
                               ({"routes": [{}] * 101}, "limit of 100"), (["A", "B"], "a round is for one vehicle")]:
            self.assertIn(message, self.shell("sortie check m.json -", 2, json.dumps(given)))

    def test_a_fallback_has_just_what_it_concedes(self):
        plan = self.answer("solve m.json --fallback", PAIR | {"grid": "A.@...B", "deadline": 4}, 1)
        self.assertEqual((plan["fallback"]["dropped"], self.verdict(plan, 0)), (["B"], {"holds": True}))
        plan["fallback"]["dropped"] = []
        self.assertEqual(self.verdict(plan)["message"], "required prize B is not taken")

    def test_earlier_routes_are_kept_by_name_or_else_in_order(self):
        for routes, red, blue in [([order("red", "A"), order("blue", "B")], "A", "B"),
                                  ([order("blue", "A"), order("red", "B")], "B", "A"),
                                  ([order("old", "A"), order("red", "B")], "B", "A"),
                                  ([order(None, "A"), order(None, "B"), order(None, "A")], "A", "B")]:
            self.put("p.json", {"routes": routes})
            self.assertEqual(prizes(self.answer("solve m.json --from p.json", PAIR)), {"red": red, "blue": blue})
            self.assertEqual("more routes" in self.errors(), len(routes) > 2)

    def test_each_vehicle_gets_its_waypoints(self):
        plan = self.answer("solve m.json --waypoints w.csv", PAIR | {"vehicles": [{"name": "../a b"}, {}]})
        self.assertEqual(sorted(path.name for path in self.folder.glob("w*")), ["w-.._a_b.csv", "w-2.csv"])
        self.assertIn(f"prize,{prizes(plan)['2']},", (self.folder / "w-2.csv").read_text())
        self.answer("solve m.json --waypoints w.csv --deadline 1", status=1)
        self.assertIn("w-2.csv is an old file", self.errors())

    def test_waypoints_of_vehicles_that_have_gone_are_named(self):
        def strays(vehicles, path, more="", status=0):
            mission = json.dumps({"grid": "A..@..B"} | ({"vehicles": vehicles} if vehicles else {}))
            text = self.shell(f"sortie solve - --waypoints {path} {more}", status, mission)
            return [line.split()[2] for line in text.splitlines() if "does not replace" in line]

        (self.folder / "out").mkdir()
        for ending, own in [("csv", "kind,name,x,y\nprize,A,0,0\n"),
                            ("yaml", "waypoints:\n  waypoint0:\n    pose: [0, 0]\n")]:
            def w(*labels, ending=ending):
                return [f"out/w{label}.{ending}" for label in labels]

            path, notes = w("", "-notes")
            (self.folder / notes).write_text(own)
            self.assertEqual(strays(3, path), [])
            self.shell(f"cp {w('-1')[0]} '{w('-1 copy')[0]}'; cp {w('-1')[0]} {w('x')[0]}; mkfifo {w('-pipe')[0]}")
            self.assertEqual(strays(2, path), w("-3"))
            self.assertEqual(strays(2, path, f"--from {w('-3')[0]}"), [])
            self.assertEqual(strays([{"name": "red"}, {}], path), w("-1", "-3"))
            self.assertEqual(strays(None, path), w("-1", "-2", "-3", "-red"))
            self.assertCountEqual(strays(3, path), w("", "-red"))
            self.assertEqual(strays(3, path, "--battery -1", 2), w("-1", "-2", "-3", "-red"))
            self.assertEqual((self.folder / notes).read_text(), own)

    def test_waypoints_replace_nothing_that_matters(self):
        self.put("w-blue.yaml", PAIR)
        self.assertIn("would replace w-blue.yaml", self.shell("sortie solve w-blue.yaml --waypoints w.yaml", 2))
        self.assertIn("standard output", self.shell("sortie solve w-blue.yaml --waypoints w.csv > w-blue.csv", 2))
        self.put("m.json", PAIR | {"vehicles": [{"name": "a/b"}, {"name": "A b"}]})
        self.assertIn("would share the file", self.shell("sortie solve m.json --waypoints w.csv", 2))
        self.assertEqual(list(self.folder.glob("w-[ar]*")), [])

    def test_a_table_has_the_vehicles_own_points(self):
        mission = {"grid": ".A..", "vehicles": [{"name": "red", "start": [0, 0]}, {"start": [2, 0], "goal": [3, 0]}]}
        table = self.answer("table m.json", mission)
        self.assertEqual(table["names"], ["A", "start of red", "start of 2", "goal of 2"])
        self.assertEqual(table["times"][1], [1, 0, 2, 3])
        mission["vehicles"][0]["goal"] = [2, 0]
        self.put("m.json", mission)
        self.assertIn("different goals", self.shell("sortie table m.json --exit-on-touch", 2))


unittest.main()
