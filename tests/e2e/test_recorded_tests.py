"""Recorded tests: what one covers, how it reports a difference, and what --update accepts."""
import re
import shutil

from harness import FLAT_OUT, ROOT, GameTest, run

# Written by the first release from a bot's play of the game below, and never written again.
FORMAT_1 = ROOT / "tests/e2e/stored/format_1_test.lua.frozen"
TEST, INPUT, PATHS = "tests/duel_test.lua", "tests/duel_input.lua", "tests/duel_paths.lua"

# The hero steps on each jump and strikes every 50 ticks. The rules keep the score.
SCRIPT = """
local STRIDE, BLOW, PERIOD, POINTS, ROUNDS, VICTIM = 10, 2, 50, 1, 1, 1
local Standing, Duelling = State("Standing"), State("Duelling")
function Duelling:update(actor)
  if actor.input:pressed("jump") then actor.position = actor.position + vec3(STRIDE, 0, 0) end
  if world.tick % PERIOD == 0 then
    world.actors()[world.tick < 200 and 1 or VICTIM]:damage({ amount = BLOW, source = actor })
    world.emit("score", { total = world.tick // PERIOD * POINTS, by = actor, at = actor.position })
  end
end
"""
EXTRAS = """
local Extras = Rules("Extras")
function Extras:update()
  local hero = world.players()[1].actor
  if world.tick == 1 then hero:equip("pistol") end
  if world.tick % 70 == 0 then hero.ammo = math.max(hero.ammo - 1, 0) end
  if world.tick == 90 then world.progress.keys = { red = true } end
  if world.tick == 95 then world.shared.leader = "hero" end
  if world.tick > 100 then world.progress.played = world.tick end
end
"""


class DuelTest(GameTest):
    def make_game(self):
        self.recording = self.scratch / "play.rec"
        self.write("scripts/duel.lua", SCRIPT)
        for name, content in {
            "game": {"format": 1, "start_level": "flat", "player": "hero"},
            "input": {"actions": {"jump": ["J"]}, "axes": {"turn": {"positive": ["D"]}}},
            "levels/flat": {"solids": [{"center": [0, 0, -50], "size": [90000, 9000, 100]}],
                            "actors": [{"character": "post", "position": [0, y, 0]}
                                       for y in (500, 1000)]},
            "characters/hero": {"initial_state": "Duelling"},
            "characters/post": {"initial_state": "Standing", "health": 9000},
        }.items():
            self.content(name, content)

    def record(self, *more, ticks=300, player=("--bot", 3)):
        self.assert_exits(run("play", self.game, *FLAT_OUT, *player, "--ticks", ticks,
                              "--record", self.recording), 0)
        self.assert_exits(run("replay", self.recording, self.game, "--to-test", self.game / TEST,
                              *more), 0)
        self.assert_exits(run("test", self.game), 0)
        return (self.game / TEST).read_text()

    def tune(self, **changes):
        names, values = (part.split(", ") for part in SCRIPT.splitlines()[1][6:].split(" = "))
        tuned = ", ".join(str(changes.get(name, value)) for name, value in zip(names, values))
        self.write("scripts/duel.lua", SCRIPT.replace(", ".join(values), tuned))

    def check_a_newcomer_differs_at_the_blow_with_its_events(self):
        self.tune(VICTIM=2)
        output = self.assert_exits(run("test", self.game), 1, "the play differs at tick 200\n",
                                   '{ 200, "post#2", damage = 2, from = "hero" }',
                                   "at tick 200; the last events were", "tick 200: actor 2 damage")
        self.assertNotIn("tick 250", output)

    def check_update_sums_up_and_keeps_what_would_be_lost(self):
        self.tune(BLOW=3)
        self.assert_exits(run("test", self.game, "--update"), 0,
                          "damage from hero to post: 6 times for 18, was 6 times for 12",
                          "post's health: 8982, was 8988")
        self.assert_exits(run("test", self.game), 0)
        before = (self.game / TEST).read_text()
        self.tune(PERIOD=1000)
        self.assert_exits(run("test", self.game, "--update"), 1, "not updated",
                          "damage from hero to post", "--force")
        self.assertEqual((self.game / TEST).read_text(), before)
        self.assert_exits(run("test", self.game, "--update", "--force"), 0,
                          "damage from hero to post: never, was 6 times for 18")
        self.assert_exits(run("test", self.game), 0)


class Format1(DuelTest):
    def setUp(self):
        super().setUp()
        self.write(TEST, FORMAT_1.read_text())

    def test_it_passes_and_is_updated_in_its_own_format(self):
        self.tune(POINTS=2)
        self.assert_exits(run("test", self.game), 0, "1 passed")
        self.edit(TEST, "damage = 2", "damage = 7")
        self.assert_exits(run("test", self.game), 1, "the play differs at tick 50")
        self.assert_exits(run("test", self.game, "--update"), 0)
        self.assertEqual((self.game / TEST).read_text(), FORMAT_1.read_text())

    test_newcomer = DuelTest.check_a_newcomer_differs_at_the_blow_with_its_events
    test_update = DuelTest.check_update_sums_up_and_keeps_what_would_be_lost


