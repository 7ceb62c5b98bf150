"""Small games for the tests."""

from dataclasses import fields

from arena.orts import Settings, World
from arena.orts.messages import parse_events, parse_settings

SETUP = {field.name: 4 for field in fields(Settings)} | {
    "from_a_later_version": True,
    "stats": {
        "worker": {"cost": 50, "radius": 3, "speed": 4, "sight": 6, "range": 4, "charm": 1},
        "marine": {"cost": 50, "radius": 4, "speed": 3, "sight": 6, "range": 64},
        "tank": {"cost": 200, "radius": 7, "speed": 3, "sight": 8, "range": 112},
        "control_center": {"cost": 600, "width": 62, "height": 62, "sight": 4},
        "barracks": {"cost": 400, "width": 62, "height": 46, "sight": 4},
        "factory": {"cost": 400, "width": 62, "height": 46, "sight": 4},
        "minerals": {"radius": 6, "amount": 1000},
    },
}


def entry(id, kind, owner, x, y, **more):
    activity = {"activity": "idle"} if owner == "me" else {}
    return {"id": id, "kind": kind, "owner": owner, "x": x, "y": y, **activity, **more}


def update(world, events=(), **view):
    view = {"minerals": 0, "tiles": [], "objects": [], **view}
    world.update(world.tick + 1, view, parse_events(events))


def world_of(*objects, **view):
    world = World(parse_settings(SETUP))
    update(world, objects=objects, **view)
    return world
