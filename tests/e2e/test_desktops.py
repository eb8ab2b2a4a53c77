"""Desktops that Xvfb is not: a hidden window, other keyboard layouts and an input method."""
import re
import subprocess
import time

from display import OPEN_FLOOR, DisplayTest
from harness import PATIENCE, ROOT, output_of

CLOCK = """
local Clock = Rules("Clock")
function Clock:start()
  self:every(0.25, function() log("tick " .. world.tick) end)
end
"""
CARD = """
local Card, said = Effects("Card"), nil
function Card:draw_hud(screen)
  local keys = hud.bindings()
  local line = ("card %s %s %s"):format(keys.move_forward[1].label, keys.jump[1].label,
    screen.console_key)
  if line ~= said then log(line) end
  said = line
end
"""

# X's numbers for places on the keyboard, by what a US layout has there.
GRAVE, ONE, TWO, EIGHT, E, U, V, CONTROL, SHIFT = 49, 10, 11, 17, 26, 30, 55, 37, 50


class DesktopTest(DisplayTest):
    def setUp(self):
        super().setUp()
        self.write("scripts/rules/clock.lua", CLOCK)
        self.write("scripts/effects/card.lua", CARD)
        self.write("content/levels/open.json", OPEN_FLOOR)
        self.content("game", {"start_level": "open", "player": "hero", "rules": "Clock"})
        library = self.scratch / "desktop.so"
        subprocess.run(["cc", "-shared", "-fPIC", "-D_GNU_SOURCE", "-o", library,
                        *output_of("pkg-config", "--cflags", "sdl2").split(),
                        ROOT / "tests/e2e/desktop.c"], check=True)
        self.desktop = {**self.env, "LD_PRELOAD": str(library), "DESKTOP": str(self.scratch),
                        "ASAN_OPTIONS": "verify_asan_link_order=0", "LC_ALL": "C.UTF-8"}

    def play(self, *options, layout="us"):
        subprocess.run(["setxkbmap", layout], env=self.env, check=True)
        self.program = self.start("play", self.game, *options, env=self.desktop)
        return self.program.wait_for("card ")

    def hide(self):
        (self.scratch / "hidden").touch()
        self.program.wait_for("the swap is stuck")

    def show(self):
        (self.scratch / "hidden").unlink()

    def enter(self, *keys):
        """The line that those keys run in the console."""
        self.xdotool("key", *keys, "Return")
        return self.program.wait_for(lambda line: line.startswith("> "))[2:]

    def test_play_goes_on_while_the_swap_is_stuck(self):
        self.play()
        self.hide()
        for _ in range(4):
            self.program.wait_for("tick ")
        self.show()
        self.xdotool("key", "F5")
        self.program.wait_for("Paused at")

    def test_a_hidden_host_serves_a_guest(self):
        self.play("--host", 0)
        address = re.search(r"Listening on (\S+)\.", "\n".join(self.program.seen))[1]
        self.hide()
        guest = self.start("play", self.game, "--headless", "--join", address)
        guest.wait_for("Playing as player 2")
        for _ in range(4):
            guest.wait_for("tick ")

    def test_no_key_is_lost_that_comes_in_the_frame_that_opens_the_console(self):
        self.play()
        self.hide()
        self.xdotool("key", "grave", "1", "2", "Return", "Escape", "w", "grave", "3", "grave",
                     "w", "grave", "4", "Return", "Escape")
        self.show()
        self.assertEqual([self.program.wait_for("> ") for _ in range(2)], ["> 12", "> 34"])

    def test_hungarian_has_its_zero_on_the_consoles_key(self):
        self.assertEqual(self.play(layout="hu"), "card W Space 0")
        self.assertEqual(self.enter(GRAVE, GRAVE, ONE, GRAVE), "010")

    def test_german_has_a_dead_key_there(self):
        self.assertEqual(self.play(layout="de"), "card W Space Left of 1")
        self.assertEqual(self.enter(GRAVE, E), "e")
        self.assertEqual(self.enter(TWO, GRAVE, "space", EIGHT), "2^8")
        self.xdotool("key", GRAVE)
        self.program.wait_for("The console is closed")
        self.assertEqual(self.enter(GRAVE, E), "e")

    def test_russian_has_no_latin_letters_for_shortcuts(self):
        self.assertEqual(self.play(layout="ru"), "card Ц Space Ё")
        self.assertEqual(self.enter(GRAVE, V, GRAVE), "мё")
        self.assertEqual(self.enter(ONE, f"{CONTROL}+{U}", f"{CONTROL}+{V}", TWO), "6 * 72")

    def test_azerty_shows_on_the_card_and_so_does_a_change_of_layout(self):
        self.assertEqual(self.play(layout="fr"), "card Z Space ²")
        self.assertEqual(self.enter(GRAVE, f"{SHIFT}+{ONE}"), "1")
        subprocess.run(["setxkbmap", "us"], env=self.env, check=True)
        self.assertEqual(self.program.wait_for("card "), "card W Space `")

    def test_what_an_input_method_is_composing_is_underlined_and_not_entered(self):
        def is_underlined():
            return any(red > 200 and blue < 120
                       for red, _, blue in self.pixels([(x, 715) for x in range(30, 80)]))

        self.play()
        self.assertEqual(self.enter(GRAVE, ONE), "1")
        self.assertFalse(is_underlined())
        (self.scratch / "composing").write_text("한글", encoding="utf-8")
        deadline = time.monotonic() + PATIENCE
        while not is_underlined():
            self.assertLess(time.monotonic(), deadline, "the composition never showed")
            time.sleep(0.05)
        self.assertEqual(self.enter(TWO), "2")
