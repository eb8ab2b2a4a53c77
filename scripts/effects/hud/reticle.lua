-- The crosshair, with the hit marker and the bow's power around it.
local style = require "effects.hud.style"

---@class Reticle: Effects
local Reticle = Effects("Reticle")

local OUTLINE = "#00000070"

---@type number?, number?, number? When the player last fired, hurt someone, and pulled the bow.
local shot_time, hit_time, draw_time
local killed, power = false, 0

---@param id integer?
---@return boolean
local function is_viewer(id)
  local viewer = hud.viewer()
  return viewer ~= nil and viewer.id == id
end

---@param shot Shot
function Reticle:shot(shot)
  if is_viewer(shot.shooter) then
    shot_time = hud.time()
  end
end

---@param event EffectEvent
function Reticle:damage(event)
  if is_viewer(event.source) then
    local target = hud.actor(event.actor)
    hit_time, killed = hud.time(), not event.object and (not target or target.health <= 0)
  end
end

---@param event EffectEvent
function Reticle:bow_draw(event)
  if is_viewer(event.actor) then
    draw_time, power = hud.time(), event.power
  end
end

-- Four strokes that point away from (x, y), each with a dark edge to show against the sky.
---@param x number
---@param y number
---@param strokes { turn: number, from: number, to: number, color: string, alpha: number? }
local function draw_strokes(x, y, strokes)
  for angle = strokes.turn, 359, 90 do
    local way = vec3.from_yaw(angle)
    local line = {
      x = x + way.x * strokes.from, y = y + way.y * strokes.from,
      to_x = x + way.x * strokes.to, to_y = y + way.y * strokes.to,
      thickness = 4, color = OUTLINE, alpha = strokes.alpha,
    }
    hud.line(line)
    line.thickness, line.color = 2, strokes.color
    hud.line(line)
  end
end

---@param actor ActorCopy
---@return boolean
local function aims(actor)
  local tag = actor.weapon_tag or ""
  return actor.first_person or actor.ammo ~= nil or tag:find("^weapon%.bow") ~= nil
end

---@param screen Screen
function Reticle:draw_hud(screen)
  local actor, aim = hud.viewer(), hud.aim()
  if not actor or not aim or actor.health <= 0 or not aims(actor) then
    return
  end
  -- The third-person camera is not at the eye, so the middle of the screen is not where shots go.
  ---@type number?, number?
  local x, y = screen.width / 2, screen.height / 2
  if not screen.first_person then
    x, y = hud.project(aim.impact_point)
  end
  if not (x and y) then
    return
  end

  local color = aim.target and style.danger or style.text
  hud.circle({ x = x, y = y, radius = 2.6, color = OUTLINE })
  hud.circle({ x = x, y = y, radius = 1.6, color = color })
  if actor.spread then
    local gap = 7 + actor.spread * 9 + 5 * style.fade(shot_time, 0.15)
    draw_strokes(x, y, { turn = 0, from = gap, to = gap + 7, color = color })
  end
  local marker = style.fade(hit_time, 0.25)
  if marker > 0 then
    color = killed and style.danger or style.text
    draw_strokes(x, y, { turn = 45, from = 10, to = 19, color = color, alpha = marker * 2 })
  end
  if style.fade(draw_time, 0.05) > 0 then
    color = power >= 1 and style.accent or style.text
    hud.circle({ x = x, y = y, radius = 25, thickness = 5, color = OUTLINE })
    hud.circle({ x = x, y = y, radius = 24, thickness = 3, fraction = power, color = color })
  end
end

return Reticle
