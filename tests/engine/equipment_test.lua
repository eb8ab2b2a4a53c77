local support = require("tests.scenarios.support")

local Noting = Equipment("Noting")
for _, hook in ipairs({ "equip", "begin_equip", "end_equip", "unequip" }) do
  Noting[hook] = function(self, actor)
    table.insert(actor.data.hooks, hook)
    self.calls = (self.calls or 0) + 1
    if not actor.data.skips[hook] then
      Noting.super[hook](self, actor)
    end
  end
end

local function bearer(t, equipment, skips)
  equipment.class = "Noting"
  t:reload({
    ["content/montages/silent.json"] = { sections = { { name = "Draw", frames = 10 } } },
    ["content/weapons/noted.json"] = { extends = "sword", equipment = equipment },
    ["content/characters/bearer.json"] = { extends = "hero", weapons = { "noted", "sword" } },
  })
  return world.spawn("bearer", { data = { hooks = {}, skips = skips or {} } })
end

test("a draw completes whether or not overrides call super", function(t)
  local actor = bearer(t, {}, { begin_equip = true, end_equip = true })
  actor:equip("noted")
  t:wait(1)
  t:equal(actor.data.hooks, { "equip", "begin_equip", "end_equip" })
  t:equal({ actor.equipped, actor.state, actor:attached_to("noted") }, { true, "Idle", "back" })
end)

test("a montage with no notifies completes the draw at its end, at play_rate", function(t)
  local actor = bearer(t, { montage = "silent", play_rate = 2 })
  actor:equip("noted")
  t:step(9)
  t:equal(actor.data.hooks, { "equip" })
  t:step()
  t:equal({ actor.data.hooks, actor.state }, { { "equip", "begin_equip", "end_equip" }, "Idle" })
end)

test("can_move says whether the actor moves during the draw", function(t)
  for _, can_move in ipairs({ true, false }) do
    local actor = bearer(t, { can_move = can_move })
    actor:equip("noted")
    actor.input:set_axis("move_forward", 1)
    t:step(10)
    t:equal(actor.position.x > 0, can_move)
    actor:remove()
  end
end)

test("a draw whose state is overruled is given up", function(t)
  local actor = bearer(t, {})
  world.after(0, function()
    actor:equip("noted")
    actor:damage({ amount = 1 })
  end)
  t:step()
  t:equal({ actor.data.hooks, actor.state, actor.weapon }, { { "equip", "unequip" }, "Hit" })
end)

test("a refusal is logged and changes nothing", function(t)
  local actor = bearer(t, {})
  t:equal({ actor:equip("hammer") }, { false, "not_carried" })
  t:equal({ actor:unequip() }, { false, "unarmed" })
  actor:equip("noted")
  t:equal({ actor:equip("sword") }, { false, "state" })
  t:equal({ actor.weapon, actor.data.hooks, #t:events("refused") }, { "noted", { "equip" }, 3 })
end)

test("two actors with one weapon share nothing", function(t)
  local first = bearer(t, { montage = false })
  local second = world.spawn("bearer", { data = { hooks = {}, skips = {} } })
  first:equip("noted")
  first.equipment.params.play_rate = 9
  t:equal(second:attached_to("noted"), "back")
  second:equip("noted")
  t:equal({ second.equipment.calls, second.equipment.params.play_rate }, { 3, 1 })
end)

test("removing an actor runs unequip once", function(t)
  local actor = bearer(t, { montage = false })
  local hooks = actor.data.hooks
  actor:equip("noted")
  actor:remove()
  t:equal(hooks, { "equip", "begin_equip", "end_equip", "unequip" })
end)

test("attach takes any socket of the character", function(t)
  local hero = support.armed(t, "sword")
  hero.equipment:attach("hand_l")
  t:equal(hero:attached_to("sword"), "hand_l")
  t:raises(function() hero.equipment:attach("hand_x") end, "did you mean")
end)

test("a draw is cancelled when its state is entered a second time", function(t)
  local actor = bearer(t, {})
  actor:equip("noted")
  t:step(2)
  actor:change_state("Equip")
  t:equal({ actor.data.hooks, actor.weapon }, { { "equip", "unequip" } })
end)
