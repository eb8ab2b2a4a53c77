local support = require("tests.scenarios.support")

test("the rifle fires at once, then ten times a second, without leaving Run", function(t)
  local hero = support.armed(t, "rifle")
  hero.input:set_axis("move_right", 1)
  t:step(2)
  local start = world.tick
  hero.input:press("attack")
  t:step(14)
  local ticks = support.each(t:events("shot", hero), "tick")
  t:equal(ticks, { start + 1, start + 7, start + 13 })
  t:equal({ hero.state, hero.ammo }, { "Run", 27 })
end)

test("the pistol fires once a press, and no faster than every 0.2 s", function(t)
  local hero = support.armed(t, "pistol")
  for _ = 1, 60 do
    hero.input:tap("attack")
    t:step()
  end
  t:equal(#t:events("shot", hero), 5)
  t:equal(t:events("refused", hero)[1].reason, "cooldown")
end)

test("a shot hurts the actor under the crosshair", function(t)
  local hero = support.armed(t, "pistol")
  local dummy = support.dummy(1000)
  hero.input:tap("attack")
  t:step()
  local shot = t:events("shot", hero)[1]
  t:equal({ shot.target, shot.surface, dummy.health }, { dummy, "character", 985 })
end)

test("reloading moves rounds from the reserve", function(t)
  local hero = support.armed(t, "pistol")
  hero.ammo = 2
  hero.input:tap("reload")
  t:step()
  t:equal({ hero.reloading, hero.ammo }, { true, 2 })
  t:wait_until(function() return not hero.reloading end)
  t:equal({ hero.ammo, hero.reserve }, { 12, 50 })
end)

test("firing when empty reloads, until the reserve is gone", function(t)
  local hero = support.armed(t, "rifle")
  hero.reserve = 5
  hero.input:press("attack")
  t:wait(10)
  t:equal({ #t:events("shot", hero), hero.ammo, hero.reserve }, { 35, 0, 0 })
end)

test("the shotgun's pellets add up, and it kicks", function(t)
  local hero = support.armed(t, "shotgun")
  local dummy = support.dummy(150)
  hero.aim_pitch = -20
  hero.input:tap("attack")
  t:step()
  t:equal(#t:events("shot", hero)[1].impacts, 8)
  t:equal(support.each(t:events("damage", dummy), "amount"), { 8 * 6 })
  t:equal(hero.aim_pitch, -17)
end)

test("the shotgun weakens with distance", function(t)
  local hero = support.armed(t, "shotgun")
  local giant = support.dummy(2300)
  giant.capsule_height, giant.capsule_radius = 1200, 600
  hero.aim_pitch = 11
  hero.input:tap("attack")
  t:step()
  t:equal(giant.health, 1000 - 8 * 6 * 0.25)
end)

test("the firing range has a target of each surface ahead of the line", function(t)
  t:level("range")
  local eye, seen = world.player_start().position + vec3(0, 0, 160), {}
  for yaw = -40, 40 do
    seen[world.trace(eye, eye + vec3.from_yaw(yaw) * 5000).surface] = true
  end
  t:equal(seen, { default = true, concrete = true, metal = true, glass = true, character = true })
end)
