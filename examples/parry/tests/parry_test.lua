local support = require("tests.scenarios.support")

-- A grunt swings at the hero, who parries at this frame of the swing. The club arrives at 22.
local function duel(t, frame, yaw)
  local hero = support.armed(t, "sword")
  hero.aim_yaw = yaw or 0
  local grunt = world.spawn("grunt", { position = vec3(130, 0, 0), yaw = 180, brain = false })
  grunt:equip("club")
  grunt.input:tap("attack")
  t:wait_until(function() return grunt.montage and grunt.montage.frame >= frame end)
  hero.input:tap("avoid")
  t:wait_until(function() return #t:events("hit", grunt) > 0 end)
  return hero, grunt
end

test("a parry in time staggers the attacker for long enough to strike back", function(t)
  local hero, grunt = duel(t, 18)
  t:equal({ hero.health, grunt.state, #t:events("parried", hero) }, { 100, "Stagger", 1 })
  support.wait_for_state(t, hero, "Idle")
  hero.input:tap("attack")
  t:wait_until(function() return grunt.state ~= "Stagger" end)
  t:equal({ grunt.state, grunt.health }, { "Hit", 50 })
end)

test("a parry fails when it is {why}", {
  { why = "too early", frame = 10 },
  { why = "facing away", frame = 18, yaw = 180 },
}, function(t, case)
  local hero, grunt = duel(t, case.frame, case.yaw)
  t:equal({ hero.health, grunt.state }, { 90, "Attack" })
  t:equal(support.each(t:events("state", hero), "to"), { "Idle", "Equip", "Idle", "Parry", "Hit" })
end)

test("a parry does not stop a bullet", function(t)
  local hero, shooter = world.spawn("hero"), support.dummy(500)
  hero.input:tap("avoid")
  t:step(6)
  t:ok(hero.montage:in_window("parry"))
  t:ok(hero:damage({ amount = 10, source = shooter, kind = "shot" }))
end)
