local player = require("tests.player")

local function use(t, name, offset)
  player.hero().position = world.object(name).position + offset
  t:step(2)
  player.use(t)
end

local function die_and_rise(t)
  local fallen = player.hero()
  fallen:damage({ amount = fallen.health })
  t:wait_until(function() return world.shared.menu == "fallen" end)
  t:click("Rise again")
  t:wait_until(function() return not fallen.valid end)
  return player.hero()
end

test("the title offers to continue only a saved game, and goes on from its shrine", function(t)
  player.start(t, "title")
  t:equal(player.reads(t, "Continue"), false)
  world.progress = { level = "tower", start = "roof_shrine", health = 30 }
  world.load_level("title")
  t:step(2)
  t:click("Continue")
  t:step(2)
  t:equal({ world.level, player.hero().health }, { "tower", 130 })
  t:near(player.hero().position, world.marker("roof_shrine").position, 1)
end)

test("a command is ignored unless its menu is open", function(t)
  local hero = player.start(t, "ward")
  for _, name in ipairs({ "new_game", "continue", "title" }) do
    t:send(name)
    t:step(2)
  end
  t:ok(hero.valid)
end)

test("the lever opens the way through the gate, and it stays open after a death", function(t)
  local function way_is_open() return world.path(vec3(2000, 0, 3), vec3(2900, 0, 3)).complete end
  player.start(t, "ward")
  t:equal(way_is_open(), false)
  use(t, "lever", vec3(-110, 0, 0))
  player.watch(t)
  t:ok(way_is_open())
  die_and_rise(t)
  t:ok(way_is_open())
  t:equal(world.object("lever").data.prompt, nil)
end)

test("a shrine heals, saves, and is where the fallen rise", function(t)
  player.start(t, "ward").health = 10
  use(t, "yard_shrine", vec3(0, 120, 0))
  t:equal({ player.hero().health, #t:events("progress_saved") }, { 100, 1 })
  t:near(die_and_rise(t).position, world.marker("yard_shrine").position, 1)
  t:equal(world.progress.tally.deaths, 1)
end)

test("a shrine is no refuge in a fight", function(t)
  player.start(t, "ward").health = 10
  world.spawn("guard", { position = vec3(-2500, 0, 0), brain = false })
  use(t, "camp", vec3(120, 0, 0))
  t:equal({ player.hero().health, #t:events("progress_saved") }, { 10, 0 })
end)

test("a relic is had once, and kept", function(t)
  player.start(t, "ward").position = world.object("heartstone").position
  t:step(2)
  t:equal(die_and_rise(t).health, 130)
  t:equal(world.object("heartstone"), nil)
end)

test("a draught waits for a hero who needs it", function(t)
  local hero = player.start(t, "ward")
  local draught = world.spawn_object({ object = "draught", position = hero.position })
  t:step(2)
  t:ok(draught.valid)
  hero.health = 20
  t:step()
  t:equal({ hero.health, draught.valid }, { 65, false })
end)

test("the lift comes up for a hero at the top, and takes them down", function(t)
  local hero = player.start(t, "tower", "roof_shrine")
  t:wait_until(function() return world.object("lift").position.z == 1400 end, 8)
  t:aim_at(hero, vec3(2950, 0, 1560))
  hero.input:set_axis("move_forward", 1)
  t:wait_until(function() return world.object("lift").moving end)
  hero.input:set_axis("move_forward", 0)
  t:wait(6.1)
  t:near(hero.position.z, 6, 1)
end)

test("each scene has its music", {
  { level = "title", music = "embers" }, { level = "tower", music = "tower" },
  { level = "dawn", music = "dawn" },
}, function(t, case)
  player.start(t, case.level)
  t:hud()
  t:equal(t:effects("music")[1].name, case.music)
end)
