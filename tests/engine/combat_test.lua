local probe = require("tests.engine.probe")
local support = require("tests.scenarios.support")

local Guard = State("Guard", "Base")
function Guard:on_damage(actor, damage)
  table.insert(actor.data.asked, "state")
  damage.amount = damage.amount / 2
  return damage.kind == "parried" and "parry" or nil
end

local Wary = Brain("Wary")
function Wary:on_damage(actor, damage)
  table.insert(actor.data.asked, "brain " .. damage.amount)
end

local Spoiler = State("Spoiler")
function Spoiler:on_damage(_, damage) damage.amount = "lots" end

local function guard()
  local actor = world.spawn("hero", { brain = "Wary", data = { asked = {} } })
  actor:change_state("Guard")
  return actor
end

test("on_damage edits a copy of the damage, state first", function(t)
  local actor, damage = guard(), { amount = 30 }
  t:equal(actor:damage(damage), true)
  t:equal({ actor.health, actor.state, damage }, { 85, "Hit", { amount = 30 } })
  t:equal(actor.data.asked, { "state", "brain 15.0" })
  t:equal(t:events("damage", actor)[1].amount, 15)
end)

test("a reason cancels damage, and is logged", function(t)
  local actor = guard()
  t:equal({ actor:damage({ amount = 30, kind = "parried" }) }, { false, "parry" })
  t:equal({ actor.health, actor.state, actor.data.asked }, { 100, "Guard", { "state" } })
  local refusal = t:events("refused", actor)[1]
  t:equal({ refusal.what, refusal.reason }, { "damage", "parry" })
end)

test("C enters no state on damage", function(t)
  local hero = world.spawn("hero")
  probe.enter(hero, {})
  hero:damage({ amount = 500 })
  t:equal({ hero.health, hero.state, hero:damage({ amount = 1 }) }, { 0, "Probe", false, "dead" })
end)

test("damage that makes no sense is an error, even when a hook made it so", function(t)
  local hero = world.spawn("hero")
  t:raises(function() hero:damage({ amount = 0 / 0 }) end, "amount must be a number")
  t:raises(function() hero:damage({ ammount = 1 }) end, 'did you mean "amount"?')
  hero:change_state("Spoiler")
  t:raises(function() hero:damage({ amount = 1 }) end, 'not "lots"')
  t:equal(hero.health, 100)
end)

test("a stun during the wind-up means no damage later", function(t)
  local hero = support.armed(t, "hammer")
  local dummy = support.dummy(120)
  hero.input:tap("attack")
  t:step(10)
  hero:damage({ amount = 1 })
  t:wait(3)
  t:equal({ dummy.health, t:events("window_open", hero) }, { 1000, {} })
end)

for _, weapon in ipairs({ "sword", "pistol" }) do
  test("two who strike on one tick with a " .. weapon .. " trade", function(t)
    local left = support.armed(t, weapon)
    left.position = vec3(150, 0, 0)
    left.aim_yaw = 180
    local right = support.armed(t, weapon)
    left.health, right.health = 5, 5
    left.input:tap("attack")
    right.input:tap("attack")
    t:wait(1)
    t:equal({ left.state, right.state }, { "Dead", "Dead" })
  end)
end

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

test("a fast projectile stops at a thin wall, and sticks", function(t)
  support.level(t, { { name = "pane", center = { 1000, 0, 100 }, size = { 1, 400, 200 } } })
  local hits = {}
  local dart = world.projectile({
    position = vec3(0, 0, 100),
    velocity = vec3(90000, 0, 0),
    life = 1,
    on_hit = function(projectile, hit) hits[#hits + 1] = { projectile.velocity.x, hit.solid } end,
  })
  t:step(30)
  t:equal({ hits, dart.stuck, dart.velocity }, { { { 90000, "pane" } }, true, vec3.zero })
  t:near(dart.position, vec3(999.5, 0, 100), 0.1)
  t:step(31)
  t:equal(dart.valid, false)
end)

test("a projectile rides the actor that it struck, or flies on if told to", function(t)
  local first, second = support.dummy(300), support.dummy(600)
  local dart = world.projectile({
    position = vec3(0, 0, 100),
    velocity = vec3(3000, 0, 0),
    on_hit = function(projectile, hit)
      if hit.actor == first then
        projectile.velocity = projectile.velocity / 2
      end
    end,
  })
  t:wait(1)
  t:equal(support.each(t:events("projectile_hit"), "target"), { first, second })
  second.position = vec3(600, 500, 0)
  t:step()
  t:near(dart.position, vec3(566, 500, 100), 0.1)
end)

test("a stuck projectile turns with its actor, whichever way that faced", function(t)
  local dummy = world.spawn("dummy", { position = vec3(300, 0, 0), yaw = 30 })
  local dart = world.projectile({ position = vec3(0, 0, 100), velocity = vec3(3000, 0, 0) })
  t:step(10)
  t:near(dart.position, vec3(300 - 34, 0, 100), 0.1)
  dummy.yaw = 30 + 90
  t:step()
  t:near(dart.position, vec3(300, -34, 100), 0.1)
end)

test("an actor can hurt itself, though not its team", function(t)
  local first, second = support.dummy(300), support.dummy(600)
  first.team, second.team = "blue", "blue"
  t:equal({ second:damage({ amount = 10, source = first }) }, { false, "friend" })
  t:ok(first:damage({ amount = 10, source = first }))
  t:equal(first.health, first.max_health - 10)
end)

test("overlap finds capsules, by id", function(t)
  local far, near = support.dummy(133), support.dummy(-50)
  support.dummy(-135)
  t:equal(world.overlap(vec3(0, 0, 100), 100), { far, near })
end)
