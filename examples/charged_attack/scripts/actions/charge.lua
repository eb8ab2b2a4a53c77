-- One swing that waits at the top while attack is held, and lands harder the longer it waited. It
-- falls by itself at full charge.
local melee = require("lib.melee")

---@class Charge: Action
---@field montage Montage
---@field power number from 0 to 1
local Charge = Action("Charge")

function Charge:start()
  local params = self.params
  self.power = 0
  self.montage = self:play(params.montage, { section = params.section })
  self.montage:at(params.section, params.hold_frame, "hold")
end

function Charge:hold(actor)
  if actor.input:held("attack") then
    self.montage.rate = 0
  end
end

function Charge:update(actor, dt)
  if self.montage.rate > 0 then
    return
  elseif self.power < 1 and actor.input:held("attack") then
    self.power = math.min(self.power + dt / self.params.charge_time, 1)
  else
    self.montage.rate = 1
    if self.power == 1 then
      actor:emit("weapon_flare", { color = "#ff9420" })
    end
  end
end

---@param range number[]
---@return number
function Charge:by_power(range)
  return range[1] + (range[2] - range[1]) * self.power
end

function Charge:on_hit(actor, hit)
  melee.strike(actor, hit, {
    damage = self:by_power(self.params.damage),
    knockback = self:by_power(self.params.knockback),
    hit_stop = self.params.hit_stop,
  })
end

function Charge:on_montage_end()
  self:finish()
end

-- For `riposte frames`.
function Charge:frame_data()
  return { { name = "uncharged", section = self.params.section, damage = self.params.damage[1] } }
end

return Charge
