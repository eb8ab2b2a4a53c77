"""Levels and save files, through the real program."""
import json

from display import OPEN_FLOOR, DisplayTest
from harness import FLAT_OUT, PATIENCE, GameTest, file_limit, files_under, run

# Each run counts itself at tick 2, saves, and goes to the other level every 20 ticks.
RULES = """
local ticks = 0
local Arena = Rules("Arena")

function Arena:start()
  log("in", world.level, "at", world.tick, "runs", world.progress.runs, "roll", math.random(1e9))
  self:on("player_joined", function(_, event) log("here is", event.actor.player.name) end)
end

function Arena:update()
  ticks = ticks + 1
  if world.tick == 2 then
    world.progress.runs = (world.progress.runs or 0) + 1
    world.progress.odd = world.progress.odd
      or { 0.1 + 0.2, vec3(1, 2, 1 / 3), "\\u{e9}\\t", 1 << 53 }
    assert(world.progress.odd[1] == 0.1 + 0.2 and world.progress.odd[2] == vec3(1, 2, 1 / 3))
    world.save_progress()
  elseif ticks == 20 then
    log("leaving from", world.players()[1] and world.players()[1].actor.position)
    world.load_level(world.level == "arena" and "brawl" or "arena")
  end
end
"""
RULES_PATH = "scripts/rules/arena.lua"


def lines_of_play(output: str) -> list[str]:
    return [line.strip() for line in output.splitlines()
            if line.strip().startswith(("in", "here is", "leaving"))]


class Progress(GameTest):
    def setUp(self) -> None:
        super().setUp()
        self.write(RULES_PATH, RULES)
        self.save = self.scratch / "slot.json"

    def play(self, *arguments: object, ticks: int = 5, **options):
        return run("play", self.game, *FLAT_OUT, "--ticks", ticks, *arguments, **options)

    def runs(self) -> int:
        return json.loads(self.save.read_text(encoding="utf-8"))["progress"]["runs"]

    def test_the_next_run_starts_with_what_was_saved(self) -> None:
        self.assert_exits(self.play(), 0)
        self.assertFalse(self.data.exists())
        self.assert_exits(self.play("--save", self.save), 0)
        odd = [0.1 + 0.2, {"$vec3": [1, 2, 1 / 3]}, "é\t", 2 ** 53]
        self.assertEqual(json.loads(self.save.read_text(encoding="utf-8")),
                         {"format": 1, "progress": {"runs": 1, "odd": odd}})
        self.save.write_bytes(b"\xef\xbb\xbf" + self.save.read_bytes().replace(b"\n", b"\r\n"))
        self.assert_exits(self.play("--save", self.save), 0)
        served = run("serve", self.game, "--port", 0, "--ticks", 3, "--save", self.save)
        self.assert_exits(served, 0)
        self.assertEqual(self.runs(), 3)

    def test_a_damaged_file_is_kept_aside_and_a_newer_one_is_left(self) -> None:
        damages = [b'{"format": 1, "progress": {"runs": 5', b"", b"\xff\x00", b'{"format": 1}',
                   b'{"format": 1, "progress": {"runs": 1e999}}']
        for damage in damages:
            self.save.write_bytes(damage)
            self.assert_exits(self.play("--save", self.save), 0, f"{self.save}:", "is damaged")
            self.assertEqual(self.runs(), 1)
        kept = [path.read_bytes() for path in self.scratch.glob("*.damaged")]
        self.assertCountEqual(kept, damages)
        self.save.write_text('{"format": 2}')
        self.assert_exits(self.play("--save", self.save), 1, "has format 2")
        self.assertEqual(self.save.read_text(), '{"format": 2}')

    def test_a_slip_in_the_save_files_name_costs_no_file(self) -> None:
        before = files_under(self.scratch)
        self.assert_exits(self.play("--save", self.game / "content/game.json"), 1, "own files")
        self.assert_exits(self.play("--save", self.save, "--record", self.save), 1, "a file each")
        self.assertEqual(files_under(self.scratch), before)

    def test_a_full_disk_or_a_failed_tick_leaves_the_old_file(self) -> None:
        self.play("--save", self.save)
        self.assert_exits(self.play("--save", self.save, preexec_fn=file_limit(20)), 1,
                          "cannot write the save file")
        self.edit(RULES_PATH, "save_progress()", "save_progress() error('after it')")
        self.assert_exits(self.play("--save", self.save), 1, "after it")
        self.assertEqual(self.runs(), 1)

    def test_a_recording_and_its_test_play_the_same_game_and_touch_no_save(self) -> None:
        recording = self.scratch / "play.rec"
        self.play("--save", self.save)
        played = self.assert_exits(self.play("--save", self.save, "--record", recording, "--bot", 4,
                                             "--name", 'Zoë "Z"', ticks=70), 0, 'Zoë "Z"')
        self.save.unlink()
        self.assert_exits(run("replay", recording, self.game), 0, "No difference.")
        test = self.game / "tests/play_test.lua"
        self.assert_exits(run("replay", recording, self.game, "--to-test", test), 0)
        tested = self.assert_exits(run("test", self.game, "--verify"), 0)
        self.assertEqual(len(lines_of_play(played)), 4 + 4 + 3)
        self.assertEqual(lines_of_play(tested), lines_of_play(played))
        self.assertFalse(self.save.exists() or self.data.exists())

    def test_a_test_says_what_its_load_cannot_put_back(self) -> None:
        self.write("tests/a_test.lua", """test("a", function(t)
          world.load_level("arena") t:step() t:equal(world.level, "arena") end)""")
        self.assertNotIn("warning", self.assert_exits(run("test", self.game), 0))
        for made in ("coroutine.create(print)", "coroutine.wrap(print)", '("ab"):gmatch(".")'):
            self.write("scripts/waves.lua", f"return {{ next = {made} }}")
            self.assert_exits(run("test", self.game), 0, "a coroutine or an iterator")

    def test_quit_ends_play_and_a_server_after_the_save(self) -> None:
        self.edit(RULES_PATH, "save_progress()", "save_progress() world.quit()")
        self.assert_exits(run("play", self.game, "--headless", "--save", self.save), 0)
        self.assert_exits(run("serve", self.game, "--port", 0, "--save", self.save), 0, "tick 2 ")
        self.assertEqual(self.runs(), 2)

    def test_check_knows_levels_and_their_markers(self) -> None:
        self.content("levels/hall", {"markers": [{"name": "porch", "position": [0, 0, 0]}]})
        self.write("scripts/go.lua", 'return function()\n  world.load_level("hal")\n'
                   '  world.load_level("arena", { start = "porch" })\n'
                   '  world.load_level("hall", { start = "porch" })\nend')
        output = self.assert_exits(run("check", self.game), 1,
                                   'go.lua:2: no level "hal"; did you mean "hall"?',
                                   'go.lua:3: the level "arena" has no marker "porch"')
        self.assertNotIn("go.lua:4", output)


