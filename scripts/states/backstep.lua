-- A hop straight back from the aim. The distance is the root motion of montages/backstep.json.
---@class BackStep: Move
local BackStep = State("BackStep", "Move")

function BackStep:enter()
  self:override("use_control_rotation", true)
  self:play("backstep")
end

return BackStep
