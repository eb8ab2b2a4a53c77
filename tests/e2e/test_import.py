"""Model files as characters, weapons and solids."""
import json
import os
import subprocess
from pathlib import Path

import models
from harness import FLAT_OUT, RIPOSTE, StarterTest, output_of, run
from model_game import BASIC, ImportTest

SAMPLES = Path("/usr/share/assimp/models")

COMBO = """
local hero = world.spawn(NAME)
local dummy = world.spawn("dummy", { position = vec3(130, 0, 0) })
hero:equip("sword")
t:wait_until(function() return hero.equipped end)
for _ = 1, 60 do
  if not (hero.montage and hero.montage.section == "Attack4") then hero.input:tap("attack") end
  dummy.position = hero.position + vec3(130, 0, 0)
  t:step(2)
end
t:step(60)
local amounts = {}
for i, event in ipairs(t:events("damage", dummy)) do amounts[i] = event.amount end
t:equal(amounts, world.content("weapons/sword").action.damage)
"""

WATCH_WALL = """
local Arena = Rules("Arena")
function Arena:start()
  self:every(0.1, function()
    log("wall at " .. world.trace(vec3(60, 100, 250), vec3(900, 100, 250)).location.x)
  end)
end
"""


class Characters(ImportTest):
    def test_a_lunge_is_the_same_under_a_scaled_and_turned_armature(self):
        for name, armature in (("plain", False), ("turned", True)):
            model = models.figure(armature=armature)
            model.clip("Lunge", [0.5, 1, 1.5], {"root": [(0, 0, 0), (240, 20, 0), (300, 40, 0)]},
                       {"upperarm_r": [0, -90, -90]})
            self.character(name, model, height=100, sockets={"hand_r": "hand_r", "tip": {
                "bone": "hand_r"}, "head": {"bone": "hand_r", "at": [0, 0, 50]}})
        self.montage("lunge", "Lunge", root_motion="clip", windows=[
            {"name": "hit", "from": 29, "sweep": "weapon"}])
        self.passes(*[f"""
            local actor, travel = play(t, "{name}", "lunge", 30)
            t:near(travel, vec3(120, 10, 0), 0.01)
            t:near(actor:socket("tip") - actor.position, vec3(30, 10, 80), 0.01)
            t:near(actor:socket("head"):distance(actor:socket("tip")), 50, 1e-6)
            t:near(select(2, play(t, "{name}", "lunge", 70)), vec3(150, 20, 0), 0.01)
        """ for name in ("plain", "turned")], *[f"""
            -- The arm points ahead, so the blade points left: 110 long and 6 thick.
            local hits = {{}}
            function Play:on_hit(_, hit) hits[hit.target] = true end
            local actor = world.spawn("{name}")
            actor:equip("sword")
            t:wait_until(function() return actor.equipped end)
            local dummy = world.spawn("dummy", {{ position = vec3(180, 30 - 116 - 34 - {gap}, 0) }})
            actor:change_state("Play", {{ montage = "lunge" }})
            t:step(70)
            t:equal(hits[dummy] == true, {gap} < 0)
        """ for name in ("plain", "turned") for gap in (-1, 1)])

    def test_hips_that_travel_are_root_motion_and_another_file_gives_clips(self):
        moves = models.figure(models.MIXAMO, armature=True, dressed=False)
        moves.clip("Take", [0, 2], {"mixamorig:Hips": [(0, 0, 0), (200, 0, -10)]})
        self.save("moves.glb", moves.glb())
        self.character("acrobat", models.figure(models.MIXAMO), sockets={"belt": "Hips"}, clips={
            "dash": "models/moves.glb",
            "half": {"file": "models/moves.glb", "clip": "Take", "from": 1},
            "loose": {"file": "models/moves.glb", "in_place": False}})
        for name in ("dash", "half", "loose"):
            self.montage(name, name, root_motion="clip")
        self.passes("""
            for montage, want in pairs({ dash = { 100, 0, 100 }, half = { 50, 0, 97.5 },
                                         loose = { 0, 100, 100 } }) do
              local actor, travel = play(t, "acrobat", montage, 30)
              t:near(travel, vec3(want[1], 0, 0), 0.01, montage)
              local belt = actor:socket("belt") - actor.position
              t:near(belt, vec3(want[2], 0, want[3]), 0.01, montage)
            end""")

    def test_a_model_with_only_idle_and_run_lands_the_sword_combo(self):
        cast = {"mixamo": models.figure(models.MIXAMO), "unreal": models.figure(armature=True),
                "biped": models.figure(models.BIPED, facing=-1),
                "nameless": models.figure(models.NAMELESS)}
        for name, model in cast.items():
            self.character(name, model, height=170)
        self.passes(*[COMBO.replace("NAME", f'"{name}"') for name in cast], """
            -- Wherever it faced in its file, it stands with its right hand on its right.
            for _, name in ipairs({ "mixamo", "unreal", "biped" }) do
              local actor = play(t, name, "sword_combo", 1)
              actor:change_state("Idle")
              t:step(2)
              local hand = actor:socket("hand_r") - actor.position
              t:near(hand.y, 0.85 * (80 + 0.85 * 9), 0.01, name)
            end""")
        lines = self.check(0).splitlines()
        for name, words in (("biped", 'borrowed from "mannequin"'), ("nameless", "no two arms")):
            line, = [line for line in lines if f"{name}.json: model.clips" in line]
            self.assertIn(words, line)
            self.assertRegex(line, r" sword_1\b")
            self.assertNotRegex(line, r" run\b")
        self.assertRegex("\n".join(lines), r"biped.json: model.sockets: .* back\b")

    def test_the_upper_slot_leaves_the_legs_to_their_gait(self):
        model = models.figure()
        model.clip("Twist", [0, 1], {"thigh_r": [(0, 0, 30)] * 2}, {"spine_01": [90, 90]})
        self.character("twister", model, sockets={"wrist": "hand_r", "ankle": "foot_r"})
        self.content("montages/twist",
                     {"slot": "upper", "sections": [{"clip": "Twist", "frames": 30}]})
        self.passes("""
            local actor = play(t, "twister", "twist", 10)
            t:near(actor:socket("wrist"), vec3(-80, 0, 160), 0.01)
            t:near(actor:socket("ankle"), vec3(0, 10, 8), 0.01)""")

    def test_a_model_of_rigid_parts_has_a_bone_for_each(self):
        model = models.Model()
        model.bone("Turret", None, (0, 0, 0))
        model.box("Barrel", (0, -5, 0), (90, 5, 170))
        model.hang("Barrel", "Turret", (40, 0, 0))
        model.clip("Idle", [0, 1], yaws={"Turret": [90, 90]})
        self.character("turret", model, clips={"idle": "Idle"}, sockets={"hand_r": "Barrel"})
        self.passes("""
            local actor = world.spawn("turret")
            t:step(2)
            t:near(actor:socket("hand_r"), vec3(0, 40, 0), 0.01)""")

    def test_random_play_is_sound_and_the_same_with_a_picture(self):
        self.character("figure", models.figure(), height=180)
        self.edit("content/game.json", '"hero"', '"figure"')
        ends = [run("play", self.game, "--bot", 3, "--ticks", 900, *how) for how in (
            FLAT_OUT, ["--screenshot", self.scratch / "shot.png"])]
        self.assertEqual([end.returncode for end in ends], [0, 0], ends[0].stderr)
        self.assertEqual(ends[0].stdout.splitlines()[-1], ends[1].stdout.splitlines()[-1])

    def test_mistakes_name_the_place_and_the_nearest_name(self):
        self.save("other.glb", models.figure(models.BIPED, dressed=False).glb())
        self.character("wrong", models.figure(), hide=["head msh"], sockets={"hand_r": "hnd_r"},
                       bones={"fore_arm_r": "head"},
                       clips={"run": "Rnu", "hit": "models/other.glb",
                              "roll": {"clip": "Run", "from": 2}})
        self.content("characters/lost", {"model": {"file": "models/wrnog.glb"}})
        self.montage("lunge", "Run")
        report = self.check(1)
        for line in ['model.hide[0]: no mesh "head msh" in the file; did you mean "head mesh"?',
                     'model.sockets.hand_r: no bone "hnd_r" in the file; did you mean "hand_r"?',
                     'model.clips.run: no clip "Rnu" in the file; did you mean "Run"?',
                     "model.clips.hit: this file is for another skeleton",
                     'model.clips.roll: "from" must be before', 'did you mean "forearm_r"?',
                     'lost.json: model.file: no file "models/wrnog.glb" in content/; did you mean']:
            self.assertIn(line, report)
        self.assertNotIn("lunge.json", report)


