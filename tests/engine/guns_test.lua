local support = require("tests.scenarios.support")

local Edited = Equipment("Edited")
function Edited:on_shot(actor, shot)
  for key, value in pairs(actor.data.edits or {}) do
    shot[key] = value
  end
end

local function gunner(t, fire)
  fire.magazine = fire.magazine or 100000
  local gun = { extends = "rifle", fire = fire, equipment = { class = "Edited", montage = false } }
  t:reload({
    ["content/weapons/gun.json"] = gun,
    ["content/weapons/twin.json"] = { extends = "gun" },
    ["content/characters/gunner.json"] = { extends = "hero", weapons = { "gun", "twin" } },
  })
  return support.armed(t, "gun", "gunner")
end

local WAYS = {
  holding = function(actor) actor.input:press("attack") end,
  clicking = function(actor, tick)
    if tick % 2 == 1 then
      actor.input:tap("attack")
    end
  end,
  swapping = function(actor, tick)
    actor:equip(tick % 2 == 1 and "twin" or "gun")
    actor.input:tap("attack")
  end,
}

for way, act in pairs(WAYS) do
  test(way .. " a 700 rpm gun for a minute never beats 700", function(t)
    local actor = gunner(t, { time = 60 / 700 })
    for tick = 1, 3600 do
      act(actor, tick)
      t:step()
    end
    local shots = #t:events("shot", actor)
    t:ok(shots <= 700 and shots >= (way == "clicking" and 600 or 699), shots)
  end)
end

test("the rate is exact below one tick a shot", function(t)
  local actor = gunner(t, { time = 0.005 })
  actor.input:press("attack")
  t:step(61)
  t:equal(#t:events("shot", actor), 201)
end)

test("time at rest is not saved up", function(t)
  local actor = gunner(t, { time = 0.1 })
  t:wait(2)
  actor.input:press("attack")
  t:step(6)
  t:equal(#t:events("shot", actor), 1)
end)

test("the trigger belongs to the actor, so it is still held after a swap", function(t)
  local actor = gunner(t, { time = 0.1 })
  actor.input:press("attack")
  t:step()
  actor:equip("twin")
  t:step(6)
  t:equal(support.each(t:events("shot", actor), "weapon"), { "gun", "twin" })
end)

test("spread fills its cone evenly and no more", function(t)
  local actor = gunner(t, { time = 0.001, spread = 10, trace_length = 100 })
  actor.aim_yaw, actor.aim_pitch = 40, 30
  actor.input:press("attack")
  t:wait(2)
  local shots, inner, sum = t:events("shot", actor), 0, vec3.zero
  for _, shot in ipairs(shots) do
    local direction = (shot.impact_point - shot.origin):normalized()
    local angle = math.deg(math.acos(direction:dot(actor.aim)))
    t:ok(angle <= 10.0001)
    inner, sum = inner + (angle < 5 and 1 or 0), sum + direction
  end
  t:near(inner / #shots, 0.25, 0.04)
  t:near(sum:normalized(), actor.aim, 0.01)
end)

test("a shot never hits its shooter, even aimed at the feet", function(t)
  local actor = gunner(t, {})
  actor.aim_pitch = -89
  actor.input:tap("attack")
  t:step()
  t:equal({ t:events("shot")[1].surface, actor.health }, { "concrete", 100 })
end)

test("a state without can_fire refuses the shot", function(t)
  local actor = gunner(t, {})
  actor:change_state("BackStep")
  actor.input:tap("attack")
  t:step()
  t:equal({ t:events("shot"), t:events("refused")[1].reason }, { {}, "state" })
end)

test("a swap before the notify moves no rounds", function(t)
  local actor = gunner(t, { magazine = 30 })
  actor.ammo = 3
  t:ok(actor:reload())
  t:step(5)
  actor:equip("twin")
  t:wait(3)
  actor:equip("gun")
  t:equal({ actor.ammo, actor.reserve, actor.reloading }, { 3, 120, false })
end)

test("a reload is refused when it would do nothing", function(t)
  local actor = gunner(t, { magazine = 30 })
  t:equal({ actor:reload() }, { false, "full" })
  actor.ammo, actor.reserve = 1, 0
  t:equal({ actor:reload() }, { false, "no_reserve" })
end)

test("on_shot changes one shot, and a bad edit names the hook", function(t)
  local actor = gunner(t, {})
  local dummy = world.spawn("dummy", { position = vec3(0, 500, 0) })
  actor.data.edits = { direction = vec3(0, 2, 0), pellets = 3, damage = 7 }
  actor.input:tap("attack")
  t:wait(0.2)
  t:equal({ dummy.health, actor.ammo }, { 979, 99999 })
  actor.data.edits = { pellets = 1000 }
  actor.input:tap("attack")
  t:raises(function() t:step() end, "tests/engine/guns_test.lua:4: pellets must be a whole number")
end)

test("a new tag falls back to its parent's montages", function(t)
  t:reload({
    ["content/weapons/laser.json"] = { extends = "pistol", tag = "weapon.gun.pistol.laser" },
    ["content/characters/gunner.json"] = { extends = "hero", weapons = { "laser" } },
  })
  local actor = support.armed(t, "laser", "gunner")
  actor.input:tap("attack")
  t:step()
  t:equal(support.each(t:events("montage_start"), "montage"), { "pistol_draw", "pistol_fire" })
end)

test("a gun whose tag has no montages is refused at load, by file and tag", function(t)
  local problem = t:raises(function()
    t:reload({ ["content/weapons/odd.json"] = { extends = "pistol", tag = "tool.nailer" } })
  end, "tool.nailer")
  t:ok(problem:find("content/weapons/odd.json", 1, true), problem)
end)
