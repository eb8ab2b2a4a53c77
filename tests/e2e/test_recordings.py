"""play --record, replay, and play written as a test."""
import os
import re
import shutil

from harness import FLAT_OUT, ROOT, GameTest, file_limit, run

FORMAT_1 = ROOT / "tests/e2e/stored/format_1.rec"

# The hero takes a step and a blow every 40 ticks, and notes each jump.
SCRIPT = """
local STRIDE, BLOW = 10, 1
local Pacing = State("Pacing")
function Pacing:update(actor)
  if actor.input:pressed("jump") then actor:emit("hop", { axis = actor.input:axis("turn") }) end
  if world.tick % 40 == 0 then
    actor.position = actor.position + vec3(STRIDE, 0, 0)
    actor:damage({ amount = BLOW })
    log("paced", world.tick)
  end
end
"""


class SmallGameTest(GameTest):
    def setUp(self):
        super().setUp()
        self.recording = self.scratch / "play.rec"
        self.fixture, self.game = self.game, self.scratch / "small"
        self.write("scripts/pacing.lua", SCRIPT)
        for name, content in {
            "game": {"format": 1, "start_level": "flat", "player": "hero"},
            "input": {"actions": {"jump": ["J"]}, "axes": {"turn": {"positive": ["D"]}}},
            "levels/flat": {"solids": [{"center": [0, 0, -50], "size": [90000, 900, 100]}]},
            "characters/hero": {"initial_state": "Pacing", "health": 9000},
        }.items():
            self.content(name, content)

    def record(self, ticks=300, *more, **options):
        return run("play", self.game, *FLAT_OUT, "--bot", 3, "--ticks", ticks,
                   "--record", self.recording, *more, **options)

    def replay(self, *more):
        return run("replay", self.recording, self.game, *more)


class Replay(SmallGameTest):
    def test_the_fixture_replays_to_the_hash_that_it_played_to(self):
        self.game = self.fixture
        last_line = self.record(1200, "--seed", 2**64 - 1).stdout.splitlines()[-1]
        self.assert_exits(self.replay(), 0, last_line)
        self.assert_exits(self.replay("--as-recorded"), 0, last_line)

    def test_the_first_field_and_event_that_differ_are_named(self):
        self.record()
        self.edit("scripts/pacing.lua", "10, 1", "12, 1")
        self.assert_exits(self.replay(), 1, "at tick 40\n",
                          "actor 1 (hero): position was vec3(10, 0, 0), and is now vec3(12, 0, 0)")
        self.assert_exits(self.replay("--as-recorded"), 0)
        self.edit("scripts/pacing.lua", "12, 1", "10, 3")
        self.assert_exits(self.replay(), 1, "health was 8999, and is now 8997",
                          "event was: actor 1 damage { amount = 1",
                          "and is now: actor 1 damage { amount = 3")
        self.edit("scripts/pacing.lua", "10, 3", "nil, 1")
        self.assert_exits(self.replay(), 1, "at tick 40\nscripts/pacing.lua:7: ")

    def test_inputs_keep_their_names(self):
        self.record(900)
        self.edit("content/input.json", '"actions": {', '"actions": {"aaa": ["K"], ')
        self.edit("content/input.json", '"axes": {', '"axes": {"aaa": {"positive": ["L"]}, ')
        self.assert_exits(self.replay(), 0, "tick 900 ")
        self.edit("scripts/pacing.lua", 'pressed("jump")', 'pressed("aaa")')
        self.assert_exits(self.replay(), 1, "event was: actor 1 hop")

    def test_a_killed_game_loses_at_most_a_second_and_keeps_its_reloads(self):
        process = self.start("play", self.game, "--headless", "--speed", 5, "--record",
                             self.recording)
        process.wait_for("paced")
        self.edit("scripts/pacing.lua", "10, 1", "12, 1")
        process.wait_for("Reloaded.")
        for _ in range(3):
            tick = int(process.wait_for("paced").split()[-1])
        process.popen.kill()
        process.popen.wait()
        result = self.replay("--as-recorded")
        self.assertGreaterEqual(int(re.search(r"tick (\d+) hash", result.stdout)[1]), tick - 60)
        self.assert_exits(self.replay(), 1, "at tick 40\n")

    def test_a_damaged_file_plays_its_sound_part(self):
        self.record()
        whole = self.recording.read_bytes()
        flipped = whole[:-20] + bytes([whole[-20] ^ 1]) + whole[-19:]
        for damaged in (whole[:-5], flipped):
            self.recording.write_bytes(damaged)
            self.assert_exits(self.replay(), 1, "damaged", "sound up to tick 240", "tick 240 hash")
        for damaged, message in ((whole[:99], "none of it can be played"), (b"", "not a recording"),
                                 (whole.replace(b"ing 2\n", b"ing 3\n", 1), "has format 3")):
            self.recording.write_bytes(damaged)
            self.assert_exits(self.replay(), 1, f"{self.recording}: this ", message)

    def test_a_file_past_the_limit_is_refused_unread(self):
        with self.recording.open("wb") as file:
            file.truncate(2**31 + 1)
        self.assert_exits(self.replay(), 1, "larger than the limit of 2 GB")

    def test_a_full_disk_is_an_error_that_damages_nothing(self):
        self.record()
        whole = self.recording.read_bytes()
        self.assert_exits(self.record(preexec_fn=file_limit(50)), 1, "cannot write the recording")
        self.assertEqual(self.recording.read_bytes(), whole)
        self.assert_exits(self.record(preexec_fn=file_limit(len(whole) - 1)), 1, "past tick 240")
        self.assert_exits(self.replay(), 0, "tick 240 hash")
        self.recording = self.recording / "below a file"
        self.assert_exits(self.record(), 1, f"{self.recording}: cannot write the recording")

    def test_a_window_that_cannot_open_leaves_the_old_recording(self):
        self.record()
        whole = self.recording.read_bytes()
        no_display = dict(os.environ, SDL_VIDEODRIVER="none")
        self.assert_exits(run("play", self.game, "--record", self.recording, env=no_display), 1)
        self.assertEqual(self.recording.read_bytes(), whole)

    def test_a_recording_of_format_1_still_opens(self):
        """It is of this game, with seed 7 and a bot, to tick 130. Never write it again."""
        shutil.copy(FORMAT_1, self.recording)
        for options in ((), ("--as-recorded",)):
            output = self.assert_exits(self.replay(*options), 0, "No difference.", "tick 130 hash")
            self.assertRegex(output, "data was not compared|hashes are those of another version")
        self.edit("scripts/pacing.lua", '"hop"', '"skip"')
        self.assert_exits(self.replay(), 1, "event was: actor 1 hop")


