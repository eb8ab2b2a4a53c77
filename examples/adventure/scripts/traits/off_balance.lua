-- Counts the parries that an attacker has suffered. At `data.balance` of them, or else at the
-- first, it staggers.
---@class OffBalance: Trait
---@field parries integer?
local OffBalance = Trait("OffBalance")

function OffBalance:start(actor)
  self:refresh(actor)
end

function OffBalance:refresh(actor)
  self.parries = (self.parries or 0) + 1
  if self.parries >= (actor.data.balance or 1) then
    actor:change_state(actor.data.stagger or "Stagger")
    self:finish()
  end
end

return OffBalance
