"""glTF is read as its specification says, or else it is refused or warned of by name."""
import base64
import math
import struct
from pathlib import Path

import models
from harness import run
from model_game import ImportTest

SAMPLES = Path("/usr/share/assimp/models/glTF2")

# A level square, 100 up, from 0 to 100 forward and from 0 to 100 left; in the file's axes.
SQUARE = [(0, 1, 0), (0, 1, 1), (1, 1, 0), (1, 1, 1)]
STRIP, FAN = 5, 6

TOP = """
local function top(x, y)
  local hit = world.trace(vec3(x, y, 1000), vec3(x, y, -1000))
  return hit.blocked and hit.impact_point.z or 0
end
t:level({ solids = { { shape = "mesh", file = "models/%s.glb" } } })
"""


def square(rows=None, code="f", node=None, **keys) -> models.Model:
    model = models.Model()
    position = model.accessor(rows or SQUARE, "VEC3", code, **keys)
    model.mesh("Square", {"attributes": {"POSITION": position}, "mode": STRIP}, **(node or {}))
    return model


def primitive(model: models.Model) -> dict:
    return model.gltf["meshes"][-1]["primitives"][0]


def rig() -> models.Model:
    """A post with a root at the ground, and an arm whose tip is 100 ahead of it."""
    model = models.Model()
    model.bone("root", None, (0, 0, 0))
    model.bone("arm", "root", (0, 0, 100))
    model.bone("tip", "arm", (100, 0, 100))
    model.box("Post", (-5, -5, 0), (5, 5, 180), "root")
    model.clip("Idle", [0, 1], {"root": [(0, 0, 0)] * 2})
    return model


class Gltf(ImportTest):
    def inspect(self, data: bytes, status: int = 0, name: str = "model.glb") -> str:
        self.save(name, data)
        return self.assert_exits(run("inspect", self.game / "content/models" / name), status)


