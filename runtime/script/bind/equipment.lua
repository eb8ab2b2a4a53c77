-- The default equipment hooks: what `Sword.super.equip(self, actor)` reaches.

---@type Equipment, fun(equipment: Equipment, in_hand: boolean), fun(): string
local Default, attach, equip_state = ...

function Default:equip(actor)
  if self.params.use_control_rotation then
    self:override("use_control_rotation", true)
  end
  if self.params.montage then
    actor:change_state(equip_state())
  else
    actor:end_equip()
  end
end

function Default:begin_equip()
  attach(self, true)
end

function Default:unequip()
  attach(self, false)
  self:release("use_control_rotation")
end

return Default
