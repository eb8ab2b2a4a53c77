-- A health bar over every other actor that the camera can see. HUD classes draw in order of name.
local style = require "effects.hud.style"

---@class ActorBars: Effects
local ActorBars = Effects("ActorBars")

local RANGE = 2500
local MOST_BARS = 100 -- in a crowd, the nearest
local DRAIN_SECONDS = 0.9

---@type table<integer, { time: number, amount: number }> The damage that each bar still shows.
local recent = {}

---@param id integer
---@return number
local function recent_damage(id)
  local hurt = recent[id]
  return hurt and hurt.amount * math.min(1, 2 * style.fade(hurt.time, DRAIN_SECONDS)) or 0
end

---@param event EffectEvent
function ActorBars:damage(event)
  if event.object then
    return
  end
  recent[event.actor] = { time = hud.time(), amount = recent_damage(event.actor) + event.amount }
end

---@param event EffectEvent
function ActorBars:removed(event)
  recent[event.actor] = nil
end

---@param actor ActorCopy
local function draw_bar(actor)
  local x, y, depth = hud.project(actor.position + vec3(0, 0, actor.height + 22))
  if not (x and y and depth and hud.visible(actor.eye)) then
    return
  end
  local width = math.max(36, math.min(84, 40000 / depth))
  local alpha = math.min(1, (RANGE - depth) / 400)
  local bar = { x = x - width / 2, y = y, width = width, height = 5, alpha = alpha }
  hud.rect({
    x = bar.x - 1.5, y = y - 1.5, width = width + 3, height = 8, radius = 3, color = style.panel,
    alpha = alpha,
  })
  style.fill(bar, (actor.health + recent_damage(actor.id)) / actor.max_health, style.text)
  style.fill(bar, actor.health / actor.max_health, actor.team and style.danger or style.accent)
end

---@param screen Screen
function ActorBars:draw_hud(screen)
  local viewer, actors = hud.viewer(), hud.actors(screen.camera, RANGE)
  table.sort(actors, function(a, b)
    return a.position:distance(screen.camera) > b.position:distance(screen.camera)
  end)
  for i = math.max(1, #actors - MOST_BARS + 1), #actors do
    local actor = actors[i]
    if actor.health > 0 and actor.visible and not (viewer and viewer.id == actor.id) then
      draw_bar(actor)
    end
  end
end

return ActorBars
