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
    "levels": ("content/game.json", '"Arena"', '"Quest"'),
    "time": ("content/game.json", '"Arena"', '"Drama"'),
    "multiplayer": ("content/game.json", '"Arena"', '"Teams"'),
    "menus": ("content/game.json", '"Arena"', '"Retry"'),
    "effects": ("content/weapons/rifle.json", '"Rifle"', '"Laser"'),
}

# Rules that a page has the reader choose must not take the starter's pause menu away.
PAUSE_TEST = """
test("the pause menu still works", function(t)
  t:replay({ format = 2, ticks = 5, inputs = { { 2, tap = "pause" } } })
  t:click("Resume")
  t:step(2)
  t:equal({ world.paused, world.shared.menus }, { false, {} })
end)
"""

PROMISES = {
    "enemies": """
t:level({ solids = { { center = { 0, 0, -50 }, size = { 4000, 4000, 100 } },
  { center = { 800, 300, 150 }, size = { 20, 300, 300 } } } })
local hero = world.spawn("hero")
local sniper = world.spawn("sniper", { position = vec3(700, 0, 0), yaw = 180 })
t:wait_until(function() return hero.health < 100 end)
t:wait_until(function() return world.trace(hero.eye, sniper.eye, { actors = false }).blocked end)
local health = hero.health
t:wait_until(function() return hero.health < health end, 10)
t:level({ solids = { { center = { 0, 0, -50 }, size = { 4000, 4000, 100 } },
  { center = { 600, 0, 300 }, size = { 400, 400, 600 } } },
  links = { { from = { 350, 0, 0 }, to = { 450, 0, 600 }, move = "ladder" } } })
local climber = world.spawn("grunt", { position = vec3(0, 900, 0), brain = false })
world.run(function() require("lib.enemy").go_to(climber, vec3(700, 0, 600)) end)
t:wait_until(function() return climber.position:distance(vec3(700, 0, 600)) < 30 end, 12)
""",
    "light": """
t:level("crypt")
local crypt = world.content("levels/crypt")
local function place(entry) return vec3(table.unpack(entry.position)) end
local torch, glow = place(crypt.lights[1]), place(crypt.lights[2])
local hero = world.spawn("hero", { position = place(crypt.player_start) })
t:wait(0.5)
t:ok(hero.on_ground and hero.position:distance(torch) < crypt.lights[1].radius)
t:ok(glow.x > place(crypt.actors[1]).x)
t:ok(not world.trace(torch, glow, { actors = false }).blocked, "both lamps are in the room")
""",
    "collision": """
t:level("yard")
local hero = world.spawn("hero", world.player_start())
hero.input:set_axis("move_forward", 1)
t:wait(3)
t:near(hero.position, vec3(800 - 2 * hero.capsule_radius, 0, 200), 1)
""",
    "music": """
local hero = world.spawn("hero")
hero:emit("hum")
hero:emit("hush")
t:step()
t:equal(t:effects("stop_sound")[1].actor, hero.id)
""",
    "camera": """
local hero = world.spawn("hero")
t:view(hero, "third")
hero.input:set_axis("move_forward", 1)
hero.input:press("sprint")
t:wait(2)
t:near(t:camera().direction.z, -math.sin(math.rad(50)), 0.01)
world.emit("show_hut")
t:wait(1.9)
t:near(t:camera().position, vec3(-100, -400, 300), 1)
""",
    "menus": """
local hero = t:replay({ format = 2, ticks = 5 }).hero
hero:damage({ amount = hero.health })
t:click("Try again")
t:step()
t:equal(world.players()[1].actor.health, 100)
t:reload({ ["content/game.json"] = { start_level = "title", player = "hero", rules = "Titled" } })
world.load_level("title")
t:wait(1)
t:equal({ #world.actors(), world.players()[1].actor }, { 0 })
t:near(t:camera().position, vec3(-900, 600, 500), 1)
t:click("Begin")
t:step()
t:equal({ world.level, world.players()[1].actor.health }, { "arena", 100 })
""",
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
    "objects": """
local hero, grunt = world.spawn("hero"), world.spawn("grunt", { position = vec3(0, 900, 0) })
world.spawn_object({ object = "lava", data = { damage = 20 } })
local gate = world.spawn_object({ object = "gate", name = "east_gate", position = vec3(900, 0, 0) })
world.spawn_object({ class = "Switch", trigger = {}, data = { opens = "east_gate" } })
for _, place in ipairs({ hero.position, grunt.position }) do
  world.spawn_object({
    class = "WeaponPickup", trigger = {}, position = place, data = { weapon = "rifle" } })
end
world.spawn_object({ class = "Crate", health = 5 }):damage({ amount = 9 })
t:wait(1.2)
t:equal({ hero.health, gate.yaw, #world.objects() }, { 60, -90, 4 })
t:equal(grunt.weapons, { "club", "rifle" })
""",
    "hurtboxes": """
local hero = support.armed(t, "pistol")
local sentry = world.spawn("sentry", { position = vec3(300, 0, 0), yaw = 180, brain = false })
local damage = world.content("weapons/pistol").fire.damage
sentry.max_health, sentry.health = 500, 500
sentry:add_trait("Helmet")
for _, wanted in ipairs({ 0, 3 * damage }) do
  hero.aim_pitch = (sentry:socket("head") - hero.eye):pitch()
  hero.input:tap("attack")
  t:wait(1)
  t:equal(sentry.max_health - sentry.health, wanted)
end
""",
    "traits": """
local hero, dummy = world.spawn("hero"), support.dummy(100)
local speed = hero.max_speed
hero:add_trait("Poisoned", { damage = 5 })
t:equal({ hero.max_speed, hero.tint }, { speed / 2, "#7bd650" })
t:wait(4)
t:equal({ hero.health, hero.max_speed, hero.traits }, { 85, speed, {} })
hero:change_state("Heave", { victim = dummy })
t:wait(0.5)
t:ok(dummy.position.z > hero.eye.z)
t:wait(2)
t:ok(dummy.on_ground and dummy.position.x > 400, dummy.position)
""",
    "time": """
t:start_rules()
local dummy = support.dummy(300)
dummy:add_trait("Chilled")
support.dummy(600):damage({ amount = 1000 })
t:wait(0.4)
t:equal(world.time_scale, 0.25)
t:wait(1.5)
t:equal({ world.time_scale, dummy.time_scale }, { 1, 0.5 })
t:wait(0.2)
t:equal(dummy.time_scale, 1)
for _, paused in ipairs({ true, false }) do
  world.players()[1].input:tap("skill")
  t:step(5)
  t:equal(world.paused, paused)
end
""",
    "README": None,  # these pages hold tests of their own
    "balance": None,
    "levels": None,
    "which-test": None,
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
                    self.write("tests/pause_test.lua", PAUSE_TEST)
                if promise:
                    self.write("tests/promise_test.lua",
                               'local support = require("tests.scenarios.support")\n'
                               f'test("promise", function(t){promise}end)')
                self.assert_exits(run("check", self.game, "--strict"), 0)
                self.assert_exits(run("test", self.game), 0)

    def test_the_objects_page_quotes_the_starter_as_it_is(self):
        page = (ROOT / "docs/guides/objects.md").read_text(encoding="utf-8")
        scripts = "".join(file.read_text() for file in ROOT.glob("scripts/objects/*.lua"))
        blocks = re.findall(r"^```lua\n(function .*?)^```", page, re.M | re.S)
        quoted = [function for block in blocks for function in block.strip().split("\n\n")]
        self.assertGreaterEqual(len(quoted), 4)
        self.assertEqual([function for function in quoted if function not in scripts], [])
