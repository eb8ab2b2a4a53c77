-- Saves of the level that is being played.
local saves = require("tests.engine.saves")
local support = require("tests.scenarios.support")

local function save_yard(t, actors, solid)
  local level = { solids = { support.FLOOR, solid }, actors = actors }
  t:reload({ ["content/levels/yard.json"] = level })
end

local function placed(x, extra)
  local placement = extra or {}
  placement.character, placement.position = placement.character or "dummy", { x, 0, 0 }
  return placement
end

local function roll_call()
  local calls = {}
  for index, actor in ipairs(world.actors()) do
    calls[index] = { actor.id, math.floor(actor.position.x + 0.5) }
  end
  return calls
end

test("a new solid pushes an actor out, and has its new surface", function(t)
  save_yard(t, { placed(0) })
  t:level("yard")
  saves.edit(t, "surfaces", function(surfaces) surfaces.moss = { color = "#00ff00" } end)
  save_yard(t, { placed(0) }, { center = { 0, 0, 10 }, size = { 900, 900, 20 }, surface = "moss" })
  t:near(world.actor(1).position.z, 20, 0.5)
  t:equal(world.trace(vec3(300, 0, 99), vec3(300, 0, 0)).surface, "moss")
end)

test("an actor falls when the solid that it stood on is deleted", function(t)
  save_yard(t, { placed(0) }, { center = { 0, 0, 10 }, size = { 900, 900, 20 } })
  t:level("yard")
  t:wait(1)
  t:near(world.actor(1).position.z, 20)
  save_yard(t, { placed(0) })
  t:wait(1)
  t:near(world.actor(1).position.z, 0)
end)

test("placed actors are added, moved and removed, and the others are left alone", function(t)
  save_yard(t, { placed(0), placed(200), placed(400) })
  t:level("yard")
  local first, second = world.actor(1), world.actor(2)
  first.position, second.health = vec3(-50, 0, 0), 7
  save_yard(t, { placed(900), placed(0), placed(200), placed(400) })
  t:equal(roll_call(), { { 1, -50 }, { 2, 200 }, { 3, 400 }, { 4, 900 } })
  save_yard(t, { placed(900), placed(0), placed(250, { yaw = 90, team = "red" }) })
  t:equal(roll_call(), { { 1, -50 }, { 2, 250 }, { 4, 900 } })
  t:equal({ second.health, second.yaw, second.team }, { 7, 90, "red" })
  save_yard(t, { placed(900, { data = { gold = 3 } }), placed(0) })
  t:equal({ roll_call(), world.actor(5).data.gold }, { { { 1, -50 }, { 5, 900 } }, 3 })
end)

test("a moved placement keeps its actor when another is added before it", function(t)
  save_yard(t, { placed(0) })
  t:level("yard")
  save_yard(t, { placed(900), placed(100) })
  t:equal(roll_call(), { { 1, 100 }, { 2, 900 } })
end)

test("a placed actor that play removed stays away", function(t)
  save_yard(t, { placed(0), placed(200) })
  t:level("yard")
  world.actor(1):remove()
  save_yard(t, { placed(0), placed(300) })
  t:equal(roll_call(), { { 2, 300 } })
end)

test("a character can go in the same save as its placements", function(t)
  t:reload({ ["content/characters/ox.json"] = { health = 1 } })
  save_yard(t, { placed(0, { character = "ox" }) })
  t:level("yard")
  t:reload({ ["content/characters/ox.json"] = false, ["content/levels/yard.json"] = {} })
  t:equal(roll_call(), {})
end)

test("a level that follows another is edited as itself", function(t)
  t:level("arena")
  save_yard(t, { placed(0), placed(200) })
  t:level("yard")
  local before = #world.actors()
  save_yard(t, { placed(0) })
  t:equal(#world.actors(), before - 1)
end)
