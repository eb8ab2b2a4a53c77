"""riposte check: every fault in one run, each named once, and nothing that is not a fault."""
import re

from harness import GameTest, StarterTest, run

SLIP = '''\
local Slip = State("Slip", "Base")
function Slip:enter(actor)
  %s
end
'''

# A line of a hook, and the end of what is said about it.
REFERENCES = [
    ('actor:change_state("Idel")', 'State("Idel"); did you mean "Idle"?'),
    ('actor:change_state(actor.on_ground and "Rnu" or "Jump")', '"Rnu"); did you mean "Run"?'),
    ('self:play "rol"', 'no montage "rol"; did you mean "roll"?'),
    ('self:play("sword_combo", { rate = math.max(1, 2), section = "Atack2" })',
     '"sword_combo" has no section "Atack2"; did you mean "Attack2"?'),
    ('actor.montage:jump("Relase")', 'did you mean "Release"?'),
    ('actor.montage:in_window("hitt")', 'did you mean "hit"?'),
    ("actor.input:pressed('atack')", 'did you mean "attack"?'),
    ('actor.input:axis("move_froward")', 'did you mean "move_forward"?'),
    ('actor:move_by_stick("move_forward", "move_rihgt")', 'did you mean "move_right"?'),
    ('actor:socket("hand_rr")', 'did you mean "hand_r"?'),
    ('actor:equip("swrod")', 'no weapon "swrod"; did you mean "sword"?'),
    ('world.spawn("grnut")', 'did you mean "grunt"?'),
    ('world.spawn("grunt", { brain = "Dumy" })', 'did you mean "Dummy"?'),
    ('world.content("leep")', 'did you mean "leap"?'),
    ('self:override("max_sped", 1)', 'did you mean "max_speed"?'),
    ('self:override("locomotion", "idel")', 'did you mean "idle"?'),
    ('self:after(1, "respwan")', 'did you mean "respawn"?'),
    ('self:projectile({ prop = "arow" })', 'did you mean "arrow"?'),
    ('actor:add_trait("Brun")', 'no script defines Trait("Brun")'),
    ('actor:remove_trait("Brun")', 'no script defines Trait("Brun")'),
    ('actor:trait("Brun")', 'no script defines Trait("Brun")'),
    ('actor:give("swrod")', 'did you mean "sword"?'),
    ('actor:take("swrod")', 'did you mean "sword"?'),
    ('self:multiply("visible", 2)', '"visible" is no number to multiply'),
    ('self:multiply("time_scael", 2)', 'did you mean "time_scale"?'),
    ('self:carry(actor, "hand_rr")', 'did you mean "hand_r"?'),
    ('world.spawn_object({ object = "anvil" })', 'no object "anvil" in content/objects/'),
    ('world.spawn_object({ class = "Anvil" })', 'no script defines Object("Anvil")'),
    ('world.spawn_object({ prop = "arow" })', 'did you mean "arrow"?'),
]

INNOCENT = '''\
local Own = State("Own", "Base")
for _, name in ipairs({ "Made" }) do State(name) end
local lute = {}
function lute:play(tune) return tune end
function lute:socket(name) return name end
function Own:enter(actor, from)
  -- actor:change_state("InAComment")
  --[==[ self:play("in_a_long_comment") ]==]
  local text = 'actor:change_state("InText")' .. [[self:play("in_long_text")]] .. "\\"; self:play("
  actor:change_state("Ru" .. "n")
  actor:change_state(from == "Elsewhere" and "Made" or "Idle")
  lute:play("greensleeves")
  lute:socket("jack")
  self:begin_swing(self.state == "Idler" and text)
  self:after(1, "on_timer")
end
function Own:begin_swing() end
function Own:on_timer() end
'''


class CheckTest(GameTest):
    def check(self, status, *options):
        result = run("check", self.game, *options)
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stderr.splitlines()

    def assert_lines(self, lines, *wanted):
        """Each pair of a start and an end matches one line, and there are no others."""
        for start, end in wanted:
            found = [line for line in lines if line.startswith(start) and line.endswith(end)]
            self.assertEqual(len(found), 1, f"{start} ... {end} in:\n" + "\n".join(lines))
        self.assertEqual(len(lines), len(wanted), "\n".join(lines))