class Solids(ImportTest):
    def keep(self, reach: float = 300, texture: str | None = None) -> models.Model:
        model = models.Model()
        model.box("Wall", (reach, 0, 0), (reach + 50, 200, 300), material="Steel.001",
                  texture=texture)
        model.box("Crate", (100, -200, 0), (200, -100, 50))
        model.box("Door", (50, 0, 0), (60, 200, 300))
        return model

    def test_a_mesh_is_placed_unmirrored_with_the_surfaces_of_its_materials(self):
        self.save("keep.glb", self.keep().glb())
        self.passes("""
            t:level({ solids = { { shape = "mesh", file = "models/keep.glb", name = "keep",
              yaw = 90, center = { 1000, 0, 10 }, scale = 2, surface = "glass",
              hide = { "Door" } } } })
            local hit = world.trace(vec3(900, 0, 100), vec3(900, 2000, 100), { radius = 5 })
            t:equal({ hit.distance, hit.surface, hit.solid }, { 595, "metal", "keep" })
            t:equal(hit.impact_normal, vec3(0, -1, 0))
            hit = world.trace(vec3(1300, 300, 500), vec3(1300, 300, 0))
            t:equal({ hit.impact_point.z, hit.surface }, { 110, "glass" })
            t:equal(world.trace(vec3(1100, 0, 100), vec3(1100, 2000, 100)).blocked, false)""")

    def test_saved_models_and_side_files_reload_and_a_bad_one_changes_nothing(self):
        self.save("keep.gltf", self.keep().text("keep%20data.bin"))
        self.save("keep data.bin", self.keep().blob)
        self.level({"shape": "mesh", "file": "models/keep.gltf", "hide": ["Door"]})
        self.write("scripts/rules/arena.lua", WATCH_WALL)
        game = self.start("play", self.game, "--headless")
        game.wait_for("wall at 300")
        self.save("keep data.bin", self.keep(400).blob)
        game.wait_for("wall at 400")
        self.save("keep data.bin", self.keep(500).blob[:100])
        game.wait_for("content/models/keep.gltf: cannot read this model")
        self.assertIn("400", game.wait_for("wall at"))
        self.save("keep data.bin", self.keep(500).blob)
        game.wait_for("wall at 500")

    def test_play_goes_on_while_a_saved_model_is_read(self):
        """The child that reads a model waits at a gate, so it takes as long as we like."""
        gate, child = self.scratch / "gate", self.scratch / "child"
        child.write_text(f"""#!/bin/sh
            case $1 in MODEL*) echo reading; until [ -e {gate} ]; do sleep 0.02; done ;; esac
            exec {RIPOSTE} "$@"\n""")
        child.chmod(0o755)
        self.addCleanup(gate.touch)
        self.level({"shape": "mesh", "file": "models/keep.glb", "hide": ["Door"]})
        self.write("scripts/rules/arena.lua", WATCH_WALL)
        for command in (["play", "--headless"], ["serve", "--port", 0]):
            gate.touch()
            self.save("keep.glb", self.keep().glb())
            game = self.start(*command, self.game, env={**os.environ, "RIPOSTE_PROGRAM": child})
            game.wait_for("wall at 300")
            gate.unlink()
            self.save("keep.glb", self.keep(400).glb())
            game.wait_for("reading")
            self.save("keep.glb", self.keep(500).glb())
            for _ in range(4):
                self.assertIn("300", game.wait_for("wall at"))
            gate.touch()
            game.wait_for("wall at 500")
            game.stop()

    def test_damaged_files_are_errors_that_name_them(self):
        whole = self.keep().glb()
        fbx = (SAMPLES / "FBX/spider.fbx").read_bytes()
        bad = {"half.glb": whole[:len(whole) // 2], "most.glb": whole[:-8], "empty.glb": b"",
               "words.obj": b"not a model\n" * 9, "half.fbx": fbx[:len(fbx) // 2],
               "lonely.gltf": self.keep().text("nowhere.bin"),
               "prying.gltf": self.keep().text("../../outside.bin"),
               "absolute.gltf": self.keep().text(str(self.game / "outside.bin")),
               "far.glb": self.keep(2e6).glb(), "nan.glb": self.keep(float("nan")).glb()}
        (self.game / "outside.bin").write_bytes(self.keep().blob)
        for name, data in {**bad, "painted.glb": self.keep(texture="torn.png").glb(),
                           "torn.png": models.png(1, 2, 3)[:45]}.items():
            self.save(name, data)
        self.level(*[{"shape": "mesh", "file": f"models/{name}"} for name in [*bad, "painted.glb"]])
        report = self.check(1)
        for name in bad:
            self.assertIn(f"content/models/{name}: cannot read this model", report)
        self.assertIn("content/models/torn.png: cannot read this texture", report)

    def test_a_start_within_a_mesh_is_a_warning(self):
        self.save("keep.glb", self.keep().glb())
        self.level({"shape": "mesh", "file": "models/keep.glb", "center": [-325, -100, 0]})
        self.assertIn("this is within the mesh solids[1]", self.check(0))

    def test_a_level_past_the_limit_on_triangles_is_refused(self):
        self.save("fan.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\n" + b"f 1 2 3\n" * 1000)
        self.level(*[{"shape": "mesh", "file": "models/fan.obj"}] * 2001)
        self.assertIn("these have 2001000 triangles, but the limit is 2000000", self.check(1))


class Inspect(ImportTest):
    def test_it_prints_a_character_that_plays(self):
        model = models.figure(models.MIXAMO)
        model.clip('Say "lunge"', [0, 1], {"root": [(0, 0, 0), (150, -20, 0)]})
        self.save("new one.glb", model.glb())
        text = run("inspect", self.game / "content/models/new one.glb").stdout
        self.assertIn("Size: 16 x 176 x 200 cm", text)
        self.assertIn("mixamorig:RightForeArm  [forearm_r]", text)
        self.assertRegex(text, r"lunge\" +1.000 s +30 frames, root travel \[150, -20, 0\] on root")
        character = json.loads(text[text.index("\n{"):])
        self.assertEqual(character["model"]["clips"], BASIC)
        self.content("characters/fresh", character)
        self.passes(COMBO.replace("NAME", '"fresh"'))

    def test_each_format_is_read_in_centimetres(self):
        for path, words in {
                "OBJ/box.obj": ["12 triangles", "Size: 100 x 100 x 100 cm"],
                "OBJ/spider.obj": ["SpiderTex.jpg\n"],
                "glTF2/BoxTextured-glTF/BoxTextured.gltf": ["Size: 100 x 100 x 100 cm", ".png\n"],
                "glTF2/BoxTextured-glTF-Embedded/BoxTextured.gltf": ["texture within the file"],
                "FBX/animation_with_skeleton.fbx": ["skinned", "\nClips\n"]}.items():
            result = run("inspect", SAMPLES / path)
            for word in words:
                self.assertIn(word, result.stdout, result.stderr)

    def test_another_assimp_is_refused_by_its_version(self):
        own = output_of("pkg-config", "--modversion", "assimp").strip()
        major = own.split(".")[0]
        source = "".join(f"unsigned aiGetVersion{part}(void) {{ return {number}; }}"
                         for part, number in (("Major", major), ("Minor", 99), ("Patch", 1)))
        subprocess.run(["gcc", "-shared", "-xc", "-o", self.scratch / f"libassimp.so.{major}", "-"],
                       input=source, text=True, check=True)
        env = {**os.environ, "LD_LIBRARY_PATH": self.scratch}
        self.assert_exits(run("inspect", SAMPLES / "OBJ/box.obj", env=env), 1,
                          f"built for Assimp {own}, but Assimp {major}.99.1 is installed")
        self.assert_exits(run("inspect", SAMPLES / "glTF2/cameras/Cameras.gltf", env=env), 0)

    def test_a_wrong_file_fails(self):
        for path, words in (("content/game.json", "is not a .glb"), ("none.glb", "No such file")):
            result = run("inspect", self.game / path)
            self.assertEqual(result.returncode, 1)
            self.assertIn(words, result.stderr)


class StartersClips(ImportTest, StarterTest):
    def test_named_bones_make_a_humanoid_whose_borrowed_poses_match_the_lenders(self):
        bones = {f"{part}_{side}": f"Thing{4 + i}_{side}" for side in "rl" for i, part in enumerate(
            ["upper_arm", "forearm", "hand", "thigh", "shin", "foot"])}
        bones["head"] = "Thing3_m"
        self.character("named", models.figure(models.NAMELESS), height=176, bones=bones,
                       warn_unmapped=False)
        self.assertNotIn("named.json", self.check(0))
        self.passes("""
            for _, montage in ipairs({ "sword_combo", "hammer_combo", "climb", "hit" }) do
              local model, lender = play(t, "named", montage, 0), play(t, "hero", montage, 0)
              for _ = 1, 4 do
                t:step(4)
                for _, socket in ipairs({ "hand_r", "hand_l", "foot_r", "foot_l", "head" }) do
                  t:near(model:socket(socket) - model.position,
                    lender:socket(socket) - lender.position, 16, montage .. " " .. socket)
                end
              end
            end""")
