-- The character controller, driven through the starter's states.
local yard = require("tests.engine.yard")
local block, ramp, stage = yard.block, yard.ramp, yard.stage

local YAWS = { 0, 31, 90, -135 }

local function run(t, hero, ticks)
  hero.input:set_axis("move_forward", 1)
  t:step(ticks)
end

---Every tick must cover the full 10 cm, on the ground.
local function run_freely(t, hero, ticks)
  for _ = 1, ticks do
    local before = hero.position
    t:step()
    t:near((hero.position - before):flat():length(), 10, 1e-3, "at " .. before)
    t:near(hero.velocity:length(), 600, 1e-3, "at " .. before)
    t:equal(hero.state, "Run")
  end
end

local function rise(degrees, depth)
  return depth * math.tan(math.rad(degrees))
end

local function set_movement(t, movement)
  t:reload({ ["content/characters/tuned.json"] = { extends = "hero", movement = movement } })
end

test("100 abutting tiles cost no speed and cause no Jump", function(t)
  local tiles = {}
  for i = 0, 99 do
    table.insert(tiles, block(i * 70 - 35, 70, -10 - i % 7, 0, 900, 450))
    table.insert(tiles, block(i * 70 - 35, 70, -20, 0, 900, -450))
  end
  for _, yaw in ipairs(YAWS) do
    local hero = stage(t, tiles, yaw)
    run(t, hero, 20)
    run_freely(t, hero, 670)
    t:near(hero.position.z, 0)
  end
end)

test("a wall of many solids is slid along at one speed", function(t)
  local solids = { yard.FLOOR }
  for i = 0, 40 do
    table.insert(solids, block(i * 100 - 100, 100, 0, 300, 50, 59))
  end
  for _, yaw in ipairs(YAWS) do
    local hero = stage(t, solids, yaw)
    hero.aim_yaw = yaw + 30
    run(t, hero, 30)
    for _ = 1, 200 do
      t:step()
      t:near(hero.velocity, vec3.from_yaw(yaw) * 600 * math.cos(math.rad(30)), 0.01)
    end
  end
end)

test("a step of 44 or 45 is taken at speed, up and down", function(t)
  for _, yaw in ipairs(YAWS) do
    for _, height in ipairs({ 1, 20, 44, 45 }) do
      local hero = stage(t, { yard.FLOOR, block(300, 300, 0, height) }, yaw)
      run(t, hero, 20)
      run_freely(t, hero, 30)
      t:near(hero.position.z, height)
      run_freely(t, hero, 40)
      t:near(hero.position.z, 0)
    end
  end
end)

