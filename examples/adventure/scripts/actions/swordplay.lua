-- The starter's combo, with three changes. Each swing costs stamina and turns toward a foe, and a
-- roll or a parry can cut it short at any time but while the blade is live.
local moveset = require("lib.moveset")

---@class Swordplay: Combo
local Swordplay = Action("Swordplay", "Combo")

function Swordplay:on_section(actor)
  moveset.square_up(actor)
  actor:trait("Stamina"):spend(actor, "Swing")
end

function Swordplay:update(actor, dt)
  Swordplay.super.update(self, actor, dt)
  self.queued = self.queued and not actor.data.winded
  if not self.montage:in_window("hit") then
    moveset.try_escape(actor)
  end
end

return Swordplay
