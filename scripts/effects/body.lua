-- What any character sounds like: feet, drawing a weapon, being hurt.
---@class BodyEffects: Effects
local Body = Effects("Body")

local STEP_PITCH = { metal = 1.5, glass = 1.8 }
local HARD_LANDING = 300 -- cm/s

---@param position Vec3
---@param count integer
local function kick_up_dust(position, count)
  fx.particles({
    position = position, style = "dust", count = count, color = "#ddd3c058", size = 14,
    end_size = 44, life = 0.5, speed = 40 + count * 18, spread = 88, drag = 5,
  })
end

---@param event EffectEvent
function Body:footstep(event)
  fx.sound({
    name = "step", position = event.position, volume = 0.35, pitch = STEP_PITCH[event.surface],
    variation = 0.15, range = 2500,
  })
end

---@param event EffectEvent
function Body:jumped(event)
  local actor = hud.actor(event.actor)
  if actor then
    fx.sound({ name = "swing", position = actor.position, volume = 0.25, pitch = 0.8 })
    kick_up_dust(actor.position, 3)
  end
end

---@param event EffectEvent
function Body:landed(event)
  if event.speed > HARD_LANDING then
    fx.sound({ name = "land", position = event.position, volume = event.speed / 900 })
    kick_up_dust(event.position, 8)
  end
end

---@param event EffectEvent
function Body:weapon_changed(event)
  local actor = hud.actor(event.actor)
  if actor and event.to then
    fx.sound({ name = "equip", position = actor.eye, volume = 0.45, variation = 0.05 })
  end
end

---@param event EffectEvent
function Body:damage(event)
  local viewer = hud.viewer()
  if viewer and viewer.id == event.actor then
    fx.shake({ strength = 1.4, life = 0.25 })
  end
end

---@param event EffectEvent
function Body:died(event)
  local actor = hud.actor(event.actor)
  if actor then
    fx.sound({ name = "died", position = actor.position, variation = 0.08 })
    fx.ring({ position = actor.position, radius = 30, end_radius = 130, color = "#ffffff90" })
  end
end

return Body
