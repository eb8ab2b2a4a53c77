-- The pause menu. scripts/lib/pause.lua says whether it is open, and hears what it sends. The
-- settings never reach the game: the runtime applies them, and keeps them between runs.
local style = require "effects.hud.style"

-- HUD classes draw in order of name, and this one is to cover the rest.
---@class TopMenu: Effects
local TopMenu = Effects("TopMenu")

local WIDTH, ROW_HEIGHT, GAP, PADDING, HEADING = 440, 46, 8, 24, 64

-- Lays a panel in the middle of the screen.
---@param screen Screen
---@param title string
---@param rows integer
---@return fun(options: table): table place Gives a button or a slider the next row.
local function draw_panel(screen, title, rows)
  local height = HEADING + rows * (ROW_HEIGHT + GAP) - GAP
  local x, y = (screen.width - WIDTH) / 2, (screen.height - height) / 2
  hud.cover()
  hud.rect({ x = 0, y = 0, width = screen.width, height = screen.height, color = "#080a0e90" })
  hud.rect({
    x = x - PADDING, y = y - PADDING, width = WIDTH + 2 * PADDING, height = height + 2 * PADDING,
    radius = 12, color = style.dark,
  })
  hud.text({
    text = title, x = x + WIDTH / 2, y = y + 20, size = 30, align = "center", bold = true,
  })
  y = y + HEADING
  return function(options)
    options.x, options.y, options.width, options.height = x, y, WIDTH, ROW_HEIGHT
    options.focus_color = style.accent
    y = y + ROW_HEIGHT + GAP
    return options
  end
end

---@param place fun(options: table): table
---@param title string
---@param is_on boolean
---@return boolean is_on
local function switch(place, title, is_on)
  return hud.button(place({ text = title .. (is_on and ": on" or ": off") })) ~= is_on
end

---@param place fun(options: table): table
local function draw_settings(place)
  local settings = hud.settings()
  settings.volume = hud.slider(place({ text = "Volume", value = settings.volume }))
  settings.sensitivity = hud.slider(place({
    text = "Sensitivity", value = settings.sensitivity, min = 0.2, max = 3, step = 0.1,
  }))
  settings.invert_aim = switch(place, "Invert aim", settings.invert_aim)
  settings.full_screen = switch(place, "Full screen", settings.full_screen)
  hud.change_settings(settings)
end

---@param screen Screen
function TopMenu:draw_hud(screen)
  local menus = hud.shared().menus
  if not (menus and menus[hud.player().id]) then
    return
  end
  local is_alone = #hud.players() == 1
  local place = draw_panel(screen, is_alone and "Paused" or "The game goes on", 6)
  if hud.button(place({ text = "Resume" })) then
    hud.send("resume")
  end
  draw_settings(place)
  if hud.button(place({ text = "Quit" })) then
    hud.quit()
  end
end

return TopMenu
