-- A bot's hands. They are meant to be beaten: they start late, trail a foe who keeps moving, and
-- never aim for the head. These numbers are the bots' skill.
local sight = require("lib.enemy.sight")
local steering = require("lib.enemy.steering")

local marksman = {}

local REACTION_TIME = 0.6 -- from meeting a foe to the first shot
local TRAIL_TIME = 0.06 -- it aims where the foe was this long ago
local WOBBLE = 3 -- the most degrees that its aim strays
local WOBBLE_TIME = 0.25
local FIRING_ANGLE = 8 -- it holds fire until it has turned this near

---@class Grip
---@field foe Actor
---@field met number when it began on this foe
---@field last number when it last aimed
---@field wobble Vec3 x is in yaw, and y in pitch
---@field wobbled number when that was chosen

---@param actor Actor
function marksman.cease_fire(actor)
  actor.input:release("attack")
end

---Aims and works the trigger, for this tick.
---@param brain { grip: Grip? } where it keeps its state
---@param actor Actor
---@param foe Actor
function marksman.shoot(brain, actor, foe)
  local now, grip = world.time, brain.grip
  if not grip or grip.foe ~= foe or now - grip.last > REACTION_TIME then
    grip = { foe = foe, met = now, last = now, wobble = vec3.zero, wobbled = -WOBBLE_TIME }
  end
  brain.grip, grip.last = grip, now
  if now - grip.wobbled >= WOBBLE_TIME then
    grip.wobble, grip.wobbled = vec3.from_yaw(360 * math.random()) * (WOBBLE * math.random()), now
  end

  local line = foe.center + vec3.up * 25 - foe.velocity * TRAIL_TIME - actor.eye
  steering.turn(actor, line:rotated(grip.wobble.x))
  actor.aim_pitch = line:pitch() + grip.wobble.y / 2
  local is_on_target = actor.aim:dot(line:normalized()) > math.cos(math.rad(FIRING_ANGLE))
  local gun = actor.weapon and world.content("weapons/" .. actor.weapon)
  if not is_on_target or now - grip.met < REACTION_TIME then
    actor.input:release("attack")
  elseif gun and gun.fire.type == "auto" then
    actor.input:press("attack")
  elseif now == grip.wobbled then
    actor.input:tap("attack")
  end
end

---Throws a grenade to land short of a place and roll up to it, unless a wall would send it back.
---@param actor Actor
---@param place Vec3
---@return boolean thrown
function marksman.lob(actor, place)
  local numbers, line = world.content("grenade"), place - actor.eye
  local flight = 0.7 * line:flat():length() / numbers.speed
  local rise = line.z / flight + numbers.gravity * flight / 2
  local pitch = math.deg(math.atan(rise, numbers.speed))
  local heading = vec3.from_angles(line:yaw(), math.max(pitch, 0))
  if not sight.is_clear(actor.eye, actor.eye + heading * numbers.radius) then
    return false
  end
  actor.aim_yaw, actor.aim_pitch = line:yaw(), pitch - numbers.loft
  actor.input:tap("grenade")
  return true
end

return marksman
