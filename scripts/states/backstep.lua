-- A hop straight back from the aim. The distance is the root motion of montages/backstep.json.
local motion = require("lib.motion")
local moves = require("lib.moves")

---@class BackStep: Move
local BackStep = State("BackStep", "Move")

moves.ground.BackStep = {
  action = "avoid",
  order = 20, -- before Roll, which takes every other direction
  when = function(actor)
    return motion.wants_to_move(actor) and actor.input:axis("move_forward") < 0
  end,
}

function BackStep:enter()
  self:override("use_control_rotation", true)
  self:play("backstep")
end

return BackStep
