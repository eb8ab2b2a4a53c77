-- The end of an actor. What follows a player's death is up to the rules.
---@class Dead: Hit
local Dead = State("Dead", "Hit")
Dead.priority = 100
Dead.final = true

function Dead:enter(actor, _, damage)
  self:knock_back(actor, damage)
  self:override("solid", false)
  self:play("dead")
  actor:emit("died", { source = damage and damage.source, position = actor.position })
end

return Dead
