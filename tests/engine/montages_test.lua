local probe = require("tests.engine.probe")
local support = require("tests.scenarios.support")

local SWEEP = { socket = "chest", radius = 100 }

local function two_parts(t)
  probe.montage(t, "m", {
    { name = "A", frames = 10, next = "B",
      notifies = { { frame = 2, name = "early" }, { frame = 2, name = "twin" },
                   { frame = 8, name = "late" } },
      windows = { { from = 1, to = 9, name = "w" } } },
    { name = "B", frames = 4, notifies = { { frame = 0, name = "first" } } },
  })
  return world.spawn("hero")
end

for _, rate in ipairs({ 0.1, 1, 3, 50 }) do
  test("a one-frame window opens, sweeps and closes once at rate " .. rate, function(t)
    probe.montage(t, "m", {
      { name = "A", frames = 6, windows = { { from = 3, to = 4, name = "w", sweep = SWEEP } } },
    })
    local hero = world.spawn("hero")
    support.dummy(100)
    local seen = probe.enter(hero, { montage = "m", options = { rate = rate } })
    t:step(math.ceil(12 / rate))
    t:equal(seen, { "#A", "+w", "hit", "-w", "finished" })
  end)

  test("looping notifies fire once a pass at rate " .. rate, function(t)
    probe.montage(t, "m", {
      { name = "A", frames = 3, next = "B",
        notifies = { { frame = 0, name = "first" }, { frame = 3, name = "edge" } } },
      { name = "B", frames = 2, next = "A",
        notifies = { { frame = 0, name = "over" }, { frame = 2, name = "last" } } },
    })
    local seen = probe.enter(world.spawn("hero"), { montage = "m", options = { rate = rate } })
    t:step(300)
    local want = {}
    for _ = 1, math.floor(300 * rate / 10 + 0.5) do
      table.move({ "#A", "first", "edge", "#B", "over", "last" }, 1, 6, #want + 1, want)
    end
    table.move({ "#A", "first" }, 1, 2, #want + 1, want)
    t:equal(seen, want)
  end)
end

test("leftover time carries into the next section", function(t)
  local _, state = probe.enter(two_parts(t), { montage = "m", options = { rate = 3 } })
  t:step(7)
  t:equal({ state.montage.section, state.montage.frame }, { "B", 0.5 })
end)

test("a notify that jumps closes windows and fires nothing it skips", function(t)
  local seen = probe.enter(two_parts(t), {
    montage = "m",
    options = { rate = 50 },
    early = function(self) self.montage:jump("B") end,
  })
  t:step()
  t:equal(seen, { "#A", "+w", "early", "-w", "#B", "first", "finished" })
end)

test("a notify that plays another montage abandons the rest, with no on_montage_end", function(t)
  local hero = two_parts(t)
  local seen = probe.enter(hero, {
    montage = "m",
    options = { rate = 50 },
    early = function(self) self:play("m", { section = "B" }) end,
  })
  t:wait(1)
  t:equal(seen, { "#A", "+w", "early", "-w", "#B", "first", "finished" })
  t:equal(support.each(t:events("montage_end", hero), "reason"), { "interrupted", "finished" })
end)

test("a notify that removes its actor ends everything once", function(t)
  local hero = two_parts(t)
  local seen = probe.enter(hero, {
    montage = "m",
    options = { rate = 50 },
    early = function(_, actor) actor:remove() end,
  })
  t:step(2)
  t:equal(seen, { "#A", "+w", "early", "-w", "exit" })
  t:equal(#t:events("montage_end", hero), 1)
end)

test("a notify that changes state abandons the rest", function(t)
  local seen = probe.enter(two_parts(t), {
    montage = "m",
    options = { rate = 50 },
    early = function(_, actor) actor:change_state("Idle") end,
  })
  t:step(2)
  t:equal(seen, { "#A", "+w", "early", "-w", "exit" })
end)

test("stop closes windows at once, and the handle remembers", function(t)
  local hero = two_parts(t)
  local seen, state = probe.enter(hero, { montage = "m" })
  t:step(3)
  t:ok(state.montage == hero.montage and hero.montage:in_window("w"))
  state.montage:stop()
  state.montage:stop()
  t:equal(seen, { "#A", "+w", "-w", "interrupted" })
  t:equal({ hero.montage, state.montage.playing, state.montage.frame }, { nil, false, 1.5 })
  t:raises(function() state.montage:jump("B") end, "has ended")
end)

test("another owner's montage interrupts, and the first owner is told", function(t)
  local hero = two_parts(t)
  hero:equip("sword")
  t:wait_until(function() return hero.equipped end)
  local seen = probe.enter(hero, { montage = "m" })
  hero.equipment:play("hit")
  t:equal({ seen, hero.montage.name }, { { "interrupted" }, "hit" })
end)

test("at calls exactly at its frame, whatever the rate", function(t)
  local frames = {}
  local _, state = probe.enter(two_parts(t), { montage = "m", options = { rate = 50 } })
  for _, frame in ipairs({ 10, 0, 11, 4.25 }) do
    state.montage:at("A", frame, function() frames[#frames + 1] = state.montage.frame end)
  end
  t:step()
  t:equal(frames, { 0, 4.25, 10 })
end)

test("rate is writable, and 0 holds the frame", function(t)
  local _, state = probe.enter(two_parts(t), { montage = "m" })
  t:step(2)
  state.montage.rate = 0
  t:step(10)
  t:equal(state.montage.frame, 1)
  t:raises(function() state.montage.rate = -1 end, "from 0 to 1000")
end)

test("the upper slot plays beside the body slot", function(t)
  probe.montage(t, "wave", { { name = "Wave", frames = 30 } }, "upper")
  local hero = two_parts(t)
  local _, state = probe.enter(hero, { montage = "m" })
  state:play("wave")
  t:step(2)
  t:equal({ hero.montage.name, hero.upper_montage.name }, { "m", "wave" })
end)

test("a misspelt montage or section gets the nearest name", function(t)
  local _, state = probe.enter(world.spawn("hero"), {})
  t:raises(function() state:play("sword_cmobo") end, 'did you mean "sword_combo"?')
  t:raises(function() state:play("sword_combo", { section = "Atack2" }) end, '"Attack2"?')
  t:raises(function() state:play("sword_combo", { rat = 2 }) end, 'did you mean "rate"?')
end)
