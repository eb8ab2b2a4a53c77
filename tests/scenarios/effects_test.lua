-- Effects are tested by what the scripts ask for: t:effects() lists the fx calls, and t:hud() the
-- shapes on the screen. t:view() says whose screen that is.
local support = require("tests.scenarios.support")

local function wall(surface)
  return { center = { 850, 0, 200 }, size = { 100, 800, 400 }, surface = surface }
end

local function armed_hero(t, weapon)
  local hero = support.armed(t, weapon)
  t:view(hero, "third")
  return hero
end

local function attack(t, hero)
  hero.input:tap("attack")
  t:step(2)
end

local function has(list, key, value)
  for _, item in ipairs(list) do
    if item[key] == value then
      return true
    end
  end
  return false
end

test("a shot has a flash, a shell, a sound and a tracer from the muzzle", function(t)
  local hero = armed_hero(t, "pistol")
  attack(t, hero)
  t:equal(#t:effects("shell"), 1)
  t:equal(#t:effects("tracer"), 1)
  t:ok(has(t:effects("flash"), "position", t:effects("tracer")[1].from))
  t:ok(has(t:effects("sound"), "name", "pistol"))
  t:equal(#t:effects("decal"), 0, "it hit nothing")
end)

for surface, style in pairs({ concrete = "dust", metal = "spark", glass = "shard" }) do
  test("a shot at " .. surface .. " throws " .. style .. " and leaves a mark", function(t)
    support.level(t, { wall(surface) })
    local hero = armed_hero(t, "rifle")
    attack(t, hero)
    t:ok(has(t:effects("particles"), "style", style))
    t:ok(has(t:effects("sound"), "name", "impact_" .. surface))
    t:near(t:effects("decal")[1].position, vec3(800, 0, hero.eye.z), 0.1)
    t:near(t:effects("decal")[1].normal, vec3(-1, 0, 0), 0.001)
  end)
end

test("a shot at a character draws blood and a number, and leaves no mark", function(t)
  world.spawn("dummy", { position = vec3(500, 0, 0) })
  attack(t, armed_hero(t, "pistol"))
  t:ok(has(t:effects("particles"), "style", "drop"))
  t:equal(#t:effects("decal"), 0)
  local damage = ("%.0f"):format(world.content("weapons/pistol").fire.damage)
  t:ok(has(t:hud(), "text", damage))
  t:wait(1)
  t:ok(not has(t:hud(), "text", damage), "the number has faded")
end)

test("each pellet of the shotgun has its own tracer", function(t)
  attack(t, armed_hero(t, "shotgun"))
  local impacts, tracers = t:events("shot")[1].impacts, t:effects("tracer")
  t:equal(#tracers, world.content("weapons/shotgun").fire.pellets)
  for pellet, tracer in ipairs(tracers) do
    t:equal(tracer.to, impacts[pellet].impact_point)
  end
  t:equal(#t:effects("shell"), 1)
end)

test("a sword's swing has a trail, and its hit sparks", function(t)
  world.spawn("dummy", { position = vec3(120, 0, 0) })
  local hero = armed_hero(t, "sword")
  attack(t, hero)
  support.wait_for_state(t, hero, "Idle")
  t:equal(#t:effects("trail"), 1)
  t:equal(t:effects("trail")[1].actor, hero.id)
  t:ok(has(t:effects("particles"), "position", t:events("hit", hero)[1].point))
end)

test("the HUD shows the ammunition and the controls", function(t)
  local hero = armed_hero(t, "rifle")
  attack(t, hero)
  t:ok(has(t:hud(), "text", tostring(hero.ammo)))
  t:ok(has(t:hud(), "text", "Jump"))
end)

for weapon, range in pairs({ sword = 110, pistol = 400, bow = 400 }) do
  for team, shows in pairs({ red = true, blue = false }) do
    test(("a %s %s"):format(weapon, shows and "marks a foe" or "leaves a friend be"), function(t)
      local target = world.spawn("dummy", { position = vec3(range, 0, 0), team = team })
      local hero = armed_hero(t, weapon)
      hero.team = "blue"
      hero.input:press("attack")
      t:wait(0.6)
      hero.input:release("attack")
      t:wait(1)
      t:ok(#t:events(shows and "damage" or "refused", target) > 0, "the blow arrived")
      local sounds = t:effects("sound")
      t:equal(has(sounds, "name", "hit") or has(sounds, "name", "impact_flesh"), shows)
      local bursts = t:effects("particles")
      t:equal(has(bursts, "style", "spark") or has(bursts, "style", "drop"), shows)
    end)
  end
end
