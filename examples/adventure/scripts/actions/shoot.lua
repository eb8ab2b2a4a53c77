-- Draws, holds for long enough to be noticed, and looses one bolt along the aim.
local bolt = require("lib.bolt")

---@class Shoot: Action
local Shoot = Action("Shoot")

function Shoot:start()
  self:play(self.params.montage)
end

function Shoot:on_notify(actor, name)
  if name == "loose" then
    bolt.loose(actor)
  end
end

function Shoot:on_montage_end()
  self:finish()
end

return Shoot
