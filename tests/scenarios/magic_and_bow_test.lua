local support = require("tests.scenarios.support")

local function attack(t, hero)
  hero.input:tap("attack")
  t:step()
  support.wait_for_state(t, hero, "Idle")
end

test("warp marks the aimed spot, and casts the actor there", function(t)
  local hero = support.armed(t, "warp")
  hero.aim_pitch = -10
  t:step()
  local spot = vec3(160 / math.tan(math.rad(10)), 0, 0)
  local marks = t:events("warp_aim", hero)
  t:near(marks[#marks].position, spot, 0.01)
  attack(t, hero)
  t:near(hero.position, spot, 0.01)
end)

test("warp goes no further than its range", function(t)
  local hero = support.armed(t, "warp")
  attack(t, hero)
  t:ok(hero.position.x > 1400 and hero.position.x <= 1500, hero.position)
end)

test("warp is refused where the actor would not fit", function(t)
  support.level(t, { { center = { 900, 0, 110 }, size = { 300, 300, 20 } } })
  local hero = support.armed(t, "warp")
  hero.aim_pitch = -10
  attack(t, hero)
  t:equal(t:events("refused", hero)[1].reason, "no_room")
  t:equal(hero.position, vec3(0, 0, 0))
end)

test("orbs hurt what they touch, at most twice a second, for five seconds", function(t)
  local hero = support.armed(t, "around")
  local near, far = support.dummy(120), support.dummy(400)
  attack(t, hero)
  t:wait(7)
  local ticks = support.each(t:events("damage", near), "tick")
  t:near(#ticks, 10, 1)
  for index = 2, #ticks do
    t:ok(ticks[index] - ticks[index - 1] >= 30)
  end
  t:ok(ticks[#ticks] - ticks[1] <= 300)
  t:equal({ far.health, hero.health }, { 1000, 100 })
end)

test("orbs go with an actor that is removed", function(t)
  local hero = support.armed(t, "around")
  local action ---@type Around
  -- Each actor has its own instance of the class; this hook only notes which.
  require("actions.around").stop = function(self) action = self end
  attack(t, hero)
  t:equal(support.each(action.orbs, "valid"), { true, true, true })
  hero:remove()
  local dummy = support.dummy(120)
  t:wait(2)
  t:equal(support.each(action.orbs, "valid"), { false, false, false })
  t:equal(dummy.health, 1000)
end)

local function shoot(t, hero, draw_seconds)
  hero.input:press("attack")
  t:wait(draw_seconds)
  hero.input:release("attack")
  t:wait(2)
end

test("an arrow falls, and flies further for a longer draw", function(t)
  local hero = support.armed(t, "bow")
  shoot(t, hero, 1 / 60)
  shoot(t, hero, 1.5)
  local landings = t:events("projectile_hit", hero)
  local fall_time = math.sqrt(2 * (160 - 2) / 980)
  t:near(landings[1].impact_point, vec3(1500 * fall_time, 0, 0), 5)
  t:near(landings[2].impact_point, vec3(5000 * fall_time, 0, 0), 5)
end)

test("a fully drawn arrow hurts what it strikes, once", function(t)
  local hero = support.armed(t, "bow")
  local dummy = support.dummy(800)
  shoot(t, hero, 1.5)
  t:equal(support.each(t:events("damage", dummy), "amount"), { 35 })
end)

test("no arrow leaves a bow whose draw is interrupted", function(t)
  local hero = support.armed(t, "bow")
  hero.input:press("attack")
  t:wait(0.5)
  hero:damage({ amount = 1 })
  hero.input:release("attack")
  t:wait(2)
  t:equal(t:events("projectile_hit"), {})
end)
