-- The four hooks of a weapon, in the order that they run. `super` reaches the defaults.
---@class Sword: Equipment
local Sword = Equipment("Sword")

-- It has been asked for. The default faces the aim and enters the Equip state.
function Sword:equip(actor)
  Sword.super.equip(self, actor)
end

-- The hand has reached it. The default moves it from the holster to the hand.
function Sword:begin_equip(actor)
  Sword.super.begin_equip(self, actor)
  actor:emit("weapon_flare", { color = "#9fd8ff" }) -- scripts/effects/melee.lua shows this
end

-- It is ready to use.
function Sword:end_equip(actor)
  Sword.super.end_equip(self, actor)
end

-- It is being put away, or its draw was interrupted. The default returns it to the holster.
function Sword:unequip(actor)
  Sword.super.unequip(self, actor)
end

return Sword
