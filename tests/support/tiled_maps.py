"""Parts of Tiled maps as JSON, and the rules that most missions on them have."""
import json

import jsonschema
from program import ROOT

SCHEMA = jsonschema.Draft7Validator(json.loads((ROOT / "docs/mission.schema.json").read_text()))
WALLS = {"is": "wall", "layer": "walls"}
START, GOAL = {"is": "start", "name": "start"}, {"is": "goal", "name": "goal"}
REST = {"is": "ignore"}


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
