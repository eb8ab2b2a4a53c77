-- All that the game says in play: the names of places, hints, prompts and captions.
local style = require "effects.hud.style"

---@class Story: Effects
---@field news string?
---@field news_time number?
---@field load_time number?
local Story = Effects("Story")

local PLACES = { ward = "THE OUTER WARD", tower = "THE BEACON TOWER" }
local NEWS_SECONDS, FADE_IN_SECONDS, LETTERBOX = 3.5, 0.8, 78

---Draws a line on a plate, with each {action} spelt as its button.
---@param text string
---@param screen Screen
---@param y number
local function draw_line(text, screen, y)
  local bindings = hud.bindings()
  text = text:gsub("{([%w_]+)}", function(action)
    return "[" .. (style.key_of(bindings[action]) or action) .. "]"
  end)
  local width = hud.measure(text, 19) + 40
  style.draw_panel((screen.width - width) / 2, y - 21, width, 42)
  hud.text({ text = text, x = screen.width / 2, y = y, size = 19, align = "center" })
end

---@param text string?
function Story:announce(text)
  self.news, self.news_time = text, hud.time()
end

---@param event EffectEvent
function Story:level_loaded(event)
  self.load_time = hud.time()
  self:announce(PLACES[event.level])
end

---@param event EffectEvent
function Story:picked_up(event)
  self:announce(event.text)
end

function Story:rested()
  self:announce("JOURNEY SAVED")
end

function Story:warden_fell()
  self:announce("THE EMBER IS YOURS")
end

---@param screen Screen
---@param caption string?
local function draw_letterbox(screen, caption)
  for _, y in ipairs({ 0, screen.height - LETTERBOX }) do
    hud.rect({ x = 0, y = y, width = screen.width, height = LETTERBOX, color = "#000000" })
  end
  hud.text({
    text = caption or "", x = screen.width / 2, y = screen.height - LETTERBOX / 2, size = 24,
    color = style.accent, align = "center",
  })
end

---@param hero ActorCopy
---@param screen Screen
local function draw_advice(hero, screen)
  local data, boss = hero.data, hud.actor(hud.shared().boss)
  local usable = hud.object(data.usable)
  if data.struggle then
    draw_line("{attack} again and again to break free", screen, 600)
    style.fill({ x = screen.width / 2 - 150, y = 626, width = 300, height = 8 }, data.struggle,
      style.accent)
  elseif boss and boss.state == "Kneel" and boss.data.phase == 1 then
    draw_line("Strike the ember", screen, 612)
  elseif usable and usable.data.prompt then
    draw_line("{use}  " .. usable.data.prompt, screen, 590)
  elseif data.hint and not boss then
    draw_line(data.hint, screen, 650)
  end
end

function Story:draw_hud(screen)
  local hero, shared = hud.viewer(), hud.shared()
  if shared.menu then
    return
  elseif shared.shot then
    draw_letterbox(screen, hud.content("shots")[shared.shot.name].caption)
  elseif hero and hero.health > 0 then
    draw_advice(hero, screen)
  end
  hud.rect({
    x = 0, y = 0, width = screen.width, height = screen.height, color = "#000000",
    alpha = style.fade(self.load_time, FADE_IN_SECONDS),
  })
  local left = style.fade(self.news_time, NEWS_SECONDS)
  if self.news and left > 0 then
    hud.text({
      text = self.news, x = screen.width / 2, y = 170, size = 38, bold = true, align = "center",
      color = "#ffe9b8", shadow = true, alpha = math.min(left * 4, 1),
    })
  end
end

return Story
