"""What went wrong in a play is never lost, written over, or reported as well."""
import ctypes
import os
import signal

from harness import FLAT_OUT, files_under, run
from test_recordings import SCRIPT, SmallGameTest

TEST = "tests/pace_test.lua"
HOP = 'actor:emit("hop", { axis = actor.input:axis("turn") })'

ZSTD = ctypes.CDLL("libzstd.so.1")


def unpack(packed):
    """Each block of a recording."""
    while packed:
        size = ZSTD.ZSTD_findFrameCompressedSize(packed, len(packed))
        block = ctypes.create_string_buffer(ZSTD.ZSTD_getFrameContentSize(packed, size))
        ZSTD.ZSTD_decompress(block, len(block), packed, size)
        yield block.raw
        packed = packed[size:]


def pack(block):
    packed = ctypes.create_string_buffer(len(block) + 1000)
    size = ZSTD.ZSTD_compress(packed, len(packed), block, len(block), 1)
    return packed.raw[:size]


class Errors(SmallGameTest):
    def break_at(self, tick, fault="error('boom')"):
        self.fault = f"if world.tick == {tick} then {fault} end "
        self.edit("scripts/pacing.lua", "if world.tick % 40", self.fault + "if world.tick % 40")

    def mend(self):
        self.edit("scripts/pacing.lua", self.fault, "")

    def to_test(self):
        return self.replay("--to-test", self.game / TEST)

    def check_shown_until_mended(self, tick, text):
        self.assert_exits(self.record(), 1, text)
        for options in ((), ("--as-recorded",)):
            output = self.assert_exits(self.replay(*options), 1, f"stops at tick {tick} ", text)
            self.assertNotIn("No difference", output)
        self.assert_exits(self.to_test(), 1, "Wrote", text, "fails until")
        self.assert_exits(run("test", self.game), 1, text, "0 passed, 1 failed")
        self.mend()
        self.assert_exits(run("test", self.game), 0, "1 passed")
        self.assert_exits(self.replay(), 0, f"Tick {tick} now plays", text)

    def test_an_error_in_any_tick_of_a_block(self):
        for tick in (1, 60, 61, 77):
            with self.subTest(tick):
                self.break_at(tick)
                self.check_shown_until_mended(tick, "scripts/pacing.lua:6: boom")

    def test_a_tick_that_runs_out_of_memory_or_stack(self):
        for fault, text in (("local s = ('x'):rep(1 << 30)", "memory"),
                            ("local function f() return 1 + f() end f()", "stack overflow")):
            with self.subTest(text):
                self.break_at(50, fault)
                self.check_shown_until_mended(50, text)

    def test_a_tick_that_runs_out_of_time(self):
        self.break_at(50, "while true do end")
        self.assert_exits(self.record(), 1, "endless loop")
        self.assert_exits(self.replay(), 1, "stops at tick 50 ", "endless loop")

    def test_the_failing_tick_keeps_the_input_that_set_it_off(self):
        self.edit("scripts/pacing.lua", HOP, "error('no jumping')")
        self.assert_exits(self.record(3000), 1, "no jumping")
        self.assert_exits(self.replay(), 1, "as it did when it was recorded", "no jumping")

    def test_an_error_outlasts_a_save_and_a_kill_but_not_its_mending(self):
        self.break_at(20)
        process = self.start("play", self.game, *FLAT_OUT, "--record", self.recording)
        process.wait_for("boom")
        self.assert_exits(self.replay(), 1, "stops at tick 20 ")
        self.write("scripts/other.lua", "return {}")
        process.wait_for("Reloaded.")
        process.wait_for("boom")
        self.assert_exits(self.replay("--as-recorded"), 1, "stops at tick 20 ")
        self.mend()
        process.wait_for("paced")
        process.popen.send_signal(signal.SIGINT)
        self.assertEqual(process.popen.wait(), 0)
        self.assertNotIn("boom", self.assert_exits(self.replay("--as-recorded"), 0))

    def test_an_error_that_only_a_reload_brings_about_is_not_called_mended(self):
        self.write("scripts/aged.lua", "local M = { n = 0 }\nreturn M")
        self.edit("scripts/pacing.lua", "log(", "require('aged').n = 1 log(")
        process = self.start("play", self.game, "--headless", "--speed", 5, "--record",
                             self.recording)
        process.wait_for("paced")
        self.edit("scripts/pacing.lua", "require('aged').n = 1", "assert(require('aged').n == 0)")
        process.wait_for("assertion failed")
        process.stop()
        self.assert_exits(self.replay(), 1, "did not come again", "assertion failed")
        self.assert_exits(self.to_test(), 1, "assertion failed", "does not guard against")

    def test_a_server_plays_on_but_does_not_succeed(self):
        self.content("levels/flat", {"actors": [{"character": "hero", "position": [0, 0, 0]}]})
        serve = ("serve", self.game, "--port", 0, "--ticks", 10, "--record", self.recording)
        self.assert_exits(run(*serve), 0)
        for fault, text in (("error('boom')", "boom"), ("local s = ('x'):rep(1 << 30)", "memory")):
            self.break_at(5, fault)
            self.assert_exits(run(*serve), 1, text, "tick 10 hash")
            self.assertNotIn("No difference", self.assert_exits(self.replay(), 1, "tick 5", text))
            self.assert_exits(run("play", self.game, "--headless", "--host", 0, "--ticks", 30), 1,
                              text, "tick 30 hash")
            self.mend()

    def test_a_server_that_is_stopped_short_of_its_ticks_does_not_succeed(self):
        for options, status in ((("--ticks", 9000), 1), ((), 0)):
            self.content("levels/flat", {"actors": [{"character": "hero", "position": [0, 0, 0]}]})
            process = self.start("serve", self.game, "--port", 0, *options)
            process.wait_for("paced")
            process.popen.terminate()
            self.assertEqual(process.popen.wait(), status)