class Check(CheckTest):
    def test_a_sound_game_is_clean_and_so_is_code_that_only_looks_wrong(self):
        self.write("scripts/states/own.lua", INNOCENT)
        result = run("check", "--strict", cwd=self.game)
        self.assertEqual((result.returncode, result.stdout, result.stderr),
                         (0, "0 problems, 0 warnings\n", ""))

    def test_names_in_scripts(self):
        self.write("scripts/slip.lua", SLIP % "\n".join(line for line, _ in REFERENCES))
        self.write("scripts/effects/slip.lua", 'return function() fx.sound{ name = "rifel" } end')
        self.assert_lines(self.check(1), ("scripts/effects/slip.lua:1: ", 'did you mean "rifle"?'),
                          *((f"scripts/slip.lua:{number}: ", end)
                            for number, (_, end) in enumerate(REFERENCES, 3)))

    def test_no_fault_hides_another(self):
        self.edit("content/characters/hero.json", '"health"', '"helth"')
        self.edit("content/characters/grunt.json", '"Grunt"', '"Grnut"')
        self.edit("content/weapons/rifle.json", '"effects": "Rifle"', '"effects": "Rifel"')
        self.edit("content/weapons/sword.json", '"Attack"', '"Atack"')
        self.edit("content/leap.json", '"Leap"', '"Leep"')
        self.write("content/montages/roll.json", '{\n"sections": [')
        self.edit("scripts/states/base.lua", "function Base", "funtion Base")
        self.write("scripts/effects/sour.lua", "\n\nerror('sour')")
        self.write("scripts/slip.lua", SLIP % 'self:play("hti")')
        self.write("tests/bad_test.lua", "\ntest(")
        self.assert_lines(
            self.check(1),
            ("content/characters/hero.json: helth", '"health"?'),
            ("content/characters/grunt.json: brain: ", '"Grunt"?'),
            ("content/weapons/rifle.json: effects: ", '"Rifle"?'),
            ("content/weapons/sword.json: action.section_prefix: ", '"Attack1"?'),
            ("content/leap.json: section: ", '"Leap"?'),
            ("content/montages/roll.json:2", ""),
            ("scripts/states/base.lua:", "near 'Base'"),
            ("scripts/effects/sour.lua:3: ", "sour"),
            ("scripts/slip.lua:3: ", '"hit"?'),
            ("tests/bad_test.lua:2: ", "<eof>"))

    def test_a_file_that_never_ends_hides_nothing(self):
        self.write("scripts/a_loop.lua", "while true do end")
        self.write("scripts/slip.lua", SLIP % 'self:play("hti")' + "nowhere()")
        self.assert_lines(self.check(1), ("scripts/a_loop.lua:1: ", "endless loop?"),
                          ("scripts/slip.lua:3: ", '"hit"?'), ("scripts/slip.lua:5: ", ""))

    def test_any_one_file_of_wrong_types_or_cut_short_is_reported_without_a_crash(self):
        for path in ("game", "input", "skeletons/mannequin", "montages/sword_combo",
                     "weapons/sword", "leap"):
            file = self.game / f"content/{path}.json"
            text = file.read_text()
            file.write_text(re.sub(r'(?<=: )("\w+"|[\d.]+)', "[]", text))
            self.check(1)
            file.write_text(text[:len(text) // 2])
            self.assert_lines(self.check(1), (f"content/{path}.json:", ""))
            file.write_text(text)

    def test_warnings_do_not_fail_unless_strict(self):
        self.write("scripts/slip.lua", 'local Slip = State("Slip")\n'
                   "function Slip:udpate() end\n"
                   "function Slip:start() end\n"
                   "Slip.on_enter = function() end\n"
                   "Slip.can_equipp = true\n"
                   'function Slip:exit(actor) return actor.state == "Idel" end\n'
                   'function Slip:on_hurt() self:on("jumpd", print) end\n')
        self.write("scripts/effects/slip.lua", 'local S = Effects("Slip")\nfunction S:fier() end')
        self.edit("content/weapons/sword.json", "[17, 17, 20]", "[17, 28, 27]")
        self.edit("content/montages/sword_combo.json", '"frame": 8', '"frame": 80')
        self.assert_lines(
            self.check(0),
            ("scripts/slip.lua:2: warning: ", 'did you mean "update"?'),
            ("scripts/slip.lua:3: warning: ", "it is a hook of Action"),
            ("scripts/slip.lua:4: warning: ", 'did you mean "enter"?'),
            ("scripts/slip.lua:5: warning: ", 'did you mean "can_equip"?'),
            ("scripts/slip.lua:6: warning: ", 'did you mean "Idle"?'),
            ("scripts/slip.lua:7: warning: ", 'did you mean "jumped"?'),
            ("scripts/effects/slip.lua:2: warning: ", 'did you mean "fire"?'),
            ("content/weapons/sword.json: action.check_frames[1]: warning: ", "has 27 frames"),
            ("content/montages/sword_combo.json: sections[3].notifies[0].frame: warning: ", ""))
        self.check(1, "--strict")

    def test_objects_traits_and_what_levels_place(self):
        self.content("levels/other", {"objects": [{"name": "gate"}], "markers": [{"name": "exit"}]})
        self.write("scripts/door.lua", 'local Door = Object("Door")\n'
                   'local Burn = Trait("Burn")\n'
                   "function Door:on_entre() end\n"
                   "function Burn:refersh() end\n"
                   'function Door:update() return world.object("gaet"), world.marker("exti") end\n'
                   'function Door:on_arrive() self:on("trigger_entre", print) end\n'
                   "function Door:start()\n"
                   '  self:override("solid", false)\n'
                   '  self:on("trigger_leave", print) self:on("trait_stop", print)\n'
                   '  world.spawn_object({ name = "gates" })\n'
                   '  return world.object("gates"), world.object("gate"), world.marker("spare")\n'
                   "end\n"
                   "local Bag = {}\n"
                   "function Bag.take() end\n"
                   'function Burn:stop(actor) actor.data.bag:take("potion") end\n')
        certain = [("scripts/door.lua:3: warning: ", '"on_enter"?'),
                   ("scripts/door.lua:4: warning: ", '"refresh"?'),
                   ("scripts/door.lua:5: warning: ", '"exit"?'),
                   ("scripts/door.lua:6: warning: ", '"trigger_enter"?')]
        self.assert_lines(self.check(0), *certain, ("scripts/door.lua:5: warning: ", '"gate"?'))
        self.edit("scripts/door.lua", 'name = "gates"', 'name = "g" .. world.tick')
        self.assert_lines(self.check(0), *certain)

    def test_a_part_that_is_nearly_a_hurtbox(self):
        self.content("characters/figure", {"extends": "hero", "hurtboxes": "auto"})
        self.write("scripts/helm.lua", 'Trait("Helm").on_hurt = function(_, _, damage)\n'
                   '  return damage.part == "haed" or damage.part == "head"\nend')
        self.assert_lines(self.check(0), ("scripts/helm.lua:2: warning: ", 'did you mean "head"?'))

    def test_a_call_to_a_parents_hook_excuses_no_other_kind(self):
        self.write("scripts/slip.lua", 'local Slip = State("Slip")\nfunction Slip:start() end\n'
                   'local Jab = Action("Jab")\nfunction Jab:start() Jab.super.start(self) end')
        self.assert_lines(self.check(0), ("scripts/slip.lua:2: warning: ", "a hook of Action"))

    def test_validate_reads_content_only_if_it_parses(self):
        self.write("scripts/pick.lua", 'State("Pick").validate = function(_, report)\n'
                   '  report:one_of("pick", "lamb", world.content("kit"), "tool")\nend')
        self.content("kit", {"lamp": 1})
        self.assert_lines(self.check(1), ('Pick: pick: no tool "lamb"', 'did you mean "lamp"?'))
        self.write("content/kit.json", '{"lamb": ')
        self.assert_lines(self.check(1), ("content/kit.json:1", ""))

    def test_a_class_validates_its_own_content(self):
        self.write("scripts/whip.lua", 'local Whip = Action("Whip")\n'
                   "function Whip:validate(report)\n"
                   '  if self.params.length > 9 then report:problem("length", "too long") end\n'
                   "end")
        for name, rest in (("short", ', "length": 1'), ("long", ', "length": 10'), ("none", "")):
            self.write(f"content/weapons/{name}.json", '{"action": {"class": "Whip"%s}}' % rest)
        self.assert_lines(self.check(1), ("content/weapons/long.json: action.length: too long", ""),
                          ("scripts/whip.lua:3: ", "(for content/weapons/none.json)"))

    def test_validate_cannot_play_or_flood(self):
        self.write("scripts/odd.lua", 'State("Odd").validate = function(_, report)\n'
                   '  report:problem(nil, ("한"):rep(1e7))\n'
                   '  world.spawn("hero"):equip("sword")\nend')
        lines = self.check(1)
        self.assert_lines(lines, ("Odd: 한", "한"),
                          ("scripts/odd.lua:3: ", "only world.content (for Odd)"))
        self.assertLess(len(lines[0]), 2048)
        self.write("content/montages/sword_draw.json", '{"sections": 5}')
        self.assertIn("sword_draw.json", self.check(1)[0])

    def test_a_hook_that_is_no_function(self):
        self.write("scripts/slip.lua", SLIP % "" + "Slip.update = 5\nSlip.exit = false\n"
                   "Slip.on_hurt = Slip.enter\nSlip.release = 5\nSlip.on_hit = 'no'")
        self.assert_lines(self.check(1),
                          ('scripts/slip.lua:5: State("Slip"): update must be', "not a number"),
                          ('scripts/slip.lua:9: State("Slip"): on_hit must be', "not a string"))


class StartersOwnChecks(CheckTest, StarterTest):
    def test_it_is_clean(self):
        self.assertEqual(self.check(0, "--strict"), [])

    def test_sections_and_frames_that_its_content_names(self):
        self.edit("content/weapons/hammer.json", '"Attack"', '"Atack"')
        self.edit("content/weapons/sword.json", '"check_frames": [', '"check_frames": [99')
        self.edit("content/parkour.json", '"Vault"', '"Valt"')
        self.assert_lines(
            self.check(1),
            ("content/weapons/hammer.json: action.section_prefix: ", '"Attack1"?'),
            ("content/weapons/sword.json: action.check_frames[0]: warning: ", " frames"),
            ("content/parkour.json: moves[1].section: ", '"Vault"?'))

    def test_its_own_table_of_wrong_types(self):
        text = (self.game / "content/parkour.json").read_text()
        self.write("content/parkour.json", re.sub(r'(?<=: )("\w+"|[\d.]+)', "[]", text))
        self.check(1)

    def test_numbers_that_play_would_stop_on_are_named(self):
        wanted = [("scripts/slip.lua:2: ", "priority must be a number, not a string")]
        self.write("scripts/slip.lua", 'local Slip = State("Slip")\nSlip.priority = "high"')
        for name, old, new, key, end in (
                ("weapons/sword", "[10, 10,", "[10, -5,", "action.damage", "at least 0"),
                ("weapons/fist", "[9, 10]", "9", "action.check_frames", "a list of frames"),
                ("weapons/club", '"play_rate": 1', '"play_rate": 0', "action.play_rate", "to 1000"),
                ("weapons/bow", "[8, 35]", "35", "action.damage", "for a full one"),
                ("weapons/around", '"count": ', '"count": -', "action.count", "at least 1"),
                ("weapons/warp", '"range": ', '"range": -', "action.range", "at least 0"),
                ("parkour", '"height": 100', '"height": "100"', "moves[1].height", "a number")):
            self.edit(f"content/{name}.json", old, new)
            wanted.append((f"content/{name}.json: {key}: ", end))
        self.assert_lines(self.check(1), *wanted)
