-- Flames: on any object while its `data.burning` is true, on the Warden, and in its rings of fire.
---@class Fire: Effects
---@field ring integer? the id of the newest ring
local Fire = Effects("Fire")

local TICKS_BETWEEN_FLAMES = 4

---@param position Vec3
---@param size number the width of the fire
local function flames(position, size)
  fx.particles({
    position = position, radius = size * 0.25, style = "glow", count = 2, color = "#ffb63c",
    end_color = "#e0300c", size = size, end_size = size * 0.15, life = 0.6 + size / 300,
    speed = 60 + size, spread = 14, gravity = -160,
  })
end

---@param ring ObjectCopy
---@param tick integer
local function draw_ring(ring, tick)
  local floor, radius = ring.position + vec3.up * 12, ring.data.radius
  fx.ring({ position = floor, radius = radius, thickness = 34, color = "#ff7a1c", life = 0 })
  for step = 0, 3 do
    flames(floor + vec3.from_yaw(tick * 37 + step * 90) * radius, 38)
  end
end

---@param event EffectEvent
function Fire:ring_spread(event)
  self.ring = event.object
end

function Fire:each_tick(event)
  local ring = hud.object(self.ring)
  if ring then
    draw_ring(ring, event.tick)
  end
  if event.tick % TICKS_BETWEEN_FLAMES ~= 0 then
    return
  end
  for _, object in ipairs(hud.objects()) do
    local data = object.data
    if data.burning then
      flames(object.position + vec3.up * data.flame_height, data.flame_size)
    end
  end
  local boss = hud.actor(hud.shared().boss)
  if boss and boss.health > 0 and boss.data.phase == 2 then
    flames(assert(hud.socket(boss.id, "head")), 45)
    flames(assert(hud.socket(boss.id, "tip")), 70)
  end
end

return Fire
