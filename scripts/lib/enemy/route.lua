-- Follows a path to a goal that may move. Keep a route, and call this in every tick:
--
--   self.route = self.route or route.new()
--   route.follow(self.route, actor, goal)
local steering = require("lib.enemy.steering")

local route = {}

local PLAN_LIFE = 2 -- seconds, so that it learns of a door that has opened or shut
local LEAST_PLAN_LIFE = 0.25
local GOAL_DRIFT = 0.25 -- of the path's length: a goal that moves further needs a new plan
local PATIENCE = 0.5 -- seconds of getting no nearer
local DODGE_SECONDS = 0.3
local MOST_HOLD_UPS, SAME_PLACE = 6, 500 -- it is stuck after so many, within so far of each other
local SNAG_MEMORY, MOST_SNAGS = 30, 16 -- seconds after the latest; places
local CORNER_REACH, TAKE_OFF_REACH, GOAL_REACH = 20, 3, 20
local PASSING_REACH = 80
local BRAKING_SECONDS = 0.08 -- it slows for a stop that is this long away
local COURSE, COURSE_IN_CROWD = 0.25, 0.04 -- seconds for which it keeps to a course
local STILL = vec3(0, 0, 0)

---@class Route
---@field target Actor? whom it does not keep apart from
---@field pace number the share of full speed at which it walks
---@field path Path?
---@field index integer of the point that it is making for
---@field beyond number the length of the path after that point
---@field goal Vec3 that the path was planned to
---@field planned number when
---@field nearest number the least distance yet to the point
---@field gained number when that last fell
---@field course_until number when it next thinks of where to go
---@field coast_until number until when it need not touch the stick at all
---@field stick Vec3 that it holds for this course
---@field heading Vec3? that it turns to face
---@field snags Vec3[]? the places that have held it up lately, which its plans go round
---@field snagged number? when the latest did
---@field link table? free for the move that is under way

---How each of a path's moves is made, but for walking. A function is called in every tick until it
---returns true. `link` is a table of its own, with `from`, `to` and `move`. Add your level's moves:
---
---  function route.moves.teleport(actor, link) actor.position = link.to return true end
---@type table<string, fun(actor: Actor, link: table): boolean?>
route.moves = {}

---The way was tried from a standing start, so it stops first.
function route.moves.jump(actor, link)
  link.has_flown = link.has_flown or not actor.on_ground
  link.has_stood = link.has_stood or actor.velocity:length() < 1
  if actor.on_ground and (link.has_flown or actor.position:distance(link.to) < CORNER_REACH) then
    return true
  end
  local direction, jumps = world.steer(actor, link.to, link.move)
  steering.announce(actor, 0)
  steering.turn(actor, link.to - link.from)
  steering.move(actor, link.has_stood and direction or STILL)
  -- A press takes a tick to act, and a second one would come in the air.
  link.has_pressed = jumps and link.has_stood and not link.has_pressed
  if link.has_pressed then
    actor.input:tap("jump")
  end
end

route.moves.drop = route.moves.jump

---@param options { target: Actor?, pace: number? }?
---@return Route
function route.new(options)
  return {
    target = options and options.target, pace = options and options.pace or 1,
    index = 1, beyond = 0, goal = STILL, planned = 0, nearest = 0, gained = 0,
    course_until = 0, coast_until = 0, stick = STILL,
  }
end

---@param way Route
---@param index integer
local function make_for(way, index)
  local points = way.path.points
  way.index, way.link, way.nearest, way.gained, way.beyond = index, nil, math.huge, world.time, 0
  for i = index + 1, #points do
    way.beyond = way.beyond + points[i]:distance(points[i - 1])
  end
end

---@param way Route
---@param goal Vec3
---@param now number
---@return boolean
local function is_stale(way, goal, now)
  local path, age = way.path, now - way.planned
  if not path then
    return true
  elseif way.link or age < LEAST_PLAN_LIFE then
    return false
  end
  return age >= PLAN_LIFE and way.gained >= now - PATIENCE / 2
    or goal:distance(way.goal) > path.length * GOAL_DRIFT
end

---@param way Route
---@param actor Actor
---@param goal Vec3
---@param now number
local function plan(way, actor, goal, now)
  if way.snags and now - way.snagged > SNAG_MEMORY then
    way.snags = nil
  end
  way.path = world.path(actor.position, goal, { actor = actor, avoid = way.snags })
  way.goal, way.planned = goal, now
  make_for(way, 2)
end

---Steps aside at random, which undoes a jam. Its next plan goes round the place, if any can.
---@param way Route
---@param actor Actor
---@param place Vec3
---@return "moving"|"stuck"
local function hold_up(way, actor, place)
  local snags, times = way.snags or {}, 0
  table.insert(snags, 1, place)
  snags[MOST_SNAGS + 1] = nil
  way.snags, way.snagged, way.path, way.link = snags, world.time, nil, nil
  local aside = vec3.from_yaw(actor.aim_yaw + 90 + 180 * world.random("route"))
  way.stick, way.course_until = aside, world.time + DODGE_SECONDS
  for _, snag in ipairs(snags) do
    times = times + (snag:distance(place) <= SAME_PLACE and 1 or 0)
  end
  if times < MOST_HOLD_UPS then
    return "moving"
  end
  actor:emit("stuck", { position = place, goal = way.goal })
  return "stuck"
