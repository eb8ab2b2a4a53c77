-- Aiming down the sights of a gun or a bow, for as long as the button is held. `data.aiming` tells
-- the camera to zoom.
local focus = require("lib.focus")

local PACE = 0.55

---@class Aiming: Trait
local Aiming = Trait("Aiming")

function Aiming:start(actor)
  self:multiply("max_speed", PACE)
  actor.data.aiming = true
end

function Aiming:update(actor)
  if not (actor.input:held("aim") and focus.can_aim(actor)) then
    self:finish()
  end
end

function Aiming:stop(actor)
  actor.data.aiming = nil
end

return Aiming
