-- Shows pickups being taken, and jump pads.
---@class PickupEffects: Effects
local Objects = Effects("Objects")

---@param event EffectEvent
function Objects:picked_up(event)
  fx.ring({ position = event.position, radius = 40, end_radius = 150, life = 0.4 })
  fx.sound({ name = "cast", position = event.position, pitch = 1.5, volume = 0.6 })
end

---@param event EffectEvent
function Objects:launched(event)
  fx.ring({ position = event.position, radius = 40, end_radius = 150, color = "#5ff0dc" })
  fx.sound({ name = "warp", position = event.position, pitch = 0.7, volume = 0.6 })
end

return Objects
