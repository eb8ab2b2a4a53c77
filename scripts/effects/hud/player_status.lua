-- Along the bottom: the player's health, weapon slots and ammunition.
local style = require "effects.hud.style"

---@class PlayerStatus: Effects
local PlayerStatus = Effects("PlayerStatus")

local HEIGHT, SIDE_WIDTH, SLOT_WIDTH, GAP = 48, 200, 66, 4

---@type number? When the player was last hurt.
local hurt_time

---@param event EffectEvent
function PlayerStatus:damage(event)
  local viewer = hud.viewer()
  if viewer and viewer.id == event.actor then
    hurt_time = hud.time()
  end
end

---@param actor ActorCopy
---@param x number
---@param y number
local function draw_health(actor, x, y)
  local share = actor.health / actor.max_health
  local bar = { x = x + 12, y = y + 32, width = SIDE_WIDTH - 24, height = 7 }
  style.draw_panel(x, y, SIDE_WIDTH, HEIGHT)
  hud.text({ text = "HEALTH", x = bar.x, y = y + 18, size = 11, color = style.dim, bold = true })
  hud.text({
    text = ("%.0f"):format(math.ceil(actor.health)), x = bar.x + bar.width, y = y + 16, size = 20,
    align = "right", bold = true,
  })
  style.fill(bar, 1, "#ffffff28")
  style.fill(bar, share, share > 0.3 and style.health or style.danger)
end

---@param actor ActorCopy
---@param x number
---@param y number
local function draw_ammunition(actor, x, y)
  local share = actor.ammo / actor.magazine
  local color = share > 0.25 and style.text or style.danger
  local bar = { x = x + 12, y = y + 32, width = SIDE_WIDTH - 24, height = 7 }
  local reserve, right = " / " .. actor.reserve, bar.x + bar.width
  style.draw_panel(x, y, SIDE_WIDTH, HEIGHT)
  hud.text({
    text = actor.reloading and "RELOADING" or "AMMO", x = bar.x, y = y + 18, size = 11,
    color = actor.reloading and style.accent or style.dim, bold = true,
  })
  hud.text({ text = reserve, x = right, y = y + 18, size = 14, color = style.dim, align = "right" })
  hud.text({
    text = tostring(actor.ammo), x = right - hud.measure(reserve, 14), y = y + 16, size = 20,
    color = color, align = "right", bold = true,
  })
  style.fill(bar, 1, "#ffffff28")
  style.fill(bar, share, color)
end

---@param actor ActorCopy
---@param screen Screen
---@param y number
local function draw_slots(actor, screen, y)
  local count, bindings = #actor.weapons, hud.bindings()
  local step = math.min(SLOT_WIDTH + GAP, (screen.width - 2 * style.margin) / count)
  local left = (screen.width - count * step + GAP) / 2
  if left < style.margin + SIDE_WIDTH + GAP then -- a narrow window
    y = y - HEIGHT - GAP
  end
  for slot, weapon in ipairs(actor.weapons) do
    local x, width, held = left + (slot - 1) * step, step - GAP, weapon == actor.weapon
    hud.rect({
      x = x, y = y, width = width, height = HEIGHT, radius = 6,
      color = held and style.accent or style.panel,
    })
    hud.text({
      text = style.key_of(bindings["slot_" .. slot]) or "", x = x + width / 2, y = y + 15,
      size = 11, color = held and style.dark or style.dim, align = "center", bold = true,
    })
    hud.text({
      text = style.title(weapon), x = x + width / 2, y = y + 32, size = 13,
      color = held and style.dark or style.text, align = "center", bold = held,
    })
  end
end

---@param screen Screen
function PlayerStatus:draw_hud(screen)
  local actor = hud.viewer()
  if not actor then
    return
  end
  local sting = style.fade(hurt_time, 0.35)
  if sting > 0 then
    hud.rect({
      x = 0, y = 0, width = screen.width, height = screen.height, color = "#e0201030",
      alpha = sting,
    })
  end
  local y = screen.height - style.margin - HEIGHT
  draw_health(actor, style.margin, y)
  draw_slots(actor, screen, y)
  if actor.ammo then
    draw_ammunition(actor, screen.width - style.margin - SIDE_WIDTH, y)
  end
  if actor.health <= 0 then
    hud.text({
      text = "DEFEATED", x = screen.width / 2, y = 250, size = 44, align = "center", bold = true,
      shadow = true,
    })
  end
end

return PlayerStatus
