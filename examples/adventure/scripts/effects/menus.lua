-- The title, the ending, and what follows a death. The rules say which is open, and hear what is
-- chosen. The starter's pause menu, with the settings, opens over any of them.
local style = require "effects.hud.style"

---@class Menus: Effects
local Menus = Effects("Menus")

local LEFT, TOP, WIDTH, HEIGHT, GAP = 90, 370, 280, 48, 10

---@param screen Screen
---@param heading string
---@param line string
local function draw_heading(screen, heading, line)
  for band = 0, 99 do -- a shade that thins out to the right
    hud.rect({
      x = band * 8, y = 0, width = 8, height = screen.height, color = "#05060a",
      alpha = 0.6 * math.min(1, (100 - band) / 60),
    })
  end
  hud.text({ text = heading, x = LEFT, y = 220, size = 64, bold = true, color = "#ffe9b8" })
  hud.rect({ x = LEFT, y = 268, width = 120, height = 3, color = "#ffa62b" })
  hud.text({ text = line, x = LEFT, y = 302, size = 20, color = style.dim })
end

---@param choices string[][] the words and the command of each
local function offer(choices)
  for row, choice in ipairs(choices) do
    if hud.button({
      text = choice[1], x = LEFT, y = TOP + (row - 1) * (HEIGHT + GAP), width = WIDTH,
      height = HEIGHT, color = "#2a3042e0", focus_color = "#ffb84d",
    }) then
      hud.send(choice[2])
    end
  end
end

---@param tally table<string, number>
---@return string
local function account(tally)
  return ("Time %d:%02d      Parries %d      Deaths %d"):format(
    tally.seconds // 60, tally.seconds % 60 // 1, tally.parries, tally.deaths)
end

function Menus:draw_hud(screen)
  local shared = hud.shared()
  if shared.menus and shared.menus[hud.player().id] then
    return
  elseif shared.menu == "title" then
    draw_heading(screen, "THE LAST EMBER", "The beacon has gone out. Climb up, and light it.")
    local choices = { { "New game", "new_game" }, { "Quit", "quit" } }
    if shared.can_continue then
      table.insert(choices, 1, { "Continue", "continue" })
    end
    offer(choices)
  elseif shared.menu == "fallen" then
    draw_heading(screen, "FALLEN", "The fire remembers you.")
    offer({ { "Rise again", "continue" }, { "Back to the title", "title" } })
  elseif shared.menu == "ending" then
    draw_heading(screen, "THE BEACON BURNS", account(shared.tally))
    offer({ { "Back to the title", "title" } })
  end
end

return Menus