class WhatIsCompared(SmallGameTest):
    def change_blocks(self, old, new):
        """Rewrites the files inside the recording, as if they had played differently."""
        title, packed = self.recording.read_bytes().split(b"\n", 1)
        self.recording.write_bytes(title + b"\n" + b"".join(
            pack(block.replace(old, new)) for block in unpack(packed)))

    def test_script_data_that_no_field_or_event_shows(self):
        """A game with much data is not hashed while it plays."""
        for size, at, found, agreed in ((0, 70, 120, "agreed at tick 60"),
                                        (0, 125, 130, "agreed at tick 120"), (50000, 70, 130, "")):
            self.write("scripts/tally.lua",
                       f"local M = {{}} for i = 1, {size} do M[i] = {{ i }} end return M")
            self.edit("scripts/pacing.lua", "(actor)\n",
                      f"(actor)\nif world.tick == {at} then require('tally').n = 111 end\n")
            self.record(130)
            self.assertEqual(self.replay().stdout.count("compared"), 0)
            self.change_blocks(b"n = 111", b"n = 222")
            self.assert_exits(self.replay("--as-recorded"), 1, f"is at tick {found}\n",
                              "the scripts' data differs", agreed)
            self.write("scripts/pacing.lua", SCRIPT)

    def test_it_says_when_other_files_keep_hashes_from_being_compared(self):
        self.record()
        self.write("scripts/other.lua", "return {}")
        self.assert_exits(self.replay(), 0, "Only events and named fields were compared")

    def test_a_file_that_is_cut_between_blocks_is_not_taken_for_whole(self):
        self.record()
        title, packed = self.recording.read_bytes().split(b"\n", 1)
        blocks = [pack(block) for block in unpack(packed)]
        self.assertEqual(self.replay().stderr, "")
        self.recording.write_bytes(title + b"\n" + b"".join(blocks[:-1]))
        self.assert_exits(self.replay(), 0, "warning: this recording breaks off after tick")
        self.recording.write_bytes(title + b"\n" + blocks[0])
        output = self.assert_exits(self.replay(), 1, "breaks off before its first tick")
        self.assertNotIn("No difference", output)

    def test_a_test_that_would_never_run_gets_a_warning(self):
        self.record()
        for path, warns in ((TEST, False), ("tests/pace.lua", True), ("pace_test.lua", True)):
            result = self.replay("--to-test", self.game / path)
            self.assertEqual("runs only files under tests/" in result.stderr, warns, path)


class Overwriting(SmallGameTest):
    def test_no_output_replaces_a_file_of_another_kind(self):
        self.record()
        self.write(TEST, 'test("mine", function(t) t:ok(true) end)\n')
        os.symlink(self.game / TEST, self.scratch / "link")
        play = ("play", self.game, "--headless", "--ticks", 1)
        recorders = [(*play, "--record"), (*play, "--host", 0, "--record"),
                     ("serve", self.game, "--port", 0, "--ticks", 1, "--record")]
        others = [("replay", self.recording, self.game, "--to-test"), (*play, "--screenshot"),
                  ("test", self.game, "--junit"), ("test", self.game, "--coverage")]
        before = files_under(self.scratch)
        for command in recorders + others:
            targets = [self.game / TEST, self.scratch / "link", self.game / "content/game.json"]
            for target in targets + [self.recording] * (command in others):
                with self.subTest(command=command, target=target):
                    self.assert_exits(run(*command, target), 1, f"{target}: not replaced")
                    self.assertEqual(files_under(self.scratch), before)

    def test_each_output_replaces_its_own_kind_and_an_empty_file(self):
        self.record()
        self.write(TEST, 'test("mine", function(t) t:ok(true) end)\n')
        for command in (("play", self.game, *FLAT_OUT, "--ticks", 1, "--record"),
                        ("replay", self.recording, self.game, "--to-test"),
                        ("test", self.game, "--junit"), ("test", self.game, "--coverage")):
            (self.scratch / "out").write_text("")
            for target in (self.scratch / "out", self.scratch / "out", os.devnull):
                self.assert_exits(run(*command, target), 0)

    def test_a_recorded_test_that_was_added_to_is_kept(self):
        self.record()
        for addition in ("  t:ok(true)\nend)", "  -- mine\nend)",
                         'end)\ntest("more", function(t)\nend)'):
            (self.game / TEST).unlink(missing_ok=True)
            self.replay("--to-test", self.game / TEST)
            self.edit(TEST, "end)", addition)
            self.assert_exits(self.replay("--to-test", self.game / TEST), 1, "has been added to")
            self.assertIn(addition, (self.game / TEST).read_text())

    def test_two_games_cannot_record_into_one_file(self):
        os.symlink(self.recording, self.scratch / "link")
        first = self.start("play", self.game, "--headless", "--speed", 5, "--seed", 77,
                           "--record", self.recording)
        first.wait_for("paced")
        for path in (self.recording, self.scratch / "link"):
            self.assert_exits(run("play", self.game, *FLAT_OUT, "--ticks", 1, "--record", path), 1,
                              "another game is recording into this file")
        first.popen.terminate()
        first.popen.wait()
        self.assert_exits(self.replay(), 0, "paced")
        self.assert_exits(self.record(), 0)
