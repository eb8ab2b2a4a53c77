-- Swings, rolls, parries and sprinting all draw on one bar, `data.stamina`. Whoever empties it is
-- winded: slow, and able to do none of those until it has partly filled. A good parry pays back.
local COSTS = { Swing = 14, Roll = 24, Parry = 16 }
local SPRINT_COST = 16 -- a second
local PARRY_REWARD = 40
local RECOVERY = 45 -- a second
local RECOVERY_DELAY = 0.6
local SECOND_WIND = 35
local WINDED_PACE = 0.6

---@class Stamina: Trait
---@field rested number seconds since any was spent
local Stamina = Trait("Stamina")

function Stamina:start(actor)
  actor.data.stamina, self.rested = actor.data.max_stamina, 0
  self:on("state", function(_, _, event)
    if event.actor == actor and COSTS[event.to] then
      self:spend(actor, event.to)
    end
  end)
  self:on("parried", function(_, _, event)
    if event.actor == actor then
      self:change(actor, PARRY_REWARD)
    end
  end)
end

---@param actor Actor
---@param move string
function Stamina:spend(actor, move)
  self:change(actor, -COSTS[move])
end

---@param actor Actor
---@param amount number
function Stamina:change(actor, amount)
  local data = actor.data
  data.stamina = math.max(0, math.min(data.stamina + amount, data.max_stamina))
  data.winded = data.stamina == 0 or data.winded and data.stamina < SECOND_WIND
  self:multiply("max_speed", data.winded and WINDED_PACE or 1)
  if amount < 0 then
    self.rested = 0
  end
end

function Stamina:update(actor, dt)
  self.rested = self.rested + dt
  if actor.state == "Run" and actor.input:held("sprint") and not actor.data.winded then
    self:change(actor, -SPRINT_COST * dt)
  elseif self.rested >= RECOVERY_DELAY then
    self:change(actor, RECOVERY * dt)
  end
end

return Stamina
