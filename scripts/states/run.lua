local motion = require("lib.motion")

-- Change these while the game runs, and save. A character's `data` may have its own.
local RUN_SPEED = 600
local SPRINT_SPEED = 900

---@class Run: Grounded
local Run = State("Run", "Grounded")

---Overrides end with the state, so Run never has to put the speed back.
---@param actor Actor
function Run:set_pace(actor)
  if actor.input:held("sprint") then
    self:override("max_speed", actor.data.sprint_speed or SPRINT_SPEED)
    self:override("locomotion", "sprint")
  else
    self:override("max_speed", actor.data.run_speed or RUN_SPEED)
    self:override("locomotion", "run")
  end
end

function Run:enter(actor)
  Run.super.enter(self, actor)
  self:set_pace(actor)
end

function Run:update(actor)
  self:set_pace(actor)
  motion.steer(actor)
  if not self:try_moves(actor) and not motion.wants_to_move(actor) then
    actor:change_state("Idle")
  end
end

return Run
