-- Works an actor's stick and aim as a player would, and keeps it out of others' way.
local steering = {}

local PERSONAL_SPACE = 3.5 -- in radii of its capsule, from centre to centre
local STRONGEST_PUSH = 0.8 -- of a full stick
local STILL = vec3(0, 0, 0)

---Holds the stick so as to move in a direction, whichever way the actor aims.
---@param actor Actor
---@param direction Vec3 level; its length is the share of full speed
function steering.move(actor, direction)
  local stick, input = direction:rotated(-actor.aim_yaw), actor.input
  local forward, right = stick.x, stick.y
  local scale = math.max(math.abs(forward), math.abs(right), 1)
  input:set_axis("move_forward", forward / scale)
  input:set_axis("move_right", right / scale)
end

---@param actor Actor
function steering.stop(actor)
  steering.move(actor, STILL)
end

---Turns the aim toward a direction, by one tick's worth of the actor's `turn_rate`.
---@param actor Actor
---@param direction Vec3
function steering.turn(actor, direction)
  local yaw, most = actor.aim_yaw, actor.turn_rate / 60
  local wanted = (direction:yaw() - yaw + 180) % 360 - 180
  actor.aim_yaw = yaw + math.max(-most, math.min(wanted, most))
end

---The direction, unless a step that way would be over a brink.
---@param actor Actor
---@param direction Vec3
---@return Vec3
function steering.safely(actor, direction)
  local ahead = actor.center + direction:normalized() * (actor.capsule_radius * 2)
  local below = ahead - vec3.up * (actor.capsule_height + actor.step_height)
  return world.trace(ahead, below, { actors = false }).blocked and direction or STILL
end

---What to add to the stick to keep apart from those who are near. It also leads round anyone who is
---in the way of `heading`, and two who meet head on both keep to the right.
---@param actor Actor
---@param heading Vec3 level, and 1 long or 0
---@param ignore Actor? whom it means to get close to
---@return Vec3
function steering.apart(actor, heading, ignore)
  local radius, center, push = actor.capsule_radius, actor.center, STILL
  local space = radius * PERSONAL_SPACE
  for _, other in ipairs(world.overlap(center, space - radius)) do
    if other ~= actor and other ~= ignore then
      local offset = (center - other.center):flat()
      local away, right = offset:normalized(), heading:rotated(90)
      local round = right * (away:dot(right) < -0.1 and -1 or 1) * math.max(-away:dot(heading), 0)
      push = push + (away + round) * math.max(space - offset:length(), 0) / (space - 2 * radius)
    end
  end
  if push == STILL then
    return STILL
  end
  return steering.safely(actor, push * math.min(STRONGEST_PUSH / push:length(), 1))
end

return steering
