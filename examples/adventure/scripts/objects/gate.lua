-- A portcullis that slides up by `data.rise`, in `data.seconds`. While it is in the way, no enemy's
-- path leads through it.
local journey = require("lib.journey")

---@class Gate: ObjectScript
local Gate = Object("Gate")

function Gate:start(object)
  if journey.is_done(object.name) then
    object.position = object.home + vec3.up * object.data.rise
  end
end

---@param object Object
---@param up boolean
function Gate:slide(object, up)
  local data = object.data
  object:move_to(object.home + vec3.up * (up and data.rise or 0), data.seconds, { ease = "smooth" })
  object:emit("machine_started")
end

function Gate:on_arrive(object)
  object:emit("machine_stopped")
end

-- This one is sunk in the floor, and bars the way back while the Warden fights.
---@class Bars: Gate
local Bars = Object("Bars", "Gate")

function Bars:start(object)
  self:on("phase_began", function(_, _, event)
    if event.phase == 1 then
      self:slide(object, true)
    end
  end)
  self:on("warden_fell", function() self:slide(object, false) end)
end
