local motion = require("lib.motion")

---@class Idle: Grounded
local Idle = State("Idle", "Grounded")

function Idle:enter(actor)
  Idle.super.enter(self, actor)
  self:override("locomotion", "idle")
end

function Idle:update(actor)
  if not self:try_moves(actor) and motion.wants_to_move(actor) then
    motion.steer(actor)
    actor:change_state("Run")
  end
end

return Idle