class Format2(DuelTest):
    def use_the_fixture(self):
        self.game = self.scratch / "fixture"
        GameTest.make_game(self)

    def test_newcomer(self):
        self.record()
        self.check_a_newcomer_differs_at_the_blow_with_its_events()

    def test_update(self):
        self.record()
        self.check_update_sums_up_and_keeps_what_would_be_lost()

    def test_a_change_of_path_fails_on_the_tick_that_it_begins(self):
        def walk(pace, hop=0):
            self.write("scripts/duel.lua", SCRIPT.replace("  if world.tick % PERIOD", f"""
                local far = math.max(world.tick - 70, 0) * {pace}
                actor.position = vec3(far, world.tick == 135 and {hop} or 0, actor.position.z)
                if world.tick % PERIOD"""))

        walk(2)
        self.record(player=())
        walk(2.5)  # three ticks on, it is more than a centimetre out
        self.assert_exits(run("test", self.game), 1, "the play differs at tick 73\n",
                          'got  { 73, "hero", position = vec3(7.5, 0,',
                          'want { 73, "hero", position = vec3(6, 0,')
        self.assert_exits(run("test", self.game, "--update"), 0)
        self.assert_exits(run("test", self.game), 0)
        walk(2.5, hop=40)  # which is over before the next row
        self.assert_exits(run("test", self.game), 1, "the play differs at tick 135\n")
        kept = (self.game / PATHS).read_text()
        self.write(PATHS, "return {} -- mine")
        walk(3)
        self.assert_exits(run("test", self.game, "--update"), 1, "not replaced")
        (self.game / PATHS).unlink()
        self.assert_exits(run("test", self.game), 1, "differs at tick 120\n", "is not beside")
        walk(2.5)
        self.assert_exits(run("test", self.game, "--update"), 0)
        self.assertEqual((self.game / PATHS).read_text(), kept)

    def test_a_broken_score_fails_at_its_first_event(self):
        self.record()
        self.tune(POINTS=2)
        self.assert_exits(
            run("test", self.game), 1,
            'got  { 50, "world", event = "score", fields = { by = "hero", total = 2 } }',
            'want { 50, "world", event = "score", fields = { by = "hero", total = 1 } }')

    def test_ammunition_progress_and_shared_data_are_covered(self):
        self.use_the_fixture()
        self.write("scripts/extras.lua", EXTRAS)
        self.content("game", {"start_level": "arena", "player": "hero", "rules": "Extras"})
        self.assertIn('{ 101, "world", progress = "played", value = 300, lasts = 200 },',
                      self.record(player=()))
        for old, new, row in (
                ("ammo - 1", "ammo - 2", '{ 70, "hero", gun = "pistol", spent = 2 }'),
                ("red = true", "blue = true", '{ 90, "world", progress = "keys.blue"'),
                ("tick > 100", "tick > 100 and world.tick < 250", '{ 101, "world", progress'),
                ('leader = "hero"', 'leader = "post"', '{ 95, "world", shared = "leader", value')):
            self.write("scripts/extras.lua", EXTRAS.replace(old, new))
            self.assert_exits(run("test", self.game), 1, "got  " + row)

    def test_outcomes_survive_tuning_within_their_tolerance_and_no_further(self):
        self.assertNotIn("position", self.record("--within", 10, ticks=320))
        self.tune(STRIDE=11, PERIOD=51)
        self.assert_exits(run("test", self.game), 0)
        self.tune(PERIOD=52)
        self.assert_exits(run("test", self.game), 1, "differs at tick 300",
                          "nothing within 10 ticks; the next such is at tick 312")
        self.tune(PERIOD=51, POINTS=2)
        self.assert_exits(run("test", self.game), 1, "differs at tick 51")

    def test_update_keeps_to_the_outcomes_that_were_chosen(self):
        text = self.record("--within", 10)
        chosen = '{ 50, "world", event = "score" },'
        self.write(TEST, re.sub(r"(?s)(t:expect\({).*(}, { within)", rf"\1{chosen}\2", text))
        self.assert_exits(run("test", self.game), 1, "differs at tick 100")
        self.assert_exits(run("test", self.game, "--update"), 0, "6 times, was once")
        self.tune(BLOW=5)
        self.assert_exits(run("test", self.game), 0)

    def test_a_minute_is_short_and_its_input_moves_with_it(self):
        self.use_the_fixture()
        self.assertLess(len(self.record(ticks=3600).splitlines()), 200)
        self.assertGreater(len((self.game / INPUT).read_text().splitlines()), 200)
        (self.game / "tests/kept").mkdir()
        shutil.move(self.game / TEST, self.game / "tests/kept")
        self.assert_exits(run("test", self.game), 1, "no file tests/kept/duel_input.lua")
        shutil.move(self.game / INPUT, self.game / "tests/kept")
        self.assert_exits(run("test", self.game), 0)

    def test_the_input_of_a_renamed_test_is_not_replaced(self):
        self.record(ticks=900)
        self.record(ticks=1000)
        (self.game / TEST).rename(self.game / "tests/kept_test.lua")
        kept = (self.game / INPUT).read_text()
        self.assertIn('inputs = "duel_input-2.lua"', self.record(ticks=800))
        self.assertEqual((self.game / INPUT).read_text(), kept)
