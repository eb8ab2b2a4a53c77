-- The arena's door, lift, health pack and jump pad, and how the starter's moves meet objects.
local support = require("tests.scenarios.support")

-- A hero in the arena, at this offset from one of its objects, and that object.
local function hero_near(t, name, offset)
  t:level("arena")
  local object = world.object(name)
  return world.spawn("hero", { position = object.position + offset }), object
end

local function block(size, health)
  return world.spawn_object({
    position = vec3(100 + size.x / 2, 0, size.z / 2), solid = { size = size }, health = health,
  })
end

test("the door opens in time for a runner, and shuts once nobody is near", function(t)
  local hero, door = hero_near(t, "hut_door", vec3(-700, 50, 0))
  t:wait(1)
  t:equal(world.trace(hero.eye, hero.eye + vec3(900, 0, 0), { ignore = hero }).object, door)
  hero.input:set_axis("move_forward", 1)
  t:wait_until(function() return hero.position.x > door.position.x + 50 end)
  t:near(hero.velocity.x, 600, 1)
  hero.position = world.player_start().position
  t:wait(1)
  t:equal(door.position, door.home)
  t:equal(support.each(t:events("door", door), "open"), { true, false })
end)

test("the lift takes a rider up to the terrace, and goes back for the next", function(t)
  local hero, lift = hero_near(t, "terrace_lift", vec3(0, 0, 10))
  t:wait(1.5 + 2)
  t:near(hero.position.z, 200, 0.01)
  t:equal({ hero.floor, #t:events("state", hero) }, { lift, 1 }, "it stood idle all the way")
  hero.input:set_axis("move_right", -1)
  t:wait(0.5)
  hero.input:set_axis("move_right", 0)
  t:wait(3.1)
  t:near(hero.position.z, 200, 0.01)
  t:equal(lift.position, lift.home)
end)

test("the health pack waits for someone who is hurt, heals once, and comes back", function(t)
  local hero, pack = hero_near(t, "hut_health", vec3.zero)
  t:wait(1)
  t:ok(pack.visible)
  hero.health = 10
  t:wait(9.9)
  t:equal({ hero.health, pack.visible }, { 60, false })
  t:wait(0.2)
  t:equal(hero.health, 100)
end)

test("the health pack does not raise the dead", function(t)
  local hero, pack = hero_near(t, "hut_health", vec3.zero)
  hero:damage({ amount = 100 })
  t:wait(1)
  t:equal({ hero.health, pack.visible }, { 0, true })
end)

test("the jump pad lands a runner from {yaw} degrees on the lookout", {
  { yaw = 0 }, { yaw = 27 }, { yaw = 90 }, { yaw = 180 },
}, function(t, case)
  local hero = hero_near(t, "lookout_pad", vec3.from_yaw(case.yaw) * -150)
  hero.aim_yaw = case.yaw
  hero.input:set_axis("move_forward", 1)
  t:wait_until(function() return not hero.on_ground end)
  hero.input:set_axis("move_forward", 0)
  t:wait_until(function() return hero.on_ground end)
  t:near(hero.position, world.marker("lookout").position, 15)
end)

test("the jump pad also lands one who rolls onto it, and keeps pushing forward", function(t)
  local hero = hero_near(t, "lookout_pad", vec3(-150, 0, 0))
  hero.input:set_axis("move_forward", 1)
  hero.input:tap("avoid")
  t:wait_until(function() return not hero.on_ground end)
  t:wait_until(function() return hero.on_ground end)
  t:equal(t:events("state", hero)[2].to, "Roll")
  t:near(hero.position.z, world.marker("lookout").position.z)
end)

test("the {weapon} hurts an object that has health, and shows how much", {
  { weapon = "sword", damage = 10 },
  { weapon = "pistol", damage = 15 },
  { weapon = "bow", damage = 8 },
}, function(t, case)
  local hero = support.armed(t, case.weapon)
  t:view(hero, "first")
  local crate = block(vec3(100, 100, 200), 100)
  hero.input:tap("attack")
  t:wait_until(function() return crate.health < 100 end)
  t:step()
  t:equal(crate.health, 100 - case.damage)
  local shown = {}
  for _, shape in ipairs(t:hud()) do
    shown[shape.text or shape.kind .. tostring(shape.color)] = true
  end
  t:ok(shown[tostring(case.damage)], "the number")
  t:ok(shown["line#f4f6fa"] and not shown["line#ff5548"], "the mark of a hit, and not of a kill")
end)

test("the spin and the orbs hurt an object, but not one that is behind another", function(t)
  local hero = support.armed(t, "around")
  local near, hidden = block(vec3(10, 900, 200), 100), block(vec3(10, 100, 200), 100)
  hidden.position = hidden.position + vec3(20, 0, 0)
  hero.input:tap("skill")
  t:wait(1.5)
  t:equal({ near.health, hidden.health }, { 85, 100 })
  hero.input:tap("attack")
  t:wait(3)
  t:equal({ t:events("damage", near)[2].damage_kind, hidden.health }, { "magic", 100 })
end)

test("an arrow sticks in an object that has no health, and nothing is refused", function(t)
  local hero = support.armed(t, "bow")
  local wall = block(vec3(100, 100, 200))
  hero.input:tap("attack")
  t:wait(1)
  t:equal({ t:events("projectile_hit")[1].object, t:events("refused") }, { wall, {} })
end)

test("an object that keeps still is climbed, and one that moves is refused", function(t)
  local hero, lift = world.spawn("hero"), block(vec3(300, 300, 200))
  lift:move_to(lift.position + vec3(0, 10, 0), 0.5)
  hero.input:tap("parkour")
  t:wait(1)
  t:equal({ hero.state, t:events("refused", hero)[1].reason }, { "Idle", "moving" })
  hero.input:tap("parkour")
  t:wait(3)
  t:equal(hero.floor, lift)
end)

test("a climber lets go of an object that {what}", {
  { what = "sets off", act = function(it) it:move_to(it.position + vec3(500, 0, 0), 1) end },
  { what = "is removed", act = function(it) it:remove() end },
}, function(t, case)
  local hero, lift = world.spawn("hero"), block(vec3(300, 300, 200))
  hero.input:tap("parkour")
  t:wait_until(function() return hero.position.z > 50 end)
  case.act(lift)
  t:step(3)
  t:equal({ hero.state, hero.movement_mode }, { "Jump", "falling" })
end)

test("a warp lands on a lift that is on its way", function(t)
  local hero = support.armed(t, "warp")
  local deck = { size = { 600, 600, 20 } }
  local lift = world.spawn_object({ position = vec3(500, 0, 0), solid = deck })
  lift:move_to(vec3(500, 0, 60), 3)
  hero.aim_pitch = -15
  hero.input:tap("attack")
  t:wait(3)
  t:equal(hero.floor, lift)
  t:near(hero.position.z, 70)
end)
