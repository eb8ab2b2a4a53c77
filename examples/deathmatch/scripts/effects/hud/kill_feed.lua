-- Who killed whom, down the right side; and, under the clock, the kills that concern this player.
-- `scored` is about no actor, so online it comes only once the server has confirmed it.
local style = require "effects.hud.style"

---@class KillFeed: Effects
local KillFeed = Effects("KillFeed")

local MOST_LINES, LINE_SECONDS, NEWS_SECONDS = 5, 6, 2.5
local TOP, ROW_HEIGHT, SIZE, GAP = 130, 30, 15, 10

---@type { event: EffectEvent, time: number, is_mine: boolean }[]
local lines = {}

---@type { text: string, color: string, time: number }?
local news

---@param event EffectEvent
function KillFeed:scored(event)
  local me, killer, victim = hud.player().id, event.killer, event.victim
  local killed, died = killer ~= nil and killer.player == me, victim.player == me
  table.insert(lines, { event = event, time = hud.time(), is_mine = killed or died })
  if #lines > MOST_LINES then
    table.remove(lines, 1)
  end
  if killed then
    news = { text = "You killed " .. victim.name, color = style.text, time = hud.time() }
    fx.sound({ name = "hit", pitch = 1.5 })
  elseif died then
    local text = killer and "Killed by " .. killer.name or "You died"
    news = { text = text, color = (killer or victim).color, time = hud.time() }
  end
end

function KillFeed:level_loaded()
  lines, news = {}, nil
end

---@param event EffectEvent
---@return { name: string, color: string }[]
local function words_of(event)
  local cause = { name = event.cause or "mishap", color = style.dim }
  if event.headshot then
    cause = { name = cause.name .. " headshot", color = style.accent }
  end
  return event.killer and { event.killer, cause, event.victim } or { cause, event.victim }
end

---@param line { event: EffectEvent, is_mine: boolean }
---@param right number
---@param y number
---@param alpha number
local function draw_line(line, right, y, alpha)
  local words, width = words_of(line.event), GAP
  for _, word in ipairs(words) do
    width = width + hud.measure(word.name, SIZE, true) + GAP
  end
  local x = right - width
  local box = { x = x, y = y, width = width, height = ROW_HEIGHT - 4, alpha = alpha }
  style.fill(box, 1, line.is_mine and "#3a4456e8" or style.panel)
  for _, word in ipairs(words) do
    hud.text({
      text = word.name, x = x + GAP, y = y + box.height / 2, size = SIZE, color = word.color,
      alpha = alpha, bold = true,
    })
    x = x + hud.measure(word.name, SIZE, true) + GAP
  end
end

---@param screen Screen
function KillFeed:draw_hud(screen)
  local y = TOP
  for _, line in ipairs(lines) do
    local left = style.fade(line.time, LINE_SECONDS)
    if left > 0 then
      draw_line(line, screen.width - style.margin, y, math.min(1, 10 * left))
      y = y + ROW_HEIGHT
    end
  end
  local left = style.fade(news and news.time, NEWS_SECONDS)
  if news and left > 0 then
    hud.text({
      text = news.text, x = screen.width / 2, y = 120, size = 24, color = news.color,
      alpha = math.min(1, 5 * left), align = "center", bold = true, shadow = true,
    })
  end
end

return KillFeed
