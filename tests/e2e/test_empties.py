"""Empties in a level's glTF file, which become its markers, objects and actors."""
import math

import models
from harness import run
from model_game import ImportTest

FLOOR = {"center": [0, 0, -50], "size": [9000, 9000, 100]}
KEEP = {"shape": "mesh", "file": "models/keep.glb"}

HELP = """
t:level("arena")
local function is_at(thing, x, y, z, yaw)
  t:equal({ (thing.position - vec3(x, y, z)):length() < 0.01, math.floor(thing.yaw + 0.5) },
    { true, yaw })
end
local function names(list)
  for index, thing in ipairs(list) do list[index] = thing.name end
  return list
end
"""


def empty(name, extras, place=(0, 0, 0), yaw=0, **keys):
    half = -math.radians(yaw) / 2
    return {"name": name, "extras": extras, "translation": models.in_file(place),
            "rotation": [0, math.sin(half), 0, math.cos(half)], **keys}


def keep(*empties, parent=None):
    """The empties may hang from another."""
    model = models.Model()
    model.box("Slab", (2000, 2000, 0), (2100, 2100, 10))
    nodes = [model.add("nodes", node) for node in empties]
    if parent:
        nodes = [model.add("nodes", {**parent, "children": nodes})]
    model.gltf["scenes"][0]["nodes"] += nodes
    return model


class Empties(ImportTest):
    def lay_out(self, model, *solids, **keys):
        self.content("objects/crate", {"solid": {}, "data": {"loot": "none", "weight": 3}})
        self.save("keep.glb", model.glb())
        self.content("levels/arena", {"solids": [FLOOR, *(solids or [KEEP])], **keys})

    def test_each_kind_with_its_place_and_data(self):
        self.lay_out(keep(
            empty("Lookout", {"marker": True, "route": [1, 2]}, (10, 0, 30), 15),
            empty("Chest", {"object": "crate", "loot": "gold"}, (0, 100, 0), -30),
            empty("crate.004", {"object": 1}, (0, 300, 0)),
            empty("Guard", {"character": "grunt", "team": "red", "brain": 0}, (-100, 0, 0), 45),
            empty("Off", {"character": 0}), empty("Other", {"note": "x"}), empty("Odd", [3]),
            parent=empty("Wing", {}, (100, 0, 0), 90, scale=[2, 2, 2])),
            {**KEEP, "center": [1000, 0, 0], "yaw": 90, "scale": 0.5})
        self.assertEqual(run("check", self.game).stderr, "")
        self.passes(HELP + """
          is_at(world.marker("Lookout"), 990, 50, 30, -165)
          t:equal(world.marker("Lookout").data, { route = { 1, 2 } })
          is_at(world.object("Chest"), 1000, -50, 0, 150)
          t:equal(world.object("Chest").data, { loot = "gold", weight = 3 })
          t:equal({ world.object("crate.004").type, #world.objects() }, { "crate", 2 })
          local guard = world.actors()[1]
          t:near((guard.position - vec3(1100, 50, 0)):length(), 0, 0.5)
          t:equal({ #world.actors(), guard.character, guard.team, guard.data.team, guard.brain },
            { 1, "grunt", "red", "red" })""")
        self.assertRegex(run("inspect", self.game / "content/models/keep.glb").stdout,
                         r'Lookout +at \[100, 20, 60\], yaw 105: \{"marker":true')

    def test_copies_of_an_empty_and_of_the_file(self):
        self.lay_out(keep(empty("Empty.007", {"marker": "spawn"}, (7, 0, 0)),
                          empty("Empty.002", {"marker": "spawn"}, (2, 0, 0)),
                          empty("Empty.003", {"marker": "exit"}),
                          empty("Box", {"object": "crate"})),
                     KEEP, {**KEEP, "empties": False}, {**KEEP, "center": [0, 500, 0]},
                     {**KEEP, "name": "north"})
        self.passes(HELP + """
          t:equal(names(world.markers("")), { "exit", "exit#2", "exit#north", "spawn", "spawn#2",
            "spawn#north", "spawn.007", "spawn.007#2", "spawn.007#north" })
          is_at(world.marker("spawn#2"), 2, 500, 0, 0)
          t:equal(names(world.objects()), { "Box", "Box#2", "Box#north" })""")

    def test_the_player_starts_at_the_marker_for_that(self):
        self.lay_out(keep(empty("player_start", {"marker": 1}, (300, -200, 0), 60)),
                     player_start={"yaw": 5})
        self.assertIn("player_start: warning: this has no effect", self.check(0))
        self.write("scripts/where.lua", 'local Where = Trait("Where")\n'
                   'function Where:start(actor) print(actor.position.x, actor.yaw) end')
        self.edit("content/characters/hero.json", '"health"', '"traits": ["Where"], "health"')
        self.assertRegex(self.assert_exits(run("play", self.game, "--headless", "--ticks=1"), 0),
                         r"300(\.0)?\s+60")

    def test_a_new_export_keeps_each_one_by_its_name(self):
        def export(a, b):
            return keep(empty("A", {"character": "dummy"}, (a, 0, 0)),
                        empty("B", {"character": "dummy"}, (b, 0, 0)),
                        empty("Box", {"object": "crate"}, (a, 500, 0)))
        self.lay_out(export(200, 800))
        escaped = "".join(f"\\{byte:03}" for byte in export(790, 210).glb())
        self.passes(HELP + """
          local a, b, box = world.actors()[1], world.actors()[2], world.object("Box")
          a.health, box.data.weight = 7, 9
          t:reload({ ["content/models/keep.glb"] = "%s" })
          t:equal({ a.position.x, b.position.x, box.position.x, a.health, box.data.weight },
            { 790, 210, 790, 7, 9 })""" % escaped)

    def test_what_is_unclear_is_named_by_file_and_empty(self):
        model = keep(empty("Typo", {"object": "crat"}),
                     empty("Both", {"marker": "spawn", "character": "grunt"}),
                     empty("Count", {"marker": 3}),
                     empty("Thinker", {"character": "grunt", "brain": "Grnut"}),
                     empty("Here", {"marker": "exit"}), empty("There", {"marker": "exit"}),
                     empty("Gate", {"object": "crate"}),
                     empty("Far", {"marker": "far"}, (900000, 0, 0)),
                     empty("Leaning", {"marker": 1}, rotation=[0.5, 0, 0, math.sqrt(0.75)]),
                     empty("Giant", {"character": "grunt"}, scale=[2, 2, 2]),
                     empty("Wide", {"marker": 1}, scale=[9, 9, 9]))
        model.gltf["nodes"][model.node("Slab")]["extras"] = {"object": "crate"}
        self.lay_out(model, {**KEEP, "center": [200000, 0, 0]}, objects=[{"name": "Gate"}])
        lines = run("check", self.game).stderr.splitlines()
        wanted = {"Typo": 'no object "crat"; did you mean "crate"?',
                  "Both": 'both "marker" and "character"', "Count": "expected a name, or true",
                  "Thinker": 'did you mean "Grunt"?', "There": '"Here" is called "exit" too',
                  "Gate": 'arena.json: objects[0] is called "Gate" too', "Far": "out of range",
                  "Leaning": "warning: it is tilted", "Giant": "warning: its scale has no effect",
                  "Slab": "this is a mesh"}
        for name, words in wanted.items():
            place = f'content/models/keep.glb: "{name}"'
            line, = (each for each in lines if each.startswith(place))
            self.assertIn(words, line)
        self.assertEqual(len(lines), len(wanted), lines)
