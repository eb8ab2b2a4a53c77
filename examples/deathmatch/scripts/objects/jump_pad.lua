-- Throws whoever steps on it to the marker that its `data.to` names, in `data.seconds`.
---@class FighterPad: ObjectScript
local JumpPad = Object("JumpPad")

function JumpPad:on_enter(object, actor)
  local landing = assert(world.marker(object.data.to), "the pad's data.to names no marker")
  local seconds = object.data.seconds
  local against_gravity = vec3.up * (actor.gravity * seconds / 2)
  actor:launch((landing.position - actor.position) / seconds + against_gravity)
  actor:emit("launched", { position = object.position })
end

return JumpPad
