-- The railgun's beam hangs in the air, and so gives away where it came from.
local impacts = require "effects.impacts"

---@class RailgunEffects: Effects
local Railgun = Effects("Railgun")

local COLOR = "#b48cff"

---@param shot Shot
function Railgun:fire(shot)
  fx.sound({ name = "pistol", position = shot.muzzle, pitch = 0.55, range = 12000 })
  fx.sound({ name = "warp", position = shot.muzzle, pitch = 1.8, volume = 0.6 })
  fx.flash({ position = shot.muzzle, direction = shot.direction, size = 36, color = COLOR })
  fx.tracer({
    from = shot.muzzle, to = shot.impact_point, speed = 0, size = 5, life = 0.7, color = COLOR,
  })
  if shot.blocked then
    impacts.play(shot, { attacker = shot.shooter, scale = 1.8 })
  end
end

return Railgun
