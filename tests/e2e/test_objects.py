"""Objects in recordings and under --verify, and games from before there were any."""
import shutil

from harness import FIXTURE, FLAT_OUT, ROOT, GameTest, run

HOARD = """local function spawn_object(name) return world.content("objects/" .. name) end
local function GameObject(name) return spawn_object(name) end
local Object = GameObject
Rules("Arena").start = function() log("worth", GameObject("urn").worth, Object("urn").class) end
"""

TALLY = """local Tally = Brain("Tally")
function Tally:start()
  self.carry = (self.carry or 0) + 3
  log("tally", self.carry, self.multiply and "doubled" or "plain")
  self.multiply = true
end
Rules("Arena").start = function() world.spawn("dummy", { brain = "Tally" }) end
"""


class Works(GameTest):
    def setUp(self):
        super().setUp()
        self.recording = self.scratch / "play.rec"
        self.edit("content/game.json", '"Arena"', '"Halting"')

    def record(self):
        result = run("play", self.game, *FLAT_OUT, "--level", "works", "--bot", 3, "--ticks", 600,
                     "--record", self.recording)
        return self.assert_exits(result, 0).splitlines()[-1]

    def test_it_is_the_same_in_another_process_after_a_rewind_and_after_a_reload(self):
        shutil.copy(FIXTURE / "tests/works_test.lua", self.game / "tests")
        self.assert_exits(run("test", self.game, "--filter", "takes part", "--verify"), 0,
                          "1 passed")

    def test_a_replay_names_the_object_that_differs(self):
        last_line = self.record()
        self.assert_exits(run("replay", self.recording, self.game), 0, "No difference.", last_line)
        self.edit("content/levels/works.json", '"turn": 200', '"turn": 900')
        self.assert_exits(run("replay", self.recording, self.game), 1, "at tick 1\n",
                          "object 2 (table): yaw was 0.07, and is now 0.33")

    def test_a_recorded_test_holds_what_was_done_to_an_object(self):
        self.edit("scripts/works.lua", "  actor:give(",
                  '  world.objects()[4]:damage({ amount = 1, source = actor })\n  actor:give(')
        self.edit("content/levels/works.json", "[0, 0, 420]", "[0, 0, 100]")
        self.record()
        path = self.game / "tests/works_test.lua"
        self.assert_exits(run("replay", self.recording, self.game, "--to-test", path), 0)
        self.assertIn('"object crate", damage = 1, from = "hero"', path.read_text(encoding="utf-8"))
        self.assert_exits(run("test", self.game, "--filter", "works_test"), 0, "1 passed")
        self.edit("scripts/works.lua", "amount = 1, source", "amount = 2, source")
        self.assert_exits(run("test", self.game, "--filter", "works_test"), 1,
                          '"object crate", damage = 2')


class EarlierGames(GameTest):
    def setUp(self):
        super().setUp()
        shutil.rmtree(self.game / "content/objects")
        for path in ("content/levels/works.json", "content/characters/porter.json",
                     "scripts/works.lua"):
            (self.game / path).unlink()

    def test_a_recording_of_format_1_pairs_placements_as_it_did(self):
        """One save in it nudges a placed actor and adds another. Never write it again."""
        recording = ROOT / "tests/e2e/stored/format_1_nudge.rec"
        self.assert_exits(run("replay", recording, "--as-recorded"), 0,
                          "No difference.", "tick 200 hash")

    def test_a_game_may_have_fields_that_are_called_as_newer_methods_are(self):
        self.write("scripts/rules/arena.lua", TALLY)
        self.assert_exits(run("play", self.game, *FLAT_OUT, "--ticks", 1), 0, "tally\t3\tplain")

    def test_a_game_may_keep_files_of_its_own_in_content_objects(self):
        self.content("objects/urn", {"worth": 12, "class": "pottery", "solid": True})
        self.write("scripts/rules/arena.lua", HOARD)
        self.assert_exits(run("play", self.game, *FLAT_OUT, "--ticks", 1), 0, "worth\t12")
        self.write("scripts/later.lua", "local spawn = world.spawn_object")
        self.assert_exits(run("play", self.game, *FLAT_OUT, "--ticks", 1), 1,
                          "content/objects/urn.json")
