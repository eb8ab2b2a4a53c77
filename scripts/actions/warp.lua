-- Casts the actor to the marked spot, up to the action's `range` away.
local warp_spot = require("lib.warp_spot")

---@class Warp: Cast
local Warp = Action("Warp", "Cast")

function Warp:cast(actor)
  local spot, fits = warp_spot(actor, self.params.range)
  if spot and fits then
    actor:emit("warp", { from = actor.position, to = spot })
    actor.position = spot
  else
    actor:emit("refused", { what = "warp", reason = spot and "no_room" or "no_ground" })
  end
end

function Warp:validate(report)
  Warp.super.validate(self, report)
  report:number("range", self.params.range)
end

return Warp
