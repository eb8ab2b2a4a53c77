-- The parent of every state here. The runtime never changes state by itself: damage interrupts an
-- actor only because of this hook. Override it in a state that should have poise.
local moves = require("lib.moves")

---@class BaseState: State
local Base = State("Base")

function Base:on_hurt(actor, damage)
  actor:change_state(actor.health > 0 and "Hit" or "Dead", damage)
end

function Base:validate(report)
  moves.validate(self.name, report)
end

return Base
