-- How the hero feels. Each number comes from its `movement`, or from the top of states/run.lua.
local function running_hero(t)
  local hero = world.spawn("hero")
  hero.input:set_axis("move_forward", 1)
  t:wait(0.5)
  return hero
end

local function jumps(t, hero)
  return #t:events("jumped", hero)
end

test("the hero runs at 600 and sprints at 900", function(t)
  local hero = running_hero(t)
  t:near(hero.velocity, vec3(600, 0, 0))
  hero.input:press("sprint")
  t:wait(0.2)
  t:near(hero.velocity, vec3(900, 0, 0))
end)

test("the hero gains 2048 a second, and no more on a diagonal", function(t)
  local hero = world.spawn("hero")
  hero.input:set_axis("move_forward", 1)
  hero.input:set_axis("move_right", 1)
  t:wait(0.1)
  t:near(hero.velocity:length(), 204.8)
  t:wait(1)
  t:near(hero.velocity:length(), 600)
end)

test("the hero stops from a sprint within 0.15 s", function(t)
  local hero = running_hero(t)
  hero.input:press("sprint")
  t:wait(0.5)
  hero.input:set_axis("move_forward", 0)
  t:wait(0.15)
  t:equal({ hero.state, hero.velocity }, { "Idle", vec3.zero })
end)

test("the hero turns toward its motion at 720 degrees a second", function(t)
  local hero = world.spawn("hero")
  hero.input:set_axis("move_right", 1)
  t:wait(0.1)
  t:near(hero.yaw, 72)
  t:wait(0.1)
  t:near(hero.yaw, 90)
end)

test("a jump is 90 high and lasts 0.86 s", function(t)
  local hero = world.spawn("hero")
  hero.input:tap("jump")
  local highest = 0
  t:wait_until(function()
    highest = math.max(highest, hero.position.z)
    return #t:events("landed", hero) > 0
  end)
  t:near(highest, 90, 0.1)
  t:near(world.time, 0.86, 1 / 60)
end)

test("a jump keeps its momentum, and can be steered a little", function(t)
  local hero = running_hero(t)
  hero.input:tap("jump")
  t:step()
  hero.input:set_axis("move_forward", 0)
  t:wait(0.25)
  t:near(hero.velocity.x, 600)
  hero.input:set_axis("move_forward", -1)
  t:wait(0.25)
  t:near(hero.velocity.x, 600 - 2048 * 0.2 * 0.25)
end)

-- 0.1 s is 6 ticks.
for ticks, counts in pairs({ [1] = true, [6] = true, [7] = false }) do
  local verdict = counts and " counts" or " does not count"

  test("a jump pressed " .. ticks .. " ticks after leaving a ledge" .. verdict, function(t)
    t:level({ solids = { { center = { 0, 0, -50 }, size = { 800, 800, 100 } } } })
    local hero = running_hero(t)
    t:wait_until(function() return not hero.on_ground end)
    t:step(ticks - 1)
    hero.input:tap("jump")
    t:step(2)
    t:equal(jumps(t, hero), counts and 1 or 0)
  end)

  test("a jump pressed " .. ticks .. " ticks before landing" .. verdict, function(t)
    local hero = world.spawn("hero")
    local landing_tick = math.ceil(2 * 420 / 980 * 60)
    hero.input:tap("jump")
    t:step(landing_tick - ticks - 1)
    hero.input:tap("jump")
    t:wait(0.5)
    t:equal(t:events("landed", hero)[1].tick, landing_tick)
    t:equal(jumps(t, hero), counts and 2 or 1)
  end)
end

test("there is no second jump in the air", function(t)
  local hero = world.spawn("hero")
  for _ = 1, 20 do
    hero.input:tap("jump")
    t:step(2)
  end
  t:equal(jumps(t, hero), 1)
end)

test("the hero is blocked by another actor, and does not push it", function(t)
  local dummy = world.spawn("dummy", { position = vec3(200, 0, 0) })
  local hero = running_hero(t)
  t:near(hero.position, vec3(200 - 2 * 34, 0, 0), 0.01)
  t:equal(dummy.position, vec3(200, 0, 0))
end)

test("of {presses} pressed in one tick, {state} starts", {
  { presses = "skill attack avoid jump", state = "Jump" },
  { presses = "skill attack avoid", state = "Roll" },
  { presses = "skill parkour attack", state = "Attack" },
}, function(t, case)
  local hero = running_hero(t)
  for action in case.presses:gmatch("%S+") do
    hero.input:tap(action)
  end
  t:step()
  t:equal(hero.state, case.state)
end)
