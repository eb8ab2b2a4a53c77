local player = require("tests.player")

-- The hero on an empty floor, and perhaps a foe who faces them.
local function meet(t, character, distance, brain)
  t:start_rules()
  local hero = world.spawn("hero")
  hero:equip("sword")
  local foe = character
    and world.spawn(character, { position = vec3(distance, 0, 0), yaw = 180, brain = brain })
  t:step()
  return hero, foe
end

local function parry_a_guard(t, frame)
  local hero, guard = meet(t, "guard", 130, false)
  guard:equip("club")
  guard.input:tap("attack")
  t:wait_until(function() return guard.montage and guard.montage.frame >= frame end)
  hero.input:tap("parry")
  t:wait_until(function() return #t:events("hit", guard) > 0 end)
  return hero, guard
end

test("a parry slows time, refills stamina, and earns a riposte", function(t)
  local hero, guard = parry_a_guard(t, 18)
  t:equal({ hero.health, hero.data.stamina, guard.state }, { 100, 100, "Stagger" })
  t:equal(world.time_scale, 0.2)
  hero.input:tap("attack")
  t:wait_until(function() return guard.health < 60 end)
  t:equal({ guard.health, world.time_scale }, { 60 - 4 * 12, 1 })
end)

test("a parry that is too early costs the blow", function(t)
  local hero = parry_a_guard(t, 10)
  t:equal({ hero.health, world.time_scale }, { 84, 1 })
end)

test("a guard blocks three swings, and the fourth breaks through", function(t)
  local hero, guard = meet(t, "guard", 130, false)
  t:wait_until(function()
    hero.input:tap("attack")
    return guard.health < 60
  end)
  t:equal({ #t:events("blocked"), guard.health, guard.state }, { 3, 60 - 24, "Hit" })
end)

test("a guard that has begun its swing trades blows", function(t)
  local hero, guard = meet(t, "guard", 130, false)
  guard:equip("club")
  guard.input:tap("attack")
  t:step(2)
  hero.input:tap("attack")
  t:wait(1)
  t:equal({ hero.health, guard.health }, { 100 - 16, 60 - 12 })
end)

test("a parried bolt kills the archer who shot it", function(t)
  local hero, archer = meet(t, "archer", 700)
  t:wait_until(function() return archer.montage and archer.montage.section == "Release" end)
  t:wait(0.35) -- of the half second that it flies for
  hero.input:tap("parry")
  t:wait(0.7)
  t:equal({ hero.health, archer.state }, { 100, "Dead" })
end)

test("five rolls wind the hero, who can do nothing until a second wind", function(t)
  local hero = meet(t)
  for _ = 1, 5 do
    hero.input:tap("avoid")
    t:step(2)
    t:equal(hero.state, "Roll")
    t:wait_until(function() return hero.state == "Idle" end)
  end
  hero.input:tap("attack")
  t:step(2)
  t:equal({ hero.data.winded, hero.state }, { true, "Idle" })
  t:wait(35 / 45)
  hero.input:tap("attack")
  t:step(2)
  t:equal(hero.state, "Attack")
end)

test("a swing turns toward a foe, and a roll cuts its recovery short", function(t)
  local hero, guard = meet(t, "guard", -150, false)
  hero.input:tap("attack")
  t:wait_until(function() return guard.health < 60 end)
  t:equal(hero.data.stamina, 100 - 14)
  t:wait_until(function() return not hero.montage:in_window("hit") end)
  hero.input:tap("avoid")
  t:step(2)
  t:equal(hero.state, "Roll")
end)

test("an archer backs away from a hero who is near", function(t)
  local hero, archer = meet(t, "archer", 250)
  t:wait_until(function() return archer.state == "Attack" end)
  t:ok(archer.position:distance(hero.position) > 500)
end)

test("a {character} finds its way round a wall to whoever hurt it", {
  { character = "guard" }, { character = "archer" },
}, function(t, case)
  t:level({ solids = {
    { center = { 0, 0, -50 }, size = { 3000, 3000, 100 } },
    { center = { 300, 0, 150 }, size = { 50, 700, 300 } },
  } })
  local hero, foe = meet(t, case.character, 600)
  foe:damage({ amount = 1, source = hero })
  t:wait_until(function() return hero.health < 100 end, 12)
  t:equal(t:events("damage", hero)[1].source, foe)
end)

test("a long fall kills even an invulnerable hero", function(t)
  local hero = player.start(t, "tower", "roof_shrine")
  hero.position, hero.invulnerable = vec3(1000, 0, 1700), true
  t:wait_until(function() return hero.on_ground and hero.position.z < 800 end)
  t:equal(hero.state, "Dead")
end)
