-- Raises the gate that its `data.opens` names, for good, and shows that in its `data.shot`.
local journey = require("lib.journey")
local scene = require("lib.scene")

local THROW, THROW_SECONDS = 100, 0.5

---@class Lever: Usable
local Lever = Object("Lever", "Usable")

function Lever:start(object)
  if journey.is_done(object.data.opens) then
    object.data.prompt, object.yaw = nil, object.home_yaw + THROW
  end
end

function Lever:use(object)
  object.data.prompt = nil
  object:move_to(object.home, THROW_SECONDS, { turn = THROW, ease = "smooth" })
  object:emit("lever_pulled")
  journey.mark_done(object.data.opens)
end

function Lever:on_arrive(object)
  local gate = assert(world.object(object.data.opens), "the lever's data.opens names no object")
  gate.script:slide(gate, true)
  scene.show(object.data.shot)
end

return Lever
