"""Files that this program once wrote, in each format, and that are never written again."""
import shutil

from harness import ROOT, GameTest, run

STORED = ROOT / "tests/e2e/stored"


class Format2(GameTest):
    """Each recording holds the same small duel, with a level load at tick 120."""

    def make_game(self):
        self.assert_exits(run("replay", STORED / "format_2.rec", "--extract", self.game), 0)

    def test_a_recording_replays_and_still_tells_a_change(self):
        for options in ((self.game,), ("--as-recorded",)):
            self.assert_exits(run("replay", STORED / "format_2.rec", *options), 0, "No difference.",
                              "tick 240 hash")
        self.edit("scripts/duel.lua", "BLOW = 2", "BLOW = 3")
        self.assert_exits(run("replay", STORED / "format_2.rec", self.game), 1, "at tick 50\n")

    def test_a_recorded_test_passes_and_still_tells_a_change(self):
        (self.game / "tests").mkdir(exist_ok=True)
        for file in STORED.glob("format_2_*.lua.frozen"):
            shutil.copy(file, self.game / "tests" / file.stem)
        self.assertEqual(run("test", self.game).stdout, "1 passed, 0 failed\n")
        self.edit("scripts/duel.lua", "BLOW = 2", "BLOW = 3")
        self.assert_exits(run("test", self.game), 1, "the play differs at tick 50\n")

    def test_a_report_gives_its_error(self):
        shown = run("replay", STORED / "report_1.rec").stdout
        self.assertRegex(shown, "Reported at tick 299, .*\nError: scripts/duel.lua:.*bridge is out")
        self.assertNotIn("difference is", shown)
