-- The parent of every state. Damage interrupts whoever has no `data.poise`.
local moves = require("lib.moves")

---@class BaseState: State
local Base = State("Base")

function Base:on_hurt(actor, damage)
  if actor.health <= 0 then
    actor:change_state("Dead", damage)
  elseif not actor.data.poise then
    actor:change_state("Hit", damage)
  end
end

function Base:validate(report)
  moves.validate(self.name, report)
end

return Base