end

---Whether it has been jostled round the corner that it is making for.
---@param way Route
---@param offset Vec3 to the corner
---@return boolean
local function has_passed(way, offset)
  local points, index = way.path.points, way.index
  return offset:dot(points[index] - points[index - 1]) < 0
    and offset:dot(points[index + 1] - points[index]) < 0
end

---@param way Route
---@param actor Actor
local function hold_course(way, actor)
  if steering.turn(actor, way.heading) then
    way.coast_until = way.course_until
  end
  steering.move(actor, way.stick)
end

---Sets a course for the point, and says whether it is there.
---@param way Route
---@param actor Actor
---@param offset Vec3 to the point
---@param next_move string?
---@param now number
---@return boolean
local function walk(way, actor, offset, next_move, now)
  local level, is_corner = offset:flat(), next_move == "walk"
  local distance = level:length()
  local reach = is_corner and CORNER_REACH or next_move and TAKE_OFF_REACH or GOAL_REACH
  if distance <= reach or (is_corner and distance < PASSING_REACH and has_passed(way, level)) then
    if math.abs(offset.z) < actor.capsule_height / 2 then
      return is_corner or actor.on_ground
    end
  end
  local heading, speed = level:normalized(), math.max(actor.max_speed, 1)
  steering.announce(actor, distance + way.beyond)
  local push, gives_way = steering.apart(actor, heading, way.target)
  if gives_way then
    way.gained = now -- to wait in a queue is no hold-up
  elseif not is_corner and distance < PASSING_REACH then
    push = nil
  end
  local pace = is_corner and way.pace or math.min(way.pace, distance / (speed * BRAKING_SECONDS))
  local stick = push and heading + push or heading
  way.stick, way.heading = pace == 1 and stick or stick * pace, heading
  local clear_run = is_corner and distance or distance - PASSING_REACH
  way.course_until = now + math.min(push and COURSE_IN_CROWD or COURSE, 0.8 * clear_run / speed)
  hold_course(way, actor)
  return false
end

---@param way Route
---@param actor Actor
---@param now number
---@return "moving"|"stuck"|"at_end"
local function advance(way, actor, now)
  local path, index = way.path --[[@as Path]], way.index
  local point, move = path.points[index], path.moves[index]
  if not point then
    way.gained = now
    return "at_end"
  end
  local offset = point - actor.position
  local is_leap = move == "jump" or move == "drop"
  local is_there
  if move == "walk" then
    is_there = walk(way, actor, offset, path.moves[index + 1], now)
  else
    local make = route.moves[move] or error(('route.moves has no function for "%s"'):format(move))
    way.link = way.link or { from = path.points[index - 1], to = point, move = move }
    is_there = make(actor, way.link)
  end
  if is_there and is_leap and math.abs(offset.z) >= actor.capsule_height / 2 then
    return hold_up(way, actor, way.link.from) -- it has come down on another floor
  elseif is_there then
    make_for(way, index + 1)
    return advance(way, actor, now)
  end
  local distance = offset:length()
  if distance < way.nearest - 1 or not actor.on_ground then
    way.nearest, way.gained = distance, now
  elseif now - way.gained > PATIENCE and (move == "walk" or is_leap) then
    local ahead = offset:flat():normalized() * (2 * actor.capsule_radius)
    return hold_up(way, actor, actor.position + ahead)
  end
  return "moving"
end

---Steers for this tick. "no_way" means that it has come as near as it can. "stuck" means that it
---has been held up again and again with no way round, and logs a `stuck` event that says where.
---Either may pass, if you go on calling.
---@param way Route
---@param actor Actor
---@param goal Vec3? by default, wherever the route's `target` is
---@return "moving"|"arrived"|"no_way"|"stuck"
function route.follow(way, actor, goal)
  local now = world.time
  if now < way.coast_until then
    return "moving"
  elseif now < way.course_until then
    if way.path then
      hold_course(way, actor)
    else -- it is stepping aside
      steering.move(actor, steering.safely(actor, way.stick))
    end
    return "moving"
  end
  goal = goal or way.target.position
  if is_stale(way, goal, now) and (actor.on_ground or not way.path) then
    plan(way, actor, goal, now)
  end
  local status = advance(way, actor, now)
  if status ~= "at_end" then
    return status --[[@as "moving"|"stuck"]]
  end
  steering.stop(actor)
  if goal:distance(way.goal) > GOAL_REACH then
    return "moving"
  end
  return way.path.complete and "arrived" or "no_way"
end

return route
