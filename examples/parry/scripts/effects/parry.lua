---@class ParryEffects: Effects
local Parry = Effects("Parry")

---@param event EffectEvent
function Parry:parried(event)
  fx.flash({ position = event.point, color = "#9fd8ff", size = 110, life = 0.15 })
  fx.sound({ name = "impact_metal", position = event.point, pitch = 1.4 })
end

return Parry
