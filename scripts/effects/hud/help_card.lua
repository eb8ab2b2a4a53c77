-- The controls card. It reads content/input.json, so a new or rebound action shows by itself.
local style = require "effects.hud.style"

---@class HelpCard: Effects
local HelpCard = Effects("HelpCard")

-- These come first, in this order. Any other action follows under its own name.
local ACTIONS = {
  "attack", "aim", "lock_on", "skill", "avoid", "jump", "sprint", "parkour", "reload",
}
local TITLES = {
  aim = "Aim a gun or bow", avoid = "Roll, step back", parkour = "Climb, vault, slide",
  pause = "Menu",
}
local ROW_HEIGHT, PADDING, KEY_SIZE, TITLE_SIZE = 22, 12, 11, 13

---@alias CardRow { title: string, keys: string[] }

---@param rows CardRow[]
---@param title string
---@param ... string? The keys; a row with none is left out.
local function add_row(rows, title, ...)
  local keys = {}
  for _, key in pairs({ ... }) do
    table.insert(keys, key)
  end
  if keys[1] then
    table.insert(rows, { title = title, keys = keys })
  end
end

---@param screen Screen
---@return CardRow[]
local function list_rows(screen)
  local bindings, key_of, rows = hud.bindings(), style.key_of, {}
  local forward, right = bindings.move_forward, bindings.move_right
  add_row(rows, "Move", key_of(forward, 1), key_of(right, -1), key_of(forward, -1),
    key_of(right, 1))
  bindings.move_forward, bindings.move_right = nil, nil
  for _, name in ipairs(ACTIONS) do
    add_row(rows, TITLES[name] or style.title(name), key_of(bindings[name]))
    bindings[name] = nil
  end
  add_row(rows, "Change weapon", key_of(bindings.previous_weapon), key_of(bindings.next_weapon))
  bindings.previous_weapon, bindings.next_weapon = nil, nil
  for name, control in pairs(bindings) do
    if not name:find("^slot_") then -- the weapon slots show their own keys
      add_row(rows, TITLES[name] or style.title(name), key_of(control))
    end
  end
  if screen.exported then
    add_row(rows, "Report a problem", "F8")
  else
    if not screen.online then
      add_row(rows, "Pause, rewind, loop", "F5")
      add_row(rows, "Inspector, console", "F2", screen.console_key)
    end
    add_row(rows, "Debug view", "F3")
  end
  add_row(rows, "Hide this card", "F1")
  return rows
end

---@param rows CardRow[]
local function draw_card(rows)
  local function key_width(key)
    return math.max(18, hud.measure(key, KEY_SIZE, true) + 10)
  end
  local width = 0
  for _, row in ipairs(rows) do
    local row_width = hud.measure(row.title, TITLE_SIZE) + 18
    for _, key in ipairs(row.keys) do
      row_width = row_width + key_width(key) + 3
    end
    width = math.max(width, row_width)
  end

  local left, top = style.margin + PADDING, style.margin + PADDING / 2
  style.draw_panel(style.margin, style.margin, width + 2 * PADDING, #rows * ROW_HEIGHT + PADDING)
  for index, row in ipairs(rows) do
    local x, y = left + width, top + (index - 0.5) * ROW_HEIGHT
    hud.text({ text = row.title, x = left, y = y, size = TITLE_SIZE, color = style.dim })
    for i = #row.keys, 1, -1 do
      local key = row.keys[i]
      local cap = key_width(key)
      x = x - cap
      hud.rect({ x = x, y = y - 9, width = cap, height = 18, radius = 4, color = "#ffffff28" })
      hud.text({
        text = key, x = x + cap / 2, y = y, size = KEY_SIZE, align = "center", bold = true,
      })
      x = x - 3
    end
  end
end

---@param screen Screen
function HelpCard:draw_hud(screen)
  draw_card(screen.help and list_rows(screen) or { { title = "Controls", keys = { "F1" } } })
end

return HelpCard
