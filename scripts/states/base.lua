-- The parent of every state here. The runtime never changes state by itself: damage interrupts an
-- actor only because of this hook. Override it in a state that should have poise.
local moves = require("lib.moves")

---@class BaseState: State
local Base = State("Base")

function Base:on_hurt(actor, damage)
  if actor.health <= 0 then
    actor:change_state("Dead", damage)
  elseif damage.kind ~= "status" then -- a burn or a poison would never let its victim move
    actor:change_state("Hit", damage)
  end
end

function Base:validate(report)
  moves.validate(self.name, report)
end

return Base
