-- Swings and hits. Each method is named after the event that it hears.
local impacts = require "effects.impacts"

---@class MeleeEffects: Effects
local Melee = Effects("Melee")

local STYLES = {
  default = { trail = "#ffffffd0", pitch = 1.25, shake = 0.5, sparks = 10 },
  sword = { trail = "#3fb4ff", pitch = 1, shake = 0.8, sparks = 22 },
  hammer = { trail = "#ff9420", pitch = 0.7, shake = 1.8, sparks = 34 },
  club = { trail = "#ff3a28", pitch = 0.8, shake = 1, sparks = 14 },
}

---@param event EffectEvent
function Melee:window_open(event)
  local actor = hud.actor(event.actor)
  if actor and event.name == "hit" then
    local style = STYLES[actor.weapon] or STYLES.default
    fx.trail({ actor = actor.id, window = event.name, color = style.trail, size = 18, life = 0.2 })
  end
end

---@param event EffectEvent
function Melee:notify(event)
  local actor = hud.actor(event.actor)
  if not actor then
    return
  elseif event.name == "swing" then
    local style = STYLES[actor.weapon] or STYLES.default
    fx.sound({ name = "swing", position = actor.eye, pitch = style.pitch, variation = 0.08 })
  elseif event.name == "windup" then
    -- The player's cue to get out of the way.
    fx.sound({ name = "windup", position = actor.eye, volume = 0.7 })
    fx.flash({
      position = actor.eye, actor = actor.id, socket = "hand_r", color = "#ff4030", size = 70,
      life = 0.5,
    })
    fx.ring({
      position = actor.position, radius = 130, end_radius = 45, color = "#ff4030", life = 0.6,
    })
  end
end

---@param event EffectEvent
function Melee:hit(event)
  if impacts.is_harmless(event.actor, event.target) then
    return
  end
  local style = STYLES[event.weapon] or STYLES.default
  fx.flash({ position = event.point, size = 40 + style.sparks, life = 0.09 })
  fx.particles({
    position = event.point, normal = event.normal, style = "spark", count = style.sparks,
    color = "#ffc240", end_color = "#ff4a10", size = 1.8, life = 0.4, speed = 750, spread = 100,
    drag = 4, gravity = 700,
  })
  fx.sound({ name = "hit", position = event.point, pitch = style.pitch, variation = 0.08 })
  fx.shake({ position = event.point, strength = style.shake, life = 0.2 })
end

---@param event EffectEvent
function Melee:slam(event)
  local force = math.min(1, event.radius / 180)
  fx.ring({
    position = event.position, radius = 20, end_radius = event.radius, thickness = 28 * force,
    color = "#ffa63d", life = 0.35,
  })
  fx.particles({
    position = event.position, style = "dust", count = 22 * force, color = "#c9bca490",
    size = 30, end_size = 100, life = 0.8, speed = 260, spread = 88, drag = 5,
    radius = event.radius / 2,
  })
  fx.particles({
    position = event.position, style = "shard", count = 16 * force, color = "#55524d",
    size = 6, life = 1, speed = 520, spread = 50, gravity = 980,
  })
  fx.decal({
    position = event.position, style = "crack", size = event.radius, color = "#202022", life = 6,
  })
  fx.sound({ name = "slam", position = event.position, volume = force })
  fx.shake({ position = event.position, strength = 2 * force, life = 0.35 })
end

---@param event EffectEvent
function Melee:weapon_flare(event)
  local hand = hud.socket(event.actor, "hand_r")
  if hand then
    fx.flash({
      position = hand, actor = event.actor, socket = "hand_r", color = event.color, size = 50,
      life = 0.25,
    })
    fx.particles({
      position = hand, style = "glow", count = 14, color = event.color, size = 6, end_size = 1,
      speed = 170, spread = 180, drag = 4, gravity = -120,
    })
  end
end

return Melee
