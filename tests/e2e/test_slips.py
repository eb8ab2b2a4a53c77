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
  Slip.super:update(actor)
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
            "9: warning: call it with a dot: world.after",
            "10: warning: call it with a dot, and pass self first: super.update")])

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

    def test_a_library_that_lacks_the_name_or_is_on_the_other_side(self):
        self.write("scripts/a.lua", "return function()\nworld.pause = world.tick\nfx.sound({}) end")
        self.write("scripts/effects/b.lua", "return function() world.quit() end")
        self.write("scripts/own.lua", "local fx = {}\nreturn function(world) fx.a = world.b end")
        self.assertEqual(self.findings(), [
            'scripts/a.lua:2: warning: world has no field "pause"; did you mean "paused"?',
            'scripts/a.lua:3: warning: only scripts/effects/ has "fx"',
            'scripts/effects/b.lua:1: warning: an effect script has no "world"; use hud.shared '
            "and hud.send"])

    def test_a_misspelt_function_of_fx_or_hud(self):
        self.write("scripts/effects/b.lua", "return function()\nhud.txet({})\nfx.particle({})\n"
                   "hud.text({}) fx.particles({}) hud.quit() hud.viewer() end")
        self.write("scripts/lib/c.lua", "return function() fx.zzz() end")
        self.write("scripts/effects/own.lua", "local fx = {}\nfunction fx.burst() end")
        self.assertEqual(self.findings(), [
            'scripts/effects/b.lua:2: warning: hud has no function "txet"; did you mean "text"?',
            'scripts/effects/b.lua:3: warning: fx has no function "particle"; did you mean '
            '"particles"?',
            'scripts/lib/c.lua:1: warning: fx has no function "zzz"'])

    def test_a_misspelt_command(self):
        self.write("scripts/a.lua", 'return function(name) return name == "purchase" end')
        self.write("scripts/effects/b.lua",
                   'return function() hud.send("purchase") hud.send("purchsae") end')
        self.assertEqual(self.findings(), ['scripts/effects/b.lua:1: warning: no rules name a '
                                           'command "purchsae"; did you mean "purchase"?'])

    def test_classes_declared_together_and_a_forgotten_trigger(self):
        self.write("scripts/a.lua", 'local A, B, C = Object("A"), Object("B", "A"), Object("C")\n'
                   "function A:on_enter() end\nfunction B:udpate() end\nfunction C:on_leave() end")
        self.write("content/objects/a.json", '{ "class": "A" }')
        self.write("content/objects/c.json", '{ "class": "C" }')
        self.write("content/levels/c.json", '{ "objects": [{ "object": "c", "trigger": {} }] }')
        self.assertEqual(sorted(self.findings()), [
            'scripts/a.lua:2: warning: no object of the class "A" has a "trigger", so its on_enter '
            "never runs",
            'scripts/a.lua:3: warning: Object has no hook "udpate", so B:udpate is never called; '
            'did you mean "update"?'])

    def test_a_marker_may_be_meant_to_be_off_the_ground(self):
        self.write("scripts/a.lua", "return function() return world.path end")
        self.write("content/levels/air.json", '{ "solids": [{}], "markers": ['
                   '{ "name": "lost", "position": [900, 0, 900] },'
                   '{ "name": "shot", "position": [900, 0, 900], "data": { "off_ground": true } }'
                   "] }")
        [line] = [line for line in self.findings() if "air.json" in line]
        self.assertRegex(line, '"lost" is not on ground .* put "off_ground": true in its data')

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
