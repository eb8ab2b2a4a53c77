-- A server and its clients run inside the test, over a bad link that is the same on every run.
-- Nothing in scripts/ knows of the network: these play the ordinary game.
local support = require("tests.scenarios.support")

local LEVEL = {
  solids = { { center = { 0, 0, -50 }, size = { 6000, 6000, 100 } } },
  actors = { { character = "dummy", position = { 0, 900, 0 } } },
}

local SEEDS = { { seed = 1 }, { seed = 2 }, { seed = 3 } }

-- The first client draws the pistol, in first person, and aims at the dummy.
local function armed_game(t, options)
  support.play_as_hero(t)
  options.level = LEVEL
  local net = t:network(options)
  local shooter = net.clients[1]
  net:run("me.position = vec3(0, 300, 0) me:equip('pistol')", shooter)
  shooter:view("first")
  shooter:aim(90, -3)
  t:wait_until(function() return shooter:actor().equipped end)
  net:settle()
  return net, shooter, net.clients[2]
end

test("one shot plays once on each client and hurts once, with seed {seed}", SEEDS, function(t, case)
  local net, shooter, watcher =
    armed_game(t, { delay = 0.15, loss = 0.1, duplicates = 0.2, seed = case.seed })
  shooter.input:tap("attack")
  t:step()
  t:equal(#shooter:effects("tracer"), 1, "on the tick of the press")
  t:equal(shooter:actor().upper_montage, "pistol_fire")
  t:equal(#net.server:events("shot"), 0, "the server has yet to hear of it")

  t:wait(1)
  t:equal(#shooter:effects("tracer"), 1)
  t:equal(#watcher:effects("tracer"), 1)
  t:equal(#net.server:effects(), 0)
  for _, peer in ipairs({ net.server, shooter, watcher }) do
    t:equal(#peer:events("damage"), 1)
    t:equal(peer:actors()[1].health, 1000 - world.content("weapons/pistol").fire.damage)
  end
end)

test("a shot just before a swap is the first weapon's, with seed {seed}", SEEDS, function(t, case)
  local net, shooter, watcher = armed_game(t, { delay = 0.1, jitter = 0.08, seed = case.seed })
  -- A sudden lag makes both presses late, so that they reach the server together.
  shooter:link({ delay = 0.3 })
  shooter.input:tap("attack")
  t:step()
  shooter.input:tap("slot_8")
  net:settle()
  for _, peer in ipairs({ net.server, shooter, watcher }) do
    t:equal(#peer:events("shot"), 1)
    t:equal(peer:events("shot")[1].weapon, "pistol")
    t:equal(peer:actor(shooter:actor().id).weapon, "rifle")
  end
  t:equal(#shooter:effects("tracer"), 1)
end)

test("players come and go in mid-game", function(t)
  support.play_as_hero(t)
  local net = t:network({ clients = 1, delay = 0.1 })
  net.clients[1]:bot()
  t:wait(2)
  local second = net:join()
  t:equal(#second:actors(), 2)
  net.clients[1]:leave()
  t:wait_until(function() return #second:events("player_left") == 1 end)
  t:equal(second:events("player_left")[1].player, 1)
  t:equal(#second:actors(), 1)
end)
