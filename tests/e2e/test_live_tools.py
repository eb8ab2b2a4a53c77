"""Uses the live tools in a real window, and follows them by the lines that they print."""
import re
import time
from typing import Callable

from display import OPEN_FLOOR, Colour, DisplayTest
from harness import PATIENCE, run

# Half size, to spare the processor. The tools are laid out on 1280 by 720 whatever the size.
WIDTH, HEIGHT = 640, 360
PICTURE = [(x, y) for x in range(110, WIDTH, 4) for y in range(20, 280, 4)]
BAR_LEFT, BAR_RIGHT, BAR_Y = 7, 633, 336

RUN = "scripts/states/run.lua"
GAME = {"title": "Riposte", "start_level": "open", "player": "hero", "rules": "Announcer",
        "camera": {"arm_length": 300, "arm_height": 100, "shoulder": 0, "lag": 0}}
ANNOUNCER = """
local Announcer = Rules("Announcer")

function Announcer:start()
  self:on("state", function(_, event)
    log("now " .. event.to)
  end)
  self:every(0.25, function()
    log("tick " .. world.tick)
  end)
end

return Announcer
"""

SHOWN_TESTS = """
test("it runs", function(t)
  local hero = world.spawn("hero", { position = vec3(0, 0, 0) })
  hero.input:set_axis("move_forward", 1)
  t:step(35)
  if #t:events("state", hero) == 2 then
    hero.health = 7
  end
  t:step(5)
  t:near(hero.velocity.x, 300, 1)
end)

test("it stands", function(t)
  t:step(3)
  t:equal(world.tick, 3)
end)
"""


