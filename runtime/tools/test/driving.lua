-- t:walk_to and t:aim_at. The actor is driven as a player drives it, so its own states move it.
local NEAR_ENOUGH = 50
local GOAL_REACH, CORNER_REACH, TAKE_OFF_REACH = 25, 12, 3
local BRAKING_SECONDS = 0.08 -- it slows for a point that is this long away
local PATIENCE = 45 -- ticks of getting no nearer, after which it plans again
local MOST_SNAGS = 16

local driving = {}

---@class Walk
---@field t Test
---@field actor Actor
---@field ticks_left integer
---@field snags Vec3[] the latest places that have held it up, which its plans go round
---@field hold_up string? the latest, in words

---@param point Vec3
---@return string
local function rounded(point)
  return ("(%.0f, %.0f, %.0f)"):format(point.x, point.y, point.z)
end

---@param actor Actor
---@param stick Vec3
local function push(actor, stick)
  actor.input:set_stick("move_forward", "move_right", actor.aim_yaw, stick)
end

---Steers by `stick` each tick until that gives nil.
---@param walk Walk
---@param point Vec3
---@param stick fun(offset: Vec3): Vec3?
---@return boolean arrived false if it was held up, or time ran out
local function steer(walk, point, stick)
  local actor, nearest, idle = walk.actor, math.huge, 0
  while true do
    local offset = point - actor.position
    local wanted = stick(offset:flat())
    if not wanted then
      return math.abs(offset.z) < actor.capsule_height / 2
    elseif walk.ticks_left == 0 or idle > PATIENCE then
      return false
    end
    push(actor, wanted)
    walk.t:step(1)
    if not actor.valid then
      walk.ticks_left = 0
      return false
    end
    walk.ticks_left, idle = walk.ticks_left - 1, idle + 1
    if offset:length() < nearest - 1 or not actor.on_ground then
      nearest, idle = offset:length(), 0
    end
  end
end

---@param walk Walk
---@param point Vec3
---@param reach number
---@return boolean arrived
local function walk_up(walk, point, reach)
  local actor = walk.actor
  return steer(walk, point, function(offset)
    local distance = offset:length()
    if distance > reach or not actor.on_ground then
      return offset / math.max(distance, actor.max_speed * BRAKING_SECONDS, 1)
    end
  end)
end

---@param walk Walk
---@param point Vec3
---@param move "drop"|"jump"
---@return boolean arrived
local function leap(walk, point, move)
  local actor, has_flown, has_stood = walk.actor, false, false
  return steer(walk, point, function()
    has_flown = has_flown or not actor.on_ground
    has_stood = has_stood or actor.velocity:length() < 1
    if actor.on_ground and (has_flown or actor.position:distance(point) < CORNER_REACH) then
      return nil
    elseif not has_stood then
      return vec3(0, 0, 0)
    end
    local stick, jumps = world.steer(actor, point, move)
    if jumps then
      actor.input:tap("jump")
    end
    return stick
  end) and walk_up(walk, point, CORNER_REACH)
end

---@param walk Walk
---@param move string
---@param from Vec3
---@param to Vec3
local function note_hold_up(walk, move, from, to)
  local actor = walk.actor
  local ahead = (to - actor.position):flat():normalized() * (2 * actor.capsule_radius)
  table.insert(walk.snags, 1, move == "walk" and actor.position + ahead or from)
  walk.snags[MOST_SNAGS + 1] = nil
  walk.hold_up = ("; it was last held up at %s, on a %s from %s to %s"):format(
    rounded(actor.position), move, rounded(from), rounded(to))
end

---@param walk Walk
---@param path Path
---@return boolean arrived
local function follow(walk, path)
  for index, point in ipairs(path.points) do
    local move, next_move = path.moves[index], path.moves[index + 1]
    local reach = next_move == "walk" and CORNER_REACH or next_move and TAKE_OFF_REACH or GOAL_REACH
    if move ~= "walk" and move ~= "drop" and move ~= "jump" then
      error(('walk_to: the way takes the link "%s" to %s, which only the game knows how to do')
        :format(move, point), 0)
    elseif not (move == "walk" and walk_up or leap)(walk, point, move == "walk" and reach or move)
    then
      if walk.ticks_left > 0 then
        note_hold_up(walk, move, path.points[index - 1] or point, point)
      end
      return false
    end
  end
  return true
end

---@param name string
---@param actor any
---@param point any
local function check_arguments(name, actor, point)
  if not pcall(function() return actor.input.tap, actor.eye - point end) then
    error(name .. " takes an actor that is in the world, and a vec3", 0)
  end
end

---@param t Test
---@param actor Actor
---@param point Vec3
---@param ticks integer
function driving.walk_to(t, actor, point, ticks)
  check_arguments("walk_to", actor, point)
  local walk = { t = t, actor = actor, ticks_left = ticks, snags = {} }
  local why = "time ran out"
  repeat
    local before = walk.ticks_left
    local path = world.path(actor.position, point, { actor = actor, avoid = walk.snags })
    local arrived = follow(walk, path)
    if arrived or walk.ticks_left == before then
      why = path.complete and "it can get no nearer" or "its path is incomplete: " .. path.reason
    end
  until arrived or walk.ticks_left == 0 or walk.ticks_left == before
  if not actor.valid then
    local last_load = table.remove(t:events("level_loaded"))
    if last_load and last_load.tick == world.tick then
      return
    end
    error("walk_to: the actor was removed on its way to " .. rounded(point), 0)
  elseif world.paused then
    why, walk.hold_up = "the world is paused", nil
  end
  push(actor, vec3(0, 0, 0))
  local distance = actor.position:distance(point)
  if distance > NEAR_ENOUGH then
    error(("walk_to ended at %s, %.0f cm from %s: %s%s"):format(
      rounded(actor.position), distance, rounded(point), why, walk.hold_up or ""), 0)
  end
end

---@param actor Actor
---@param point Vec3
function driving.aim_at(_, actor, point)
  check_arguments("aim_at", actor, point)
  local offset = point - actor.eye
  actor.aim_yaw = offset:yaw()
  actor.aim_pitch = offset:pitch()
end

return driving