test("from rest against it, at any stick, a step of 44 is taken and one of 46 is not", function(t)
  for _, stick in ipairs({ 0.05, 0.3, 1 }) do
    for height, want in pairs({ [44] = 44, [46] = 0 }) do
      local hero = stage(t, { yard.FLOOR, block(34, 4000, 0, height) }, 31)
      hero.input:set_axis("move_forward", stick)
      t:wait(2)
      t:near(hero.position.z, want)
      t:equal(#t:events("state", hero), 2, "Idle, then Run")
    end
  end
end)

test("a step of 46 stops a run, and is a fall on the way down", function(t)
  local hero = stage(t, { yard.FLOOR, block(300, 300, 0, 46) })
  run(t, hero, 90)
  t:near(hero.position, vec3(266, 0, 0), 0.01)
  hero.position = vec3(450, 0, 46)
  t:wait(1)
  t:equal(#t:events("landed", hero), 1)
end)

test("stairs are run up and down", function(t)
  local solids = { yard.FLOOR }
  for i = 1, 10 do
    table.insert(solids, block(260 + i * 40, 1000 - i * 80, 0, i * 25))
  end
  local hero = stage(t, solids, 31)
  run(t, hero, 20)
  run_freely(t, hero, 130)
end)

test("a ramp of 44 degrees is run up and down at full speed", function(t)
  local top = rise(44, 300)
  local hill = { yard.FLOOR, ramp(300, 300, 0, top), block(600, 100, 0, top),
    ramp(700, 300, 0, top, 180) }
  for _, yaw in ipairs(YAWS) do
    local hero = stage(t, hill, yaw)
    run(t, hero, 20)
    run_freely(t, hero, 53)
    t:near(hero.position.z, top)
    run_freely(t, hero, 60)
    t:near(hero.position.z, 0)
  end
end)

test("a ramp of 46 degrees blocks from below, however it is jumped at", function(t)
  local hero = stage(t, { yard.FLOOR, ramp(300, 600, 0, rise(46, 600)) }, 31)
  run(t, hero, 120)
  t:near(hero.position.z, 0, 0.01)
  t:equal(#t:events("state", hero), 2, "Idle, then Run")
  for _ = 1, 600 do
    hero.input:tap("jump")
    t:step()
    t:ok(hero.position.z < 90.1)
  end
end)

test("the hero stands still on 44 degrees, and slides off 46", function(t)
  for degrees, stays in pairs({ [44] = true, [46] = false }) do
    local hero = stage(t, { yard.FLOOR, ramp(0, 600, 0, rise(degrees, 600)) }, 0, vec3(300, 0, 340))
    t:wait(3)
    t:equal(hero.state, "Idle")
    t:equal(math.abs(hero.position.x - 300) < 1e-6, stays)
    t:equal(hero.position.z < 1e-6, not stays)
  end
end)

test("one who has long stood still falls as soon as nothing holds it", function(t)
  local function falls(hero, cause)
    t:wait(1)
    t:ok(hero.on_ground and hero.position.z > 20, "at " .. hero.position)
    cause()
    t:wait(2)
    t:near(hero.position.z, 0)
  end
  local slope = { yard.FLOOR, ramp(0, 200, 0, rise(40, 200)) }
  local hero = stage(t, slope, 0, vec3(100, 0, 100))
  falls(hero, function() hero.max_slope = 30 end)

  falls(stage(t, slope, 0, vec3(100, 0, 100)), function() t:level({ solids = { yard.FLOOR } }) end)

  hero = stage(t, { yard.FLOOR, ramp(0, 200, 0, rise(60, 200)) }, 0, vec3(60, 0, 200))
  local prop = world.spawn("dummy", { position = vec3(-60, 0, 0) })
  prop.capsule_height = 600
  falls(hero, function() prop:remove() end)
end)

test("the hero comes to rest in a corner of any angle, and walks out again", function(t)
  for _, half in ipairs({ 5, 20, 45, 70 }) do
    local tip = vec3(900, 0, 0)
    local hero, solids = stage(t, {
      yard.FLOOR,
      yard.moved(block(-2000, 2100, 0, 300, 50, 25), -half, tip),
      yard.moved(block(-2000, 2100, 0, 300, 50, -25), half, tip),
    }, 0, vec3(0, 10, 0))
    run(t, hero, 180)
    local rest = hero.position
    t:near(rest, vec3(900 - 34 / math.sin(math.rad(half)), 0, 0), 0.01)
    t:step(31)
    t:near(hero.position, rest, 1e-3)
    t:near(hero.velocity, vec3.zero, 1e-3)
    t:ok(yard.depth(hero, solids) < 0.01)
    hero.input:set_axis("move_forward", -1)
    t:step()
    t:near(hero.position.x, rest.x - 2048 / 60 / 60, 1e-3, "it leaves at once")
  end
end)

test("a ceiling ends a jump's rise and keeps its speed", function(t)
  local hero = stage(t, { yard.FLOOR, block(-100, 2000, 206, 300) })
  run(t, hero, 20)
  hero.input:tap("jump")
  local highest, start = 0, world.time
  t:wait_until(function()
    highest = math.max(highest, hero.position.z)
    t:near(hero.velocity.x, 600)
    return #t:events("landed", hero) > 0
  end)
  t:near(highest, 30)
  t:near(world.time - start, (420 - math.sqrt(420 ^ 2 - 2 * 980 * 30)) / 980
    + math.sqrt(2 * 30 / 980), 2 / 60)
end)

test("a box lower than a jump is jumped onto, from rest against it or at a run", function(t)
  for _, height in ipairs({ 50, 70, 85 }) do
    for _, distance in ipairs({ 34, 300 }) do
      local hero = stage(t, { yard.FLOOR, block(distance, 2000, 0, height) }, 31)
      run(t, hero, 20)
      hero.input:tap("jump")
      t:wait(1.5)
      t:near(hero.position.z, height, 1e-6, "from " .. distance)
    end
  end
end)

test("on a ledge's edge the hero stays put, or falls clear", function(t)
  for over = -10, 40, 2 do
    local hero = stage(t, { yard.FLOOR, block(-400, 400, 0, 300) }, 31, vec3(over, 0, 300))
    t:wait(2)
    local rest = hero.position
    t:wait(1)
    t:equal({ hero.state, hero.position }, { "Idle", rest })
    t:equal(rest.z > 280, over <= 34 * math.sin(math.rad(45)), over .. " over")
  end
end)

test("no speed carries the hero through a pane or a thin floor", function(t)
  for _, speed in ipairs({ 3000, 1e5, 1e6 }) do
    local hero = stage(t, { block(-1000, 9000, -1, 0), block(500, 0.1, 0, 9000) }, 31)
    hero.braking, hero.max_fall_speed = 0, 1e5
    for _, lift in ipairs({ 0, 100, -speed }) do
      hero.position = vec3(0, 0, lift < 0 and 2000 or 0)
      hero:launch(vec3(speed, 0, lift):rotated(31))
      t:wait(1.5)
      t:near(hero.position:rotated(-31), vec3(466, 0, 0), 0.01)
    end
  end
end)

test("a spawn or a teleport into a solid ends clear of it, above the floor", function(t)
  local hero, solids = stage(t, { yard.FLOOR, block(0, 400, 0, 300), ramp(-500, 400, 0, 300),
    block(400, 400, 120, 160) }, 31)
  for _ = 1, 200 do
    local place = vec3(math.random(-600, 900), math.random(-450, 450), math.random(-90, 300))
    hero.position = place:rotated(31)
    local other = world.spawn("dummy", { position = hero.position })
    for _, actor in ipairs({ hero, other }) do
      t:ok(yard.depth(actor, solids) < 0.01 and actor.position.z > -1e-6, place)
    end
    other:remove()
    t:step()
  end
end)

test("one that is not solid runs through others, as they do through it", function(t)
  for _, ghost in ipairs({ "runner", "post" }) do
    local hero = stage(t, { yard.FLOOR })
    local post = world.spawn("dummy", { position = vec3(300, 0, 0) })
    hero.solid, post.solid = ghost ~= "runner", ghost ~= "post"
    run(t, hero, 20)
    run_freely(t, hero, 30)
    t:ok(hero.position.x > post.position.x + 68, ghost)
  end
end)

test("a crowd that presses into a corner neither overlaps nor rises", function(t)
  local _, solids = stage(t, { yard.FLOOR, block(700, 50, 0, 300, 2000),
    block(-500, 1250, 0, 300, 50, 725) })
  for i = 1, 35 do
    world.spawn("hero", { position = vec3(i % 6 * 80, i // 6 * 80, 0) })
  end
  local crowd = world.actors()
  for _ = 1, 30 do
    for _, actor in ipairs(crowd) do
      actor.aim_yaw = (vec3(700, 700, 0) - actor.position):yaw()
      actor.input:set_axis("move_forward", 1)
    end
    t:step(8)
    for i, actor in ipairs(crowd) do
      t:ok(actor.state == "Run" and actor.position.z == 0 and yard.depth(actor, solids) < 0.01)
      for j = 1, i - 1 do
        t:ok(actor.position:distance(crowd[j].position) > 67.99)
      end
    end
  end
end)

test("an actor dropped on another's head slips off", function(t)
  world.spawn("dummy")
  local hero = world.spawn("hero", { position = vec3(0, 0, 300) })
  t:wait(2)
  t:equal({ hero.state, hero.position.z }, { "Idle", 0 })
end)

local function leap(t, actor, ticks)
  actor.input:tap("jump")
  t:step(ticks)
end

-- For each movement number: a value, and a way to measure it from what the actor does.
local NUMBERS = {
  max_speed = { 90, function(t, actor)
    for _ = 1, 30 do
      actor:move(vec3(1, 0, 0))
      t:step()
    end
    return actor.velocity.x
  end },
  acceleration = { 300, function(t, actor)
    run(t, actor, 60)
    return actor.velocity.x
  end },
  braking = { 100, function(t, actor)
    actor:launch(vec3(200, 0, 0))
    t:wait(1)
    return 200 - actor.velocity.x
  end },
  air_control = { 0.5, function(t, actor)
    leap(t, actor, 1)
    run(t, actor, 6)
    return actor.velocity.x / 204.8
  end },
  gravity = { 200, function(t, actor)
    leap(t, actor, 60)
    return 420 - actor.velocity.z
  end },
  jump_speed = { 700, function(t, actor)
    leap(t, actor, 30)
    return actor.velocity.z + 490
  end },
  max_fall_speed = { 50, function(t, actor)
    leap(t, actor, 60)
    return -actor.velocity.z
  end },
  turn_rate = { 45, function(t, actor)
    actor.input:set_axis("move_right", 1)
    t:wait(1)
    return actor.yaw
  end },
  step_height = { 100, function(t, actor)
    t:level({ solids = { yard.FLOOR, block(100, 900, 0, 100), block(300, 900, 0, 201) } })
    run(t, actor, 60)
    return actor.position.z
  end },
  max_slope = { 60, function(t, actor)
    t:level({ solids = { yard.FLOOR, ramp(100, 900, 0, rise(60, 900)) } })
    run(t, actor, 60)
    local before = actor.position
    t:step()
    return (actor.position - before):pitch()
  end },
  capsule_radius = { 60, function(t, actor)
    t:level({ solids = { yard.FLOOR, block(200, 50, 0, 300) } })
    run(t, actor, 60)
    return 200 - actor.position.x
  end },
  capsule_height = { 100, function(_, actor)
    return world.trace(vec3(0, 0, 500), actor.position).impact_point.z
  end },
  eye_height = { 120, function(_, actor) return actor.eye.z end },
}

for key, case in pairs(NUMBERS) do
  test(key .. " is a character's own, and reaches a living actor on reload", function(t)
    set_movement(t, { [key] = 0.8 * case[1] })
    local actor = world.spawn("tuned")
    local hero = world.spawn("hero", { position = vec3(0, -3000, 0) })
    local heros = hero[key]
    t:step(2)
    set_movement(t, { [key] = case[1] })
    t:near(case[2](t, actor), case[1], 1e-3)
    t:equal(hero[key], heros)
  end)
end

test("footsteps keep pace with the feet, on the ground only", function(t)
  local clip = world.content("clips/run")
  local stride = clip.speed * clip.frames / clip.frame_rate / #clip.steps
  for _, speed in ipairs({ 300, 600 }) do
    local hero = stage(t, { { center = yard.FLOOR.center, size = yard.FLOOR.size,
      surface = "metal" } })
    hero.data.run_speed = speed
    run(t, hero, 240)
    local steps = t:events("footstep", hero)
    t:near(#steps, hero.position.x / stride, 1)
    t:near(steps[#steps].position.x - steps[2].position.x, (#steps - 2) * stride, speed / 60)
    t:equal(steps[1].surface, "metal")
    hero.position = vec3(0, 0, 2000)
    t:wait(1)
    t:equal(#t:events("footstep", hero), #steps)
  end
end)

test("one who stood still, and is put on a slope too steep, slides off", function(t)
  local hero = stage(t, { yard.FLOOR, ramp(300, 200, 0, rise(60, 200)), block(-900, 200, 0, 300) })
  t:wait(1)
  hero.position = vec3(-800, 0, 300)
  t:wait(1)
  t:near(hero.position.z, 300)
  hero.position = vec3(400, 0, 210)
  t:wait(2)
  t:near(hero.position.z, 0)
end)
