-- A grenade is heard as it is thrown and at each bounce, which is the warning to run.
---@class GrenadeEffects: Effects
local Grenade = Effects("Grenade")

---@param event EffectEvent
function Grenade:grenade_thrown(event)
  fx.sound({ name = "swing", position = event.position, pitch = 0.8 })
end

---@param event EffectEvent
function Grenade:projectile_hit(event)
  fx.sound({ name = "impact_metal", position = event.impact_point, pitch = 0.7, volume = 0.7 })
end

---@param event EffectEvent
function Grenade:explosion(event)
  local at = event.position
  fx.sound({ name = "slam", position = at, pitch = 0.6, range = 15000 })
  fx.sound({ name = "shotgun", position = at, pitch = 0.45, range = 15000 })
  fx.shake({ position = at, strength = 3, life = 0.45, range = 4 * event.radius })
  fx.flash({ position = at + vec3.up * 40, size = event.radius, life = 0.12, color = "#ffb060" })
  fx.ring({ position = at, end_radius = event.radius, thickness = 18, color = "#ffb060" })
  fx.particles({
    position = at, style = "glow", count = 26, color = "#ffd27a", end_color = "#ff3c0a", size = 110,
    end_size = 40, life = 0.45, speed = 1100, spread = 85, drag = 5,
  })
  fx.particles({
    position = at, style = "dust", count = 14, color = "#2a2624b0", size = 70, end_size = 220,
    life = 1.2, speed = 600, spread = 70, drag = 4, gravity = -80,
  })
  fx.particles({
    position = at, style = "spark", count = 50, color = "#ffd36e", size = 3, life = 0.8,
    speed = 1600, spread = 85, gravity = 980,
  })
end

return Grenade
