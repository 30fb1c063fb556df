"""Several floors: how they are read, solved, checked and audited."""
import json
import random
import unittest

import jsonschema
from program import ProgramTest
from tiled_maps import GOAL, SCHEMA, START, WALLS, box, having, level, objects, tiles

HOUSE = {"floors": [{"name": "ground", "grid": ["@..#A", "....."]}, {"name": "first", "grid": ["B..", ".#.", "..."]}],
         "links": [{"name": "lift", "from": [2, 1], "to": {"at": [2, 2], "floor": "first"}, "time": 5}]}


def random_mission(dice, is_level):
    """On one grid of 6 by 3, with links that may be named, one-way or forced."""
    cells = dice.sample([[x, y] for x in range(6) for y in range(3)], 18)
    rows = [["."] * 6 for _ in range(3)]
    for symbol in "@<AB##" + ("ab" if is_level else "C+"):
        x, y = cells.pop()
        rows[y][x] = symbol
    links = [{"from": cells.pop(), "to": cells.pop(), "time": dice.randrange(4), "one_way": dice.random() < 0.5,
              "forced": dice.random() < 0.5, "name": dice.choice([None, "chute"])} for _ in range(2)]
    mission = {"grid": ["".join(row) for row in rows], "links": links}
    if is_level:
        return mission | {"legend": {"key": "ab", "door": "AB"}, "doors": [
            {"name": door, "key": dice.choice("ab"), "spends": True} for door in "AB"]}
    more = dice.choice([{}, {"vehicles": 2}, {"vehicles": [{"speed": 2}, {}]}, {"fallback": True, "required": True}])
    return mission | more | {
        "battery": dice.randrange(4, 14), "charge_time": dice.randrange(3), "deadline": dice.randrange(6, 24),
        "prizes": [{"name": "A", "window": [dice.randrange(6), 14]}]}


def cut_in_two(mission):
    """Each step across the cut becomes a link. Steps onto a forced link cannot, so those give None."""
    def point(x, y):
        return {"at": [x % 3, y], "floor": "east" if x >= 3 else "west"}
    rows = mission["grid"]
    if any(link["forced"] and link[end][0] in (2, 3) for link in mission["links"] for end in ("from", "to")):
        return None
    links = [link | {"from": point(*link["from"]), "to": point(*link["to"])} for link in mission["links"]]
    links += [{"from": point(2, y), "to": point(3, y), "time": 1} for y, row in enumerate(rows) if "#" not in row[2:4]]
    floors = [{"name": "west", "grid": [row[:3] for row in rows]}, {"name": "east", "grid": [row[3:] for row in rows]}]
    return {key: value for key, value in mission.items() if key != "grid"} | {"floors": floors, "links": links}


