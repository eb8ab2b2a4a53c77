-- Watches, hunts and searches as the starter's grunt does, but fights from afar. It finds its way
-- to where it has a shot, and runs for another place when its prey comes near.
local enemy = require("lib.enemy")
local sight = require("lib.enemy.sight")
local steering = require("lib.enemy.steering")

local BOW_RANGE = 1400
local TOO_NEAR = 420
local RETREAT = 650
local LONGEST_RETREAT = 1.6 -- seconds, so that it can be caught
local RELOAD = 1.5

---@class Archer: Grunt
local Archer = Brain("Archer", "Grunt")

---The place that is farthest from the prey, of those around it that have a shot.
---@param actor Actor
---@param prey Actor
---@return Vec3
local function find_vantage(actor, prey)
  local best = actor.position
  for yaw = 0, 315, 45 do
    local place = world.walkable(actor.position + vec3.from_yaw(yaw) * RETREAT, { actor = actor })
    if place and place:distance(prey.position) > best:distance(prey.position)
      and sight.is_clear(place + vec3.up * actor.eye_height, prey.center)
      and world.path(actor.position, place, { actor = actor }).complete then
      best = place
    end
  end
  return best
end

---It aims at where the prey is, so anyone who keeps moving sideways is safe.
---@param actor Actor
---@param prey Actor
function Archer:shoot(actor, prey)
  actor.input:tap("attack")
  repeat
    local line = (sight.is_clear(actor.eye, prey.center) and prey.center or prey.eye) - actor.eye
    steering.turn(actor, line)
    actor.aim_pitch = line:pitch()
    wait()
  until actor.state ~= "Attack" or not prey.valid
  actor.aim_pitch = 0
end

function Archer:fight(actor, prey)
  if prey.position:distance(actor.position) < TOO_NEAR then
    local deadline = world.time + LONGEST_RETREAT
    enemy.go_to(actor, find_vantage(actor, prey),
      { within = 60, stop = function() return world.time > deadline end })
  end
  if self:close_in(actor, prey, BOW_RANGE, math.huge) then
    self:shoot(actor, prey)
  end
  enemy.pause(actor, RELOAD)
end

return Archer
