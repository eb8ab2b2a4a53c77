-- What an enemy knows of its prey. A character's `data` may have its own of these numbers.
local sight = {}

local SIGHT_RANGE = 1100 -- it follows a target that it has found for twice as far
local SIGHT_ANGLE = 360 -- degrees, from side to side
local HUNCH_SECONDS = 1.5 -- for which it still knows where a hidden target has gone

---@class Memory
---@field target Actor?
---@field in_sight boolean? whether the target was, at the last look
---@field place Vec3? where the target was last known to be
---@field seen number? when it was last in sight

---@param actor Actor
---@param other Actor?
---@return boolean
function sight.is_prey(actor, other)
  if not (other and other.valid) or other == actor then
    return false
  end
  local friend = actor.team ~= nil and other.team == actor.team
  return not friend and other.health > 0 and not other.data.harmless
end

---Whether no wall or object is between two points.
---@param from Vec3
---@param to Vec3
---@return boolean
function sight.is_clear(from, to)
  return not world.trace(from, to, { actors = false, debug = "sight" }).blocked
end

---Whether the other is near enough, in front, and not hidden.
---@param actor Actor
---@param other Actor
---@return boolean
function sight.sees(actor, other)
  local offset, data = other.position - actor.position, actor.data
  local turn = math.abs((offset:yaw() - actor.aim_yaw + 180) % 360 - 180)
  return offset:length() <= (data.sight_range or SIGHT_RANGE)
    and turn <= (data.sight_angle or SIGHT_ANGLE) / 2
    and sight.is_clear(actor.eye, other.eye)
end

---@param actor Actor
---@param range number
---@return Actor?
local function nearest_prey(actor, range)
  local best, best_distance = nil, math.huge
  for _, other in ipairs(world.overlap(actor.center, range)) do
    local distance = other.position:distance(actor.position)
    if distance < best_distance and sight.is_prey(actor, other) and sight.sees(actor, other) then
      best, best_distance = other, distance
    end
  end
  return best
end

---Makes someone the target, seen or not: for a blow, a noise or a friend's shout.
---@param memory Memory
---@param target Actor
function sight.notice(memory, target)
  memory.target, memory.place, memory.seen = target, target.position, world.time
end

---@param memory Memory
function sight.forget(memory)
  memory.target, memory.in_sight, memory.place, memory.seen = nil, false, nil, nil
end

---Brings the memory up to date. A few times a second is enough.
---@param memory Memory
---@param actor Actor
function sight.look(memory, actor)
  local range = actor.data.sight_range or SIGHT_RANGE
  local target = nearest_prey(actor, range) or memory.target
  if not (target and sight.is_prey(actor, target)) then
    sight.forget(memory)
    return
  end
  memory.in_sight = target.position:distance(actor.position) <= 2 * range
    and sight.is_clear(actor.eye, target.eye)
  if memory.in_sight then
    sight.notice(memory, target)
  elseif world.time - memory.seen <= (actor.data.hunch_seconds or HUNCH_SECONDS) then
    memory.place = target.position
  end
end

return sight
