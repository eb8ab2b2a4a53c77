local support = require("tests.support")

local function bot_at(x, y)
  return world.spawn("fighter", { position = vec3(x, y or 0, 0), brain = "Bot" })
end

test("a bot gives its foe a moment, and then kills one who stands still", function(t)
  support.floor_with(t)
  local foe = support.fighter(t, 900)
  bot_at(0)
  t:wait(0.6)
  t:equal(#t:events("shot"), 0)
  t:wait_until(function() return foe.state == "Dead" end, 5)
end)

test("a bot that is badly hurt gets out of sight", function(t)
  support.floor_with(t, { center = { 0, 450, 150 }, size = { 100, 400, 300 } })
  local foe, bot = support.fighter(t, 1000), bot_at(0)
  bot.health = 30
  bot:damage({ amount = 1, source = foe })
  t:wait(2)
  t:ok(world.trace(foe.eye, bot.eye, { actors = false }).blocked, bot.position)
end)

test("a bot sends a grenade after a foe who hides", function(t)
  support.floor_with(t, { center = { 900, 400, 150 }, size = { 100, 400, 300 } })
  local foe = support.fighter(t, 1050)
  bot_at(0)
  t:wait(0.4)
  foe.position = vec3(1050, 450, 0)
  t:wait_until(function() return t:events("explosion")[1] end)
  t:ok(t:events("explosion")[1].position:distance(foe.position) < 600)
end)

test("in the {level}, a bot can get from every spawn to every pickup",
  { { level = "yard" }, { level = "foundry" } }, function(t, case)
  t:level(case.level)
  for _, spawn in ipairs(world.markers("spawn")) do
    for _, object in ipairs(world.objects()) do
      if object.data.returns_after then
        t:ok(world.path(spawn.position, object.position).complete, { spawn.name, object.position })
      end
    end
  end
end)

test("a bot that is alone roams, and collects what it finds", function(t)
  t:level("yard")
  local bot = bot_at(-1750)
  t:wait_until(function() return #bot.weapons > 1 and bot.data.grenades > 1 end, 60)
  t:equal(#t:events("shot"), 0)
end)

test("the yard's jump pads land on the deck", function(t)
  t:level("yard")
  local north, south = support.fighter(t, 950, 150), support.fighter(t, -950, -150)
  t:wait(1.5)
  t:near(north.position, world.marker("deck_north").position, 60)
  t:near(south.position, world.marker("deck_south").position, 60)
end)
