-- Things for an enemy to do. Each takes time, so call it from a task; brains/grunt.lua shows how.
-- Each ends early once its `stop` function, which it asks in every tick, gives true.
local route = require("lib.enemy.route")
local sight = require("lib.enemy.sight")
local steering = require("lib.enemy.steering")

local enemy = {}

local STROLL = 0.5 -- of full speed
local SEARCH_RADIUS, SEARCH_PLACES, SEARCH_PAUSE = 500, 3, 0.6
local NEAR_ENOUGH = 80 -- to a place that others may be making for too
local COVER_RANGE, COVER_STEP, COVER_DIRECTIONS = 1200, 150, 24

---@alias Stop fun(): any

---Stands still.
---@param actor Actor
---@param seconds number
---@param stop Stop?
---@return boolean finished
function enemy.pause(actor, seconds, stop)
  steering.stop(actor)
  local deadline = world.time + seconds
  repeat
    if stop and stop() then
      return false
    end
    wait()
  until world.time >= deadline
  return true
end

---@class GoOptions
---@field within number? How near is near enough.
---@field pace number? The share of full speed; 1.
---@field target Actor? Whom it does not keep apart from.
---@field stop Stop?

---Walks, drops and jumps to a point, or to wherever a function says in each tick.
---@param actor Actor
---@param goal Vec3|fun(): Vec3
---@param options GoOptions?
---@return boolean arrived
---@return "stopped"|"no_way"|"stuck"|nil why not
function enemy.go_to(actor, goal, options)
  options = options or {}
  local way, status = route.new({ target = options.target, pace = options.pace }), "moving"
  while status == "moving" do
    if options.stop and not way.link and options.stop() then
      status = "stopped"
    else
      local point = type(goal) == "function" and goal() or goal --[[@as Vec3]]
      local is_near = not way.link and actor.position:distance(point) <= (options.within or 0)
        and sight.is_clear(actor.center, point + vec3.up * (actor.capsule_height / 2))
      status = is_near and "arrived" or route.follow(way, actor, point)
      wait()
    end
  end
  steering.stop(actor)
  if status == "arrived" then
    return true
  end
  return false, status --[[@as "stopped"|"no_way"|"stuck"]]
end

---Goes to a place, and then looks about near it.
---@param actor Actor
---@param place Vec3
---@param stop Stop?
---@return boolean finished
function enemy.search(actor, place, stop)
  enemy.go_to(actor, place, { within = NEAR_ENOUGH, stop = stop })
  local center = actor.position
  for _ = 1, SEARCH_PLACES do
    if not enemy.pause(actor, SEARCH_PAUSE, stop) then
      return false
    end
    local next_place = world.random_walkable(center, SEARCH_RADIUS, { actor = actor })
    enemy.go_to(actor, next_place or center, { within = NEAR_ENOUGH, pace = STROLL, stop = stop })
  end
  return enemy.pause(actor, SEARCH_PAUSE, stop)
end

---Strolls round the markers whose names start with `prefix`, in order of name from the nearest,
---until it is stopped. It stands at each for the marker's `data.wait` seconds.
---@param actor Actor
---@param prefix string
---@param stop Stop?
function enemy.patrol(actor, prefix, stop)
  local markers, index = world.markers(prefix), 1
  assert(markers[1], ('no marker\'s name starts with "%s"'):format(prefix))
  for i, marker in ipairs(markers) do
    local here = actor.position
    index = marker.position:distance(here) < markers[index].position:distance(here) and i or index
  end
  repeat
    local marker = markers[index]
    enemy.go_to(actor, marker.position, { within = NEAR_ENOUGH, pace = STROLL, stop = stop })
    index = index % #markers + 1
  until not enemy.pause(actor, marker.data.wait or 0, stop)
end

---Whether its head and both shoulders would be hidden there.
---@param actor Actor
---@param place Vec3
---@param eye Vec3
---@return boolean
local function is_hidden(actor, place, eye)
  local head = place + vec3.up * actor.eye_height
  local side = (head - eye):flat():normalized():rotated(90) * (actor.capsule_radius * 1.5)
  return not (sight.is_clear(eye, head) or sight.is_clear(eye, head + side)
    or sight.is_clear(eye, head - side))
end

---A place close by that the actor can reach, and that cannot be seen from `eye`.
---@param actor Actor
---@param eye Vec3
---@return Vec3?
function enemy.find_cover(actor, eye)
  local options, best, shortest = { actor = actor }, nil, 2 * COVER_RANGE
  for distance = COVER_STEP, COVER_RANGE, COVER_STEP do
    for turn = 1, distance < shortest and COVER_DIRECTIONS or 0 do
      local guess = actor.position + vec3.from_yaw(360 * turn / COVER_DIRECTIONS) * distance
      local place = world.walkable(guess, options)
      if place and is_hidden(actor, place, eye) then
        local path = world.path(actor.position, place, options)
        if path.complete and path.length < shortest then
          best, shortest = place, path.length
        end
      end
    end
  end
  return best
end

---Runs to where a threat cannot see it.
---@param actor Actor
---@param threat Actor
---@param stop Stop?
---@return boolean hidden false if there is no cover, or it did not get there
function enemy.take_cover(actor, threat, stop)
  local place = enemy.find_cover(actor, threat.eye)
  return place ~= nil and (enemy.go_to(actor, place, { stop = stop }))
end

return enemy
