-- The HUD's colours, and the shapes that its parts share. The screen is 720 units high.
local style = {
  margin = 24,
  panel = "#10141bb4",
  text = "#f4f6fa",
  dim = "#b4bdcb",
  dark = "#10141b",
  accent = "#ffcf5c",
  health = "#6fe3a1",
  danger = "#ff5548",
}

---@param x number
---@param y number
---@param width number
---@param height number
function style.draw_panel(x, y, width, height)
  hud.rect({ x = x, y = y, width = width, height = height, radius = 6, color = style.panel })
end

-- Fills `share` of a box from the left.
---@param box { x: number, y: number, width: number, height: number, alpha: number? }
---@param share number
---@param color string
function style.fill(box, share, color)
  hud.rect({
    x = box.x, y = box.y, width = box.width * math.min(share, 1), height = box.height, radius = 2,
    color = color, alpha = box.alpha,
  })
end

-- 1 at the time `since`, falling to 0 over `seconds`. It is 0 before then too, as after a rewind.
---@param since number?
---@param seconds number
---@return number
function style.fade(since, seconds)
  local age = hud.time() - (since or -math.huge)
  return age > -0.1 and math.max(0, math.min(1, 1 - age / seconds)) or 0
end

-- "next_weapon" becomes "Next weapon".
---@param name string
---@return string
function style.title(name)
  return (name:gsub("_", " "):gsub("^%l", string.upper))
end

-- The first key or mouse button of a control; with `scale`, the first that pushes an axis that way.
---@param bindings Binding[]?
---@param scale number?
---@return string?
function style.key_of(bindings, scale)
  for _, binding in ipairs(bindings or {}) do
    if binding.device ~= "pad" and (not scale or binding.scale == scale) then
      return binding.label
    end
  end
end

return style
