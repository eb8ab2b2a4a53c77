local probe = require("tests.engine.probe")
local support = require("tests.scenarios.support")

-- A blade 150 long and 1 thick, held level at 100 up by a one-bone skeleton.
local function turret(t, clip)
  t:reload({
    ["content/skeletons/turret.json"] = [[{ "bones": [{ "name": "root", "at": [0, 0, 100] }],
      "sockets": [{ "name": "hand_r", "bone": "root" }] }]],
    ["content/clips/turret_idle.json"] = {
      skeleton = "turret", frames = 1, keys = { { frame = 0 } },
    },
    ["content/clips/turret_swing.json"] = [[{ "skeleton": "turret", "frames": 1, "keys": [
      { "frame": 0, "root": [0, -60, 0] },
      { "frame": 1, "root": [0, 60, 0] } ] }]],
    ["content/weapons/blade.json"] = {
      attachment = { shape = { from = { 0, 0, 0 }, to = { 150, 0, 0 }, radius = 0.5 } },
      equipment = { montage = false },
    },
    ["content/characters/turret.json"] = {
      initial_state = "Probe", locomotion = "turret_idle", weapons = { "blade" },
      model = { skeleton = "turret" },
    },
    ["content/montages/m.json"] = { frame_rate = 60, sections = {
      { name = "A", frames = clip and 1 or 10, clip = clip,
        windows = { { from = 0, to = clip and 1 or 10, name = "w", sweep = "weapon" } } },
    } },
  })
  local actor = world.spawn("turret")
  actor:equip("blade")
  return actor
end

local function thin_post(yaw, distance)
  local post = world.spawn("dummy", { position = vec3(900, 0, 0) })
  post.capsule_radius = 1
  post.position = vec3.from_yaw(yaw) * distance
  return post
end

local function posts_struck(t, swing)
  local want = {}
  for yaw = -57, 57, 19 do
    want[thin_post(yaw, 149)] = 1
  end
  thin_post(10, 153)
  thin_post(63, 140)
  swing()
  local got = {}
  for _, hit in ipairs(t:events("hit")) do
    got[hit.target] = (got[hit.target] or 0) + 1
  end
  t:equal(got, want)
end

test("a blade that its clip turns 120 degrees in a tick hits 2 cm targets once", function(t)
  local actor = turret(t, "turret_swing")
  posts_struck(t, function()
    probe.enter(actor, { montage = "m" })
    t:step(2)
  end)
end)

test("so does one that its actor turns", function(t)
  local actor = turret(t)
  posts_struck(t, function()
    actor.yaw = -60
    probe.enter(actor, { montage = "m" })
    t:step()
    actor.yaw = 60
    t:step(5)
  end)
end)

test("a blade hits nothing along the way of a teleport", function(t)
  local actor = turret(t)
  thin_post(45, 140)
  local arrival = world.spawn("dummy", { position = vec3(120, 500, 0) })
  probe.enter(actor, { montage = "m" })
  t:step()
  actor.position = vec3(0, 500, 0)
  t:step()
  t:equal(support.each(t:events("hit"), "target"), { arrival })
end)

test("a blade hits every one of a crowd of 400", function(t)
  local actor = turret(t)
  for i = 0, 399 do
    thin_post(i % 20 * 4 - 38, 90 + i // 20 * 3)
  end
  actor.yaw = -60
  probe.enter(actor, { montage = "m" })
  t:step()
  actor.yaw = 60
  t:step(5)
  t:equal(#t:events("hit"), 400)
end)

test("play rate moves a combo's check frame", function(t)
  t:reload({
    ["content/weapons/fast.json"] = { extends = "sword", action = { play_rate = 2 } },
    ["content/characters/quick.json"] = { extends = "hero", weapons = { "fast" } },
  })
  for gap, swings in pairs({ [16] = 2, [17] = 1 }) do
    local hero = support.armed(t, "fast", "quick")
    hero.input:tap("attack")
    t:step(gap)
    hero.input:tap("attack")
    t:wait(2)
    t:equal(#t:events("window_open", hero), swings, gap)
    hero:remove()
  end
end)

test("a blade hits only along the way that it went while its window was open", function(t)
  local actor = turret(t)
  t:reload({ ["content/montages/m.json"] = { frame_rate = 60, sections = { {
    name = "A", frames = 200, windows = { { from = 10, to = 200, name = "w", sweep = "weapon" } },
  } } } })
  local function turn(degrees, ticks)
    for _ = 1, ticks do
      actor.yaw = actor.yaw + degrees
      t:step()
    end
  end
  local function glide(velocity)
    actor.velocity = velocity
    t:step(10)
    actor.velocity = vec3.zero
  end
  actor.movement_mode = "flying"
  thin_post(20, 140) -- passed before the window opens
  probe.enter(actor, { montage = "m" })
  turn(8, 5)
  t:step(10)
  local struck = thin_post(60, 140)
  turn(5, 10)
  thin_post(70, 140) -- arrives where the blade has been
  glide(vec3(-3000, 0, 0))
  t:near(actor.position.x, -500)
  thin_post(0, 0).position = vec3(-250, 100, 0) -- likewise
  t:step(10)
  local hits = t:events("hit")
  t:equal({ #hits, hits[1].target }, { 1, struck })
end)
