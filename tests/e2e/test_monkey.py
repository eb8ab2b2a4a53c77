"""riposte monkey, on faults planted in the fixture, and on the starter."""
import re

from harness import GameTest, StarterTest, run


class Monkey(GameTest):
    def hunt(self, symptom, number=1):
        """The rows of input of the test that it writes, which must fail in the same way."""
        result = run("monkey", self.game, "--ticks", 20000)
        self.assertEqual(result.returncode, 1, result.stdout)
        self.assertIn(symptom, result.stderr)
        path = f"tests/found/monkey_{number}_test.lua"
        rerun = run("test", self.game, "--filter", path)
        self.assertIn(symptom, rerun.stdout)
        self.assertTrue(rerun.stdout.endswith("0 passed, 1 failed\n"), rerun.stdout)
        return re.findall(r"^      \{ (.*) \},$", (self.game / path).read_text(), re.MULTILINE)

    def plant(self, path, old, new):
        """Gives a function that mends it again, and checks that the monkey's test then passes."""
        sound = (self.game / path).read_text()
        self.edit(path, old, new)

        def mend():
            self.write(path, sound)
            self.assertEqual(run("test", self.game, "--filter", "found/").returncode, 0)
        return mend

    def test_an_error_is_shrunk_to_its_cause_and_no_file_is_overwritten(self):
        self.write("tests/found/monkey_1_test.lua", "-- mine")
        mend = self.plant("scripts/states/skill.lua", "function Skill:enter(actor)\n",
                          "function Skill:enter(actor)\n  local _ = actor.data.none.x\n")
        self.assertEqual(self.hunt("scripts/states/skill.lua:", 2), ['1, tap = "skill"'])
        self.assertEqual((self.game / "tests/found/monkey_1_test.lua").read_text(), "-- mine")
        mend()

    def test_a_slow_find_is_told_at_once_and_its_shrinking_as_it_goes(self):
        self.write("scripts/lib/slow.lua", "return function() while true do end end")
        self.write("tests/monkey.lua", "return { invariants = { slow = function() "
                   "if world.tick == 300 then require('lib.slow')() end end } }")
        process = self.start("monkey", self.game)
        self.assertIn("endless loop", process.wait_for("Found: scripts/lib/slow.lua:1: "))
        process.wait_for("Shrinking: ")
        self.assertFalse((self.game / "tests/found").exists())

    def test_a_state_that_is_never_left(self):
        self.edit("scripts/states/roll.lua", '"Roll", "Move"', '"Roll", "Base"')
        rows = self.hunt("the state Roll is never left")
        self.assertEqual(len(rows), 1)
        self.assertRegex(rows[0], r'^1, tap = "avoid", axes = \{ move_\w+ = -?1 \}$')

    def test_an_actor_out_of_the_world(self):
        mend = self.plant("scripts/states/jump.lua", "    actor:jump()\n",
                          "    actor.position = vec3(0, 0, -900)\n")
        self.assertEqual(self.hunt("a hero is out of the world"), ['1, tap = "jump"'])
        mend()

    def test_an_invariant_of_the_game(self):
        self.write("tests/monkey.lua", "return { invariants = { ['no hammer'] = function()\n"
                   "  local hero = world.players()[1].actor\n"
                   "  return not hero or hero.weapon ~= 'hammer'\nend } }")
        self.assertEqual(self.hunt('the invariant "no hammer" does not hold'),
                         ['1, tap = "slot_3"'])

    def test_a_fault_in_its_settings_is_no_find(self):
        for text in ("return {", "return { invariant = {} }"):
            self.write("tests/monkey.lua", text)
            result = run("monkey", self.game)
            self.assertEqual((result.returncode, result.stdout), (1, ""))
            self.assertRegex(result.stderr, r"^tests/monkey.lua:1: .*\n$")

    def test_states_that_rest_or_wait_for_input_are_not_stuck(self):
        self.write("tests/stay_test.lua", """
            State("Sleep").resting = true
            State("Stone").final = true
            State("Hold").update = function(_, actor)
              if not actor.input:held("sprint") then actor:change_state("Idle") end
            end
            State("Hang").update = function(_, actor)
              if actor.input:axis("move_right") < 0 then actor:change_state("Idle") end
            end
            State("Again", "Base").enter = function(self, actor)
              self:after(1, function() actor:change_state("Again") end)
            end
            local function hero_in(state)
              local hero = world.spawn("hero")
              hero.input:press("sprint")
              hero:change_state(state)
              return hero
            end
            test("may stay", { "Idle", "Sleep", "Stone", "Hold", "Hang" }, function(t, state)
              local hero = hero_in(state)
              t:not_stuck()
              t:equal(hero.invulnerable, false)
            end)
            test("neither a blow nor entering again is a way out", function(t)
              local hero = hero_in("Again")
              world.every(1, function() hero:damage({ amount = 1 }) end)
              t:raises(function() t:not_stuck() end, "Again is never left")
            end)""")
        self.assertEqual(run("test", self.game, "--filter", "stay_test").stdout,
                         "6 passed, 0 failed\n")


class MonkeyOnTheStarter(StarterTest):
    def test_the_starter_is_sound(self):
        result = run("monkey", self.game, "--ticks", 6000, "--seed", 7)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn("Nothing found in 6000 ticks", result.stdout)
        self.assertFalse((self.game / "tests/found").exists())
