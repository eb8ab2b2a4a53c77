-- The sights and sounds of this game's own events. A white glint means "parry now", and a red hand
-- means "roll".
---@class Cues: Effects
local Cues = Effects("Cues")

local EMBER = "#ffa62b"

---@param position Vec3
---@param color string
---@param count integer
local function burst(position, color, count)
  fx.flash({ position = position, color = color, size = 60 + count, life = 0.12 })
  fx.particles({
    position = position, style = "spark", count = count, color = color, size = 2.2, life = 0.6,
    speed = 900, spread = 180, drag = 4, gravity = 500,
  })
end

---@param position Vec3
---@param color string
local function fountain(position, color)
  fx.ring({ position = position, radius = 40, end_radius = 220, color = color, life = 0.6 })
  fx.particles({
    position = position + vec3.up * 60, radius = 45, style = "glow", count = 36, color = color,
    size = 12, end_size = 2, life = 1.1, speed = 480, spread = 25,
  })
end

---@param event EffectEvent
function Cues:notify(event)
  local actor = hud.actor(event.actor)
  if not actor then
    return
  elseif event.name == "glint" or event.name == "take_aim" then
    local socket = event.name == "glint" and "tip" or "hand_l"
    fx.flash({
      position = actor.eye, actor = actor.id, socket = socket, color = "#dff1ff", size = 110,
      life = 0.25,
    })
    fx.sound({ name = "bell", actor = actor.id, pitch = 3, volume = 0.35 })
  elseif event.name == "menace" then
    fx.flash({
      position = actor.eye, actor = actor.id, socket = "hand_l", color = "#ff2010", size = 190,
      life = 1.1,
    })
    fx.ring({
      position = actor.position, radius = 340, end_radius = 80, color = "#ff2010", life = 0.8,
    })
    fx.sound({ name = "windup", actor = actor.id, pitch = 0.6 })
  elseif event.name == "loose" then
    fx.sound({ name = "bow", actor = actor.id, variation = 0.05 })
  elseif event.name == "roar" then
    fx.sound({ name = "roar" })
    fx.shake({ strength = 2, life = 1.2 })
    fx.ring({
      position = actor.position, end_radius = 900, thickness = 30, color = EMBER, life = 0.7,
    })
  end
end

---@param event EffectEvent
function Cues:parried(event)
  burst(event.point, "#bfe6ff", 60)
  fx.sound({ name = "impact_metal", pitch = 1.2 })
  fx.sound({ name = "bell", pitch = 1.5, volume = 0.7 })
end

---@param event EffectEvent
function Cues:blocked(event)
  fx.sound({ name = "impact_metal", position = event.point, pitch = 0.8, variation = 0.1 })
end

---@param event EffectEvent
function Cues:riposte(event)
  burst(event.point, EMBER, 40)
  fx.sound({ name = "slam", position = event.point, pitch = 1.5 })
end
Cues.broke_free = Cues.riposte

---@param event EffectEvent
function Cues:damage(event)
  if event.part == "ember" then
    self:riposte(event)
  elseif event.part == "armour" then
    fx.sound({ name = "impact_metal", position = event.point, pitch = 0.6, variation = 0.1 })
  end
end

---@param event EffectEvent
function Cues:projectile_hit(event)
  burst(event.impact_point, "#d9a8ff", 8)
end

---@param event EffectEvent
function Cues:warden_fell(event)
  burst(event.point, EMBER, 250)
  fx.sound({ name = "roar", pitch = 0.7 })
end

---@param event EffectEvent
function Cues:picked_up(event)
  fountain(event.position, event.color)
  fx.sound({ name = "bell", pitch = 2, volume = 0.6 })
end

---@param event EffectEvent
function Cues:rested(event)
  fountain(event.position, EMBER)
  fx.sound({ name = "bell" })
end

---@param event EffectEvent
function Cues:lever_pulled(event)
  fx.sound({ name = "reload", object = event.object, pitch = 0.5 })
end

---@param event EffectEvent
function Cues:machine_started(event)
  fx.sound({ name = "chain", object = event.object, loop = true, volume = 0.7 })
end

---@param event EffectEvent
function Cues:machine_stopped(event)
  fx.stop_sound({ object = event.object })
  fx.sound({ name = "slam", object = event.object, pitch = 0.7, volume = 0.6 })
  fx.shake({ strength = 0.6 })
end

return Cues
