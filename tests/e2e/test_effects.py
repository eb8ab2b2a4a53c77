"""Whatever effect scripts do, the game is the same."""
import os
import shutil
import subprocess

from firing_range import RangeTest
from harness import run

PROBE = """local Probe, shots = Effects("Probe"), 0
function Probe:shot() shots = shots + 1; %s end
function Probe:draw_hud() math.random() end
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
