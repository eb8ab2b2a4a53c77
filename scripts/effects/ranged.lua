-- The bow and the spells. warp_aim and warp are events that the game's own scripts emit.
local impacts = require "effects.impacts"

---@class RangedEffects: Effects
local Ranged = Effects("Ranged")

local WARP_COLOR, BLOCKED_COLOR, CAST_COLOR = "#9b4dff", "#ff4030", "#4fc3ff"

-- It comes on every tick, so each ring lasts for just that one.
---@param event EffectEvent
function Ranged:warp_aim(event)
  local color = event.fits and WARP_COLOR or BLOCKED_COLOR
  fx.ring({ position = event.position, radius = 52, thickness = 12, color = color, life = 0 })
  fx.ring({ position = event.position, radius = 12, thickness = 12, color = color, life = 0 })
  if event.fits and event.tick % 3 == 0 then
    fx.particles({
      position = event.position, radius = 40, style = "glow", count = 2, color = color, size = 10,
      end_size = 2, speed = 220, spread = 4, drag = 0,
    })
  end
end

---@param event EffectEvent
function Ranged:warp(event)
  local chest = vec3(0, 0, 100)
  for _, position in ipairs({ event.from, event.to }) do
    fx.ring({ position = position, radius = 20, end_radius = 150, color = WARP_COLOR, life = 0.4 })
    fx.particles({
      position = position + chest, radius = 55, style = "glow", count = 36, color = WARP_COLOR,
      size = 12, end_size = 2, life = 0.7, speed = 160, spread = 180, gravity = -260,
    })
  end
  fx.tracer({
    from = event.from + chest, to = event.to + chest, color = WARP_COLOR, size = 10, speed = 0,
  })
  fx.sound({ name = "warp", position = event.to })
end

---@param event EffectEvent
function Ranged:notify(event)
  if event.name == "cast" then
    local tip = hud.socket(event.actor, "tip")
    if tip then
      fx.flash({ position = tip, color = CAST_COLOR, size = 60, life = 0.2 })
    end
    fx.sound({ name = "cast", position = tip, volume = 0.7 })
  elseif event.name == "loose" then
    fx.sound({ name = "bow", position = hud.socket(event.actor, "hand_l"), variation = 0.05 })
  end
end

---@param event Impact|EffectEvent
function Ranged:projectile_hit(event)
  impacts.play(event --[[@as Impact]], { attacker = event.actor, scale = 0.6 })
end

return Ranged
