-- Shows the events that the scripts in scripts/objects/ emit.
---@class ObjectEffects: Effects
local Objects = Effects("Objects")

---@param position Vec3
---@param color string
local function fountain(position, color)
  fx.ring({ position = position, radius = 40, end_radius = 150, color = color, life = 0.4 })
  fx.particles({
    position = position, radius = 45, style = "glow", count = 30, color = color, size = 12,
    end_size = 2, life = 0.8, speed = 520, spread = 12,
  })
end

---@param event EffectEvent
function Objects:door(event)
  fx.sound({ name = "swing", position = event.position, pitch = event.open and 0.5 or 0.4 })
end

---@param event EffectEvent
function Objects:healed(event)
  fountain(event.position, "#4be38a")
  fx.sound({ name = "cast", position = event.position, pitch = 1.5, volume = 0.6 })
end

---@param event EffectEvent
function Objects:launched(event)
  fountain(event.position, "#5ff0dc")
  fx.sound({ name = "warp", position = event.position, pitch = 0.7, volume = 0.6 })
end

return Objects
