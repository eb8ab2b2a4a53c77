-- Places where something happens as the hero walks in.
local journey = require("lib.journey")

-- Leads to the level `data.to`.
---@class Doorway: ObjectScript
local Doorway = Object("Doorway")

function Doorway:on_enter(object, actor)
  if actor.player and actor.health > 0 then
    journey.travel(object.data.to)
  end
end

-- The HUD shows its `data.text`, in which {attack} stands for that action's button.
---@class Hint: ObjectScript
local Hint = Object("Hint")

function Hint:on_enter(object, actor)
  actor.data.hint = object.data.text
end

function Hint:on_leave(object, actor)
  if actor.data.hint == object.data.text then
    actor.data.hint = nil
  end
end

-- Wakes the Warden.
---@class Threshold: ObjectScript
local Threshold = Object("Threshold")

function Threshold:on_enter(_, actor)
  if actor.player then
    actor:emit("challenged")
  end
end
