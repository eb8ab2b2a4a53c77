-- Health on the left, guns and grenades on the right, and where a hit came from. Being hit never
-- colours the whole screen, which would hide who is doing it.
local style = require "effects.hud.style"

---@class FighterStatus: Effects
local PlayerStatus = Effects("PlayerStatus")

local WIDTH, HEIGHT, PADDING = 220, 64, 14
local WARNING_SECONDS, WARNING_RADIUS = 1.2, 120

---@type number?, number When the player was last hurt, and the yaw from which it came.
local hurt_time, hurt_yaw = nil, 0

---@param event EffectEvent
function PlayerStatus:damage(event)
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

---@param actor ActorCopy
---@param x number
---@param y number
local function draw_health(actor, x, y)
  local share = actor.health / actor.max_health
  local color = share > 0.4 and style.health or style.danger
  local bar = { x = x + 84, y = y + 26, width = WIDTH - 84 - PADDING, height = 12 }
  style.draw_panel(x, y, WIDTH, HEIGHT)
  hud.text({
    text = ("%.0f"):format(math.ceil(actor.health)), x = x + 72, y = y + 32, size = 32,
    color = color, align = "right", bold = true,
  })
  style.fill(bar, 1, "#ffffff28")
  style.fill(bar, share, color)
end

---@param actor ActorCopy
---@param x number
---@param y number
local function draw_arms(actor, x, y)
  local right, ammo = x + WIDTH - PADDING, actor.ammo or 0
  local reserve = " / " .. (actor.reserve or 0)
  style.draw_panel(x, y, WIDTH, HEIGHT)
  hud.text({ text = reserve, x = right, y = y + 37, size = 16, color = style.dim, align = "right" })
  hud.text({
    text = actor.reloading and "..." or tostring(ammo), x = right - hud.measure(reserve, 16),
    y = y + 32, size = 32, align = "right", bold = true,
    color = ammo > (actor.magazine or 0) / 4 and style.text or style.danger,
  })
  for index = 1, hud.content("grenade").most_carried do
    local color = index <= actor.data.grenades and "#ff7a2f" or "#ffffff28"
    hud.circle({ x = x + 22 * index, y = y + 32, radius = 8, color = color })
  end
  for slot, gun in ipairs(actor.weapons) do
    hud.text({
      text = style.title(gun) .. "  " .. slot, x = right, y = y - 16 - 22 * (#actor.weapons - slot),
      color = gun == actor.weapon and style.text or style.dim, bold = gun == actor.weapon,
      align = "right", shadow = true,
    })
  end
end

---@param screen Screen
function PlayerStatus:draw_hud(screen)
  local actor = hud.viewer()
  if not actor or actor.health <= 0 then
    return
  end
  local y = screen.height - style.margin - HEIGHT
  draw_health(actor, style.margin, y)
  draw_arms(actor, screen.width - style.margin - WIDTH, y)
  local left = style.fade(hurt_time, WARNING_SECONDS)
  if left > 0 then
    draw_warning(screen, hurt_yaw - actor.aim_yaw, math.min(1, 2 * left))
  end
end

return PlayerStatus
