-- A number that jumps out of whoever or whatever is hurt.
local style = require "effects.hud.style"

---@class DamageNumbers: Effects
local DamageNumbers = Effects("DamageNumbers")

local SECONDS = 0.8
local MERGE_SECONDS = 0.15 -- hits on one target that come faster than this add up
local MOST = 32
local BIG_HIT = 20

---@type { target: integer, amount: number, point: Vec3, time: number, drift: number }[]
local numbers = {}

---@param event EffectEvent
function DamageNumbers:damage(event)
  local target, point, viewer = event.actor or event.object, event.point, hud.viewer()
  if not point or (viewer and viewer.id == target) then
    return
  end
  local last = numbers[#numbers]
  if last and last.target == target and style.fade(last.time, MERGE_SECONDS) > 0 then
    last.amount, last.time, last.point = last.amount + event.amount, hud.time(), point
    return
  end
  table.insert(numbers, {
    target = target,
    amount = event.amount,
    point = point,
    time = hud.time(),
    drift = math.random(30, 90),
  })
  if #numbers > MOST then
    table.remove(numbers, 1)
  end
end

function DamageNumbers:draw_hud()
  for _, number in ipairs(numbers) do
    local left = style.fade(number.time, SECONDS)
    local x, y = hud.project(number.point)
    if left > 0 and x and y then
      local flight, big = 1 - left ^ 3, number.amount >= BIG_HIT
      hud.text({
        text = ("%.0f"):format(number.amount),
        x = x + 40 + number.drift * flight, y = y - 24 - (110 - number.drift) * flight,
        size = big and 32 or 24, color = big and style.accent or style.text, alpha = left * 3,
        align = "center", bold = true, shadow = true,
      })
    end
  end
end

return DamageNumbers