class Floors(ProgramTest):
    def run_on(self, mission, line, status=0):
        return self.shell(f"sortie {line} -", status, json.dumps(mission))

    def answer(self, mission, line="solve", status=0):
        SCHEMA.validate(mission)
        return json.loads(self.shell(f"sortie {line} --json - 2> errors", status, json.dumps(mission)))

    def save(self, name, content):
        (self.folder / name).write_text(content if isinstance(content, str) else json.dumps(content))

    def batch(self, command, missions):
        self.save("all.jsonl", "\n".join(map(json.dumps, missions)))
        lines = self.shell(f"sortie {command} --json all.jsonl 2> errors", None).splitlines()
        self.assertEqual(len(lines), len(missions))
        return [json.loads(line) for line in lines]

    def twins(self, is_level):
        dice = random.Random(is_level)
        wholes = (random_mission(dice, is_level) for _ in range(300))
        return [(whole, cut) for whole in wholes if (cut := cut_in_two(whole))]

    def test_a_grid_that_is_cut_into_floors_keeps_its_answer(self):
        wholes, cuts = zip(*self.twins(False), strict=True)
        for mission, whole, cut in zip(cuts, self.batch("solve", wholes), self.batch("solve", cuts), strict=True):
            if not isinstance(mission.get("vehicles"), list):  # a link takes a quick vehicle longer than a step
                self.assertEqual(*([plan["status"], plan.get("score"), plan.get("time")] for plan in (whole, cut)))
            if cut["status"] == "optimal" or "fallback" in cut:
                self.save("plan.json", cut)
                self.shell("sortie check - plan.json", 0, json.dumps(mission))

    def test_a_level_that_is_cut_into_floors_keeps_its_audit(self):
        wholes, cuts = zip(*self.twins(True), strict=True)
        found = [[(one["status"], one["par"], one["unreachable"], one["trap"] and one["trap"]["time"])
                  for one in self.batch("audit", missions)] for missions in (wholes, cuts)]
        self.assertEqual(*found)
        self.assertEqual({one[0] for one in found[0]}, {"sound", "flawed"})

    def test_a_link_is_a_stop_where_it_is_boarded(self):
        plan = self.answer(HOUSE | {"goal": {"at": [1, 0], "floor": "first"}})
        self.assertEqual([(stop["kind"], stop["floor"]) for stop in plan["stops"]], [
            ("start", "ground"), ("prize", "ground"), ("link", "ground"), ("prize", "first"), ("goal", "first")])
        self.assertEqual(plan["stops"][2], {
            "kind": "link", "name": "lift", "at": [2, 1], "floor": "ground", "to": {"at": [2, 2], "floor": "first"},
            "step": 9, "arrive": 9, "depart": 9, "battery": None})
        self.assertEqual(plan["time"], 19)
        self.assertEqual(self.answer(HOUSE, "solve --no-path")["stops"][2]["kind"], "link")

    def test_only_a_named_link_is_a_stop_within_a_floor(self):
        for name, kinds in (None, ["start", "goal"]), ("ferry", ["start", "link", "goal"]):
            plan = self.answer({"grid": "@.#<", "links": [{"name": name, "from": [1, 0], "to": [3, 0], "forced": True,
                                                           "one_way": True}]})
            self.assertEqual([stop["kind"] for stop in plan["stops"]], kinds)
        self.assertEqual((plan["stops"][1]["to"], plan["stops"][1]["arrive"]), ({"at": [3, 0]}, 1))

    def test_check_holds_a_plan_to_its_links_and_floors(self):
        plan = self.answer(HOUSE)
        stops = plan["stops"]
        at = next(i for i, stop in enumerate(stops) if stop["kind"] == "link")
        for changed, fault in [([], "neither goes to a neighbour nor follows a link|not walkable|leaves the map"),
                               ([stops[at] | {"name": "stairs"}], "no link stairs leads"),
                               ([stops[at] | {"to": {"at": [0, 0], "floor": "first"}}], "does not lead where"),
                               ([stops[at] | {"floor": "roof"}], "not where the path is"),
                               ([stops[at], stops[at]], "does not ride it next")]:
            self.save("plan.json", plan | {"stops": stops[:at] + changed + stops[at + 1:]})
            self.assertRegex(self.shell("sortie check - plan.json", 1, json.dumps(HOUSE)), fault)
        ferry = {"grid": "@#<", "links": [{"from": [0, 0], "to": [2, 0]}]}
        self.save("plan.json", self.answer(ferry))
        ferry["links"][0]["name"] = "ferry"
        self.assertIn("no stop of kind link", self.shell("sortie check - plan.json", 1, json.dumps(ferry)))

    def test_a_plan_is_kept_with_its_links(self):
        plan = self.answer(HOUSE)
        self.save("plan.json", plan)
        self.assertEqual(self.answer(HOUSE, "solve --from plan.json --work-limit 1")["stops"], plan["stops"])
        self.save("round.csv", "name,x,y,floor\n,0,0,first\nA,,,\n")
        self.assertIn("holds", self.shell("sortie check - round.csv", 0, json.dumps(HOUSE)))

    def test_every_kind_of_point_may_name_its_floor(self):
        self.save("p.csv", "name,x,y,Floor\nup,2,0,first\ndown,2,0,\n")
        mission = HOUSE | {"prizes": "p.csv", "battery": 99,
                           "refills": [{"name": "can", "at": [0, 1], "floor": "first"}],
                           "doors": [{"name": "gate", "at": [[0, 2], [1, 2]], "floor": "first", "key": "A"}]}
        found = self.answer(mission, "inspect --start 1,0@first --charger 2,1@first --prize 2,2@first=3")
        self.assertEqual({point["name"]: point["floor"] for point in found["points"]},
                         dict.fromkeys(["start", "B", "up", "3", "charger", "can", "gate"], "first")
                         | {"A": "ground", "down": "ground"})
        self.assertEqual(found["floors"], [{"name": "ground", "width": 5, "height": 2, "walkable": 9},
                                           {"name": "first", "width": 3, "height": 3, "walkable": 8}])
        self.assertEqual((found["occupied"], found["regions"]), (2, 1))

    def test_symbols_count_over_all_floors(self):
        floors = [{"name": "a", "grid": ["..$", "@$o"]}, {"name": "b", "grid": "$o"}]
        found = self.answer({"floors": floors, "legend": {"prize": "$", "portal": "o"}}, "inspect")
        self.assertEqual([(point["name"], point["floor"]) for point in found["points"][1:]],
                         [("$1", "a"), ("$2", "a"), ("$3", "b")])
        self.assertEqual(found["links"], 1)

    def test_each_floor_wraps_by_itself(self):
        floors = [{"name": "a", "grid": "@#."}, {"name": "b", "grid": ".#..<"}]
        plan = self.answer({"floors": floors, "wrap": "x", "links": [{"from": [2, 0], "to": "0,0@b"}]})
        self.assertEqual(plan["path"], [[0, 0], [2, 0], [0, 0], [4, 0]])

    def ros(self, name, resolution, origin, row):
        shades = " ".join("0" if cell == "#" else "254" for cell in row)
        self.save(f"{name}.pgm", f"P2 {len(row)} 1 255 {shades}\n")
        self.save(f"{name}.yaml", {"image": f"{name}.pgm", "resolution": resolution, "origin": origin, "negate": 0,
                                   "occupied_thresh": 0.65, "free_thresh": 0.196})
        return f"{name}.yaml"

    def test_each_ros_map_has_its_own_frame_masks_and_zones(self):
        low = {"name": "low", "map": self.ros("low", 1, [0, 0, 0], "....#"),
               "zones": [{"area": [[0, 0], [2.9, 0.9]], "cost": 2}]}
        high = {"name": "high", "map": self.ros("high", 0.4, [10, 5, 0], ".....")}
        mission = {"floors": [low, high], "radius": 1, "start": [0.5, 0.5],
                   "goal": {"at": [11.8, 5.2], "floor": "high"},
                   "links": [{"from": [2.5, 0.5], "to": {"at": [10.2, 5.2], "floor": "high"}, "time": 30}]}
        self.assertAlmostEqual(self.answer(mission)["time"], 2 * 2 + 30 + 4 * 0.4)
        self.assertEqual([floor["walkable"] for floor in self.answer(mission, "inspect")["floors"]], [3, 5])
        high["keepout"] = self.ros("mask", 0.4, [10, 5, 0], "..#..")
        self.assertIn("on floor high has a clearance of 0.8 m", self.run_on(mission, "solve", 2))

    def test_moving_ai_maps_are_floors_too(self):
        self.save("a.map", "type octile\nheight 2\nwidth 2\nmap\n..\n..\n")
        mission = {"floors": [{"name": name, "map": "a.map"} for name in "ab"], "start": [0, 0], "goal": "0,0@b",
                   "links": [{"from": [1, 1], "to": "1,1@b", "time": 0}]}
        self.assertAlmostEqual(self.answer(mission)["time"], 8 ** 0.5, 3)

    def test_mistakes_are_named(self):
        ground, first = HOUSE["floors"]
        self.save("a.map", "type octile\nheight 1\nwidth 1\nmap\n.\n")
        self.save("p.csv", "x,y,floor\n1,0,1\n2,0,2\n")
        for mission, fault in [
                (HOUSE | {"floors": []}, "must be a list"),
                (HOUSE | {"floors": [ground, ground]}, "two floors are called"),
                (HOUSE | {"floors": [{"grid": "@"}]}, "has no name"),
                (HOUSE | {"floors": [{"name": "a"}]}, "grid or map"),
                (HOUSE | {"floors": [ground, {"name": "first", "map": "a.map"}]}, "of one kind"),
                (HOUSE | {"floors": [ground, first | {"keepout": "k.yaml"}]}, "needs a ROS map"),
                (HOUSE | {"floors": [ground, first | {"grid": ".|."}]}, "stairs and floors"),
                (HOUSE | {"floors": [ground, first | {"grid": ["A..", "...", "..."]}]}, "again on floor first"),
                (HOUSE | {"grid": "@"}, "grid belongs to one of them"),
                (HOUSE | {"zones": [{}]}, "zones belongs to one"),
                (HOUSE | {"goal": "0,0@roof"}, "there is no floor 'roof'"),
                (HOUSE | {"goal": "1,1@first"}, "on floor first is in a wall"),
                (HOUSE | {"goal": [6, 0]}, "on floor ground is off the map"),
                (HOUSE | {"prizes": [{"name": "B", "floor": "first"}]}, "a floor but no position"),
                ({"grid": "@.", "goal": {"at": [1, 0], "floor": "a"}}, "has no `floors`"),
                ({"grid": "@..", "prizes": "p.csv"}, "the mission has one map")]:
            self.assertIn(fault, self.run_on(mission, "solve", 2))
        with self.assertRaises(jsonschema.ValidationError):
            SCHEMA.validate(HOUSE | {"grid": "@"})

    def castle(self, stairs, *cellar, **link):
        """The hall has the only wall, and the door before the goal; the cellar has the key."""
        self.save("hall.tmj", level(5, 2, tiles("walls", ".....", "11111"), objects(
            "things", box("start", 0, 0, id=1), box("stairs", 1, 0, id=2, **having(to=stairs)), box("gate", 3, 0, id=3),
            box("goal", 4, 0, id=4)), tilesets=[{"firstgid": 1}]))
        self.save("cellar.tmj", level(3, 1, objects("things", box("key", 2, 0, id=1), *cellar)))
        rules = [WALLS, START, GOAL, {"is": "key", "name": "key", "key": "iron"},
                 {"is": "door", "name": "gate", "key": "iron"},
                 {"is": "link", "name": "stairs"} | (link or {"to": "{to}"}), {"is": "ignore"}]
        return {"floors": [{"name": name, "map": f"{name}.tmj"} for name in ("cellar", "hall")], "tiled": rules}

    def test_an_audit_follows_keys_from_map_to_map(self):
        landing = box("landing", 0, 0, id=2)
        for mission in (lambda: self.castle("landing", landing), lambda: self.castle("2@cellar", landing),
                        lambda: self.castle("0,0@cellar"),
                        lambda: self.castle("x", box("stairs", 0, 0, id=2, **having(to="x")), pair="{to}")):
            report = self.answer(mission(), "audit")
            self.assertEqual((report["status"], report["par"]), ("sound", 10))
            self.assertEqual([stop["floor"] for stop in report["route"]["stops"] if stop["kind"] in ("prize", "door")],
                             ["cellar", "hall"])
        report = self.answer(self.castle("landing", landing, to="{to}", one_way=True), "audit", 1)
        self.assertEqual((report["status"], report["trap"]["floors"]), ("flawed", ["hall"]))
        self.assertIn("on floor hall", report["trap"]["why"]["message"])

    def test_tiled_rules_and_names_are_judged_over_all_floors(self):
        mission = self.castle("landing", box("landing", 0, 0, id=2))
        mission["tiled"][0] = {"is": "wall", "layer": "rocks"}
        self.assertIn("matches nothing in any of the floors", self.run_on(mission, "audit", 2))
        twice = self.castle("landing", box("landing", 0, 0, id=2), box("landing", 1, 0, id=3))
        self.assertIn("2 objects are so called", self.run_on(twice, "audit", 2))


unittest.main()
