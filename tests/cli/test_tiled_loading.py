"""What a Tiled map holds: lists, enums, and what its things inherit from layers, groups and the project."""
import json
import unittest

from tiled_maps import TiledTest, typed


def listed(*values):
    return [one if isinstance(one, dict) else typed(one) for one in values]


def having(**values):
    return {"properties": [{"name": name} | one for name, one in zip(values, listed(*values.values()), strict=True)]}


def level(*layers, **more):
    return {"type": "map", "width": 4, "height": 1, "tilewidth": 16, "tileheight": 16, "layers": layers} | more


def row(*members, **more):
    """Objects, one on each cell."""
    placed = [{"x": 16 * x + 4, "y": 8, "width": 4, "height": 4} | one for x, one in enumerate(members)]
    return {"type": "objectgroup", "name": "things", "objects": placed} | more


def tiles(*gids, **more):
    return {"type": "tilelayer", "name": "tiles", "width": 4, "height": 1, "data": gids} | more


def group(*layers, **more):
    return {"type": "group", "name": "group", "layers": layers} | more


def tileset(*described):
    return {"type": "tileset", "firstgid": 1, "tiles": [{"id": i} | one for i, one in enumerate(described)]}


def a_class(name, uses=None, **members):
    members = json.loads(json.dumps(having(**members)["properties"]).replace("propertytype", "propertyType"))
    return {"type": "class", "name": name, "members": members} | ({"useAs": uses} if uses else {})


def an_enum(name, *values, flags=False):
    return {"type": "enum", "name": name, "values": values, "valuesAsFlags": flags}


