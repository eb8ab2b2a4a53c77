-- Throwing a grenade. The gun is silent meanwhile, which is the price of it.
local grenade = require("lib.grenade")

---@class Throw: Alive
local Throw = State("Throw", "Alive")

function Throw:enter(actor)
  Throw.super.enter(self, actor)
  self:play("throw")
end

function Throw:on_notify(actor, name)
  if name == "let_go" then
    actor.data.grenades = actor.data.grenades - 1
    grenade.throw(actor)
  end
end

function Throw:on_montage_end(actor)
  actor:change_state("Ready")
end

return Throw
