local probe = require("tests.engine.probe")
local support = require("tests.scenarios.support")

local Urgent = State("Urgent")
Urgent.priority = 5

local Ping, Pong = State("Ping"), State("Pong")
function Ping:enter(actor) actor:change_state("Pong") end
function Pong:enter(actor) actor:change_state("Ping") end

local function after_requests(t, ...)
  local hero, names = world.spawn("hero"), { ... }
  probe.enter(hero, {
    update = function(_, actor)
      for _, name in ipairs(names) do
        actor:change_state(name)
      end
      actor.data.during = actor.state
    end,
  })
  t:step()
  t:equal(hero.data.during, "Probe")
  return hero.state
end

test("of several requests the highest priority wins, then the last", function(t)
  t:equal(after_requests(t, "Urgent", "Idle"), "Urgent")
  t:equal(after_requests(t, "Run", "Idle"), "Idle")
end)

test("the first update is on the tick after enter", function(t)
  local hero, ticks = world.spawn("hero"), {}
  world.after(0, function()
    hero:change_state("Probe", { update = function() ticks[#ticks + 1] = world.tick end })
  end)
  t:step(3)
  t:equal(ticks, { 2, 3 })
end)

test("a state that is being left cannot redirect the change", function(t)
  local hero = world.spawn("hero")
  probe.enter(hero, { exit = function(_, actor) actor:change_state("Urgent") end })
  hero:change_state("Idle")
  t:equal(hero.state, "Idle")
end)

test("re-entering keeps the instance and ends what it owned", function(t)
  local hero = world.spawn("hero")
  local seen, first = probe.enter(hero, {})
  local timer = first:after(1, function() end)
  local _, second = probe.enter(hero, {})
  t:ok(first == second)
  t:equal({ seen, timer.active }, { { "exit" }, false })
end)

test("two states that send an actor to each other are an error", function(t)
  local hero = world.spawn("hero")
  t:raises(function() hero:change_state("Ping") end, "more than 16 times in one tick")
end)

test("a test may change state any number of times between ticks", function(t)
  local hero = world.spawn("hero")
  for _ = 1, 40 do
    hero:change_state("Idle")
  end
  t:equal(#t:events("state", hero), 41)
end)

test("an unknown state gets the nearest name", function(t)
  t:raises(function() world.spawn("hero"):change_state("Idel") end, 'did you mean "Idle"?')
end)

test("the newest live override wins, whatever order they end in", function(t)
  local hero = support.armed(t, "sword")
  local _, state = probe.enter(hero, {})
  state:override("max_speed", 1)
  hero.equipment:override("max_speed", 2)
  hero.max_speed = 3
  t:equal(hero.max_speed, 2)
  state:override("max_speed", 4)
  t:equal(hero.max_speed, 4)
  hero:unequip()
  t:equal(hero.max_speed, 4)
  state:release("max_speed")
  t:equal(hero.max_speed, 3)
end)

test("nothing can be started through a state that has ended", function(t)
  local hero = world.spawn("hero")
  local _, state = probe.enter(hero, {})
  hero:change_state("Idle")
  t:raises(function() state:after(1, function() end) end, "is not running")
end)

test("a removed actor says so, and keeps its identity in events", function(t)
  local hero = world.spawn("hero")
  local input = hero.input
  hero:remove()
  t:step()
  t:equal({ hero.valid, world.actors(), world.actor(hero.id) }, { false, {} })
  t:raises(function() return hero.position end, "removed")
  t:raises(function() input:tap("jump") end, "removed")
  t:ok(t:events("removed")[1].actor == hero)
end)

-- Each starts a move, and says whether it is still going on.
local MOVES = {
  Attack = function(t)
    local hero = support.armed(t, "sword")
    hero.input:tap("attack")
    return hero, function() return hero.state == "Attack" end
  end,
  BackStep = function()
    local hero = world.spawn("hero")
    hero.input:set_axis("move_forward", -1)
    hero.input:tap("avoid")
    return hero, function() return hero.state == "BackStep" end
  end,
  Roll = function()
    local hero = world.spawn("hero")
    hero.input:set_axis("move_forward", 1)
    hero.input:tap("avoid")
    return hero, function() return hero.state == "Roll" end
  end,
  Equip = function()
    local hero = world.spawn("hero")
    hero.input:tap("slot_3")
    return hero, function() return hero.state == "Equip" end
  end,
  reload = function(t)
    local hero = support.armed(t, "rifle")
    hero.ammo = 1
    hero.input:tap("reload")
    return hero, function() return hero.reloading end
  end,
}

local function interrupt(t, name, hero)
  local weapon, before = hero.equipped and hero.weapon or nil, #t:events("state", hero)
  local rounds = hero.ammo
  hero.input:set_axis("move_forward", 0)
  hero:change_state("Hit")
  t:wait(0.6)
  local entered = support.each(t:events("state", hero), "to")
  t:equal(table.move(entered, before + 1, #entered, 1, {}), { "Hit", "Idle" }, name)
  t:equal(#t:events("window_close", hero), #t:events("window_open", hero))
  t:equal(#t:events("montage_end", hero), #t:events("montage_start", hero))
  t:equal({ hero.can_move, hero.invulnerable, hero.movement_mode }, { true, false, "walking" })
  t:equal({ hero.weapon, hero.use_control_rotation }, { weapon, weapon ~= nil })
  t:equal({ hero.ammo, hero.velocity, hero.braking }, { rounds, vec3.zero, 7200 })
end

for name, start in pairs(MOVES) do
  test(name .. " can be interrupted on every tick of its length", function(t)
    local interruptions = 0
    while true do
      local hero, going_on = start(t)
      t:step(interruptions + 1)
      if not going_on() then
        break
      end
      interrupt(t, name, hero)
      hero:remove()
      interruptions = interruptions + 1
    end
    t:ok(interruptions >= 20, interruptions)
  end)
end

local Noted = Action("Noted")
function Noted:start(actor) table.insert(actor.data.calls, "start") end
function Noted:stop(actor) table.insert(actor.data.calls, "stop") end

local Acting = State("Acting")
function Acting:enter(actor)
  self:start_action()
  self:start_action()
  self:play("roll")
  table.insert(actor.data.calls, "entered")
end
function Acting:exit(actor) table.insert(actor.data.calls, self:start_action()) end
function Acting:on_action_end(actor) table.insert(actor.data.calls, "action ended") end
function Acting:on_montage_end(actor) table.insert(actor.data.calls, "montage ended") end

test("an action restarts, and a state that is leaving starts none and hears no ending", function(t)
  t:reload({ ["content/characters/noted.json"] = {
    extends = "hero", unarmed_action = { class = "Noted" },
  } })
  local actor = world.spawn("noted", { data = { calls = {} } })
  actor:change_state("Acting")
  actor:change_state("Idle")
  t:equal(actor.data.calls, { "start", "stop", "start", "entered", "stop", false })
end)
