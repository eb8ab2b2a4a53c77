local probe = require("tests.engine.probe")

local function owner()
  local hero = world.spawn("hero")
  local _, state = probe.enter(hero, {})
  return state, hero
end

test("a timer fires on the first tick at or past its time, in order", function(t)
  local fired = {}
  for _, seconds in ipairs({ 0.1, 0.101, 0, 0.1, 1 / 60, 0.05 }) do
    world.after(seconds, function() fired[#fired + 1] = { seconds, world.tick } end)
  end
  t:step(8)
  t:equal(fired, { { 0, 1 }, { 1 / 60, 1 }, { 0.05, 3 }, { 0.1, 6 }, { 0.1, 6 }, { 0.101, 7 } })
end)

test("many timers, some cancelled, each fire on their own tick", function(t)
  local timers, due, fired = {}, {}, {}
  for index = 1, 500 do
    due[index] = math.random(1, 120)
    timers[index] = world.after(due[index] / 60, function() fired[index] = world.tick end)
  end
  for index = 1, 500, 3 do
    timers[index]:cancel()
    due[index] = nil
  end
  t:step(120)
  t:equal(fired, due)
end)

test("a period below one tick keeps its rate", function(t)
  local count = 0
  world.every(0.004, function() count = count + 1 end)
  t:wait(2)
  t:equal(count, 500)
end)

test("a repeating timer can cancel itself", function(t)
  local count, timer = 0, nil
  timer = world.every(0.1, function()
    count = count + 1
    timer:cancel()
  end)
  t:wait(1)
  t:equal({ count, timer.active }, { 1, false })
end)

test("a method name is called with self and the actor, and must exist", function(t)
  local state, hero = owner()
  function state:ring(actor) actor.data.rang = self end
  state:after(0, "ring")
  t:step()
  t:ok(hero.data.rang == state)
  t:raises(function() state:after(0, "rign") end, 'no method "rign"')
end)

test("a task runs at once, waits, and ends with its owner", function(t)
  local state, hero = owner()
  local ticks = {}
  state:run(function(_, actor)
    ticks[#ticks + 1] = world.tick
    wait(0.1)
    ticks[#ticks + 1] = world.tick
    wait_until(function() return actor.data.go end)
    ticks[#ticks + 1] = world.tick
    ticks[#ticks + 1] = wait_until(function() return false end, 0.05)
    ticks[#ticks + 1] = world.tick
    wait(1)
    ticks[#ticks + 1] = "too late"
  end)
  t:step(10)
  hero.data.go = true
  t:step(10)
  hero:change_state("Idle")
  t:wait(2)
  t:equal(ticks, { 0, 6, 11, false, 14 })
end)

test("a task closes its variables if it finishes, and runs nothing if it is ended", function(t)
  local state, hero = owner()
  local closed = {}
  local function start(name, seconds)
    return state:run(function()
      local _ <close> = setmetatable({}, { __close = function() table.insert(closed, name) end })
      wait(seconds)
    end)
  end
  start("finished", 0.1)
  start("cancelled", 0.1):cancel()
  start("outlived", 1)
  t:wait(0.5)
  hero:change_state("Idle")
  t:wait(1)
  t:equal(closed, { "finished" })
end)

test("wait outside a task says what to do", function(t)
  t:raises(function() wait(1) end, "only in a task")
  local state = owner()
  t:raises(function() state:run(coroutine.wrap(function() wait(1) end)) end, "only in a task")
end)

test("an error in a task or a timer names its line", function(t)
  world.run(function()
    wait(0.05)
    error("boom")
  end)
  t:ok(t:raises(function() t:wait(1) end, "boom"):find("^tests/engine/timers_test.lua:%d+"))
  t:equal(world.tick, 3)
end)

test("a listener hears only later events, and ends with its owner", function(t)
  local state, hero = owner()
  local heard = {}
  hero:emit("ping", { n = 1 })
  state:on("ping", function(self, actor, event)
    heard[#heard + 1] = { self == state, actor, event.actor, event.n, event.list }
  end)
  hero:emit("ping", { n = 2, list = { "a", vec3(1, 2, 3) } })
  hero:change_state("Idle")
  hero:emit("ping", { n = 3 })
  t:equal(heard, { { true, hero, hero, 2, { "a", vec3(1, 2, 3) } } })
end)

test("a listener does not hear an event from before it began", function(t)
  local heard = {}
  local first
  first = world.on("ping", function()
    first:cancel()
    world.on("ping", function(event) table.insert(heard, event.n) end)
  end)
  world.emit("ping", { n = 1 })
  world.emit("ping", { n = 2 })
  t:equal(heard, { 2 })
end)

test("listeners of many kinds each hear only their own, in the order that they began", function(t)
  local heard = {}
  for index = 1, 40 do
    local listener = world.on("kind" .. index * 7 % 10, function() table.insert(heard, index) end)
    if index > 30 or index % 10 == 1 then
      listener:cancel()
    end
  end
  t:step()
  world.emit("kind7")
  world.emit("kind4")
  world.emit("kind0")
  t:equal(heard, { 2, 12, 22, 10, 20, 30 })
end)

test("hit-stop holds an actor's timers, but not the world's", function(t)
  local state, hero = owner()
  local fired = {}
  state:after(0.1, function() fired.owned = world.tick end)
  world.after(0.1, function() fired.free = world.tick end)
  hero:hit_stop(10 / 60)
  hero:hit_stop(2 / 60)
  t:step(20)
  t:equal(fired, { owned = 16, free = 6 })
end)

test("timers of one tick fire in the order that they were set, and then are over", function(t)
  local timers, fired, want = {}, {}, {}
  for index = 1, 50 do
    timers[index] = world.after(0.1, function() fired[#fired + 1] = index end)
    want[index] = index
  end
  t:step(6)
  t:equal(fired, want)
  t:equal({ timers[1].active, timers[50].active }, { false, false })
end)
