-- Draws while attack is held, and looses an arrow on release: faster and harder for a longer draw.
-- In the action, `speed` and `damage` each go from no draw to a full one, which takes `draw_time`.

---@class Bow: Action
---@field montage Montage
---@field drawn number seconds
local Bow = Action("Bow")

---@param range number[]
---@param power number
---@return number
local function by_power(range, power)
  return range[1] + (range[2] - range[1]) * power
end

---@return number power from 0 to 1
function Bow:power()
  return math.min(self.drawn / self.params.draw_time, 1)
end

function Bow:start()
  self.drawn = 0
  self.montage = self:play(self.params.montage, { rate = self.params.play_rate })
end

function Bow:update(actor, dt)
  if self.montage.section == "Release" then
    return
  end
  if actor.input:held("attack") then
    self.drawn = self.drawn + dt
    actor:emit("bow_draw", { power = self:power() })
  else
    self.montage:jump("Release")
  end
end

function Bow:on_notify(actor, name)
  if name ~= "loose" then
    return
  end
  local params, power = self.params, self:power()
  world.projectile({
    position = actor.eye,
    velocity = actor.aim * by_power(params.speed, power),
    gravity = params.gravity,
    radius = params.radius,
    prop = params.prop,
    life = params.life,
    source = actor,
    -- It sticks where it lands, since this leaves its velocity alone.
    on_hit = function(arrow, hit)
      local target = hit.actor or hit.object
      if target and target.health then
        target:damage({
          amount = math.floor(by_power(params.damage, power) + 0.5),
          source = actor,
          kind = "arrow",
          point = hit.impact_point,
          part = hit.part,
          direction = arrow.velocity:normalized(),
          knockback = params.knockback * power,
        })
      end
    end,
  })
end

function Bow:on_montage_end()
  self:finish()
end

function Bow:validate(report)
  local params = self.params
  if report:montage("montage", params.montage) then
    report:section("montage", params.montage, "Release")
  end
  report:number("play_rate", params.play_rate or 1, 0.001, 1000)
  report:number("draw_time", params.draw_time, 0.001)
  report:number("knockback", params.knockback, -math.huge)
  for _, key in ipairs({ "speed", "damage" }) do
    local range = params[key]
    if type(range) ~= "table" or #range ~= 2 then
      report:problem(key, "this must be two numbers: for no draw, and for a full one")
    else
      report:number(key .. "[0]", range[1])
      report:number(key .. "[1]", range[2])
    end
  end
  for key, least in pairs({ gravity = -math.huge, radius = 0, life = 0 }) do
    report:number(key, params[key] or 0, least)
  end
end

function Bow:frame_data()
  local damage = self.params.damage
  return {
    { name = "snap shot", section = "Release", notify = "loose", damage = damage[1] },
    { name = "full draw", section = "Release", notify = "loose", damage = damage[2],
      charge = self.params.draw_time },
  }
end

return Bow
