-- Works the HUD's buttons and sliders, its widgets, as a player would: one frame is drawn to see
-- them, and in the next one is chosen.

---@type table<string, function>, table<string, function>
local host, compare = ...
local show = compare.show

local menus = {}

-- Draws a frame. Each widget gains its `number` among them all, by which it is chosen.
---@return table[] enabled
---@return table<string, true> disabled By their text.
local function find_widgets()
  local enabled, disabled, count = {}, {}, 0
  for _, item in ipairs(host.hud(0)) do
    if item.kind == "button" or item.kind == "slider" then
      count = count + 1
      item.number = count
      if item.disabled then
        disabled[item.text] = true
      else
        table.insert(enabled, item)
      end
    end
  end
  return enabled, disabled
end

---@param widget table
---@param value any
---@return string? problem
local function check_value(widget, value)
  if widget.kind == "button" then
    return value ~= nil and show(widget.text) .. " is a button, which takes no value" or nil
  elseif not (type(value) == "number" and value >= widget.min and value <= widget.max) then
    local text = "the slider %s takes a value from %g to %g, not %s"
    return text:format(show(widget.text), widget.min, widget.max, show(value))
  end
end

---@param text any
---@param value any
---@return string? problem Why nothing was chosen.
function menus.click(text, value)
  local enabled, disabled = find_widgets()
  local texts, found = {}, {}
  for _, widget in ipairs(enabled) do
    table.insert(texts, widget.text)
    found[#found + 1] = widget.text == text and widget or nil
  end
  if #found > 1 then
    return ("%d buttons or sliders say %s"):format(#found, show(text))
  elseif #found == 0 and disabled[text] then
    return show(text) .. " is disabled"
  elseif #found == 0 then
    local shown = texts[1] and show(texts) or "none"
    return "no button or slider says " .. show(text) .. "; the HUD has " .. shown
  end
  local problem = check_value(found[1], value)
  if not problem then
    host.hud(found[1].number, value)
  end
  return problem
end

-- Counts round whatever can be chosen, so that any choice is good in any menu, or in none. Each
-- time round takes a slider to another place: its ends first.
---@param choice integer From 1.
local function choose_by_number(choice)
  local enabled = find_widgets()
  if enabled[1] then
    local widget = enabled[(choice - 1) % #enabled + 1]
    local share = ({ 1, 0, 0.5, 0.25, 0.75 })[(choice - 1) // #enabled % 5 + 1]
    local value, namesakes = widget.min and widget.min + share * (widget.max - widget.min), 0
    for _, other in ipairs(enabled) do
      namesakes = namesakes + (other.text == widget.text and 1 or 0)
    end
    if namesakes == 1 then
      host.note_choice(widget.text, value)
    end
    host.hud(widget.number, value)
  end
end

-- A fault may be mended by taking its button away, so one that is not there is no failure.
---@param choice any
function menus.choose(choice)
  if math.type(choice) == "integer" then
    return choose_by_number(choice)
  end
  local named = type(choice) == "table" and choice or { choice }
  if type(named[1]) ~= "string" then
    error("a choice is a text, a text and a value, or a whole number, not " .. show(choice), 0)
  end
  local problem = menus.click(named[1], named[2])
  if problem then
    log(("the choice after tick %d is left out: %s"):format(world.tick, problem))
  end
end

return menus