class Geometry(Gltf):
    def test_every_way_to_store_a_square_gives_the_same_square(self):
        cases = {"floats": square()}
        for code, most in (("b", 127), ("B", 255), ("h", 32767), ("H", 65535)):
            sign = -1 if code.islower() else 1
            rows = [tuple(sign * most * part for part in row) for row in SQUARE]
            cases[f"share{most}"] = square(rows, code, {"scale": [sign] * 3}, normalized=True)
            cases[f"whole{most}"] = square(rows, code, {"scale": [sign / most] * 3})
        cases["lowest"] = square([tuple(-128 * part for part in row) for row in SQUARE], "b",
                                 {"scale": [-1] * 3}, normalized=True)
        for name, rows in (("sparse", [SQUARE[0], (9, 9, 9), SQUARE[2], (9, 9, 9)]),
                           ("only_sparse", None)):
            model = cases[name] = square(rows)
            at = [1, 3] if rows else [0, 1, 2, 3]
            values = b"".join(struct.pack("<3f", *SQUARE[i]) for i in at)
            model.gltf["accessors"][0]["sparse"] = {
                "count": len(at), "values": {"bufferView": model.view(values)},
                "indices": {"bufferView": model.view(bytes(at)), "componentType": 5121}}
        del cases["only_sparse"].gltf["accessors"][0]["bufferView"]
        for name, mode, code, order in (("list", 4, "I", [0, 1, 2, 2, 1, 3]),
                                        ("fan", FAN, "B", [0, 1, 3, 2])):
            model = cases[name] = square()
            primitive(model).update(mode=mode, indices=model.accessor(
                [(i,) for i in order], "SCALAR", code))
        woven = cases["woven"] = square()
        body = b"".join(struct.pack("<5f", 7, 7, *row) for row in SQUARE)
        woven.gltf["accessors"][0].update(bufferView=woven.view(body, byteStride=20), byteOffset=8)
        for name, model in cases.items():
            self.save(f"{name}.glb", model.glb())
        self.passes(*[TOP % name + """
            t:near(vec3(top(1, -99), top(99, -1), top(99, -99)), vec3(100, 100, 100), 0.001)
            t:equal({ top(1, -1), top(101, -50), top(50, -101), top(50, 1) }, { 100, 0, 0, 0 })
            """ for name in cases])

    def test_instances_are_placed_within_their_node(self):
        model = square(node={"translation": [0, 1, 0]})
        quarter = round(32767 * math.sqrt(0.5))
        model.gltf["extensionsRequired"] = ["EXT_mesh_gpu_instancing"]
        model.gltf["nodes"][-1]["extensions"] = {"EXT_mesh_gpu_instancing": {"attributes": {
            "TRANSLATION": model.accessor([(0, 0, 5), (0, 0, 10)], "VEC3"),
            "ROTATION": model.accessor([(0, 0, 0, 32767), (0, quarter, 0, quarter)], "VEC4", "h",
                                       normalized=True),
            "SCALE": model.accessor([(1, 2, 1), (1, 3, 1)], "VEC3")}}}
        self.save("many.glb", model.glb())
        self.passes(TOP % "many" + """
            t:near(vec3(top(50, -50), top(550, -50), top(950, -50)), vec3(0, 300, 400), 0.1)""")

    def test_buffers_may_be_within_the_text(self):
        model = square()
        uri = "data:application/octet-stream;base64," + base64.b64encode(model.blob).decode()
        self.assertIn("Size: 100 x 100 x 0 cm",
                      self.inspect(b"\xef\xbb\xbf" + model.text(uri), name="within.gltf"))

    def test_draco_gives_the_triangles_of_the_plain_file(self):
        packed, plain = (run("inspect", SAMPLES / path).stdout.splitlines() for path in (
            "draco/2CylinderEngine.gltf", "2CylinderEngine-glTF-Binary/2CylinderEngine.glb"))
        self.assertIn("115 meshes", packed[0])
        sizes = [[float(word) for word in lines[1].split()[1:6:2]] for lines in (packed, plain)]
        for size, true_size in zip(*sizes):
            self.assertAlmostEqual(size / true_size, 1, 2)


