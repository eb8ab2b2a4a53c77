-- Changes each shot before it is traced: the pellets weaken with distance, and the gun kicks.
local FULL_DAMAGE_RANGE = 400
local LEAST_DAMAGE_RANGE = 1600
local LEAST_DAMAGE = 0.25
local RECOIL = 3 -- degrees

---@class Shotgun: Equipment
local Shotgun = Equipment("Shotgun")

---@param distance number
---@return number factor
local function falloff(distance)
  local far = (distance - FULL_DAMAGE_RANGE) / (LEAST_DAMAGE_RANGE - FULL_DAMAGE_RANGE)
  return 1 - (1 - LEAST_DAMAGE) * math.max(0, math.min(far, 1))
end

function Shotgun:on_shot(actor, shot)
  shot.falloff = falloff
  actor.aim_pitch = actor.aim_pitch + RECOIL -- the shot already has its direction
end

return Shotgun
