-- Goes up and down, and rests at each end. Whoever stands on it rides along.
---@class Lift: ObjectScript
---@field raised boolean?
local Lift = Object("Lift")

function Lift:start(object)
  self:after(object.data.rest, "set_off")
end

---@param object Object
function Lift:set_off(object)
  self.raised = not self.raised
  local height = self.raised and object.data.rise or 0
  object:move_to(object.home + vec3.up * height, object.data.seconds, { ease = "smooth" })
end

function Lift:on_arrive(object)
  self:after(object.data.rest, "set_off")
end

return Lift
