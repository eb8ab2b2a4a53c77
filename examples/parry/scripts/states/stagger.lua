-- A long reel with no damage: the opening that a parry earns. Hit gives it its priority.
local SLOWNESS = 3

---@class Stagger: Hit
local Stagger = State("Stagger", "Hit")

function Stagger:enter(actor)
  self:knock_back(actor)
  self:play("hit", { rate = 1 / SLOWNESS })
end

return Stagger
