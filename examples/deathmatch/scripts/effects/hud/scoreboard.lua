-- The clock and the race along the top, and the whole table on request or when the round is over.
local style = require "effects.hud.style"

---@class Scoreboard: Effects
local Scoreboard = Effects("Scoreboard")

local WIDTH, HEADING, PADDING = 520, 108, 24

---@param text any
---@param x number
---@param y number
---@param size number
---@param color string
---@param align "left"|"center"|"right"
local function write(text, x, y, size, color, align)
  hud.text({
    text = tostring(text), x = x, y = y, size = size, color = color, align = align, bold = true,
  })
end

---This player's kills on the left, and those of the best rival on the right.
---@param shared table
---@param middle number
local function draw_race(shared, middle)
  local me, rival
  for _, contestant in ipairs(shared.roster) do
    if contestant.player == hud.player().id then
      me = contestant
    else
      rival = rival or contestant
    end
  end
  local top, left = style.margin, math.max(shared.time_left or 0, 0)
  style.draw_panel(middle - 170, top, 340, 52)
  write(("%d:%02d"):format(left // 60, left % 60), middle, top + 19, 24,
    left <= 30 and style.danger or style.text, "center")
  write("FIRST TO " .. hud.content("match").kills_to_win, middle, top + 41, 11, style.dim, "center")
  for side, contestant in pairs({ [-1] = me, [1] = rival }) do
    write(contestant.kills, middle + side * 110, top + 19, 24, contestant.color, "center")
    write(contestant == me and "YOU" or contestant.name, middle + side * 110, top + 41, 11,
      style.dim, "center")
  end
end

---@param shared table
---@return string text
---@return string color
local function headline(shared)
  local winner = shared.result and shared.result.winner
  if winner then
    return winner.player == hud.player().id and "You win" or winner.name .. " wins", winner.color
  end
  return shared.result and "A draw" or "Round " .. shared.round, style.text
end

---@param shared table
---@param screen Screen
local function draw_table(shared, screen)
  local step = math.min(34, 400 / #shared.roster)
  local height = HEADING + #shared.roster * step + PADDING / 2
  local x, top = (screen.width - WIDTH) / 2, (screen.height - height) / 2 - 20
  local kills, deaths = x + WIDTH - 130, x + WIDTH - PADDING
  hud.rect({ x = x, y = top, width = WIDTH, height = height, radius = 10, color = "#10141bf0" })
  local title, color = headline(shared)
  write(title, x + WIDTH / 2, top + 40, 32, color, "center")
  write("KILLS", kills, top + HEADING - 16, 11, style.dim, "right")
  write("DEATHS", deaths, top + HEADING - 16, 11, style.dim, "right")
  for place, contestant in ipairs(shared.roster) do
    local y = top + HEADING + (place - 0.5) * step
    if contestant.player == hud.player().id then
      local row = { x = x + 10, y = y - step / 2, width = WIDTH - 20, height = step }
      style.fill(row, 1, "#ffffff20")
    end
    write(place, x + PADDING + 14, y, 16, style.dim, "right")
    write(contestant.name, x + PADDING + 32, y, 18, contestant.color, "left")
    if not contestant.player then
      local after_name = x + PADDING + 40 + hud.measure(contestant.name, 18, true)
      write("BOT", after_name, y + 1, 10, style.dim, "left")
    end
    write(contestant.kills, kills, y, 18, style.text, "right")
    write(contestant.deaths, deaths, y, 18, style.dim, "right")
  end
end

function Scoreboard:round_over()
  fx.sound({ name = "slam", pitch = 0.8 })
end

---@param screen Screen
function Scoreboard:draw_hud(screen)
  local shared = hud.shared()
  if not shared.roster then
    return
  end
  draw_race(shared, screen.width / 2)
  if shared.shows_results or shared.wants_scores[hud.player().id] then
    draw_table(shared, screen)
  end
end

return Scoreboard
