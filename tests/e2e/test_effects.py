"""Whatever effect scripts do, the game is the same."""
import ctypes
import os
import shutil
import subprocess

import models
from firing_range import RangeTest
from harness import StarterTest, run

PROBE = """local Probe, shots = Effects("Probe"), 0
function Probe:shot() shots = shots + 1; %s end
function Probe:draw_hud() math.random() end
"""

THIN_WALL = """
for name, x in pairs({ hidden = 0, shown = 100, nobody = -1500 }) do
  test(name, function(t)
    t:level({ solids = {
      { center = { 0, 0, -50 }, size = { 4000, 4000, 100 } },
      { center = { 36, 0, 400 }, size = { 3, 3000, 800 } },
    } })
    local hero = world.spawn("hero", { position = vec3(x, 0, 0) })
    hero:equip("shotgun")
    world.spawn("figure", { position = vec3(x, -90, 0) }):equip("cannon")
    world.spawn("figure", { position = vec3(x, 90, 0), yaw = 90 }) -- whose arms stand out
    t:view(world.spawn("hero", { position = vec3(260, -200, 0), yaw = 140 }), "first")
    t:wait(1)
    hero.input:tap("attack")
    t:step(2)
    t:equal(#t:events("shot"), 1)
    t:screenshot(name)
  end)
end
"""


class EffectsTest(RangeTest):
    def setUp(self):
        super().setUp()
        self.set_up_range('gunner.input:press("attack")')

    def probe(self, statement: str) -> None:
        self.write("scripts/effects/probe.lua", PROBE % statement)

    def play(self, *options, **keywords) -> tuple[str, subprocess.CompletedProcess]:
        """The line with the hash, and all the rest."""
        result = run("play", self.game, "--ticks", 200, "--speed", "max", "--bot", 1, *options,
                     **keywords)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertRegex(result.stdout, r"tick 200 hash \w+\n$")
        return result.stdout.splitlines()[-1], result

    def test_one_hash_with_effects_on_off_and_headless(self):
        self.probe('log("rolled", math.random())')
        headless, result = self.play("--headless")
        self.assertIn("rolled", result.stdout)
        window = dict(os.environ, SDL_VIDEODRIVER="offscreen", SDL_AUDIODRIVER="dummy")
        self.assertEqual(self.play("--view", "first", env=window)[0], headless)
        shutil.rmtree(self.game / "scripts/effects")
        self.write("scripts/effects/off.lua", 'Effects "Pistol" Effects "Rifle" Effects "Shotgun"')
        self.assertEqual(self.play("--headless")[0], headless)

    def test_a_failing_effect_is_shown_and_the_hash_is_unchanged(self):
        sound, _ = self.play("--headless")
        for statement, cause in [('error("oops")', "oops"), ("while true do end", "endless loop")]:
            self.probe(statement)
            broken, result = self.play("--headless")
            self.assertEqual(broken, sound)
            self.assertRegex(result.stderr, "scripts/effects/probe.lua:2: .*" + cause)

    def test_an_effect_reloads_breaks_and_is_mended_in_play(self):
        self.probe('log("old " .. shots)')
        game = self.start("play", self.game, "--headless", "--speed", 4)
        game.wait_for("old 3")
        self.probe("fx.flash({})")
        game.wait_for('scripts/effects/probe.lua:2: fx.flash needs "position"')
        self.probe('log("new " .. shots)')
        self.assertGreater(int(game.wait_for("new ").split()[1]), 4)

    def test_a_picture_of_a_tick_is_repeatable(self):
        pictures = [self.scratch / name for name in ("one.png", "two.png")]
        for picture in pictures:
            self.play("--screenshot", picture)
        self.assertTrue(pictures[0].read_bytes() == pictures[1].read_bytes())

    def peak_megabytes(self, minutes: int) -> float:
        self.probe('if shots == %d then log("kept firing") end' % (minutes * 600 - 20))
        # The sanitizer holds freed memory back, which would look like growth.
        game = self.start("play", self.game, "--speed", "max", "--ticks", minutes * 3600,
                          "--screenshot", self.scratch / "last.png",
                          env=dict(os.environ, ASAN_OPTIONS="quarantine_size_mb=0"))
        game.wait_for("kept firing", patience=300)
        return game.peak_megabytes()

    def test_ten_minutes_of_automatic_fire_leave_memory_flat(self):
        # The event log takes the first eight minutes to fill.
        self.assertLess(self.peak_megabytes(18) - self.peak_megabytes(8), 3)


def colours_of(png) -> bytes:
    stb = ctypes.CDLL("libstb.so.0")
    stb.stbi_load.restype = ctypes.c_void_p
    width, height = ctypes.c_int(), ctypes.c_int()
    pixels = stb.stbi_load(bytes(png), ctypes.byref(width), ctypes.byref(height), None, 3)
    return ctypes.string_at(pixels, 3 * width.value * height.value)


class ThinWallTest(StarterTest):
    def test_nothing_of_a_body_a_gun_or_its_effects_shows_behind_it(self):
        self.write("tests/wall_test.lua", THIN_WALL)
        (self.game / "scripts/effects/hud/actor_bars.lua").unlink()
        cannon = models.Model()
        cannon.box("Barrel", (0, -5, 0), (120, 5, 10))
        for name, model in (("cannon", cannon), ("figure", models.figure())):
            (self.game / f"content/{name}.glb").write_bytes(model.glb())
        self.content("props/cannon", {"file": "cannon.glb"})
        self.content("weapons/cannon", {"extends": "shotgun", "attachment": {"prop": "cannon"}})
        self.content("characters/figure", {
            "extends": "hero", "weapons": ["cannon"],
            "model": {"file": "figure.glb", "clips": {"idle": "Idle"}}})
        self.assert_exits(run("test", self.game, "--filter", "wall_test"), 0, "3 passed")
        hidden, shown, nobody = (colours_of(self.game / f"screenshots/{name}.png")
                                 for name in ("hidden", "shown", "nobody"))
        # The filter of the shadow map lets a trace of shade through so thin a wall.
        self.assertLess(max(abs(one - other) for one, other in zip(hidden, nobody)), 12)
        self.assertGreater(max(abs(one - other) for one, other in zip(shown, nobody)), 100)
