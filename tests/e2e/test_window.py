"""Plays in a real window, on an X server of its own, with xdotool for hands."""
import json
from typing import Any, Callable

from display import OPEN_FLOOR, DisplayTest, without_display
from harness import FIXTURE, PATIENCE, GameTest, run

Report = dict[str, Any]

# Says ten times a second how the hero is.
PROBE = """
local Probe = Rules("Probe")

function Probe:start()
  self.presses = 0
  self:every(1 / 60, "count_presses")
  self:every(0.1, "report")
end

function Probe:count_presses()
  local hero = world.players()[1].actor
  self.presses = self.presses + (hero.input:pressed("attack") and 1 or 0)
end

function Probe:report()
  local hero = world.players()[1].actor
  local form = '{"id": %d, "state": "%s", "weapon": "%s", "x": %f, "y": %f, "speed": %f, '
    .. '"yaw": %f, "pitch": %f, "presses": %d}'
  log(form:format(hero.id, hero.state, hero.equipped and hero.weapon or "", hero.position.x,
    hero.position.y, hero.velocity:length(), hero.aim_yaw, hero.aim_pitch, self.presses))
end

return Probe
"""

GAME = {"title": "Riposte", "start_level": "open", "player": "hero", "rules": "Probe",
        "camera": {"arm_length": 200, "arm_height": 140, "shoulder": 55, "field_of_view": 90}}


class WindowTest(DisplayTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("scripts/rules/probe.lua", PROBE)
        self.write("content/levels/open.json", OPEN_FLOOR)
        self.content("game", GAME)
        self.player = self.start("play", self.game, env=self.env)
        self.first = self.until(lambda hero: True)

    def until(self, condition: Callable[[Report], bool]) -> Report:
        return json.loads(self.player.wait_for(
            lambda line: line.startswith("{") and condition(json.loads(line))))

    def shows_error(self) -> bool:
        red, green, blue = self.pixel(1100, 38)
        return red > 2 * max(green, blue)

    def test_a_minute_of_bot_play_gives_the_hash_that_it_does_headless(self) -> None:
        self.player.stop()
        minute = ("play", FIXTURE, "--bot", 7, "--ticks", 3600, "--speed", "max")
        windowed, headless = run(*minute, env=self.env), run(*minute, "--headless")
        self.assertRegex(windowed.stdout, r"^tick 3600 hash \w+$")
        self.assertEqual(windowed.stdout, headless.stdout)

    def test_keys_and_mouse_move_the_hero(self) -> None:
        self.xdotool("keydown", "w")
        hero = self.until(lambda hero: hero["x"] > 200)
        self.assertEqual(hero["state"], "Run")
        self.assertAlmostEqual(hero["y"], 0, delta=1)
        self.xdotool("keyup", "w", "keydown", "d")
        self.until(lambda hero: hero["y"] > 200)
        self.xdotool("keyup", "d")
        self.until(lambda hero: hero["state"] == "Idle")

        # The fixture turns a tenth of a degree for each count.
        self.xdotool("mousemove_relative", "--", 300, -100)
        hero = self.until(lambda hero: hero["yaw"] != 0)
        self.assertAlmostEqual(hero["yaw"], 30, delta=0.01)
        self.assertAlmostEqual(hero["pitch"], 10, delta=0.01)

        self.xdotool("key", "--delay", 0, "space")
        self.until(lambda hero: hero["state"] == "Jump")
        self.until(lambda hero: hero["state"] == "Idle")
        self.xdotool("click", 1)
        self.until(lambda hero: hero["state"] == "Attack")

    def test_escape_frees_the_mouse_and_a_click_takes_it_back(self) -> None:
        # Freeing the pointer moves it, so nothing else may until a later key has had its effect.
        self.xdotool("key", "Escape", "key", "1")
        self.until(lambda hero: hero["weapon"] == "bow")
        self.xdotool("mousemove_relative", 100, 0, "click", 1, "key", "2")
        hero = self.until(lambda hero: hero["weapon"] == "sword")
        self.assertEqual((hero["yaw"], hero["presses"]), (0, 0))
        self.xdotool("mousemove_relative", 100, 0, "click", 1)
        hero = self.until(lambda hero: hero["presses"] == 1 and hero["yaw"] != 0)
        self.assertAlmostEqual(hero["yaw"], 10, delta=0.01)

    def test_an_edit_applies_during_play_and_a_broken_one_does_not(self) -> None:
        self.xdotool("key", "2")
        self.until(lambda hero: hero["weapon"] == "sword")
        self.xdotool("keydown", "w")
        before = self.until(lambda hero: round(hero["speed"]) == 600)

        self.edit("scripts/states/run.lua", "RUN_SPEED = 600", "RUN_SPEED = 750")
        after = self.until(lambda hero: round(hero["speed"]) == 750)
        self.assertEqual((after["id"], after["state"], after["weapon"]),
                         (self.first["id"], "Run", "sword"))
        self.assertGreater(after["x"], before["x"])
        self.assertFalse(self.shows_error())

        self.edit("scripts/states/run.lua", "RUN_SPEED = 750", "RUN_SPEED = = 300")
        self.assertRegex(self.player.wait_for("scripts/states/run.lua:"), r"run\.lua:\d+: ")
        broken = self.until(lambda hero: self.shows_error())
        later = self.until(lambda hero: hero["x"] > broken["x"] + 300)
        self.assertEqual(round(later["speed"]), 750)

        self.edit("scripts/states/run.lua", "= = 300", "= 300")
        self.until(lambda hero: round(hero["speed"]) == 300 and not self.shows_error())

        window = self.xdotool("search", "--name", "Riposte").strip()
        self.content("game", {**GAME, "title": "Renamed"})
        self.until(lambda hero: self.xdotool("getwindowname", window) == "Renamed\n")

    def test_the_view_key_hides_the_body_and_a_resize_keeps_the_picture_whole(self) -> None:
        def is_blue(x: int, y: int) -> bool:
            red, _, blue = self.pixel(x, y)
            return blue > red + 60

        # The hero's hips, against the grey floor.
        self.until(lambda hero: is_blue(480, 480))
        self.xdotool("key", "v")
        self.until(lambda hero: not is_blue(480, 480))
        self.xdotool("key", "v", "search", "--name", "Riposte", "windowsize", 640, 360)
        self.until(lambda hero: is_blue(240, 240) and not is_blue(510, 250))


class NoDisplayTest(GameTest):
    def test_play_says_that_there_is_no_display(self) -> None:
        result = run("play", self.game, env=without_display(), timeout=PATIENCE)
        self.assertEqual(result.returncode, 1)
        self.assertIn("there is no display", result.stderr)

    def test_a_screenshot_needs_none_and_is_the_same_at_any_speed(self) -> None:
        pictures = []
        for speed in ("max", "3"):
            path = self.scratch / f"{speed}.png"
            result = run("play", self.game, "--bot", 3, "--ticks", 240, "--speed", speed,
                         "--screenshot", path, env=without_display())
            self.assertEqual(result.returncode, 0, result.stderr)
            pictures.append(path.read_bytes())
        self.assertTrue(pictures[0].startswith(b"\x89PNG"))
        self.assertTrue(pictures[0] == pictures[1], "the two pictures differ")
