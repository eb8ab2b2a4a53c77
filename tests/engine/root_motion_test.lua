local yard = require("tests.engine.yard")
local block, ramp, stage = yard.block, yard.ramp, yard.stage

local Carried = State("Carried", "Move")

function Carried:enter(_, _, options)
  if options.flying then
    self:override("movement_mode", "flying")
  end
  self:play("lunge", options.play)
end

local function set_lunge(t)
  t:reload({ ["content/montages/lunge.json"] = { frame_rate = 30, sections = {
    { name = "Out", frames = 10, next = "On", root_motion = { 200, 0, 0 },
      motion_frames = { 2, 7 } },
    { name = "On", frames = 5, root_motion = { 100, 50, 80 } },
  } } })
end

local function carry(t, hero, options)
  hero:change_state("Carried", options)
  t:wait_until(function() return hero.state ~= "Carried" end, 10)
end

test("root motion and warps arrive exactly at any rate, and leave no speed", function(t)
  set_lunge(t)
  for _, rate in ipairs({ 0.1, 0.77, 1, 3, 50, 1000 }) do
    local hero = stage(t, { yard.FLOOR }, 31)
    carry(t, hero, { play = { rate = rate } })
    t:step(10)
    t:near(hero.position, vec3(300, 50, 0):rotated(31), 1e-6, rate)
    local target = vec3(-400, 90, 250)
    carry(t, hero, { flying = true, play = { rate = rate, warp_to = target, warp_yaw = 170 } })
    t:near(hero.position:flat(), target:flat(), 1e-6, rate)
    t:near(hero.position.z, 250, 0.2, rate)
    t:near(hero.yaw, 170, 1e-6, rate)
    t:near(hero.velocity:flat(), vec3.zero, 1e-6, rate)
  end
end)

test("a warp turns the short way round", function(t)
  set_lunge(t)
  local hero = world.spawn("hero", { yaw = 170 })
  hero:change_state("Carried", { play = { warp_yaw = -170 } })
  for tick = 1, 5 do -- a quarter of the first section
    t:step()
    t:near(hero.yaw % 360, 170 + 4 * tick, 1e-6)
  end
end)

test("hit-stop on any tick, and the stick, take nothing from root motion", function(t)
  set_lunge(t)
  for tick = 1, 29 do
    local hero = stage(t, { yard.FLOOR })
    hero.input:set_axis("move_right", 1)
    hero:change_state("Carried", {})
    t:step(tick)
    hero:hit_stop(0.1)
    t:step(30 - tick + 6)
    t:equal(hero.state, "Idle")
    t:near(hero.position, vec3(300, 50, 0))
  end
end)

test("root motion follows ramps, stops at walls and falls off ledges", function(t)
  set_lunge(t)
  local hero = stage(t, { yard.FLOOR, ramp(50, 100, 0, 80), block(150, 400, 0, 80) })
  carry(t, hero, {})
  t:near(hero.position, vec3(300, 50, 80))
  hero = stage(t, { yard.FLOOR, block(100, 1, 0, 200) })
  carry(t, hero, { play = { rate = 50 } })
  t:near(hero.position, vec3(66, 50, 0), 0.01)
  hero = stage(t, { yard.FLOOR, block(-100, 200, 0, 300) }, 0, vec3(0, 0, 300))
  carry(t, hero, {})
  t:wait(2)
  t:near(hero.position, vec3(300, 50, 0), 0.01)
  t:equal(#t:events("landed", hero), 1)
end)

test("while it is carried, an actor's velocity is that of the root motion", function(t)
  set_lunge(t)
  local hero = stage(t, { yard.FLOOR })
  hero.input:set_axis("move_right", 1)
  hero:change_state("Carried", {})
  t:step(6)
  for _ = 1, 5 do
    hero:move(vec3(0, 1, 0))
    t:step()
    t:near(hero.velocity, vec3(200 / 5 * 30, 0, 0))
    t:equal(hero.yaw, 0)
  end
end)
