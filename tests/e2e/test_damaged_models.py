"""A damaged model or picture is refused by name, or else it plays and draws soundly.
MUTANTS=300 SEED=2 in the environment makes a longer hunt of the seeded pass."""
import os
import random
import re

import damage
import models
from harness import run
from model_game import ImportTest

NAN = float("nan")
TRIANGLE = b"v 0 0 0\nv 1 0 0\nv 0 2 0\nvt 0 1\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1\n"
PICTURES = {"png": models.png(1, 2, 3), "tga": models.tga(16), "bmp": models.bmp(16, -16),
            "jpg": models.jpeg(64)}

PLAYS = """
t:level({ solids = { { center = { 0, 0, -50 }, size = { 9000, 9000, 100 } } } })
for _, montage in ipairs({ "sword_combo", "own_run" }) do
  local actor = play(t, "NAME", montage, 0)
  for _ = 1, 5 do
    t:step(5)
    for _, socket in ipairs({ "hand_r", "hand_l", "foot_r", "head", "back" }) do
      t:ok(actor:socket(socket):length() < math.huge, "NAME: " .. socket)
    end
  end
end
t:level({ solids = { { shape = "mesh", file = "models/NAME", scale = 0.5 } } })
local hit = world.trace(vec3(300, -10, 50), vec3(-300, -10, 50), { radius = 30, half_height = 60 })
t:near(hit.impact_normal:length(), 1, 1e-6, "NAME")
"""


def figure() -> models.Model:
    model = models.figure(armature=True, dressed=False)
    model.box("Body", (-8, -20, 0), (8, 20, 180), "pelvis")
    model.clip("Lunge", [0, 0.5, 1], {"root": [(0, 0, 0), (90, 0, 0), (200, 0, 0)]},
               {"upperarm_r": [0, 45, 90]})
    return model


class Damage(ImportTest):
    def prop(self, name: str, data: bytes) -> None:
        """A prop of that model, or of a box with that picture."""
        self.save(name, data)
        if name.rpartition(".")[2] in PICTURES:
            box = models.Model()
            box.box("Box", (0, 0, 0), (50, 50, 50), texture=name)
            self.save(name + ".glb", box.glb())
            self.content(f"props/{name}", {"file": f"models/{name}.glb"})
        else:
            self.content(f"props/{name}", {"file": f"models/{name}"})

    def refusals(self, files: dict[str, bytes]) -> dict[str, str]:
        """The reason for each file that does not load. Those are then taken out of the game."""
        for name, data in files.items():
            self.prop(name, data)
        reasons = {}
        while (result := run("check", self.game)).returncode:
            self.assertEqual(result.returncode, 1, result.stderr)
            self.assertNotRegex(result.stderr, r"[\0-\t\v-\x1f]")
            found = dict(re.findall(r"^content/(?:models|props)/(\w+\.\w+)(?:\.json)?: (.*)",
                                    result.stderr, re.MULTILINE))
            self.assertTrue(found, result.stderr)
            for name in found:
                (self.game / f"content/props/{name}.json").unlink()
            reasons.update(found)
        return reasons

    def test_mutants_are_refused_by_name_or_play(self):
        chance, model = random.Random(int(os.environ.get("SEED", 1))), figure()
        files = {}
        for i in range(int(os.environ.get("MUTANTS", 25))):
            ending, picture = chance.choice(list(PICTURES.items()))
            files[f"a{i}.glb"] = damage.in_glb(chance, model.text(), model.blob)
            files[f"b{i}.glb"] = models.glb(model.text(), damage.in_bytes(chance, model.blob))
            files[f"c{i}.fbx"] = damage.in_text(chance, models.FBX)
            files[f"d{i}.obj"] = damage.in_text(chance, TRIANGLE)
            files[f"e{i}.{ending}"] = damage.in_bytes(chance, picture)
        refused = self.refusals(files)
        loaded = [name for name in files if name not in refused]
        for kind in "abcde":
            self.assertEqual({name in refused for name in files if name[0] == kind}, {True, False})

        self.montage("own_run", "Run", root_motion="clip")
        self.character("whole", model)
        cast = [name for name in loaded if name[0] != "e"]
        for name in cast:
            self.content(f"characters/{name}", {"extends": "hero", "model": {
                "file": f"models/{name}", "warn_unmapped": False}})
        self.passes(*[PLAYS.replace("NAME", name) for name in cast])
        self.content("levels/arena", {
            "solids": [{"center": [0, 0, -50], "size": [9000, 9000, 100]}] + [
                {"shape": "mesh", "file": f"models/{name}.glb", "center": [400, 0, 0]}
                for name in loaded if name[0] == "e"],
            "actors": [{"character": name, "position": [500, 80 * (i % 40), 0]}
                       for i, name in enumerate(cast)]})
        result = run("play", self.game, "--ticks", 5, "--screenshot", self.scratch / "shot.png")
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_each_kind_of_damage_has_its_reason(self):
        looped, counted, turned, timed, stretched = (figure() for _ in range(5))
        looped.gltf["nodes"][5].setdefault("children", []).append(1)
        counted.gltf["accessors"][0]["count"] = 200_000_000
        turned.clip("Bad", [0, 1], yaws={"head": [NAN, NAN]})
        timed.clip("Bad", [0, NAN, 1], {"root": [(0, 0, 0)] * 3})
        stretched.gltf["nodes"][-1]["scale"] = [1e39, 1, 1]
        damaged, not_a_number = "cut short, damaged or not a", "that is not a number"
        cases = {"looped.glb": (looped.glb(), damaged), "counted.glb": (counted.glb(), damaged),
                 "turned.glb": (turned.glb(), not_a_number),
                 "timed.glb": (timed.glb(), not_a_number),
                 "stretched.glb": (stretched.glb(), not_a_number),
                 "unit.fbx": (models.FBX.replace(b'"Number", "",1', b'"Number", "",-1'), "unit"),
                 "tall.bmp": (models.bmp(1, -9000), "1 by 9000, but the limit is 8192"),
                 "thin.bmp": (models.bmp(0, 4), damaged),
                 **{f"half.{ending}": (data[:len(data) * 3 // 4], damaged)
                    for ending, data in PICTURES.items()}}
        whole = {f"whole.{ending}": data for ending, data in PICTURES.items()}
        whole.update({"whole.fbx": models.FBX, "dot.tga": models.tga(1),
                      "sliver.obj": TRIANGLE.replace(b"vn 0", b"vn nan")})
        reasons = self.refusals({**whole, **{name: case[0] for name, case in cases.items()}})
        self.assertEqual(sorted(reasons), sorted(cases))
        for name, (_, words) in cases.items():
            self.assertIn(words, reasons[name], name)

    def test_a_name_that_is_not_text_is_spelt_out(self):
        self.save("cafe.obj", b"o Caf\xe9\x1b\n" + TRIANGLE + b"o Sign\nf 3 2 1\n")
        self.assertIn(r"Caf\xe9\x1b ", run("inspect", self.game / "content/models/cafe.obj").stdout)
        self.level({"shape": "mesh", "file": "models/cafe.obj", "hide": [r"Caf\xe9\x1b"]})
        self.check(0)
