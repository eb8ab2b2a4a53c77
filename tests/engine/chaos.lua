-- Classes whose every hook does random things to random actors, and which keep books on what the
-- runtime promises them. chaos_test.lua runs them.
local chaos = { broken = {}, done = {}, lives = {} }

local DEEPEST, MOST_ACTORS = 5, 7
local STATES = { "ChaosA", "ChaosB", "ChaosC" }
local MONTAGES = { "chaos_body", "chaos_upper", "chaos_blink" }
local WEAPONS = { "chaos_blade", "chaos_gun" }
local EVENTS = { "state", "damage", "montage_end", "window_close", "removed", "shot", "ping" }
local OVERRIDES = {
  { "solid", false }, { "solid", true }, { "capsule_height", 90 }, { "movement_mode", "flying" },
  { "invulnerable", true }, { "can_move", false }, { "max_speed", 777 },
}
local FAIR_COMPLAINTS =
  { "been removed", "is not running", "has ended", "on purpose", "in one tick", "holds no gun" }

local depth = 0
local meddle

local function pick(list)
  return list[math.random(math.max(1, #list))]
end

function chaos.expect(holds, promise)
  if not holds then
    table.insert(chaos.broken, ("tick %d: %s"):format(world.tick, promise))
  end
end

function chaos.try(action, ...)
  local succeeded, problem = pcall(action, ...)
  for _, complaint in ipairs(FAIR_COMPLAINTS) do
    succeeded = succeeded or problem:find(complaint, 1, true)
  end
  chaos.expect(succeeded, problem)
end

function chaos.spawn()
  if #world.actors() < MOST_ACTORS then
    local position = vec3(math.random(-120, 120), math.random(-120, 120), 0)
    world.spawn("chaos", { position = position, yaw = math.random(360) })
  end
end

-- A life runs from an owner's first hook to the end of its last. A brain's ends with its actor.
function chaos.is_over(life)
  return life.over or not life.actor.valid
end

local function callback(self, actor, name)
  local life = self.life
  return function()
    chaos.expect(not chaos.is_over(life), name .. " outlived its owner")
    meddle(self, actor, name)
    return 1
  end
end

local function own(self, handle, field)
  table.insert(self.life.owned, { handle = handle, field = field })
  return handle
end

local function any_montage(actor)
  return math.random(2) == 1 and actor.montage or actor.upper_montage
end

local DEEDS = {
  function(_, _, target) target:change_state(pick(STATES)) end,
  function(_, _, target) target:equip(pick(WEAPONS)) end,
  function(_, _, target) target:equip(pick(WEAPONS)) end,
  function(_, _, target) target:unequip() end,
  function(_, _, target) target:end_equip() end,
  function(_, _, target) target:reload() end,
  function(_, _, target) target:emit("ping") end,
  function(_, _, target) target:jump() end,
  function(_, _, target) target:hit_stop(0.02) end,
  function(_, _, target) target.input:tap("attack") end,
  function(_, _, target) target.position = vec3(math.random(-90, 90), math.random(-90, 90), 0) end,
  function(_, _, target) world.players()[1]:possess(target) end,
  function(_, _, target) return math.random(3) == 1 and target:remove() end,
  function(_, actor, target) target:damage({ amount = 1, source = actor }) end,
  function(_, _, target) return target.data.state and target.data.state:start_action() end,
  function(_, _, target) return target.data.action and target.data.action:finish() end,
  function() chaos.spawn() end,
  function() return ("garbage"):rep(300) end,
  function(self) self:override(table.unpack(pick(OVERRIDES))) end,
  function(self) self:release(pick(OVERRIDES)[1]) end,
  function(self) own(self, self:play(pick(MONTAGES)), "playing") end,
  function(self, _, target)
    local options = { rate = pick({ 0, 1, 3, 20 }), warp_to = target.position, warp_yaw = 90 }
    own(self, self:play(pick(MONTAGES), options), "playing")
  end,
  function(self, actor)
    local montage = own(self, self:play(pick(MONTAGES), { rate = 4 }), "playing")
    montage:at("A", pick({ 0, 1 }), callback(self, actor, "mark"))
  end,
  function(_, _, target)
    local montage = any_montage(target)
    return montage and montage.name:find("chaos") and montage:jump(pick({ "A", "B" }))
  end,
  function(_, _, target)
    local montage = any_montage(target)
    return montage and montage:stop()
  end,
  function(self, actor) own(self, self:after(0, callback(self, actor, "timer")), "active") end,
  function(self, actor) own(self, self:every(0.03, callback(self, actor, "timer")), "active") end,
  function(self, actor)
    own(self, self:on(pick(EVENTS), callback(self, actor, "listener")), "active")
  end,
  function(self, actor)
    local step, life = callback(self, actor, "task"), self.life
    local task = self:run(function()
      step()
      wait(0.02)
      wait_until(step)
    end)
    table.insert(life.owned, { handle = task, field = "active" })
  end,
  function(self, actor, target)
    own(self, self:projectile({
      position = vec3(target.position.x, target.position.y, 300), velocity = vec3(0, 0, -9000),
      life = 0.2, on_hit = callback(self, actor, "projectile"),
    }), "valid")
  end,
  function(self)
    local entry = pick(self.life.owned)
    if entry and entry.field == "active" then
      entry.handle:cancel()
    elseif entry and entry.field == "valid" then
      entry.handle:remove()
    end
  end,
}

function meddle(self, actor, hook)
  chaos.done[hook] = true
  if chaos.calm or depth == DEEPEST or chaos.deeds_left <= 0 then
    return
  end
  depth = depth + 1
  for _ = 1, math.random(0, 2) do
    chaos.deeds_left = chaos.deeds_left - 1
    local target = math.random(4) > 1 and actor or pick(world.actors()) or actor
    chaos.try(pick(DEEDS), self, actor, target)
  end
  depth = depth - 1
  if math.random(100) == 1 then
    error("on purpose")
  end
end

chaos.HOOKS = {
  "update", "on_damage", "on_hurt", "on_action_end", "on_section", "on_notify", "on_window_open",
  "on_window_close", "on_hit", "on_montage_end", "begin_equip", "end_equip", "on_shot",
}

local function define(class, role, first, last)
  for _, hook in ipairs(chaos.HOOKS) do
    class[hook] = class[hook] and function(self, actor, argument)
      chaos.expect(not chaos.is_over(self.life), hook .. " reached a stopped " .. role)
      if hook == "on_shot" then
        argument.pellets, argument.spread = 3, 40
        argument.falloff = function()
          meddle(self, actor, "falloff")
          return 1
        end
      elseif hook == "update" and role == "action" then
        chaos.expect(self.params.weapon == actor.weapon, "an action ran with another's weapon")
      end
      meddle(self, actor, hook)
    end
  end
  class[first] = function(self, actor)
    local before = actor.data[role]
    chaos.expect(not before or before.life.over, "two of one " .. role .. " ran at once")
    self.life = { actor = actor, role = role, owned = {}, over = false, has_last = last ~= nil }
    actor.data[role] = self
    table.insert(chaos.lives, self.life)
    meddle(self, actor, role .. " " .. first)
  end
  if not last then
    return class
  end
  class[last] = function(self, actor)
    local life = self.life
    chaos.expect(not life.ended, last .. " ran twice")
    life.ended = true
    local succeeded, problem = pcall(meddle, self, actor, last)
    life.over = true
    assert(succeeded, problem)
  end
  return class
end

for index, name in ipairs(STATES) do
  local class = define(State(name), "state", "enter", "exit")
  class.can_equip, class.can_fire, class.priority = true, index < 3, index % 2
end
define(Equipment("ChaosGear"), "equipment", "equip", "unequip")
define(Action("ChaosAction"), "action", "start", "stop")
define(Brain("ChaosBrain"), "brain", "start")

return chaos
