"""Models are read to the same bits in every release and on every processor, as recordings need."""
import hashlib
import math
import random

import models
from harness import run
from model_game import PLAY, ImportTest

# Of what the probe logs. No change to the runtime may alter it.
PINNED = "16a4c8d9a4345247"

PROBE = """
test("probe", function(t)
  local function show(v) log(("bits %a %a %a"):format(v.x, v.y, v.z)) end
  t:level({ solids = { { shape = "mesh", file = "models/faces.obj" },
                       { shape = "mesh", file = "models/odd.glb", center = { 0, 0, -500 } } } })
  for i = 0, 399 do
    local x, y = i % 20 * 10.3 - 100, i // 20 * 10.7 - 100
    for _, z in ipairs({ 200, -200 }) do
      show(world.trace(vec3(x, y, z), vec3(x + 7, y, z - 400)).impact_point)
    end
  end
  t:level({ solids = { { center = { 0, 0, -50 }, size = { 9000, 9000, 100 } } } })
  local actor = play(t, "odd", "tumble", 0)
  for _ = 1, 50 do
    t:step(1)
    show(actor:socket("tip"))
  end
  t:ok(actor.position.x > 50)
end)
"""

# A concave face, one with corners in line, and two of four corners that are far from flat.
FACES = b"""
v -1 0 -1\nv 0 0.01 -1\nv 0 0 0\nv -0.4 0.02 -0.7\nv -0.6 0 -0.1\nv -1 0 0\nf 1 2 3 4 5 6
v 0 0 -1\nv 0.5 0.1 -1\nv 1 0.2 -1\nv 1 0.2 0\nv 0.5 0.1 0\nv 0 0 0\nf 7 8 9 10 11 12
v -1 0 0\nv 0 0.3 0\nv 0 0 1\nv -1 0.4 1\nf 13 14 15 16
v 0 0 0\nv 0.3 0.1 0.3\nv 1 0 0\nv 0.4 0.2 1\nf 17 18 19 20
"""


class PinnedImport(ImportTest):
    def test_traces_and_sockets_keep_their_last_bits(self):
        chance = random.Random(1)

        def turn() -> list[float]:
            parts = [chance.random() - 0.5 for _ in range(4)]
            return [part / math.sqrt(sum(each * each for each in parts)) for part in parts]

        model, parent = models.Model(armature=True), None
        for i in range(6):
            model.bone(f"b{i}", parent, (7.3 * i, 3.1 * i, 21.7 * i))
            parent = f"b{i}"
        for i in range(6):
            model.box(f"box{i}", (-60, -50, 20 * i), (70, 40, 20 * i + 9), f"b{i}")
        for i in range(1, 6):
            model.gltf["nodes"][model.node(f"b{i}")]["rotation"] = turn()
            model.track("Tumble", f"b{i}", "rotation", [0, 0.1 * i, 0.93], [turn() for _ in "abc"])
        model.clip("Idle", [0, 1], {"b0": [(0, 0, 0)] * 2})
        model.track("Tumble", "b0", "translation", [0, 0.93], [(0, 0, 0), (1.7, 93.1, 0)])
        self.character("odd", model, clips={"idle": "Idle"}, sockets={"tip": "b5"})
        self.montage("tumble", "Tumble", root_motion="clip")
        self.save("faces.obj", FACES)
        self.write("tests/probe_test.lua", PLAY + PROBE)
        output = self.assert_exits(run("test", self.game, "--filter", "probe", "--timeout", 0), 0)
        lines = [line[line.index("bits"):] for line in output.splitlines() if "bits 0x" in
                 line.replace("-", "")]
        self.assertEqual(len(lines), 850)
        self.assertEqual(hashlib.sha256("".join(lines).encode()).hexdigest()[:16], PINNED)
