-- What the starter's HUD lacks for a gunfight: where a hit came from, and the grenades in hand.
local style = require "effects.hud.style"

---@class CombatStatus: Effects
local CombatStatus = Effects("CombatStatus")

local WARNING_SECONDS, WARNING_RADIUS = 1.2, 120

---@type number?, number When the player was last hurt, and the yaw from which it came.
local hurt_time, hurt_yaw = nil, 0

---@param event EffectEvent
function CombatStatus:damage(event)
  local viewer = hud.viewer()
  if viewer and viewer.id == event.actor and event.direction then
    hurt_time, hurt_yaw = hud.time(), event.direction:yaw() + 180
  end
end

---An arrowhead on a ring round the crosshair, where up is ahead.
---@param screen Screen
---@param turn number
---@param alpha number
local function draw_warning(screen, turn, alpha)
  local middle = vec3(screen.width / 2, screen.height / 2, 0)
  local tip = middle + vec3.from_yaw(turn - 90) * (WARNING_RADIUS + 14)
  for _, side in ipairs({ -12, 12 }) do
    local wing = middle + vec3.from_yaw(turn - 90 + side) * WARNING_RADIUS
    hud.line({
      x = tip.x, y = tip.y, to_x = wing.x, to_y = wing.y, thickness = 6, color = style.danger,
      alpha = alpha,
    })
  end
end

---@param screen Screen
---@param count integer
local function draw_grenades(screen, count)
  local x, y = screen.width - style.margin - 200, screen.height - style.margin - 80
  style.draw_panel(x, y, 200, 28)
  hud.text({ text = "GRENADES", x = x + 12, y = y + 14, size = 11, color = style.dim, bold = true })
  for index = 1, hud.content("grenade").most_carried do
    local color = index <= count and "#ff7a2f" or "#ffffff28"
    hud.circle({ x = x + 201 - 20 * index, y = y + 14, radius = 7, color = color })
  end
end

---@param screen Screen
function CombatStatus:draw_hud(screen)
  local actor = hud.viewer()
  if actor and actor.health > 0 then
    draw_grenades(screen, actor.data.grenades)
    local left = style.fade(hurt_time, WARNING_SECONDS)
    if left > 0 then
      draw_warning(screen, hurt_yaw - actor.aim_yaw, math.min(1, 2 * left))
    end
  end
end

return CombatStatus
