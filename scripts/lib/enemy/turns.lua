-- Enemies take turns to attack, so that a crowd is fair to fight. A turn runs out by itself, so one
-- who is stunned or removed holds nobody up for long.
local turns = {}

local ATTACKERS = 1 -- at once; the target's `data.attackers` may allow more
local QUEUE_RANGE = 1500
local PLACE_KEPT = 0.25 -- seconds for which one who has stopped asking stays in the queue

---@class Turn
---@field target integer the id of whom it is against
---@field since number when it was first asked for
---@field ends number
---@field granted boolean?

---@param actor Actor
---@param target Actor
---@return Turn?
local function turn_of(actor, target)
  local turn = actor.data.turn
  local stands = turn and turn.target == target.id and world.time < turn.ends and actor.health > 0
  return stands and turn or nil
end

---Asks for a turn. Ask again and again until it is given: the longest wait goes first.
---@param actor Actor
---@param target Actor
---@param seconds number the longest that the turn may last
---@return boolean granted
function turns.take(actor, target, seconds)
  local turn = turn_of(actor, target) or { target = target.id, since = world.time }
  actor.data.turn = turn
  if not turn.granted then
    local ahead = 0
    for _, other in ipairs(world.overlap(target.center, QUEUE_RANGE)) do
      local theirs = other ~= actor and turn_of(other, target)
      ahead = ahead + (theirs and (theirs.granted or theirs.since < turn.since) and 1 or 0)
    end
    turn.granted = ahead < (target.data.attackers or ATTACKERS)
    turn.ends = world.time + (turn.granted and seconds or PLACE_KEPT)
  end
  return turn.granted
end

---@param actor Actor
function turns.finish(actor)
  actor.data.turn = nil
end

return turns
