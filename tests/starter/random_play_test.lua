-- Random input through random levels, measured on every tick by tests/starter/yard.lua.
-- tests/e2e/test_random_play.py runs this with enough levels for a million actor-ticks.
local yard = require("tests.starter.yard")

local LEVELS = 1
local ACTORS, TICKS = 25, 2000
local NEARBY = 120 -- how far an actor may go before the solids near it are listed again
local HALF = 1200 -- of the level's width

local function between(least, most)
  return least + math.random() * (most - least)
end

local function pick(list)
  return list[math.random(#list)]
end

local function anywhere()
  return vec3(between(-HALF, HALF), between(-HALF, HALF), 0) * 0.9
end

-- Each gives solids whose face is at x = 0.
local OBSTACLES = {
  function() return { yard.block(0, between(5, 300), 0, between(140, 260), 300) } end,
  function() return { yard.block(0, between(2, 160), 0, between(60, 140), 300) } end,
  function() return { yard.block(0, between(5, 300), between(60, 140), 200, 300) } end,
  function() return { yard.block(0, between(30, 300), 0, between(5, 60), 200) } end,
  function()
    local slope = yard.ramp(0, between(40, 300), 0, between(30, 260))
    slope.size[2] = 200
    return { slope }
  end,
  function()
    local seam, top = between(40, 140), between(150, 230)
    local cap = yard.ramp(0, 150, top, top + between(5, 160), pick({ 0, 180 }))
    cap.size[2] = 250
    return {
      yard.block(0, 150, 0, seam, 250), yard.block(between(-20, 30), 150, seam, top, 250), cap,
    }
  end,
}

---Returns the solids, and for each obstacle a place and a yaw from which to try it.
local function random_level()
  local solids, starts = { yard.FLOOR }, {}
  for side = 1, 4 do
    local wall = yard.block(HALF, 1, 0, 5000, 2 * HALF + 2)
    table.insert(solids, yard.moved(wall, side * 90, vec3.zero))
  end
  for _ = 1, 18 do
    local yaw, place = between(-180, 180), anywhere() * 0.8
    for _, solid in ipairs(pick(OBSTACLES)()) do
      table.insert(solids, yard.moved(solid, yaw, place))
    end
    table.insert(starts, { place = place, yaw = yaw })
  end
  return solids, starts
end

local function approach(actor, start)
  actor.position = start.place - vec3(between(34, 150), between(-100, 100), 0):rotated(start.yaw)
  actor.yaw = start.yaw + between(-15, 15)
end

local function act(actor, starts)
  local input, roll = actor.input, math.random()
  if roll < 0.15 then
    actor.aim_yaw = between(-180, 180)
  elseif roll < 0.3 then
    input:set_axis("move_forward", pick({ 1, 1, 1, 0, -1, math.random() }))
    input:set_axis("move_right", pick({ 0, 0, 0, 1, -1 }))
  elseif roll < 0.35 then
    input[pick({ "press", "release" })](input, "sprint")
  elseif roll < 0.55 then
    input:tap(pick({ "parkour", "parkour", "parkour", "jump", "avoid", "attack" }))
  elseif roll < 0.58 then
    local push = vec3.from_yaw(between(-180, 180)) * pick({ 0, 600, 20000 })
    actor.health = 100
    actor:damage({ amount = 1, knockback = push + vec3.up * pick({ 0, 500 }), hit_stop = 0.05 })
  elseif roll < 0.59 then
    actor.position = anywhere()
  elseif actor.state == "Idle" or actor.state == "Run" then
    -- Left to chance, few presses would face an obstacle.
    approach(actor, pick(starts))
    input:tap("parkour")
  end
end

---What is wrong with the actor, if anything. `seen` is kept from tick to tick.
local function fault(actor, solids, seen)
  local feet, height, mode = actor.position, actor.capsule_height, actor.movement_mode
  local z = feet.z
  local hovering = mode == "falling" and math.abs(z - (seen.z or math.huge)) < 1e-3
  seen.z, seen.hovered = z, hovering and not actor.in_hit_stop and (seen.hovered or 0) + 1 or 0
  if z < -1e-3 then
    return "below the floor"
  elseif (mode == "flying" or height ~= 176) and actor.state ~= "Parkour" then
    return "flying or lowered outside a move"
  elseif seen.hovered > 30 then
    return "hanging in the air"
  end
  if not seen.place or feet:distance(seen.place) > NEARBY then
    seen.place, seen.solids = feet, yard.near(feet, NEARBY + actor.capsule_radius, solids)
  end
  local depth = seen.solids[1] and yard.depth(actor, seen.solids) or 0
  return depth > 0.5 and depth .. " inside a solid" or nil
end

for seed = 1, LEVELS do
  test("random play keeps every capsule in the open, seed " .. seed, function(t)
    for _ = 1, seed * 1000 do
      math.random() -- every test has the same seed, so each takes its own stretch of the stream
    end
    local solids, starts = random_level()
    t:level({ solids = solids })
    table.remove(solids, 1) -- the floor has a check of its own
    local actors, seen = {}, {}
    for i = 1, ACTORS do
      actors[i] = world.spawn("hero", { position = anywhere(), team = "all" })
      seen[i] = {}
    end
    for _ = 1, TICKS do
      act(pick(actors), starts)
      act(pick(actors), starts)
      t:step()
      for i, actor in ipairs(actors) do
        local problem = fault(actor, solids, seen[i])
        if problem then
          t:ok(false, ("%s in %s at %s is %s"):format(actor, actor.state, actor.position, problem))
        end
      end
    end
    t:ok(#t:events("parkour") > 50, "moves made")
  end)
end

test("a move that is accepted, and left alone, arrives where its route said", function(t)
  local parkour, made = require("lib.parkour"), 0
  for _ = 1, 20 do
    local solids, starts = random_level()
    t:level({ solids = solids })
    local hero = world.spawn("hero")
    for _ = 1, 40 do
      approach(hero, pick(starts))
      local route = hero.on_ground and parkour.find(hero)
      if route then
        local note = route.row.type .. " from " .. hero.position
        hero:change_state("Parkour", route)
        t:wait_until(function() return hero.state ~= "Parkour" end)
        t:near(hero.position, route.landing, 1, note)
        made = made + 1
      end
    end
    hero:remove()
  end
  t:ok(made > 150, "moves made")
end)

test("the measure finds a capsule that is inside a solid", function(t)
  local hero = world.spawn("hero")
  t:near(yard.depth(hero, { yard.moved(yard.block(30, 50, 0, 300), 40, vec3.zero) }), 4)
  t:near(yard.depth(hero, { yard.block(-50, 100, 170, 300) }), 6)
  t:near(yard.depth(hero, { yard.ramp(-100, 200, -100, 100) }), 34 - 34 * math.sqrt(0.5))
  t:equal(fault(hero, { yard.block(33, 50, 0, 300) }, {}), "1.0 inside a solid")
  hero.movement_mode = "flying"
  t:equal(fault(hero, {}, {}), "flying or lowered outside a move")
end)
