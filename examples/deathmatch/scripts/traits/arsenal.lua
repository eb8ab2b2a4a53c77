-- Keeps `data.chosen_gun`, which the Ready state draws as soon as it can. So a choice is never lost
-- for being made in mid-throw, and nobody is ever left with empty hands.
---@class Arsenal: Trait
local Arsenal = Trait("Arsenal")

function Arsenal:start(actor)
  actor.data.chosen_gun = actor.weapons[1]
end

function Arsenal:update(actor)
  local input, data, guns = actor.input, actor.data, actor.weapons
  local chosen = data.chosen_gun
  for slot, gun in ipairs(guns) do
    if input:pressed("slot_" .. slot) then
      data.chosen_gun = gun
    elseif gun == chosen and input:pressed("next_weapon") then
      data.chosen_gun = guns[slot % #guns + 1]
    end
  end
  -- A gun that was picked up is thrown away with its last round.
  local held = actor.weapon
  if held and held ~= guns[1] and actor.ammo == 0 and actor.reserve == 0 then
    actor:take(held)
    data.chosen_gun = data.chosen_gun == held and guns[1] or data.chosen_gun
  end
end

return Arsenal
