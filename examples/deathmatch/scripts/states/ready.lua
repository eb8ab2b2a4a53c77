-- Free to shoot, to look down the sights, to change guns or to throw a grenade.
local AIMING_PACE = 0.55
local THROW_BUFFER = 0.2

---@class Ready: Alive
local Ready = State("Ready", "Alive")
Ready.can_fire = true
Ready.can_equip = true

function Ready:update(actor, dt)
  local input, data = actor.input, actor.data
  data.aiming = input:held("aim") and not actor.reloading
  self:multiply("max_speed", data.aiming and AIMING_PACE or 1)
  Ready.super.update(self, actor, dt)
  if data.grenades > 0 and input:consume("grenade", THROW_BUFFER) then
    actor:change_state("Throw")
  elseif actor.weapon ~= data.chosen_gun then
    actor:equip(data.chosen_gun)
  end
end

function Ready:exit(actor)
  actor.data.aiming = false
end

return Ready
