"""Parts of Tiled maps as JSON or XML, and the rules that most missions on them have."""
import json
import xml.etree.ElementTree as xml

import jsonschema
from program import ROOT, ProgramTest

SCHEMA = jsonschema.Draft7Validator(json.loads((ROOT / "docs/mission.schema.json").read_text()))
WALLS = {"is": "wall", "layer": "walls"}
START, GOAL = {"is": "start", "name": "start"}, {"is": "goal", "name": "goal"}
REST = {"is": "ignore"}
TAGS = {"tilesets": "tileset", "tiles": "tile", "objects": "object", "chunks": "chunk"}


def level(width, height, *layers, **more):
    return {"type": "map", "width": width, "height": height, "tilewidth": 16, "tileheight": 16, "layers": layers} | more


def tiles(name, *rows, **more):
    """A digit is a gid, and a dot none."""
    data = [int(digit) for digit in "".join(rows).replace(".", "0")]
    return {"type": "tilelayer", "name": name, "width": len(rows[0]), "height": len(rows), "data": data} | more


def objects(name, *members, **more):
    return {"type": "objectgroup", "name": name, "objects": members} | more


def having(**properties):
    return {"properties": [{"name": name, "value": value} for name, value in properties.items()]}


def listing(name, *values):
    return {"properties": [{"name": name, "type": "list", "value": [{"type": "string", "value": v} for v in values]}]}


def box(name, x, y, width=1, height=1, **more):
    """In tiles."""
    return {"name": name, "x": 16 * x, "y": 16 * y, "width": 16 * width, "height": 16 * height} | more


def corners(*pairs):
    return [{"x": 16 * x, "y": 16 * y} for x, y in pairs]


def typed(value, kind=None):
    """A value as Tiled saves it. A list holds such values, and a class bare ones."""
    names = {bool: "bool", int: "int", float: "float", str: "string", list: "list", dict: "class"}
    return {"type": names[type(value)], "value": value} | ({"propertytype": kind} if kind else {})


def spell(value):
    return value if isinstance(value, str) else json.dumps(value)


def value_as_xml(tag, one):
    made, value = xml.Element(tag, {key: one[key] for key in one if key != "value"}), one["value"]
    if isinstance(value, list):
        made.extend(value_as_xml("item", item) for item in value)
    elif not isinstance(value, dict):
        made.set("value", spell(value))
    elif value:
        xml.SubElement(made, "properties").extend(
            value_as_xml("property", {"name": name} | typed(member)) for name, member in value.items())
    return made


def as_xml(tag, fields):
    made = xml.Element(tag)
    data = xml.SubElement(made, "data", encoding="csv") if tag == "layer" else made
    for key, value in fields.items():
        if key == "layers":
            made.extend(as_xml(one["type"].replace("tilelayer", "layer"), one) for one in value)
        elif key in TAGS:
            data.extend(as_xml(TAGS[key], one) for one in value)
        elif key == "data":
            data.text = value if isinstance(value, str) else ",\n".join(map(str, value))
        elif key == "properties":
            xml.SubElement(made, key).extend(value_as_xml("property", one) for one in value)
        elif key in ("polygon", "polyline"):
            xml.SubElement(made, key, points=" ".join(f"{at['x']},{at['y']}" for at in value))
        elif key in ("ellipse", "capsule", "point") or isinstance(value, dict):
            made.append(as_xml(key, {} if value is True else value))
        else:
            (data if key in ("encoding", "compression") else made).set(key, spell(value))
    return made


class TiledTest(ProgramTest):
    def save(self, name, fields):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        is_json = name.endswith(("j", "json", "project"))
        path.write_text(json.dumps(fields) if is_json else xml.tostring(as_xml(fields["type"], fields), "unicode"))
