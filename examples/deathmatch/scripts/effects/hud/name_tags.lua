-- A name and a health bar over each fighter in sight. Walls hide them, so they give nobody away.
local style = require "effects.hud.style"

---@class FighterTags: Effects
local FighterTags = Effects("FighterTags")

local BAR_WIDTH = 44

---@param contestant table
---@param actor ActorCopy
local function draw_tag(contestant, actor)
  local x, y = hud.project(actor.position + vec3(0, 0, actor.height + 14))
  if not (x and y and hud.visible(actor.eye)) then
    return
  end
  hud.text({
    text = contestant.name, x = x, y = y - 20, size = 14, color = contestant.color,
    align = "center", bold = true, shadow = true,
  })
  local bar = { x = x - BAR_WIDTH / 2, y = y - 9, width = BAR_WIDTH, height = 4 }
  style.fill(bar, 1, style.panel)
  style.fill(bar, actor.health / actor.max_health, style.text)
end

function FighterTags:draw_hud()
  for _, contestant in ipairs(hud.shared().roster or {}) do
    local actor = hud.actor(contestant.actor)
    if actor and actor.health > 0 and contestant.player ~= hud.player().id then
      draw_tag(contestant, actor)
    end
  end
end

return FighterTags