class Loading(TiledTest):
    def project(self, *types, name="game"):
        self.save(f"{name}.tiled-project", {"folders": ["."], "propertyTypes": types})

    def missions(self, fields, rule):
        for name in "maps/a.tmx", "maps/a.tmj":
            self.save(name, fields)
            yield json.dumps({"map": name, "start": [0, 0], "tiled": [{"is": "charger"} | rule, {"is": "ignore"}]})

    def assert_matched(self, fields, cells, **rule):
        """`cells` has an x for each that the rule matches."""
        for mission in self.missions(fields, rule):
            points = json.loads(self.shell("sortie inspect --json - 2> warnings", 0, mission))["points"]
            found = {point["at"][0] for point in points if point["kind"] == "charger"}
            self.assertEqual("".join(".x"[x in found] for x in range(4)), cells, mission)

    def assert_refused(self, fields, words):
        for mission in self.missions(fields, {}):
            self.assertIn(words, self.shell("sortie solve - 2>&1", 2, mission))

    def test_a_layer_and_its_groups_pass_on_what_a_thing_lacks(self):
        things = row({}, having(a=1) | {"type": "own"}, {"gid": 1}, **having(a=2))
        inner = group(things, tiles(0, 0, 0, 2), **having(a=3, b=3), **{"class": "inner"})
        fields = level(group(inner, **having(b=4, c=4), **{"class": "outer"}),
                       tilesets=[tileset(having(a=5) | {"type": "tile"})])
        for where, cells in [({"a": 1}, ".x.."), ({"a": 2}, "x..."), ({"a": 3}, "...x"), ({"a": 5}, "..x."),
                             ({"b": 3, "c": 4}, "xxxx")]:
            self.assert_matched(fields, cells, where=where)
        self.assert_matched(fields, "x..x", **{"class": "inner"})

    def test_defaults_come_after_the_tile_and_before_the_layer(self):
        self.project(a_class("door", a=4), a_class("zone", ["layer"], a=6, b=6, c=6))
        self.save("maps/t.tx", {"type": "template", "object": {"type": "door"} | having(a=2)})
        things = row({"template": "t.tx"}, {"gid": 1}, {"gid": 2}, {}, **having(a=5, b=5), **{"class": "zone"})
        fields = level(group(things, **having(c=7)),
                       tilesets=[tileset({"type": "door"} | having(a=3), {"type": "door"})])
        for a, cells in (2, "x..."), (3, ".x.."), (4, "..x."), (5, "...x"):
            self.assert_matched(fields, cells, where={"a": a, "b": 5, "c": 6})

    def test_a_class_gives_defaults_only_to_what_it_is_for(self):
        self.project(a_class("rock", ["tile"], a=1), a_class("rock", ["property"], a=2),
                     a_class("pit", ["object"], a=1))
        fields = level(row({"type": "rock"}, {"gid": 1}), tiles(0, 0, 1, 2),
                       tilesets=[tileset({"type": "rock"}, {"type": "pit"})])
        self.assert_matched(fields, ".xx.", where={"a": "*"})

    def test_members_that_are_not_set_take_their_defaults(self):
        self.project(a_class("door", toll=typed({"price": {"coins": 7}}, "Toll")),
                     a_class("Toll", label="", price=typed({}, "Price")), a_class("Price", coins=2, gems=1))
        fields = level(row(having(toll=typed({}, "Toll")), having(toll=typed({"price": {"gems": 3}}, "Toll")),
                           {"type": "door"}))
        self.assert_matched(fields, "xx..", where={"toll.price.coins": 2})
        self.assert_matched(fields, "x.x.", where={"toll.price.gems": 1})
        self.assert_matched(fields, "..x.", where={"toll.price.coins": 7})

    def test_the_nearest_project_counts(self):
        self.project(a_class("door", a=1, b=1))
        self.project(a_class("door", a=2), name="maps/near")
        (self.folder / "maps/._near.tiled-project").write_bytes(b"\0\5")
        fields = level(row({"type": "door"}, having(b=1)))
        self.assert_matched(fields, "x...", where={"a": 2})
        self.assert_matched(fields, ".x..", where={"b": 1})

    def test_two_projects_must_agree_on_the_types_in_use(self):
        self.project(a_class("door", a=1), a_class("pit", a=1), a_class("lone", a=1))
        self.project(a_class("pit", a=2), a_class("door", a=1) | {"id": 9}, name="copy")
        self.assert_matched(level(row({"type": "door"})), "x...", where={"a": 1})
        for name in "pit", "lone":
            self.assert_refused(level(row({"type": name})), f"and game.tiled-project differ on the type '{name}'")

    def test_a_bad_project_is_refused_by_a_map_that_needs_it(self):
        door = level(row({"type": "door"}))
        (self.folder / "game.tiled-project").write_text("<<<<<<< HEAD")
        self.assert_matched(level(row({})), "x...")
        self.assert_refused(door, "game.tiled-project:1:1: this is not valid JSON")
        self.project(a_class("door", inner=typed({}, "door")))
        self.assert_refused(door, "the class 'door' holds itself")
        self.save("types.json", [])
        self.save("game.tiled-project", {"objectTypesFile": "types.json"})
        self.assert_refused(door, "keeps its classes in 'types.json'")

    def test_no_output_replaces_the_project(self):
        self.project()
        before = (self.folder / "game.tiled-project").read_text()
        (self.folder / "plan.svg").symlink_to("game.tiled-project")
        mission = next(self.missions(level(row({})), {}))
        self.shell("sortie solve - --picture other.svg", 0, mission)
        self.shell("sortie solve - --picture plan.svg", 2, mission)
        self.assertEqual((self.folder / "game.tiled-project").read_text(), before)

    def test_an_enum_that_is_saved_as_a_number_has_its_name(self):
        self.project(an_enum("Colour", "red", "blue"), a_class("Lock", colour=typed(0, "Colour")))
        fields = level(row(having(colour=typed(1, "Colour")), having(colour=typed(0, "Colour")),
                           having(lock=typed({"colour": 1}, "Lock")), having(lock=typed({}, "Lock"))))
        self.assert_matched(fields, "x...", where={"colour": "blue"})
        self.assert_matched(fields, "..x.", where={"lock.colour": "blue"})
        self.assert_matched(fields, "...x", where={"lock.colour": "red"})

    def test_an_oblique_map_is_not_skewed(self):
        self.assert_matched(level(row({}, {}), tiles(0, 0, 0, 1), orientation="oblique", skewx=32, skewy=8), "xx.x")

    def test_an_enum_still_matches_its_number(self):
        self.project(an_enum("Colour", "red", "blue"))
        self.assert_matched(level(row(*(having(colour=typed(i, "Colour")) for i in range(3)))), ".xx.",
                            where={"colour": [1, 2]})

    def test_any_element_of_a_list_matches(self):
        self.project(a_class("Loot", item="coin"), a_class("rock", tags=listed("hard", "solid")))
        fields = level(row(having(tags=listed("a", "solid")), having(tags=[]), having(tags=listed(listed("solid"), 3)),
                           {"type": "rock"}), row(having(tags="a,solid"), **having(tags=listed("solid"))))
        self.assert_matched(fields, "x.xx", where={"tags": "solid"})
        fields = level(row(having(box=typed({"loot": listed(typed({"item": "key"}, "Loot"), typed({}, "Loot"))})),
                           having(box=typed({"loot": listed(typed({}, "Loot"))}))))
        self.assert_matched(fields, "x...", where={"box.loot.item": "key"})
        self.assert_matched(fields, "xx..", where={"box.loot.item": "coin"})

    def test_flags_are_a_list(self):
        fields = level(row(*(having(tags=typed(value, "Tags")) for value in ("wet,solid", "solid", 3, 1))))
        self.assert_matched(fields, "xx..", where={"tags": "solid"})
        self.project(an_enum("Tags", "wet", "solid", flags=True))
        self.assert_matched(fields, "xxx.", where={"tags": "solid"})
        self.assert_matched(fields, "x.xx", where={"tags": ["wet,solid", 3, 1]})

    def test_collision_shapes(self):
        shaped = tileset({"objectgroup": {"objects": [{"width": 4, "height": 4}]}}, {"objectgroup": {"objects": []}})
        for name, template in ("s.tsx", "t.tj"), ("s.tsj", "t.tx"), (None, "t.tx"):
            self.save(f"maps/{name or 's.tsx'}", shaped)
            self.save(f"maps/{template}", {"type": "template", "tileset": {"firstgid": 5, "source": name or "s.tsx"},
                                           "object": {"gid": 5}})
            fields = level(row({"template": template}, {"gid": 1 | 1 << 31}), tiles(0, 0, 2, 1 | 1 << 29),
                           tilesets=[{"firstgid": 1, "source": name} if name else shaped])
            self.assert_matched(fields, "xx.x", collides=True)


if __name__ == "__main__":
    unittest.main()