class Clips(Gltf):
    def rigged(self, model: models.Model, clips: list[str], **sockets: str) -> None:
        self.character("rig", model, clips={"idle": "Idle"}, sockets=sockets or {"tip": "tip"})
        for clip in clips:
            self.montage(clip.replace("#", ""), clip, root_motion="clip")

    def test_keys_are_joined_as_their_sampler_says(self):
        model, still, turns = rig(), (0, 0, 0), [(0, 0, 0, 1), (0, 1, 0, 0)]
        model.track("step", "root", "translation", [0, 0.1, 0.5, 1],
                    [still, (0, 0, 1), (0, 0, 3), (0, 0, 4)], "STEP")
        # z = t^3 over two spans, whose slopes are 3t^2.
        model.track("curve", "root", "translation", [0, 0.5, 1], [
            (0, 0, z) for t in (0, 0.5, 1) for z in (3 * t * t, t ** 3, 3 * t * t)], "CUBICSPLINE")
        model.track("snap", "arm", "rotation", [0, 0.5, 1], [*turns, turns[1]], "STEP")
        model.track("swing", "arm", "rotation", [0, 1], [
            row for turn in turns for row in ((0, 0, 0, 0), turn, (0, 0, 0, 0))], "CUBICSPLINE")
        model.track("short", "arm", "rotation", [0, 1], [(0, 0, 0, 32767), (0, 23170, 0, 23170)],
                    code="h")
        self.rigged(model, ["step", "curve", "snap", "swing", "short"])
        self.passes("""
            for ticks, x in pairs({ [5] = 0, [6] = 100, [29] = 100, [30] = 300, [59] = 300,
                                    [70] = 400 }) do
              t:near(select(2, play(t, "rig", "step", ticks)).x, x, 0.01, ticks)
            end""", """
            for _, ticks in ipairs({ 7, 30, 41, 59 }) do
              t:near(select(2, play(t, "rig", "curve", ticks)).x, 100 * (ticks / 60) ^ 3, 0.01)
            end""", """
            local eased = 3 * 0.25 ^ 2 - 2 * 0.25 ^ 3
            for _, case in ipairs({ { "snap", 29, 0 }, { "snap", 30, math.pi },
                                    { "swing", 15, 2 * math.atan(eased, 1 - eased) },
                                    { "short", 30, math.pi / 4 } }) do
              local actor, angle = play(t, "rig", case[1], case[2]), case[3]
              t:near(actor:socket("tip") - actor.position,
                vec3(100 * math.cos(angle), -100 * math.sin(angle), 100), 0.05, case[1])
            end""")

    def test_scale_keys_give_a_clip_its_length_and_move_what_is_below(self):
        model = rig()
        model.track("grow", "arm", "scale", [0, 2], [(1, 1, 1), (3, 3, 3)])
        model.track("wait", "arm", "scale", [0, 3], [(1, 1, 1)] * 2)
        model.track("wait", "tip", "translation", [0, 1], [(0, 0, 1), (0, 0, 2)])
        text = self.inspect(model.glb())
        self.assertRegex(text, r"grow +2.000 s.*\n +wait +3.000 s")
        self.assertIn("the stretching of meshes by scale keys", text)
        self.rigged(model, ["grow"])
        self.passes('t:near(play(t, "rig", "grow", 30):socket("tip").x, 200, 0.01)')

    def test_joints_and_clips_that_share_a_name_or_have_none_stay_apart(self):
        model = rig()
        model.box("Flag", (100, 0, 100), (150, 5, 120), "tip")
        model.track("poke", "tip", "translation", [0, 1], [(0, 0, 1), (0, 0, 2)])
        model.track("other", "arm", "translation", [0, 1], [(0, 1, 0), (0, 2, 0)])
        model.gltf["animations"][-1]["name"] = "poke"
        arm, tip = (model.gltf["nodes"][model.node(name)] for name in ("arm", "tip"))
        arm["name"] = tip["name"] = ""
        self.assertIn("Size: 155 x 10 x 180 cm", self.inspect(model.glb()))
        arm["name"] = tip["name"] = "twin"
        self.assertIn("Size: 155 x 10 x 180 cm", self.inspect(model.glb()))
        self.rigged(model, ["poke", "poke#2"], arm="twin", tip="twin#2")
        self.passes("""
            for montage, want in pairs({ poke = { 100, 150 }, poke2 = { 150, 100 } }) do
              local actor = play(t, "rig", montage, 30)
              t:near(actor:socket("arm") - actor.position, vec3(0, 0, want[1]), 0.01)
              t:near(actor:socket("tip") - actor.position, vec3(want[2], 0, want[1]), 0.01)
            end""")

    def test_another_file_moves_a_joint_that_is_named_like_its_armature(self):
        model, moves = rig(), rig()
        model.gltf["nodes"][0]["name"] = "root"
        moves.clip("Dash", [0, 1], {"root": [(0, 0, 0), (200, 0, 0)]})
        self.save("moves.glb", moves.glb())
        self.character("rig", model, sockets={"tip": "tip"}, clips={
            "idle": "Idle", "dash": {"file": "models/moves.glb", "clip": "Dash"}})
        self.montage("dash", "dash", root_motion="clip")
        self.passes('t:near(play(t, "rig", "dash", 30):socket("tip").x, 200, 0.01)')

    def test_weights_may_be_bytes_and_a_skin_needs_no_bind_matrices(self):
        model = rig()
        attributes = primitive(model)["attributes"]
        attributes["JOINTS_0"] = model.accessor([(0, 1, 0, 0)] * 36, "VEC4", "B")
        attributes["WEIGHTS_0"] = model.accessor([(204, 51, 0, 0)] * 36, "VEC4", "B",
                                                 normalized=True)
        del model.gltf["skins"][0]["inverseBindMatrices"]
        self.assertIn("from [-5, -5, 20] to [5, 5, 200]", self.inspect(model.glb()))


