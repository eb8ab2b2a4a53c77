-- t:replay and t:expect, with rows written by hand.
local support = require("tests.scenarios.support")

local function play(t, inputs, ticks)
  t:reload({
    ["content/levels/yard.json"] = {
      solids = { support.FLOOR },
      actors = {
        { character = "dummy", position = { 0, 900, 0 } },
        { character = "dummy", position = { 900, 0, 0 } },
      },
    },
  })
  return t:replay({ format = 1, level = "yard", seed = 4, ticks = ticks or 5, inputs = inputs })
end

test("rows drive the player's actor on their ticks, and then let go of it", function(t)
  local seen = {}
  world.every(1 / 60, function()
    local input = world.players()[1].actor.input
    seen[world.tick] = { input:pressed("sprint"), input:held("sprint"), input:axis("move_right") }
  end)
  local hero = play(t, {
    { 2, press = "sprint", aim = { 90, -10 } },
    { 4, release = "sprint", axes = { move_right = 0.25 } },
    { 5, tap = { "sprint", "no_longer_bound" } },
  }).hero
  t:equal(seen, {
    { false, false, 0 },
    { true, true, 0 },
    { false, true, 0 },
    { false, false, 0.25 },
    { true, false, 0.25 },
  })
  t:equal({ hero.aim_yaw, hero.aim_pitch }, { 90, -10 })
  hero.aim_yaw = 5
  t:step()
  t:equal(hero.aim_yaw, 5)
end)

test("expectations name the earliest difference", function(t)
  play(t, { { 5, console = "it:damage({ amount = 7, source = me })", it = 2 } })
  local function rows(damage, x)
    return {
      { 0, "dummy#2", state = "Idle" },
      { 0, "hero", state = "Idle" },
      { 0, "hero", position = vec3(x, 0, 0) },
      { 5, "dummy#2", damage = damage, from = "hero" },
      { 5, "dummy#2", state = "Hit" },
    }
  end
  t:expect(rows(7, 0.9))
  t:raises(function() t:expect(rows(8, 0)) end, [[the play differs at tick 5
  got  { 5, "dummy#2", damage = 7, from = "hero" }
  want { 5, "dummy#2", damage = 8, from = "hero" }]])
  t:raises(function() t:expect(rows(8, 1.1)) end, 'got  { 0, "hero", position = vec3(0, 0, 0) }')
  t:raises(function() t:expect({}) end, "want nothing")
  t:raises(function() t:expect({ "Idle" }) end, "a row starts with a tick and a name")
end)

test("a mistake in a replay is named: {2}", {
  { { format = 2, novelty = true }, "this replay has format 2" },
  { { ticks = 1 }, "the replay's format must be" },
  { { format = 1, ticks = 1, level = "aerna" }, 'did you mean "arena"?' },
  { { format = 1, ticks = 1, inputs = { { 1, prss = "jump" } } }, 'has no key "prss"' },
  { { format = 1, ticks = 9, inputs = { { 5 }, { 3 } } }, "from 5 to 9, not 3" },
  { { format = 1, ticks = 1, inputs = { { 1, axes = 3 } } }, "axes must be a table" },
  { { format = 1, ticks = 1, inputs = { { 0, console = "error('x')" } } }, "console:1: x" },
}, function(t, case)
  t:raises(function() t:replay(case[1]) end, case[2])
end)

test("a replay must come first", function(t)
  t:raises(function() t:expect({}) end, "t:replay, which must come first")
  world.spawn("dummy")
  t:raises(function() t:replay({ format = 1, ticks = 1 }) end, "nothing may be spawned")
end)