def numbers(line: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", line)]


def is_red(colour: Colour) -> bool:
    return colour[0] > 2 * max(colour[1:])


def is_violet(colour: Colour) -> bool:
    return colour[2] > colour[0] > colour[1] + 20


class LiveToolsTest(DisplayTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("scripts/rules/announcer.lua", ANNOUNCER)
        self.write("content/levels/open.json", OPEN_FLOOR)
        self.content("game", GAME)

    def open(self, *arguments: object, ready: str = "tick ") -> None:
        self.xdotool("mousemove", WIDTH // 2, HEIGHT // 2)
        self.program = self.start(*arguments, env=self.env)
        self.window = int(self.xdotool("search", "--sync", "--onlyvisible", "--name", "Riposte"))
        self.xdotool("windowsize", self.window, WIDTH, HEIGHT)
        self.program.wait_for(ready)

    def close(self) -> int:
        self.close_window(self.window)
        return self.program.popen.wait(PATIENCE)

    def press(self, keys: str, answer: str) -> list[int]:
        """The numbers in the line that answers the keys."""
        self.xdotool("key", *keys.split())
        return numbers(self.program.wait_for(answer))

    def ask(self, lua: str) -> str:
        """What the console says to a line, starting with = or !."""
        self.press("grave", "The console is open")
        self.xdotool("type", "--delay", 1, lua)
        self.xdotool("key", "Return")
        answer = self.program.wait_for(lambda line: line.startswith(("= ", "! ")))
        self.press("Escape", "The console is closed")
        return answer

    def run_for_a_while(self) -> None:
        """For more than 30 ticks, and leaves the key down."""
        self.xdotool("keydown", "w")
        for line in ("now Run", "tick ", "tick ", "tick "):
            self.program.wait_for(line)

    def see(self, condition: Callable[[list[Colour]], bool], what: str) -> list[Colour]:
        deadline = time.monotonic() + PATIENCE
        while not condition(picture := self.pixels(PICTURE)):
            self.assertLess(time.monotonic(), deadline, f"the screen never showed {what}")
            time.sleep(0.05)
        return picture

    def see_error(self, shown: bool) -> None:
        self.see(lambda picture: (sum(map(is_red, picture)) > 200) == shown,
                 "the error panel" if shown else "the panel gone")

    def test_play_hit_an_error_fix_it_rewind_and_record_a_test(self) -> None:
        self.open("play", self.game)
        self.edit(RUN, "motion.steer(", "motion.stear(")
        self.program.wait_for("Reloaded.")
        self.xdotool("keydown", "w")
        self.assertIn("'stear'", self.program.wait_for(RUN + ":"))
        self.assertRegex(self.program.wait_for(" | "), r"\d+ \| motion\.stear\(actor\)")
        self.see_error(True)
        self.press("F9", "Wrote tests/scenarios/recorded_1_test.lua")
        self.assertIn("'stear'", self.program.wait_for(RUN + ":"))
        self.assert_exits(run("test", self.game, "--filter", "recorded_"), 1, "'stear'")
        (self.game / "tests/scenarios/recorded_1_test.lua").unlink()

        self.edit(RUN, "motion.stear(", "motion.steer(")
        for line in ("Reloaded.", "tick ", "tick ", "tick "):
            self.program.wait_for(line)
        self.see_error(False)
        self.xdotool("keyup", "w")
        self.program.wait_for("now Idle")

        [end] = self.press("F5", "Paused at tick")
        self.assertEqual(self.press("F6", "At tick"), [end - 1, end])
        [failed, _] = self.press("Up", "At tick")
        self.assertEqual(self.ask("world.tick, me.state"), f'= {failed}, "Run"')
        self.xdotool("key", *["Right"] * 25)
        self.program.wait_for(f"At tick {failed + 25} of {end}.")

        self.press("F9", "Wrote tests/scenarios/recorded_1_test.lua")
        self.press("F9", "Wrote tests/scenarios/recorded_2_test.lua")
        self.assertEqual(self.press("F5", "Playing from tick"), [failed + 25])
        self.program.wait_for("now Idle")
        self.assertEqual(self.close(), 0)

        result = run("test", self.game, "--filter", "recorded_")
        self.assertEqual(result.stdout.splitlines()[-1], "2 passed, 0 failed")
        self.edit(RUN, "RUN_SPEED = 600", "RUN_SPEED = 300")
        result = run("test", self.game, "--filter", "recorded_")
        self.assertEqual(result.stdout.splitlines()[-1], "0 passed, 2 failed")

    def test_a_loop_repeats_its_inputs_under_each_save_and_leaves_a_ghost(self) -> None:
        self.open("play", self.game)
        [first] = self.press("F8", "The loop starts at tick")
        self.run_for_a_while()
        [start, last] = self.press("F8", "Looping ticks")
        self.assertEqual(start, first)
        self.xdotool("keyup", "w")
        self.program.wait_for("now Run")
        self.program.wait_for("now Run")

        self.assertEqual(self.press("F5 End", "At tick"), [last, last])
        self.assertEqual(self.ask("me.velocity.x"), "= 600.0")
        self.edit(RUN, "RUN_SPEED = 600", "RUN_SPEED = 100")
        self.program.wait_for("Reloaded. Applied: RUN_SPEED = 100 (was 600)")
        self.assertEqual(self.ask("world.tick, me.velocity.x"), f"= {last}, 100.0")
        self.see(lambda picture: sum(map(is_violet, picture)) > 20, "a ghost")

        self.press("Home F9", "Wrote tests/scenarios/recorded_1_test.lua")
        self.assertEqual(self.press("F8", "The loop has ended"), [0])
        self.edit(RUN, "RUN_SPEED = 100", "RUN_SPEED = 600")
        self.assertEqual(run("test", self.game, "--filter", "recorded_").returncode, 1)

    def test_one_key_restarts_the_level_from_a_halt_or_a_refusal(self) -> None:
        recording = self.scratch / "play.rec"
        self.open("play", self.game, "--record", recording)
        self.write("scripts/lost.lua", 'State("Lost")')
        self.program.wait_for("Reloaded.")
        self.ask('me:change_state("Lost") return 1')
        (self.game / "scripts/lost.lua").unlink()
        self.program.wait_for("Not reloaded; Shift+F5 restarts the level under these files.")
        self.press("shift+F5", f"Restarted. Now recording to {self.scratch}/play-2.rec.")
        self.assertEqual(numbers(self.program.wait_for("tick ")), [15])
        self.assertEqual(self.ask("me.state"), '= "Idle"')

        self.write("content/levels/next.json",
                   '{ "extends": "open", "markers": [{ "name": "gate", "position": [70, 0, 0] }] }')
        self.program.wait_for("Reloaded.")
        self.ask('world.progress.keys = 1 world.load_level("next", { start = "gate" }) return 1')
        self.ask("world.progress.keys = 2 return 1")
        self.ask("world.after(0, error) return 1")
        self.see_error(True)
        self.write("scripts/broken.lua", "x = = 1")
        self.program.wait_for("Not reloaded; play is still paused.")
        self.press("shift+F5", "Not restarted; the game is as it was.")
        (self.game / "scripts/broken.lua").unlink()
        self.press("shift+F5", "Restarted.")
        self.assertEqual(numbers(self.program.wait_for("tick ")), [15])
        self.see_error(False)
        self.press("shift+F5", "Restarted.")
        self.assertEqual(
            self.ask('("%s %d %d"):format(world.level, world.progress.keys, me.position.x)'),
            '= "next 1 70"')
        self.press("F5 Home", "At tick 0 of")
        self.press("End F9", "Wrote tests/scenarios/recorded_1_test.lua")
        self.assertEqual(self.close(), 0)
        self.assertEqual(run("test", self.game, "--filter", "recorded_").returncode, 0)
        for name in ("play.rec", "play-3.rec"):
            self.assert_exits(run("replay", self.scratch / name, "--as-recorded"), 0, "No diff")

    def test_a_line_in_the_past_may_replace_a_function(self) -> None:
        self.write("scripts/word.lua", 'return { say = function() return "old" end }')
        self.open("play", self.game)
        self.press("F5 Home", "At tick 0 of")
        self.ask('require("word").say = function() return "new" end return 1')
        self.assertEqual(self.ask('require("word").say()'), '= "new"')

    def test_the_console_is_typed_into_and_its_lines_are_recorded(self) -> None:
        recording = self.scratch / "play.rec"
        self.open("play", self.game, "--record", recording)
        self.assertEqual(self.ask('"wwww dd", me.state ~= "Idle"'), '= "wwww dd", false')
        # The keyboard of Xvfb has this one key beyond ASCII.
        self.assertEqual(self.ask('"±", #"±"'), '= "±", 2')
        self.assertIn('did you mean "health"', self.ask("me.helth = 1"))
        self.assertEqual(self.ask("me.health = me.health - 10; return me.health"), "= 90")
        self.press("grave", "The console is open")
        self.assertEqual(self.press("Up Return", "= 8"), [80])
        self.press("grave", "The console is closed")
        self.assertNotIn("now Run", self.program.seen)
        self.program.wait_for("tick ")
        self.assertEqual(self.close(), 0)

        self.open("replay", recording, self.game, "--show", ready="tick 15")
        self.assertIn("No difference.", self.program.seen)
        self.xdotool("key", "F6")
        [_, end] = self.press("End", "At tick")
        self.assertEqual(self.ask("me.health"), "= 80")
        self.press("Home", "At tick 0 of")
        self.edit("content/characters/hero.json", '"health": 100', '"health": 200')
        self.program.wait_for("Reloaded.")
        self.assertEqual(self.ask("me.health"), "= 200")
        self.press("End", f"At tick {end} of {end}.")
        self.assertEqual(self.ask("me.health"), "= 180")

    def test_a_servers_recording_opens_from_any_players_view(self) -> None:
        recording = self.scratch / "match.rec"
        server = self.start("serve", self.game, "--port", 0, "--record", recording)
        address = server.wait_for("Listening on").split()[-1][:-1]
        for name in ("Ann", "Bob"):
            self.start("play", self.game, "--headless", "--join", address, "--name", name)
            server.wait_for(" joined.")
        for _ in range(2):
            server.wait_for("tick ")
        server.popen.terminate()
        server.popen.wait(PATIENCE)
        self.open("replay", recording, self.game, "--show", "--player", 2)
        self.xdotool("key", "F6")
        self.press("End", "At tick")
        self.assertEqual(self.ask("world.players()[2].actor == me, world.players()[2].name"),
                         '= true, "Bob"')

    def test_the_mouse_scrubs_picks_and_turns_the_camera(self) -> None:
        self.open("play", self.game)
        self.run_for_a_while()
        [end] = self.press("F5", "Paused at tick")
        self.xdotool("keyup", "w")
        yaw = self.ask("me.aim_yaw")

        def resembles(picture: list[Colour]) -> bool:
            return sum(abs(sum(a) - sum(b)) > 40 for a, b in zip(picture, played)) < 20

        # A frame is drawn between any two answers, which brings the screen up to date.
        self.xdotool("mousemove", BAR_LEFT + 20, BAR_Y)
        for keys, speed in (("F4", "1/2"), ("F4", "1/4"), ("shift+F4", "1/2"), ("shift+F4", "1")):
            self.press(keys, f"Speed {speed}.")
        played = self.pixels(PICTURE)
        self.xdotool("mousedown", 1, "mousemove", (BAR_LEFT + BAR_RIGHT) // 2, BAR_Y, "mouseup", 1)
        self.assertAlmostEqual(numbers(self.program.wait_for("At tick"))[0], end / 2, delta=1)
        self.press("Home", "At tick 0")
        self.see(lambda picture: not resembles(picture), "the start")
        self.press("End", f"At tick {end}")
        self.see(resembles, "the pose that play had")

        self.xdotool("mousemove", 500, 100, "mousedown", 1, "mousemove", 600, 120, "mouseup", 1)
        self.see(lambda picture: not resembles(picture), "the camera turned")
        self.xdotool("mousemove", WIDTH // 2, 165, "click", 1)
        self.program.wait_for("Inspecting hero 1.")
        spawn = 'world.spawn("dummy", { position = vec3(0, 900, 0) }).id'
        self.assertEqual(self.ask("it == me, " + spawn), "= true, 2")
        self.press("F12", "Inspecting dummy 2.")
        self.press("F12", "Inspecting hero 1.")
        self.press("F5", "Playing from tick")
        self.program.wait_for("now Idle")
        self.assertEqual(self.ask("me.aim_yaw"), yaw)

    def test_a_test_is_shown_with_its_verdict_and_again_on_a_save(self) -> None:
        self.write("tests/shown_test.lua", SHOWN_TESTS)
        self.open("test", self.game, "--show", "--filter", "shown_test",
                  ready="FAIL tests/shown_test.lua: it runs")
        self.program.wait_for("tests/shown_test.lua:10: got 600")
        self.program.wait_for("Paused at the end, tick 40.")
        self.see_error(True)

        # The body reads events, which no snapshot holds, and must find them after any jump.
        self.press("Home", "At tick 0 of 40.")
        self.see_error(False)
        self.press("F2", "Inspecting hero 1.")
        self.assertEqual(self.ask("it.health"), "= 100")
        self.press("End Left", "At tick 39 of 40.")
        self.assertEqual(self.ask("it.health"), "= 7")

        self.edit(RUN, "RUN_SPEED = 600", "RUN_SPEED = 300")
        self.program.wait_for("PASS tests/shown_test.lua: it runs")
        self.assertEqual(self.ask("world.tick, it.velocity.x"), "= 39, 300.0")
        self.press("F8 Home F8", "Looping ticks 0 to 39.")
        self.press("F8 End", "At tick 40 of 40.")
        self.press("Next", "PASS tests/shown_test.lua: it stands")
        self.assertEqual(self.close(), 0)
        self.program.wait_for("2 passed, 0 failed")

    def test_a_recorded_test_follows_the_inspected_actor_and_stops_at_its_difference(self) -> None:
        self.open("play", self.game)
        self.ask('world.spawn("dummy", { position = vec3(0, 900, 0) }).id')
        self.run_for_a_while()
        self.press("F5 F2", "Inspecting hero 1.")
        self.press("F12", "Inspecting dummy 2.")
        self.press("F9", "Wrote tests/scenarios/recorded_1_test.lua")
        self.xdotool("keyup", "w")
        self.assertEqual(self.close(), 0)
        test = "tests/scenarios/recorded_1_test.lua"
        text = (self.game / test).read_text()
        self.assertIn('"dummy", state = "Idle"', text)
        [tick] = re.findall(r'{ (\d+), "hero", state = "Run"', text)
        self.edit(test, 'state = "Run"', 'state = "Roll"')
        self.open("test", self.game, "--show", "--filter", test, ready="the play first differs")
        self.see_error(True)
        self.assertEqual(self.ask("world.tick"), f"= {tick}")

    def test_no_window_opens_if_no_test_is_chosen(self) -> None:
        result = run("test", self.game, "--show", "--filter", "no such test", env=self.env)
        self.assertEqual(result.returncode, 1)
        self.assertIn('no test has "no such test"', result.stderr)
