"""A newcomer's mistakes that load without complaint are named by check, play and test."""
from harness import GameTest, StarterTest, run

SLIPS = '''\
local Slip = State("Slip", "Base")
function Slip.enter(actor) end
function Slip:helper() end
function Slip:update(actor)
  self.override("can_move", false)
  self.helper(actor)
  actor.change_state("Idle")
  actor.input.pressed("jump")
  world:after(1, print)
end
'''

INNOCENT = '''\
local Fine = State("Fine")
State("Child", "Fine")
local input = { parse = tostring }
function Fine.make(size) return size end
function Fine.exit(_, actor) actor.jump(actor) end
function Fine:enter(actor)
  Fine.super.enter(self, actor)
  self.play(self, "roll")
  self.callback(input.parse(Fine.make(1)))
end
'''

MISSPELT = 'local Slip = State("Slip", "Base")\nfunction Slip:udpate() end\n'
ADVICE = ('Warning: scripts/slip.lua:2: State has no hook "udpate", so Slip:udpate is never '
          'called; did you mean "update"?')


class Slips(GameTest):
    def findings(self):
        return run("check", self.game).stderr.splitlines()

    def test_dots_and_colons(self):
        self.write("scripts/slip.lua", SLIPS)
        self.assertEqual(self.findings(), [f"scripts/slip.lua:{line}(...)" for line in (
            "2: warning: define it with a colon: function Slip:enter",
            "5: warning: call it with a colon: self:override",
            "6: warning: call it with a colon: self:helper",
            "7: warning: call it with a colon: actor:change_state",
            "8: warning: call it with a colon: input:pressed",
            "9: warning: call it with a dot: world.after")])

    def test_what_only_looks_wrong(self):
        self.write("scripts/fine.lua", INNOCENT)
        self.write("scripts/a.lua",
                   'local A = State("A")\nfunction A:enter() self:play("hit") end')
        self.write("scripts/heir.lua", 'State("Heir", "A")')
        self.assertEqual(self.findings(), [])

    def test_a_forgotten_parent(self):
        self.edit("scripts/states/roll.lua", '"Roll", "Move"', '"Roll"')
        [line] = self.findings()
        self.assertRegex(line, r'roll.lua:\d+: warning: State\("Roll"\) .* has no parent')

    def test_keys_of_an_action(self):
        self.edit("content/weapons/sword.json", '"damage"', '"note": 1, "damge"')
        self.edit("content/weapons/hammer.json", "[20, 20, 40]", '"10"')
        self.assertEqual(self.findings(), [
            "content/weapons/hammer.json: action.damage: this must be a number",
            "content/weapons/sword.json: action.damge: warning: no script reads this key; "
            'did you mean "damage"?'])

    def test_play_warns_at_the_start_and_after_a_save(self):
        self.write("scripts/slip.lua", MISSPELT)
        playing = self.start("play", self.game, "--headless")
        playing.wait_for(ADVICE)
        self.edit("scripts/slip.lua", "udpate", "exti")
        playing.wait_for("Reloaded.")
        playing.wait_for('did you mean "exit"?')

    def test_a_failed_run_warns_and_a_passing_one_does_not(self):
        self.write("scripts/slip.lua", MISSPELT)
        self.write("tests/a_test.lua", 'test("is {ok}", { { ok = true }, { ok = false } }, '
                   "function(t, case) t:ok(case.ok) end)")
        self.assertEqual(run("test", self.game, "--filter", "is true").stderr, "")
        self.assertEqual(run("test", self.game, "--filter", "is false").stderr, ADVICE + "\n")


class StartersOwnSlips(StarterTest):
    def test_a_move_on_an_action_that_does_not_exist(self):
        self.edit("scripts/states/parkour.lua", 'action = "parkour"', 'action = "parkor"')
        self.assertEqual(run("check", self.game).stderr.splitlines(),
                         ['Parkour: moves.ground: no action "parkor"; did you mean "parkour"?'])
