"""The examples in the manual's pages work, in a new game, as the pages say that they do.

A block that opens with a comment naming a path is that whole file. What a page promises in words is
in PROMISES, as a scenario test.
"""
import re
import shutil

from harness import ROOT, StarterTest, run

FILE = re.compile(r"^```\w+\n(?:--|//) ((?:scripts|content|tests)/\S+)\n(.*?)^```", re.M | re.S)

# What a page tells the reader to change in a file that exists.
EDITS = {
    "scripting": ("content/game.json", '"Arena"', '"Tally"'),
    "guns": ("content/weapons/smg.json", '"tag"', '"equipment": { "class": "Smg" }, "tag"'),
    "effects": ("content/weapons/rifle.json", '"Rifle"', '"Laser"'),
}

PROMISES = {
    "scripting": """
t:start_rules()
local hopper, hero = world.spawn("hopper", { position = vec3(0, 500, 0) }), world.spawn("hero")
hero.input:press("attack")
t:step()
hero:change_state("WindUp")
t:wait(1.9)
t:equal(hero.state, "WindUp")
t:wait(0.2)
t:equal(hero.state, "Attack")
t:wait(2.4)
t:equal(#t:events("jumped", hopper), 2)
hero:damage({ amount = 100 })
""",
    "states": """
local hero = world.spawn("hero")
hero.input:press("skill")
t:wait(1)
t:equal({ hero:damage({ amount = 1, source = support.dummy(200) }) }, { false, "blocked" })
t:ok(hero:damage({ amount = 1, source = support.dummy(-200) }))
hero.input:release("skill")
hero.input:set_axis("move_right", 1)
support.wait_for_state(t, hero, "Run")
hero.input:tap("skill")
t:step()
t:equal(hero.state, "Skill")
""",
    "montages": """
local hero, dummy = support.armed(t, "sword"), support.dummy(300)
hero.input:tap("skill")
t:wait(1)
t:near(hero.position.x, 200, 0.01)
t:equal({ hero.state, dummy.health }, { "Idle", 985 })
""",
    "weapons": """
local hero, dummy = support.armed(t, "greatsword"), support.dummy(140)
t:equal(hero.weapons[10], "greatsword")
hero.input:tap("attack")
t:wait(2)
t:equal(dummy.health, 980)
hero:equip("ram")
t:wait(2)
local before = dummy.position.x
hero.input:tap("attack")
t:wait(2)
t:equal({ hero.state, dummy.health }, { "Idle", 980 })
t:near(dummy.position.x - before, 900 * 0.4 - 1500 * 0.4 ^ 2 / 2, 10) -- 0.4 s of Hit's braking
""",
    "guns": """
local hero = support.armed(t, "smg")
hero.input:press("attack")
t:wait(3)
t:near(#t:events("shot"), 700 / 20, 1)
t:near(hero.aim_pitch, 0.4 * #t:events("shot"), 0.01)
""",
    "movement": """
local acrobat = world.spawn("acrobat")
acrobat.input:tap("jump")
t:step()
t:wait_until(function() return acrobat.velocity.z <= 0 end)
t:near(acrobat.position.z, 200, 1)
acrobat.input:set_axis("move_forward", 1)
support.wait_for_state(t, acrobat, "Run")
acrobat.input:press("skill")
t:wait(1)
t:near(acrobat.velocity:length(), 150)
""",
    "effects": """
local hero = support.armed(t, "rifle")
support.dummy(500)
t:view(hero, "third")
hero.input:tap("attack")
hero.input:tap("jump")
t:wait(2)
t:equal(support.each(t:effects("tracer"), "color"), { "#40ff90" })
t:ok(table.concat(support.each(t:effects("particles"), "count"), " "):find("30"))
local names = 0
for _, shape in ipairs(t:hud()) do
  names = names + (shape.text == "dummy" and 1 or 0)
end
t:equal(names, 1)
""",
    "content": """
t:equal(world.spawn("brute").health, 200)
local fire = world.content("weapons/carbine").fire
t:equal({ fire.time, fire.magazine }, { 0.075, 30 })
t:ok(not world.content("weapons/broken_rifle").fire)
""",
    "animation": """
local hero = world.spawn("hero")
hero:change_state("Wave")
t:wait(0.5)
t:ok(hero:socket("hand_r").z > hero.eye.z)
support.wait_for_state(t, hero, "Idle")
""",
    "README": None,  # these pages hold tests of their own
    "multiplayer": None,
    "testing": None,
}


class Guides(StarterTest):
    def test_each_page_is_true(self):
        pages = {page.stem: page for page in [ROOT / "README.md", *ROOT.glob("docs/guides/*.md")]}
        starter = self.game
        for name, promise in PROMISES.items():
            with self.subTest(name):
                self.game = shutil.copytree(starter, self.scratch / name,
                                            ignore=shutil.ignore_patterns("*_test.lua"))
                for path, text in FILE.findall(pages[name].read_text(encoding="utf-8")):
                    self.write(path, text)
                if name in EDITS:
                    self.edit(*EDITS[name])
                if promise:
                    self.write("tests/promise_test.lua",
                               'local support = require("tests.scenarios.support")\n'
                               f'test("promise", function(t){promise}end)')
                self.assert_exits(run("check", self.game, "--strict"), 0)
                self.assert_exits(run("test", self.game), 0)
