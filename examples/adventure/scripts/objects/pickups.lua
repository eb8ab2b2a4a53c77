local journey = require("lib.journey")

local SPIN = 90 -- degrees a second

-- Heals by `data.heals`. It waits for a hero who needs it, and is back after a death.
---@class Draught: ObjectScript
local Draught = Object("Draught")

function Draught:update(object, dt)
  object.yaw = object.yaw + SPIN * dt
  for _, actor in ipairs(object:touching()) do
    if actor.player and actor.health > 0 and actor.health < actor.max_health then
      actor.health = math.min(actor.health + object.data.heals, actor.max_health)
      actor:emit("picked_up", { position = object.position, color = object.data.color })
      object:remove()
      return
    end
  end
end

-- Adds `data.amount` to the hero's most "health" or "stamina" for good. There is only one of each.
---@class Relic: ObjectScript
local Relic = Object("Relic")

function Relic:start(object)
  if journey.is_done(object.name) then
    object:remove()
  end
end

function Relic:update(object, dt)
  object.yaw = object.yaw + SPIN * dt
end

function Relic:on_enter(object, actor)
  if actor.player and actor.health > 0 then
    local data = object.data
    world.progress[data.raises] = (world.progress[data.raises] or 0) + data.amount
    journey.mark_done(object.name)
    journey.restore(actor)
    actor:emit("picked_up", { position = object.position, color = data.color, text = data.text })
    object:remove()
  end
end
