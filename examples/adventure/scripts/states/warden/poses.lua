-- What the Warden does between its attacks.

-- It waits on its knees, where nothing can hurt it, until it is woken.
---@class Dormant: State
local Dormant = State("Dormant", "Base")
Dormant.can_equip = true

function Dormant:enter()
  self:override("invulnerable", true)
  self:play("warden_dormant")
end

-- Each phase begins with this.
---@class Roar: Move
local Roar = State("Roar", "Move")
Roar.priority = 50

function Roar:enter()
  self:override("invulnerable", true)
  self:play("warden_roar")
end

-- A parry brings the ember down to where a sword can reach it.
---@class Kneel: Hit
local Kneel = State("Kneel", "Hit")

function Kneel:enter(actor)
  self:knock_back(actor)
  self:play("warden_kneel")
end
