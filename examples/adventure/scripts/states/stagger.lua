-- The opening that a parry earns. The first blow in it is the riposte.
local SLOWNESS = 4
local RIPOSTE_FACTOR = 4

---@class Stagger: Hit
local Stagger = State("Stagger", "Hit")

function Stagger:enter(actor)
  self:knock_back(actor)
  self:play("hit", { rate = 1 / SLOWNESS })
end

function Stagger:on_damage(actor, damage)
  damage.amount = damage.amount * RIPOSTE_FACTOR
  actor:emit("riposte", { point = damage.point })
end

return Stagger
