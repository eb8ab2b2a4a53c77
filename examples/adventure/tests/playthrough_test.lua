local player = require("tests.player")

local function arrive(t, level)
  t:wait_until(function() return world.level == level end, 10)
  t:step()
end

local function cross_the_ward(t)
  player.walk(t, -400, 0, 0)
  player.fight(t)
  player.walk(t, 700, 100, 0)
  player.fight(t, 1600)
  player.walk(t, 1200, 1100, 250)
  player.fight(t, 1600)
  player.walk(t, 1750, 1180, 250) -- a draught
  player.walk(t, 2040, 1000, 250)
  player.use(t)
  player.watch(t)
  player.walk(t, 3000, -420, 0)
  player.use(t)
  player.fight(t, 2000)
  player.walk(t, 3150, 820, 0) -- the heartstone
  player.walk(t, 4400, 0, 0)
  t:aim_at(player.hero(), vec3(5000, 0, 160))
  player.hero().input:set_axis("move_forward", 1)
end

local function climb_the_tower(t)
  player.fight(t, 2600)
  player.walk(t, 2520, -560, 0) -- the windstone
  player.walk(t, 2950, 0, 6)
  t:wait_until(function() return player.hero().position.z > 1399 end, 8)
  player.walk(t, 3500, -120, 1400)
  player.use(t)
end

local function light_the_beacon(t)
  player.walk(t, 4450, 0, 1400)
  player.fight(t, 3000)
  player.walk(t, 5560, 0, 1400)
  player.use(t)
end

test("the game can be won, from the title to the end, by input alone", function(t)
  t:monitor()
  t:replay({ format = 1, ticks = 1 })
  t:click("New game")
  arrive(t, "ward")
  cross_the_ward(t)
  arrive(t, "tower")
  climb_the_tower(t)
  t:equal({ player.hero().max_health, player.hero().data.max_stamina }, { 130, 130 })
  light_the_beacon(t)
  arrive(t, "dawn")
  t:equal({ #t:events("died"), #t:events("phase_began") }, { 11, 2 })
  t:ok(player.reads(t, ("Parries %d      Deaths 0"):format(#t:events("parried"))))
  t:click("Back to the title")
  arrive(t, "title")
  t:equal(player.reads(t, "Continue"), false)
end)