class RecordedTests(SmallGameTest):
    PATH = "tests/pace_test.lua"

    def to_test(self):
        return self.replay("--to-test", self.game / self.PATH)

    def test_the_fixture_passes_as_written_and_survives_harmless_edits(self):
        self.game = self.fixture
        self.record(1500, "--seed", 2**64 - 1)
        self.assertEqual(self.to_test().stderr, "")
        self.assert_exits(run("test", self.game, "--filter", self.PATH), 0, "1 passed")
        self.edit("content/input.json", '"actions": {', '"actions": {"aaa": ["K"], ')
        self.write("content/characters/crate.json", "{}")
        self.edit("content/levels/arena.json", '"actors": [',
                  '"actors": [{"character": "crate", "position": [90000, 0, 0]},')
        self.assert_exits(run("test", self.game, "--filter", self.PATH), 0, "1 passed")

    def test_a_change_fails_readably_until_it_is_accepted(self):
        self.record()
        self.to_test()
        self.edit(self.PATH, "  t:expect({\n", "  -- mine\n  t:expect({\n    -- the start\n")
        self.edit(self.PATH, "\nend)", '\n  t:ok(true, "}) mine too")\nend)')
        file = self.game / self.PATH
        once = b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n")
        before = once + once[3:].replace(b'"pace"', b'"pace again"')
        file.write_bytes(before)
        self.edit("scripts/pacing.lua", "10, 1", "10, 2")
        self.assert_exits(run("test", self.game), 1, 'got  { 40, "hero", damage = 2 }',
                          'want { 40, "hero", damage = 1 }', "--update", "2 failed")
        self.assertEqual(file.read_bytes(), before)
        self.assert_exits(run("test", self.game, "--update"), 0, "updated")
        self.assertEqual(file.read_bytes(), before.replace(b"damage = 1", b"damage = 2").replace(
            b"health = 8993", b"health = 8986"))
        self.assert_exits(run("test", self.game, "--verify"), 0, "2 passed")

    def test_other_files_than_were_played_give_a_warning(self):
        self.record()
        self.edit("scripts/pacing.lua", "10, 1", "20, 1")
        self.assert_exits(self.to_test(), 0, "warning: today's files play this differently",
                          "tick 40")
        self.assertIn("vec3(140, 0, 0)", (self.game / self.PATH).read_text())

    def test_play_that_fails_today_leaves_the_old_test(self):
        self.record()
        self.to_test()
        old = (self.game / self.PATH).read_text()
        self.edit("scripts/pacing.lua", "10, 1", "nil, 1")
        self.assert_exits(self.to_test(), 1, "scripts/pacing.lua:7: ", "not written")
        self.assertEqual((self.game / self.PATH).read_text(), old)
