-- How the hero's moves differ from the starter's.
local focus = require("lib.focus")
local motion = require("lib.motion")
local moves = require("lib.moves")
require("states.attack")
require("states.roll")

local moveset = {}

local MAGNET_RANGE = 330
local BUFFER = 0.2

---Any stamina at all is enough for one more move. Those with no stamina trait never tire.
---@param actor Actor
---@return boolean
function moveset.has_breath(actor)
  if actor.data.winded then
    actor:emit("refused", { what = "move", reason = "winded" })
  end
  return not actor.data.winded
end

moves.ground.Attack.accept = moveset.has_breath
moves.ground.Roll = { action = "avoid", accept = moveset.has_breath } -- even from a standstill
moves.ground.Parry = { action = "parry", accept = moveset.has_breath }

---Starts a roll or a parry, if one is asked for.
---@param actor Actor
function moveset.try_escape(actor)
  local escapes = { Roll = moves.ground.Roll, Parry = moves.ground.Parry }
  local state = moves.wanted(escapes, actor, BUFFER)
  if state then
    actor:change_state(state)
  end
end

---@param actor Actor
---@return Actor?
local function nearest_foe(actor)
  local best, shortest = nil, math.huge
  for _, other in ipairs(world.overlap(actor.center, MAGNET_RANGE)) do
    local distance = other.position:distance(actor.position)
    if distance < shortest and focus.is_foe(actor, other) and focus.sees(actor, other) then
      best, shortest = other, distance
    end
  end
  return best
end

---Turns to a foe who is near; or else the way that the stick, or failing that the camera, points.
---Lock-on does its own turning.
---@param actor Actor
function moveset.square_up(actor)
  local foe, stick = nearest_foe(actor), motion.direction(actor)
  if actor:trait("LockOn") then
    return
  elseif foe then
    actor.yaw = (foe.position - actor.position):yaw()
  else
    actor.yaw = stick:length() > 0 and stick:yaw() or actor.aim_yaw
  end
end

return moveset
