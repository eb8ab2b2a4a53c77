-- The target has hurtboxes, and a hit on its head does double damage.
local support = require("tests.scenarios.support")

local function says_headshot(t)
  for _, shape in ipairs(t:hud()) do
    if shape.text == "HEADSHOT" then
      return true
    end
  end
  return false
end

test("the {weapon} does {damage} to the {socket}", {
  { weapon = "pistol", socket = "head", part = "head", damage = 30 },
  { weapon = "pistol", socket = "chest", part = "body", damage = 15 },
  { weapon = "bow", socket = "head", part = "head", damage = 16 },
  { weapon = "bow", socket = "chest", part = "body", damage = 8 },
}, function(t, case)
  local hero = support.armed(t, case.weapon)
  local target = world.spawn("target", { position = vec3(150, 0, 0), yaw = 180 })
  t:view(hero, "first")
  hero.aim_pitch = (target:socket(case.socket) - hero.eye):pitch()
  hero.input:tap("attack")
  t:wait_until(function() return target.health < 1000 end)
  t:step()
  t:equal({ t:events("damage")[1].part, target.health }, { case.part, 1000 - case.damage })
  t:equal(says_headshot(t), case.part == "head")
end)

test("the damage of the {weapon} names the part that it struck", {
  { weapon = "sword" }, { weapon = "around" },
}, function(t, case)
  local hero = support.armed(t, case.weapon)
  local target = world.spawn("target", { position = vec3(110, 0, 0), yaw = 180 })
  hero.input:tap("attack")
  t:wait_until(function() return target.health < 1000 end)
  t:ok(({ body = true, arm = true })[t:events("damage", target)[1].part])
end)

test("a shot beside the head misses the target, though it would hit a dummy", function(t)
  local target, dummy = world.spawn("target", { position = vec3(300, 0, 0) }), support.dummy(600)
  t:equal(world.trace(vec3(0, 20, 165), vec3(900, 20, 165)).actor, dummy)
  t:equal(world.trace(vec3(0, 0, 165), vec3(900, 0, 165)).actor, target)
end)
