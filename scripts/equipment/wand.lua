-- While the warp wand is in hand, it marks where a cast would land.
local warp_spot = require("lib.warp_spot")

---@class Wand: Equipment
local Wand = Equipment("Wand")

function Wand:end_equip()
  self:every(1 / 60, "mark")
end

---@param actor Actor
function Wand:mark(actor)
  local spot, fits = warp_spot(actor, world.content("weapons/" .. actor.weapon).action.range)
  if spot then
    actor:emit("warp_aim", { position = spot, fits = fits })
  end
end

return Wand
