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

test("an actor can hurt itself, though not its team", function(t)
  local first, second = support.dummy(300), support.dummy(600)
  first.team, second.team = "blue", "blue"
  t:equal({ second:damage({ amount = 10, source = first }) }, { false, "friend" })
  t:ok(first:damage({ amount = 10, source = first }))
  t:equal(first.health, first.max_health - 10)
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
