-- Tells the player of a hit on a hurtbox called "head". The extra damage is the hurtbox's `factor`.
local style = require "effects.hud.style"

---@class Headshot: Effects
local Headshot = Effects("Headshot")

---@type number?
local hit_time

---@param event EffectEvent
function Headshot:damage(event)
  local viewer = hud.viewer()
  if event.part == "head" and viewer and viewer.id == event.source then
    hit_time = hud.time()
    fx.sound({ name = "impact_metal", pitch = 1.6, volume = 0.6 })
  end
end

---@param screen Screen
function Headshot:draw_hud(screen)
  local left = style.fade(hit_time, 0.8)
  if left > 0 then
    hud.text({
      text = "HEADSHOT", x = screen.width / 2, y = screen.height * 0.68, size = 30, bold = true,
      color = style.accent, alpha = left * 3, align = "center", shadow = true,
    })
  end
end

return Headshot