class Reports(Gltf):
    def test_what_cannot_be_read_is_refused_by_name(self):
        cases = [({"extensionsRequired": [name]}, f"requires the glTF extension {name}")
                 for name in ("EXT_meshopt_compression", "KHR_texture_basisu", "ACME_new")]
        cases += [({"asset": {"version": "3.0"}}, "needs glTF 3.0"),
                  ({"asset": {"version": "2.1", "minVersion": "2.1"}}, "needs glTF 2.1"),
                  ({"scenes": []}, "it has no scene"),
                  ({"nodes": [{}, {"mesh": 4}]}, "nodes[1].mesh names something that is not there"),
                  ({"nodes": [{}, {"scale": [1, 1]}]}, "nodes[1].scale is not a list of 3 numbers")]
        for keys, words in cases:
            model = square()
            model.gltf.update(keys)
            self.assertIn(words, self.inspect(model.glb(), 1))

    def test_what_is_passed_over_is_a_warning_that_can_be_stopped(self):
        model = rig()
        for i in range(3):
            model.bone(f"extra{i}", "root", (0, 0, 0))
        model.box("Soft", (0, 0, 0), (9, 9, 9), "root")
        soft = primitive(model)
        soft["targets"] = [{"POSITION": soft["attributes"]["POSITION"]}]
        soft["attributes"].update(JOINTS_1=model.accessor([(1, 2, 3, 4)] * 36, "VEC4", "B"),
                                  WEIGHTS_1=model.accessor([(0.1,) * 4] * 36, "VEC4"))
        model.mesh("Wire", {"attributes": soft["attributes"], "mode": 1})
        model.gltf["materials"][0]["emissiveFactor"] = [1, 0, 0]
        model.gltf.update(extensionsUsed=["ACME_new", "KHR_lights_punctual", "KHR_materials_unlit"],
                          extensionsRequired=["KHR_lights_punctual"])
        self.save("odd.glb", model.glb())
        self.save("plain.glb", rig().glb())
        solids = [{"shape": "mesh", "file": f"models/{name}.glb", "center": [900, 0, 0]}
                  for name in ("odd", "odd", "plain")]
        self.level(*solids)
        line, = [line for line in self.check(0).splitlines() if "passed over" in line]
        for words in ("arena.json: solids[1].file: warning: ", "odd.glb", "ACME_new", "emissive",
                      "KHR_lights_punctual", "morph targets", "points and lines", "4 strongest"):
            self.assertIn(words, line)
        self.assertNotIn("unlit", line)
        self.level(*[{**solid, "warn_passed_over": False} for solid in solids])
        self.assertNotIn("passed over", self.check(0))

    def test_each_of_assimps_samples_is_read_or_refused_with_a_reason(self):
        refused = {}
        for file in sorted([*SAMPLES.rglob("*.gltf"), *SAMPLES.rglob("*.glb")]):
            result = run("inspect", file)
            self.assertNotIn("crashed", result.stderr)
            if result.returncode:
                refused[file.relative_to(SAMPLES).parts[0]] = result.stderr
        reasons = {"BoxTextured-glTF-techniqueWebGL": "KHR_technique_webgl",
                   "BoxWithInfinites-glTF-Binary": "not a number", "wrongTypes": "materials[0]",
                   "IndexOutOfRange": "a corner that is not there",
                   "TestNoRootNode": "no triangles",
                   "MissingBin": '"BoxTextured0.bin" is missing', "RecursiveNodes": "within itself",
                   "SchemaFailures": "scene is not a number",
                   "glTF-Asset-Generator": "points and lines"}
        self.assertEqual(sorted(refused), sorted(reasons))
        for name, words in reasons.items():
            self.assertIn(words, refused[name])
