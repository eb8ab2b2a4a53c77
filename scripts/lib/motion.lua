-- Turns the movement axes into motion. They are relative to the aim, for players and brains alike.
local motion = {}

---Where the actor is being steered: level, and at most 1 long.
---@param actor Actor
---@return Vec3
function motion.direction(actor)
  return actor.input:stick("move_forward", "move_right", actor.aim_yaw)
end

---@param actor Actor
---@return boolean
function motion.wants_to_move(actor)
  local input = actor.input
  return actor.can_move and (input:axis("move_forward") ~= 0 or input:axis("move_right") ~= 0)
end

---Moves the actor in `motion.direction`, for this tick.
---@param actor Actor
function motion.steer(actor)
  actor:move_by_stick("move_forward", "move_right")
end

return motion
