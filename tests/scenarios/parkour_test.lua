-- The hero stands at the origin, and most obstacles have their face at x = 100.
local support = require("tests.scenarios.support")
local block = support.block

local function wall(height)
  return block(100, 400, 0, height)
end

local function stage(t, solids, yaw)
  support.level(t, solids)
  local hero = world.spawn("hero", { yaw = yaw })
  t:step(2)
  return hero
end

---Presses parkour and waits for the end. Returns the move's type, or the reason for none.
local function try(t, hero)
  local moves, refusals = #t:events("parkour", hero), #t:events("refused", hero)
  hero.input:tap("parkour")
  t:step(10)
  t:wait_until(function() return hero.state == "Idle" or hero.state == "Run" end)
  local move, refusal = t:events("parkour", hero), t:events("refused", hero)
  t:equal(#move - moves + #refusal - refusals, 1, "answers to one press")
  return #move > moves and move[#move].type or refusal[#refusal].reason
end

test("a wall is climbed square on, in flight, and the hero walks again on top", function(t)
  local hero = stage(t, { wall(200) }, 10)
  hero.input:tap("parkour")
  t:step(10)
  t:equal({ hero.state, hero.movement_mode, hero.yaw }, { "Parkour", "flying", 0 })
  support.wait_for_state(t, hero, "Idle")
  t:equal(t:events("parkour", hero)[1].type, "climb")
  t:near(hero.position.z, 200)
  t:ok(hero.position.x > 100 + hero.capsule_radius)
  t:equal(hero.movement_mode, "walking")
end)

for _, height in ipairs({ 150, 200, 250 }) do
  test("the hands stay on the edge of a " .. height .. " wall during the pull", function(t)
    local hero = stage(t, { wall(height) })
    hero.input:tap("parkour")
    t:wait_until(function() return hero.montage and hero.montage.section == "Pull" end)
    while hero.montage.section == "Pull" do
      t:near(hero:socket("hand_r"), vec3(100, 22, height), 8)
      t:step()
    end
  end)
end

test("a thin wall is vaulted over", function(t)
  local hero = stage(t, { block(100, 30, 0, 100) })
  t:equal(try(t, hero), "vault")
  t:ok(hero.position.x > 130 + hero.capsule_radius)
  t:near(hero.position.z, 0)
end)

test("a deep block is vaulted onto", function(t)
  local hero = stage(t, { wall(100) })
  t:equal(try(t, hero), "vault")
  t:equal(table.remove(t:events("section", hero)).name, "Onto")
  t:near(hero.position.z, 100)
end)

test("a running vault comes out at the speed that it went in", function(t)
  local hero = stage(t, { block(500, 30, 0, 100) })
  hero.input:set_axis("move_forward", 1)
  t:wait_until(function() return hero.position.x > 380 end)
  t:equal(try(t, hero), "vault")
  t:step()
  t:near(hero.velocity, vec3(600, 0, 0))
end)

test("a bar is slid under with a lowered capsule", function(t)
  local hero = stage(t, { block(100, 50, 100, 250) })
  hero.input:tap("parkour")
  t:step(10)
  t:equal(t:events("parkour", hero)[1].type, "slide")
  t:ok(hero.capsule_height < 100)
  support.wait_for_state(t, hero, "Idle")
  t:near(hero.position, vec3(400, 0, 0), 0.01)
  t:equal(hero.capsule_height, 176)
end)

for _, case in ipairs({
  { "no_obstacle", "nothing in reach", { block(201, 400, 0, 200) } },
  { "narrow", "a post", { block(100, 40, 0, 200, 40) } },
  { "angle", "a wall met at 16 degrees", { wall(200) }, yaw = 16 },
  { "distance", "a wall 151 away", { block(151, 400, 0, 200) } },
  { "height", "a wall of 251", { wall(251) } },
  { "no_room", "a ledge with 100 of headroom", { wall(200), block(100, 400, 300, 320) } },
  { "no_room", "an overhang on the way up", { wall(200), block(50, 50, 190, 230) } },
}) do
  test(case[2] .. " is refused as " .. case[1], function(t)
    local hero = stage(t, case[3], case.yaw)
    t:equal(try(t, hero), case[1])
    t:equal(t:events("refused", hero)[1].what, "parkour")
    t:equal(hero.position, vec3(0, 0, 0))
  end)
end

test("an actor on the landing leaves no room, until it goes", function(t)
  local hero = stage(t, { wall(200) })
  local dummy = world.spawn("dummy", { position = vec3(150, 0, 200) })
  t:equal(try(t, hero), "no_room")
  dummy:remove()
  t:equal(try(t, hero), "climb")
end)

test("a hit knocks the hero off the wall", function(t)
  local hero = stage(t, { wall(200) })
  hero.input:tap("parkour")
  t:wait_until(function() return hero.position.z > 100 end)
  hero:damage({ amount = 1 })
  t:equal({ hero.state, hero.movement_mode }, { "Hit", "falling" })
  t:wait_until(function() return hero.state == "Idle" and hero.on_ground end)
  t:near(hero.position.z, 0)
end)

test("the course can be run from end to end", function(t)
  t:level("course")
  local hero = world.spawn("hero", world.player_start())
  hero.input:set_axis("move_forward", 1)
  t:wait_until(function()
    for _, height in ipairs({ 60, 145 }) do
      local from = hero.position + vec3.up * height
      local ahead = world.trace(from, from + hero.forward * 110, { ignore = hero })
      if hero.state == "Run" and ahead.blocked and ahead.impact_normal.z == 0 then
        hero.input:tap("parkour")
      end
    end
    local below = world.trace(hero.center, hero.center + vec3(30, 0, -400), { ignore = hero })
    if hero.state == "Run" and below.solid == "pit" then
      hero.input:tap("jump")
    end
    return hero.on_ground and below.solid == "finish"
  end, 30)
  local types = support.each(t:events("parkour", hero), "type")
  t:equal(types, { "vault", "vault", "slide", "climb", "slide", "vault", "climb", "climb" })
  t:equal(t:events("refused", hero), {})
end)
