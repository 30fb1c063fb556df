"""Tiled maps. Each is written as JSON and again as XML, and the two must read the same."""
import base64
import gzip
import json
import math
import re
import struct
import unittest
import zlib

import yaml
from tiled_maps import GOAL, REST, SCHEMA, START, WALLS, TiledTest, box, corners, having, level, listing, objects, tiles


def zstd(raw):
    """A frame of one block that is stored as it is."""
    return b"\x28\xb5\x2f\xfd\x00\x58" + (len(raw) << 3 | 1).to_bytes(3, "little") + raw


def encoded(compression, data):
    return {"encoding": "base64", "compression": compression, "data": base64.b64encode(data).decode()}


ROCKS = {"firstgid": 1, "tiles": [{"id": 1, "objectgroup": {"objects": [box("", 0, 0)]}}]}


class Tiled(TiledTest):
    def run_on(self, name, rules, line, status=0, **keys):
        mission = {"map": name, "tiled": rules} | keys
        if not status:
            SCHEMA.validate(mission)
        return self.shell(f"sortie {line} - 2> errors", status, json.dumps(mission))

    def errors(self):
        return (self.folder / "errors").read_text()

    def both(self, fields, rules, line="inspect --json", status=0, **keys):
        answers = []
        for name in "a.tmj", "a.tmx":
            self.save(name, fields)
            answer = json.loads(self.run_on(name, rules, line, status, **keys).replace(name, "the map"))
            answer.pop("seconds", None)
            answers.append(answer)
        self.assertEqual(*answers)
        return answers[0]

    def points(self, fields, rules):
        return {point["name"]: point["at"] for point in self.both(fields, rules)["points"]}

    def assert_walls(self, fields, *rows, rules=(WALLS,)):
        """A prize is put on every cell, and those in walls are left out of an inspection."""
        cells = [[x, y] for y in range(len(rows)) for x in range(len(rows[0]))]
        found = self.both(fields, list(rules), status=2, prizes=cells)["points"]
        free = [point["at"] for point in found if point["kind"] == "prize"]
        self.assertEqual("".join("." if cell in free else "#" for cell in cells), "".join(rows))

    def assert_refused(self, fields, words, rules=(WALLS,)):
        for name in "a.tmj", "a.tmx":
            self.save(name, fields)
            self.run_on(name, rules, "solve", 2)
            self.assertIn(words, self.errors())

    def test_every_encoding(self):
        gids = [1, 0, 0x80000001, 0, 0xF0000001, 2]
        raw = struct.pack("<6I", *gids)
        tileset = {"firstgid": 1, "tiles": [{"id": 0, "type": "rock"}]}
        packed = {"": raw, "zlib": zlib.compress(raw), "gzip": gzip.compress(raw), "zstd": zstd(raw)}
        for form in [{"data": gids}] + [encoded(name, data) for name, data in packed.items()]:
            self.assert_walls(level(3, 2, tiles("a", "...", "...") | form, tilesets=[tileset]), "#.#", ".#.",
                              rules=[{"is": "wall", "class": "ROCK"}])
        (self.folder / "old.tmx").write_text(
            '<?xml version="1.0"?><!DOCTYPE map SYSTEM "map.dtd">'
            '<map width="3" height="1" tilewidth="8" tileheight="8">'
            '<layer name="walls" width="3" height="1">'
            '<data><tile gid="4"/> <tile/><tile gid="0"/></data></layer></map>')
        self.assertEqual(json.loads(self.run_on("old.tmx", [WALLS], "inspect --json"))["walkable"], 2)

    def test_groups_and_offsets(self):
        inner = {"type": "group", "offsety": 16, "layers": [tiles("walls", "1.1", "...", offsetx=7, visible=False)]}
        outer = {"type": "group", "name": "g", "offsetx": 16, "layers": [inner, objects("walls", box("", 1, 0))]}
        self.assert_walls(level(3, 2, outer), "..#", ".#.")

    def test_shapes(self):
        arch = corners((0, 0), (3, 0), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3))
        for shape, *rows in [(box("", 0.5, 0.5), ".....", ".#...", "....."),
                             (box("", 2, 0, 3, 1, rotation=90), ".#...", ".#...", ".#..."),
                             (box("", 0, 0, 5, 3, ellipse=True), ".###.", "#####", ".###."),
                             (box("", 0, -1, 5, 4, capsule=True), "#####", "#####", ".###."),
                             (box("", 1, 1, 2, 1, text={"wrap": True}), ".....", ".##..", "....."),
                             (box("", 1, 0, polygon=arch), ".###.", ".#.#.", ".#.#."),
                             (box("", 0.5, 0.5, polyline=corners((0, 0), (2, 0), (4, 2))), "###..", "...#.", "....#"),
                             (box("", 1, 3, 2, 1, gid=1), ".....", ".....", ".##.."),
                             (box("", 1, 1, 2, 1, gid=0x80000001, rotation=90), ".....", ".#...", ".#...")]:
            with self.subTest(shape=shape):
                self.assert_walls(level(5, 3, objects("walls", shape)), *rows)

    def test_thin_walls_cover_their_middle_line(self):
        bend = corners((0, 0), (2.2, 0), (2.2, 2), (2, 2), (2, 0.2), (0, 0.2))
        for shape, *rows in [(box("", 1.1, 0, 0.2, 2), ".#...", ".#...", "....."),
                             (box("", 1, 1.7, 3, 0.2, ellipse=True), ".....", ".###.", "....."),
                             (box("", 1.3, 0, 2, 0.2, rotation=90), ".#...", ".#...", "....."),
                             (box("", 1.9, 1, 0.2, 2), ".....", "..#..", "..#.."),
                             (box("", 1, 1.1, polygon=bend), ".....", ".###.", "...#."),
                             (box("", 1, 1.1, polygon=bend[::-1]), ".....", ".###.", "...#."),
                             (box("", 1, 1, polyline=corners((0, 0), (2, 0), (2, 2))), ".....", ".###.", "...#."),
                             (box("", 0, 3, polyline=corners((0, 0), (3, -3))), "..#..", ".#...", "#...."),
                             (box("", 0, 0, polyline=corners((0, 0), (5, 0), (5, 3), (0, 3), (0, 0))), *["....."] * 3),
                             (box("", 1, 1, point=True), ".....", ".#...", ".....")]:
            with self.subTest(shape=shape):
                self.assert_walls(level(5, 3, objects("walls", shape)), *rows)
        self.assert_refused(level(5, 3, objects("mud", box("", 1.1, 0, 0.2, 2))), "holds the centre of no cell",
                            [{"is": "terrain", "cost": 2}])

    def test_no_thin_wall_leaks(self):
        ends = objects("o", box("start", 0, 4), box("goal", 8, 4))
        for degrees in range(50, 131, 20):
            way = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
            x, y = 4.3 - 20 * way[0], 4.4 - 20 * way[1]
            strip = corners((0, 0), (40, 0), (40, 0.1), (0, 0.3))
            for more in {}, {"polygon": strip}, {"polyline": strip[:2]}:
                for grid in {}, {"orientation": "isometric", "tilewidth": 32}:
                    wall = box("", x, y, 40, 0.1, **more) | {"rotation": degrees}
                    if grid:  # there it turns on the screen, so it is drawn at that angle instead
                        wall = box("", x, y, polyline=corners((0, 0), (40 * way[0], 40 * way[1])))
                    self.save("a.tmj", level(9, 9, ends, objects("walls", wall), **grid))
                    self.run_on("a.tmj", [START, GOAL, WALLS], "solve", 1, moves=8)

    def test_a_wall_on_a_border_has_no_gap(self):
        for x, keys in (1, {}), (2, {}), (0, {"wrap": "x"}), (4, {"wrap": "x"}):
            lines = [box("", at, 0, polyline=corners((0, 0), (0, 2))) for at in {x, 2}]
            things = objects("o", box("start", 1, 0), box("goal", 2, 1))
            self.both(level(4, 2, things, objects("walls", *lines)), [START, GOAL, WALLS], "solve --json", 1, **keys)

    def test_a_point_makes_no_gap_in_a_thin_wall(self):
        def fenced(line, *coins):
            things = [box("start", 0, 0), box("goal", 4, 0), *(box("coin", x, y) for x, y in coins)]
            return level(5, 5, objects("o", *things), objects("walls", box("", 0, 0, polyline=corners(*line))))

        rules = [START, GOAL, WALLS, {"is": "prize", "name": "coin"}]
        upright, bent = [(2.2, 0), (2.2, 5)], [(2.2, 0), (2.2, 2.2), (5, 2.2)]
        for line, *coins in [(upright, (2, 2)), (upright, (2, 4)), (upright, (2, 1), (2, 2), (2, 3)), (bent, (2, 2)),
                             ([(0, 5), (5, 0)], (2, 2)), ([(2, 0), (2, 5)], (1, 2), (2, 2))]:
            with self.subTest(line=line, coins=coins):
                self.assert_refused(fenced(line, *coins), "with a thin wall", rules)
        for line, coin in ([(0, 4.8), (5, 4.8)], (2, 4)), ([(2.2, 0), (2.2, 3)], (2, 2)):
            self.assertEqual(self.both(fenced(line, coin), rules, "solve --json")["score"], 1)
        self.save("a.tmj", fenced([(0, 4.8), (5, 4.8)], (2, 4)))
        self.run_on("a.tmj", rules, "solve", 2, wrap="y")
        self.assertEqual(self.both(fenced([(4.2, 0), (4.2, 5)], (1, 0)), rules, "solve --json", wrap="x")["time"], 3)

    def test_a_thin_door_spans_its_hall(self):
        things = objects("o", box("start", 0, 0), box("goal", 2, 0), box("door", 1.1, 0, 0.1, 3))
        self.both(level(3, 3, things), [START, GOAL, {"is": "door", "key": "k"}], "solve --json", 1)

    def test_collision_shapes_lists_and_groups(self):
        fields = level(3, 1, tiles("t", "12."), objects("o", box("", 2, 1, gid=2)), tilesets=[ROCKS])
        self.assert_walls(fields, ".##", rules=[{"is": "wall", "collides": True}])
        self.assert_walls(fields, "#..", rules=[{"is": "wall", "collides": False}, REST])
        things = objects("o", box("", 0, 0) | listing("tags", "old", "Solid"), box("", 1, 0) | listing("tags", "old"))
        self.assert_walls(level(2, 1, things), "#.", rules=[{"is": "wall", "where": {"tags": "solid"}}, REST])
        group = {"type": "group", "name": "walls", "layers": [tiles("crates", "1.."), tiles("moss", ".1.")]}
        self.assert_walls(level(3, 1, group), "#..", rules=[WALLS, {"is": "ignore", "layer": "moss"}, REST])

    def test_what_no_rule_matches_is_listed_with_rules(self):
        things = objects("o", box("", 0, 0, type="Bat"), box("", 1, 0, type="bat"), box("no: [1]", 0, 0), box("", 0, 0))
        self.save("a.tmj", level(2, 1, tiles("t", "12"), things, tilesets=[ROCKS]))
        self.run_on("a.tmj", [], "inspect", 2)
        rules = [yaml.safe_load(rule) for rule in re.findall(r"(\{is: .*?\}) for", self.errors())]
        self.assertEqual(rules, [{"is": "wall", "collides": True}, REST | {"class": "Bat"},
                                 REST | {"name": "no: \\[1]"}, REST | {"layer": "o"}])
        for enough in rules, [REST]:
            self.run_on("a.tmj", enough, "inspect")
            self.assertEqual(self.errors(), "")
        self.save("a.tmj", level(1, 1, objects("o", *[box(f"thing {i}", 0, 0) for i in range(300)])))
        self.run_on("a.tmj", [], "inspect", 2)
        self.assertIn(f"and rules for {300 - self.errors().count('} for')} more; or end with {{is: ignore}} to pass "
                      "over the rest\n", self.errors())
        self.run_on("a.tmj", json.loads(self.shell("sortie inspect a.tmj --json"))["tiled"]["rules"], "inspect")

    def test_rules_that_match_nothing(self):
        things = objects("o", box("start", 0, 0), box("goal", 1, 0), box("gate", 2, 0) | having(state="unlocked"))
        fields, door = level(3, 1, things, tiles("water", "..1")), {"is": "door", "key": "k"}
        for rule, words in [(WALLS, "`wall` matches nothing"), ({"is": "floor", "layer": "x"}, "`floor` matches"),
                            ({"is": "terrain", "layer": "watr", "cost": 2}, "did you mean 'water'"),
                            (door | {"name": "gaet"}, "did you mean 'gate'"),
                            (door | {"where": {"stat": "*"}}, "did you mean 'state'")]:
            self.assert_refused(fields, words, [START, GOAL, rule, REST])
        self.both(fields, [START, GOAL, door | {"where": {"state": "locked"}}, REST], "solve --json")
        self.assertIn("warning: this rule for `door`", self.errors())
        self.both(fields, [START, GOAL, {"is": "wall", "layer": "w*"}, {"is": "wall", "layer": "water"}, REST])

    def test_a_wall_rule_need_match_in_only_one_map(self):
        things = objects("o", box("start", 0, 0), box("goal", 1, 0))
        self.save("a.tmx", level(3, 1, things))
        self.save("b.tmj", level(3, 1, things, tiles("walls", "..1")))
        (self.folder / "m.json").write_text(json.dumps({"tiled": [START, GOAL, WALLS]}))
        self.assertNotIn("matches nothing", self.shell("sortie audit m.json a.tmx b.tmj a.tmx"))
        self.assertNotIn("Sound", self.shell("sortie audit m.json a.tmx a.tmx", 2))

    def test_a_missing_tileset(self):
        fields = level(2, 1, tiles("walls", ".1"), objects("o", box("start", 0, 0, type="hero")),
                       tilesets=[{"firstgid": 1, "source": "lost.tsx"}])
        self.assert_refused(fields, "cannot read lost.tsx", [WALLS, START])
        for rule in {"class": "rock"}, {"where": {"solid": True}}, {"collides": False}:
            self.assert_refused(fields, "needs that tileset", [START, {"is": "wall"} | rule, REST])
        self.assert_refused(fields, "needs that tileset", [START, {"is": "terrain", "cost": "{cost}"}, REST])
        self.both(fields, [WALLS, {"is": "start", "class": "hero"}, REST])
        self.assertEqual(self.errors(), "")

    def test_a_key_that_is_a_list(self):
        things = objects("o", box("start", 0, 0), box("master", 1, 0) | listing("opens", "green", "red", "blue"),
                         box("red", 2, 0), box("blue", 3, 0), box("goal", 4, 0))
        rules = [START, GOAL, {"is": "key", "name": "master", "key": "{opens}"}, {"is": "door", "key": "{name}"}]
        self.assertEqual(self.both(level(5, 1, things), rules, "solve --json")["time"], 4)
        self.assert_refused(level(5, 1, things), "cannot be spent", [*rules[:3], rules[3] | {"spends": True}])
        mission = {"grid": "@kAB<", "prizes": [{"name": "k", "key": ["a", "b"]}],
                   "doors": [{"name": "A", "key": "a"}, {"name": "B", "key": "b"}]}
        SCHEMA.validate(mission)
        self.shell("sortie audit -", 0, json.dumps(mission))

    def test_pairs(self):
        def pads(*channels):
            things = [box("pad", x, 0) | having(channel=one, entrance=x == 2) for x, one in enumerate(channels, 1)]
            return level(6, 1, objects("o", box("start", 0, 0), box("goal", 5, 0), *things))

        rule = {"is": "link", "pair": "{channel}"}
        self.assertEqual(self.both(pads(1, 2, 2, 1), [START, GOAL, rule], "solve --json")["time"], 3)
        one_way = rule | {"one_way": "{entrance}", "time": 0}
        self.assertEqual(self.both(pads(1, 1), [START, GOAL, one_way], "solve --json")["time"], 5)
        self.assert_refused(pads(1, 1, 2), "1 has the value '2'", [START, GOAL, rule])
        self.assert_refused(pads(1, 1, 1), "3 have the value '1'", [START, GOAL, rule])

    def test_directions_in_words(self):
        for word, status, isometric in ("Right", 0, 0), ("LEFT", 1, 1), ("up", 0, 1), ("down", 0, 0):
            things = objects("o", box("start", 0, 0), box("goal", 2, 0), box("ledge", 1, 0) | having(way=word))
            rules = [START, GOAL, {"is": "terrain", "one_way": "{way}"}]
            self.both(level(3, 1, things), rules, "solve --json", status)
            self.both(level(3, 1, things, orientation="isometric"), rules, "solve --json", isometric)
            zone = {"area": [[1, 0], [1, 0]], "one_way": word}
            self.both(level(3, 1, things), [START, GOAL, REST], "solve --json", status, zones=[zone])
        (self.folder / "m.pgm").write_text("P2 1 3 255 254 254 254\n")
        (self.folder / "m.yaml").write_text("{image: m.pgm, resolution: 1, origin: [0, 0, 0], negate: 0, "
                                            "occupied_thresh: 0.65, free_thresh: 0.19}")
        for word, status in ("up", 0), ("down", 1):
            mission = {"map": "m.yaml", "start": [0.5, 0.5], "goal": [0.5, 2.5], "speed": 1,
                       "zones": [{"area": [[0.5, 0.5], [0.5, 2.5]], "one_way": word}]}
            self.shell("sortie solve -", status, json.dumps(mission))

    def test_a_tile_hangs_from_its_tilesets_anchor(self):
        for more, at in [({}, [5, 3]), ({"objectalignment": "topleft"}, [5, 6]), ({"objectalignment": "right"}, [2, 5]),
                         ({"tileoffset": {"x": 16, "y": -32}}, [6, 1])]:
            tileset = {"firstgid": 1, "tilewidth": 48, "tileheight": 48} | more
            fields = level(9, 9, objects("o", {"name": "start", "gid": 1, "x": 64, "y": 64}), tilesets=[tileset])
            self.assertEqual(self.points(fields, [START]), {"start": at})

    def test_isometric(self):
        things = objects("o", box("start", 2, 1), box("goal", 4, 3, 2, 1, gid=1))
        moved = objects("p", box("coin", 0, 0), offsetx=16, offsety=40)
        fields = level(5, 5, things, moved, orientation="isometric", tilewidth=32)
        self.assertEqual(self.points(fields, [START, GOAL, {"is": "prize"}]),
                         {"start": [2, 1], "goal": [3, 2], "coin": [3, 2]})
        turned = objects("walls", box("", 3, 2, 2, 1, rotation=180))
        self.assert_walls(level(4, 2, turned, orientation="isometric", tilewidth=32), "....", ".##.")

    def test_negative_positions_are_kept(self):
        def shifted(by):
            chunks = [{"x": by + 2 * i, "y": by, "width": 2, "height": 3, "data": data}
                      for i, data in enumerate([[1, 1, 1, 0, 1, 1], [1, 0, 1, 0, 1, 0]])]
            things = objects("o", box("start", by, by + 1), box("goal", by + 2, by + 1), box("far", 999999, 0))
            return level(1, 1, {"type": "tilelayer", "name": "ground", "chunks": chunks}, things, infinite=True)

        rules, pictures = [{"is": "floor", "layer": "ground"}, START, GOAL, REST], []
        for by in 0, -17:
            zones = [{"area": [[by + 1, by], [by + 1, by]], "cost": 3}]
            plan = self.both(shifted(by), rules, "solve --json", zones=zones)
            self.assertEqual([[x - by, y - by] for x, y in plan["path"]], [[0, 1], [0, 2], [1, 2], [2, 2], [2, 1]])
            (self.folder / "plan.json").write_text(json.dumps(plan))
            (self.folder / "m.json").write_text(json.dumps({"map": "a.tmx", "tiled": rules, "zones": zones}))
            self.shell("sortie check m.json plan.json && sortie audit m.json && sortie solve m.json --picture a.png")
            pictures.append((self.folder / "a.png").read_bytes())
        self.assertEqual(*pictures)
        facts = self.both(shifted(-17), rules)
        self.assertEqual([facts[key] for key in ("width", "height", "origin")], [3, 3, [-17, -17]])

    def test_inheritance_from_templates_and_tilesets(self):
        tile = {"id": 2, "type": "gem"} | having(a=1, b=1, c=1, lock={"colour": "red"})
        for tileset, template in ("s.tsx", "t.tj"), ("s.tsj", "t.tx"):
            self.save(f"art/{tileset}", {"type": "tileset", "tiles": [tile]})
            self.save(f"art/{template}", {"type": "template", "tileset": {"firstgid": 7, "source": tileset},
                                          "object": {"name": "ruby", "gid": 9} | having(b=2, c=2)})
            things = objects("o", box("start", 0, 0), {"template": f"art/{template}", "x": 16, "y": 16} | having(C=3),
                             {"template": f"art/{template}", "name": "plain", "gid": 1, "x": 32, "y": 16})
            rule = {"is": "prize", "class": "gem", "where": {"lock.colour": "r*", "A": 1.0}, "value": "{a}{b}{c}"}
            plan = self.both(level(3, 1, things), [START, rule, REST], "solve --json")
            self.assertEqual((plan["score"], plan["stops"][1]["name"]), (123, "ruby"))

    def test_the_json_of_old_versions(self):
        tileset = {"firstgid": 1, "tiles": {"0": {"type": "rock"}}, "tileproperties": {"0": {"a": 1}, "1": {"a": 2}}}
        self.save("old.json", level(3, 1, tiles("t", "123"), tilesets=[tileset]))
        rules = [{"is": "wall", "class": "rock", "where": {"a": 1}}, {"is": "terrain", "cost": "{a}"}]
        self.run_on("old.json", rules, "inspect", 2)
        self.assertIn("the tile at [2, 0] in layer 't' has no value for {a}", self.errors())
        rules[1]["where"] = {"a": "?*"}
        facts = json.loads(self.run_on("old.json", rules, "inspect --json"))
        self.assertEqual((facts["walkable"], facts["slow"]), (2, 1))
        self.assertIn("t: 3 tiles\n    class  rock (1)\n    where  a: 1 (1), 2 (1)\n",
                      self.shell("sortie inspect old.json"))

    def test_what_wins(self):
        fields = level(6, 1, tiles("Стены [1]", ".11..."), tiles("floor", "111..."), tiles("mud", "....1."),
                       objects("o", box("start", 2, 0), box("start", 5, 0) | having(off=True)))
        self.assert_walls(fields, ".#.#.#", rules=[
            {"is": "ignore", "where": {"off": "yes"}}, START, {"is": "wall", "layer": ["x", "стены*"]},
            {"is": "terrain", "layer": "mud", "cost": 2}, {"is": "floor", "layer": "f*"}])

    def test_touching_doors_are_one(self):
        def door(name, x, y, **more):
            return box(name, x, y, type="door", **more) | having(colour="red")

        things = objects("o", box("start", 0, 0), box("key", 0, 1) | having(colour="red"), box("goal", 3, 1),
                         door("left", 1, 0, height=2), door("left", 1, 1),
                         door("right", 2.4, 0.4, width=0.05, height=0.5))
        rules = [START, GOAL, {"is": "key", "name": "key", "key": "{colour}"},
                 {"is": "door", "class": "door", "key": "{colour}", "spends": True}, WALLS]
        plan = self.both(level(4, 2, things, tiles("walls", ".11.", ".11.")), rules, "solve --json")
        self.assertEqual([stop["kind"] for stop in plan["stops"]], ["start", "prize", "door", "goal"])
        self.assertEqual((plan["time"], plan["score"]), (6, 0))

    def test_names_refills_and_amendments(self):
        things = objects("o", box("start", 0, 0), box("coin", 1, 0, id=7), box("coin", 2, 0, id=5),
                         box("fuel", 2, 0) | having(litres=3), box("goal", 5, 0))
        fields = level(6, 1, things, tiles("t", "...11."))
        rules = [START, GOAL, {"is": "refill", "name": "fuel", "adds": "{litres}"}, {"is": "prize"}]
        plan = self.both(fields, rules, "solve --json", battery=3, prizes=[{"name": "coin", "value": 10}])
        self.assertEqual({stop["name"] for stop in plan["stops"]},
                         {"start", "coin#7", "coin#5", "fuel", "prize1", "prize2", "goal"})
        self.assertEqual(plan["score"], 22)

    def test_links(self):
        rules = [START, GOAL, {"is": "link", "class": "pad", "to": "{to}", "time": 0.5}, WALLS]
        for there, back in (9, 8), ("pad", "PAD"), ("3,0", "1, 0"):
            things = objects("o", box("start", 0, 0), box("goal", 4, 0),
                             box("pad", 1, 0, id=8, type="pad") | having(to=there),
                             box("pad", 3, 0, id=9, type="pad") | having(to=back))
            fields = level(5, 1, things, tiles("walls", ".111."))
            self.assertEqual(self.both(fields, rules, "solve --json")["time"], 2.5)
        rules[2]["forced"] = True
        self.assertEqual(self.both(fields, rules, "solve --json")["time"], 2.5)
        self.assert_refused(fields, "the id or name of no other object",
                            [{"is": "link", "class": "pad", "to": 77}, REST])

    def test_faults_in_rules(self):
        fields = level(2, 1, objects("o", box("start", 0, 0), box("door", 1, 0, id=4) | having(n="two")))
        for rule, words in [(GOAL, "rule for `goal` matches nothing"), ({"name": "x"}, "give `is`"),
                            ({"is": "wall", "layr": "x"}, "did you mean 'layer'"), ({"is": "door"}, "needs `key`"),
                            ({"is": "door", "key": {"n": None}}, "put quotes round"),
                            ({"is": "door", "key": "{k}"},
                             "object 4 (door) at [1, 0] in layer 'o' has no value for {k}"),
                            ({"is": "door", "key": "a", "count": "{n}"},
                             "count is 'two'; it must be a number (for object 4")]:
            self.assert_refused(fields, words, [START, rule])
        self.both(fields, [START, GOAL, {"is": "charger", "name": "x"}, REST], "solve --json", goal=[1, 0])
        self.assertEqual(self.errors().count("warning: this rule"), 2)
        self.assertIn("`sortie inspect a.tmx` drafts them", self.shell("sortie solve a.tmx", 2))

    def test_faults_in_maps(self):
        def packed(compression, data):
            return level(2, 1, tiles("walls", "..") | encoded(compression, data))

        self.save("self.tx", {"type": "template", "object": {"template": "self.tx"}})
        self.save("self.tsj", {"type": "tileset", "source": "self.tsj"})
        nested = tiles("t", "1")
        for _ in range(70):
            nested = {"type": "group", "layers": [nested]}
        for fields, words in [(packed("zlib", zlib.compress(bytes(10**7))), "more than the 2 tiles"),
                              (packed("zstd", zstd(bytes(12))), "more than the 2 tiles"),
                              (packed("gzip", gzip.compress(bytes(8))[:-6]), "cut short"),
                              (packed("", bytes(4)), "holds 1 tiles, not the 2"), (packed("lzma", b""), "'lzma'"),
                              (level(1, 1, tiles("t", ".", data=[-1])), "'-1' where the number"),
                              (level(1, 1, tiles("t", ".", width=10**6, height=10**6)), "past the limit"),
                              (level(9000, 9000), "past the limit"), (level(1, 1, nested), "nested past"),
                              (level(1, 1, orientation="hexagonal"), "the map is hexagonal"),
                              (level(1, 1, orientation="staggered"), "the map is staggered"),
                              (level(1, 1, tilewidth=0), "tilewidth is '0'"),
                              (level(1, 1, objects("o", {"template": "self.tx"})), "templates do not nest"),
                              (level(1, 1, objects("o", {"template": "self.tsj"})), "a tileset, not a template"),
                              (level(1, 1, objects("o", {"template": "lost.tx"})), "cannot read lost.tx"),
                              (level(1, 1, tilesets=[{"firstgid": 1, "source": "self.tsj"}]), "names a source"),
                              (level(1, 1, tilesets=[{"firstgid": 1, "source": "examples"}]), "not an ordinary file")]:
            self.assert_refused(fields, words)

    def test_endless_shapes_are_refused_before_they_are_drawn(self):
        zigzag = box("", 0, 0, polyline=corners(*[(0, 0.5), (10**6, 0.5)] * 500))
        self.assert_refused(level(10**6, 1, objects("walls", zigzag)), "too many large shapes")

    def test_entities_are_refused(self):
        (self.folder / "notes.txt").write_text("private")
        bomb = '<!ENTITY e0 "x">' + "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(9))
        for declarations in bomb, '<!ENTITY e9 SYSTEM "notes.txt">':
            (self.folder / "a.tmx").write_text(f"<!DOCTYPE map [{declarations}]><map>&e9;</map>")
            self.assertRegex(self.shell("sortie inspect a.tmx", 2), r"a.tmx:1:\d+: .*the DOCTYPE has declarations")

    def test_no_output_replaces_a_file_of_the_map(self):
        self.save("set.csv", {"type": "tileset", "image": {"source": "art.png"}})
        self.save("thing.yaml", {"type": "template", "object": box("start", 0, 0)})
        self.save("a.tmx", level(1, 1, objects("o", {"template": "thing.yaml"}),
                                 tilesets=[{"firstgid": 1, "source": "set.csv"}]))
        (self.folder / "art.png").write_text("art")
        for flag, name in ("waypoints", "set.csv"), ("waypoints", "thing.yaml"), ("picture", "art.png"):
            before = (self.folder / name).read_text()
            self.run_on("a.tmx", [START], f"solve --{flag} {name}", 2)
            self.assertEqual((self.folder / name).read_text(), before)

    def test_each_mission_of_a_batch_gets_the_points(self):
        self.save("a.tmx", level(3, 1, objects("o", box("start", 0, 0), box("goal", 2, 0))))
        line = json.dumps({"map": "a.tmx", "tiled": [START, GOAL]}) + "\n"
        plans = self.shell("sortie solve - --json", 0, line * 2).splitlines()
        self.assertEqual([json.loads(plan)["time"] for plan in plans], [2, 2])

    def test_the_drafted_rules_can_be_pasted(self):
        things = objects("null", box("enemy spawn", 0, 1), box("PlayerStart", 0, 0), box("red_key", 0, 1),
                         box("RedDoor", 1, 0), box("RedDoor", 3, 0) | having(locked=False), box('exit: "*"\x7f', 4, 0),
                         box("", 2, 0) | having(item="coin"))
        self.save("a.tmj", level(5, 2, tiles("Walls [old]", ".....", ".1111"), objects("empty"), things))
        text = self.shell("sortie inspect a.tmj")
        self.assertNotIn("\x7f", text)
        (self.folder / "m.yaml").write_text(text[re.search("(?m)^map:", text).start():])
        plan = json.loads(self.shell("sortie solve m.yaml --json"))
        self.assertEqual((plan["time"], plan["score"]), (6, 1))
        inventory = json.loads(self.shell("sortie inspect a.tmj --json"))["tiled"]
        self.assertEqual([(one["name"], one["count"]) for one in inventory["layers"]],
                         [("Walls [old]", 4), ("empty", 0), ("null", 7)])
        self.assertEqual(inventory["layers"][2]["properties"], {"locked": {"false": 1}, "item": {"coin": 1}})
        self.assertEqual(json.loads(self.run_on("a.tmj", inventory["rules"], "solve --json"))["path"], plan["path"])


unittest.main()
