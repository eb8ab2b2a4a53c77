-- The bars: the hero's health and stamina, the Warden's, and those of the wounded.
local style = require "effects.hud.style"

---@class Status: Effects
---@field hurt_time number?
---@field gasp_time number?
local Status = Effects("Status")

local POINT_WIDTH = 2.4 -- so that a relic makes its bar longer
local BOSS_WIDTH = 620

---@param box { x: number, y: number, width: number, height: number, alpha: number? }
---@param share number
---@param color string
local function draw_bar(box, share, color)
  hud.rect({
    x = box.x - 2, y = box.y - 2, width = box.width + 4, height = box.height + 4, radius = 3,
    color = style.panel,
  })
  style.fill(box, share, color)
end

---@param event EffectEvent
function Status:damage(event)
  if event.actor == hud.player().actor then
    self.hurt_time = hud.time()
  end
end

---@param event EffectEvent
function Status:refused(event)
  if event.reason == "winded" then
    self.gasp_time = hud.time()
  end
end

---@param hero ActorCopy
function Status:draw_hero(hero)
  local data = hero.data
  draw_bar({ x = 36, y = 36, width = hero.max_health * POINT_WIDTH, height = 14 },
    hero.health / hero.max_health, "#e0483c")
  local box = { x = 36, y = 58, width = data.max_stamina * POINT_WIDTH, height = 9 }
  draw_bar(box, data.stamina / data.max_stamina, data.winded and style.dim or style.health)
  box.alpha = style.fade(self.gasp_time, 0.3)
  style.fill(box, 1, style.danger)
end

---@param boss ActorCopy
---@param screen Screen
local function draw_boss(boss, screen)
  local x = (screen.width - BOSS_WIDTH) / 2
  hud.text({ text = boss.data.title, x = x, y = 650, size = 18, bold = true, shadow = true })
  draw_bar({ x = x, y = 668, width = BOSS_WIDTH, height = 11 }, boss.health / boss.max_health,
    boss.data.phase == 1 and "#ffa62b" or "#ff5a1f")
end

---@param actor ActorCopy
local function draw_wounded(actor)
  local x, y = hud.project(actor.position + vec3.up * (actor.height + 30))
  if x and y and hud.visible(actor.eye) then
    draw_bar({ x = x - 30, y = y, width = 60, height = 4 }, actor.health / actor.max_health,
      style.danger)
  end
end

function Status:draw_hud(screen)
  local hero, shared = hud.viewer(), hud.shared()
  if not hero or shared.shot or shared.menu then
    return
  end
  for _, actor in ipairs(hud.actors()) do
    if actor.id == shared.boss then
      draw_boss(actor, screen)
    elseif actor.id ~= hero.id and actor.health > 0 and actor.health < actor.max_health then
      draw_wounded(actor)
    end
  end
  hud.rect({
    x = 0, y = 0, width = screen.width, height = screen.height, color = "#e0201030",
    alpha = style.fade(self.hurt_time, 0.35),
  })
  self:draw_hero(hero)
end

return Status