class ProgressInAWindow(DisplayTest):
    def test_a_save_that_cannot_be_read_is_never_replaced_and_the_game_plays(self) -> None:
        self.write(RULES_PATH, RULES.replace("save_progress()", "save_progress() world.quit()"))
        self.assert_exits(run("play", self.game, env=self.env), 0)
        [save] = files_under(self.data)
        # Not even root can read a link to itself, but a new file could take its place.
        save.unlink()
        save.symlink_to(save)
        self.assert_exits(run("play", self.game, env=self.env), 1, "cannot read this save file",
                          "will save none", "it is not replaced")
        self.assertTrue(save.is_symlink())
        self.write(RULES_PATH, RULES.replace("save_progress()", "quit()"))
        self.assert_exits(run("play", self.game, env=self.env), 0, "cannot read this save file")
        self.assert_exits(run("play", self.game, "--save", save, env=self.env), 1, "cannot read")

    def test_a_rewind_saves_nothing_again_and_f9_starts_at_the_last_load(self) -> None:
        self.write(RULES_PATH, RULES)
        for level in ("arena", "brawl"):
            self.write(f"content/levels/{level}.json", OPEN_FLOOR)
        self.xdotool("mousemove", 100, 100)
        program = self.start("play", self.game, env=self.env)
        window = int(self.xdotool("search", "--sync", "--onlyvisible", "--name", "Riposte"))
        self.xdotool("windowsize", window, 320, 180)
        program.wait_for("at\t40")
        self.xdotool("key", "F5", "F9")
        program.wait_for("Wrote tests/scenarios/recorded_1_test.lua")
        [save] = files_under(self.data)
        save.unlink()
        for key, answer in (("Home", "At tick 0"), ("End", "At tick")):
            self.xdotool("key", key)
            program.wait_for(answer)
        self.close_window(window)
        self.assertEqual(program.popen.wait(PATIENCE), 0)
        self.assertEqual(files_under(self.data), {})
        self.assertRegex((self.game / "tests/scenarios/recorded_1_test.lua").read_text(),
                         r"from = \{ tick = \d+0, .*runs = 1")
        self.assert_exits(run("test", self.game), 0)
