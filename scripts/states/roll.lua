-- A roll the way that the actor is steered. The montage's window says when nothing can hurt it.
local motion = require("lib.motion")
local moves = require("lib.moves")

---@class Roll: Move
local Roll = State("Roll", "Move")

moves.ground.Roll = { action = "avoid", order = 30, when = motion.wants_to_move }

function Roll:enter(actor)
  self:override("use_control_rotation", false)
  if motion.wants_to_move(actor) then
    actor.yaw = motion.direction(actor):yaw()
  end
  self:play("roll")
end

function Roll:on_window_open(_, name)
  if name == "invulnerable" then
    self:override("invulnerable", true)
  end
end

function Roll:on_window_close(_, name)
  if name == "invulnerable" then
    self:release("invulnerable")
  end
end

return Roll
