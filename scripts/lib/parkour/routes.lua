-- Finds the capsule's way onto, over and under an obstacle, or nil if there is no room.
-- The places that each returns are where the montage's sections are warped to end.
local ledges = require("lib.parkour.ledges")
local room = require("lib.parkour.room")

local routes = {}

local LIP = 12 -- how far the upper part of a wall may jut out and still be got round
local MARGIN = 10 -- between the capsule and the edge, where it ends on top
local RUN_OUT = 30 -- the same, where it lands behind
local STRIDE = 10

---@param place Vec3
---@param z number
---@return Vec3
local function at_height(place, z)
  return vec3(place.x, place.y, z)
end

---The least height at which the feet clear the top, from `edge` to `length` beyond it.
---@param actor Actor
---@param edge Vec3
---@param inward Vec3
---@param length number
---@return number
local function clearance(actor, edge, inward, length)
  local highest, count = edge.z, math.ceil(length / STRIDE)
  for step = 0, count do
    local ahead = length * step / count
    local feet = room.rest(actor, edge + inward * ahead, actor.step_height + ahead / 2, 0)
    highest = math.max(highest, feet and feet.z or highest)
  end
  return highest
end

---From where the actor stands to the wall, up it, and across to come down at `landing`.
---@param actor Actor
---@param wall Face
---@param edge Vec3
---@param hang number how far the feet are below the edge when the hands take it
---@param landing Vec3
---@return { grab: Vec3, top: Vec3 }?
local function up_and_across(actor, wall, edge, hang, landing)
  local start, inward = actor.position, wall.inward
  local z = clearance(actor, edge, inward, (landing - edge):dot(inward))
  for gap = 1, (edge - wall.point):dot(inward) + LIP + 1, 3 do
    local foot = at_height(edge - inward * (actor.capsule_radius + gap), start.z)
    local floor = room.rest(actor, foot, wall.point.z - start.z, 0) or foot
    local grab = at_height(foot, math.max(edge.z - hang, floor.z))
    -- A kerb that bars the straight way is slid over, since a warp makes up for what it loses.
    local reachable = room.along(actor, { start, grab })
      or room.along(actor, { start, at_height(start, grab.z), grab })
    if reachable and room.along(actor, { grab, at_height(grab, z), at_height(landing, z), landing })
    then
      return { grab = grab, top = at_height(grab, edge.z) }
    end
  end
end

---@param actor Actor
---@param wall Face
---@param edge Vec3
---@param hang number
---@return { grab: Vec3, top: Vec3, landing: Vec3 }?
function routes.onto(actor, wall, edge, hang)
  local radius = actor.capsule_radius
  -- On a narrow top it stands in the middle.
  local middle = (ledges.depth(edge, wall.inward, 2 * (radius + MARGIN)) or math.huge) / 2
  for _, margin in ipairs({ MARGIN, 0 }) do
    local ahead = math.min(radius + margin, middle)
    local leeway = actor.step_height + ahead / 2
    local landing, walkable = room.rest(actor, edge + wall.inward * ahead, leeway, leeway)
    local way = landing and walkable and up_and_across(actor, wall, edge, hang, landing)
    if way then
      return { grab = way.grab, top = way.top, landing = landing }
    end
  end
end

---With a drop behind, the way ends in the air, level with where it began.
---@param actor Actor
---@param wall Face
---@param edge Vec3
---@param hang number
---@param depth number
---@return { grab: Vec3, top: Vec3, landing: Vec3 }?
function routes.over(actor, wall, edge, hang, depth)
  local height = edge.z - actor.position.z
  for _, margin in ipairs({ RUN_OUT, 1 }) do
    local behind = edge + wall.inward * (depth + actor.capsule_radius + margin)
    local landing = room.rest(actor, behind, 0, height + actor.step_height)
      or at_height(behind, actor.position.z)
    local way = up_and_across(actor, wall, edge, hang, landing)
    if way then
      return { grab = way.grab, top = way.top, landing = landing }
    end
  end
end

---One stride along the ground with a lowered capsule.
---@param actor Actor
---@param from Vec3
---@param stride Vec3
---@param height number
---@return Vec3? feet
---@return boolean? walkable false on the edge of a step too
local function crawl(actor, from, stride, height)
  for _, lift in ipairs({ 0, STRIDE / 4, STRIDE, 2 * STRIDE }) do
    local raised = from + vec3.up * lift
    if room.along(actor, { from, raised, raised + stride }, height) then
      return room.rest(actor, raised + stride, 0, lift + actor.step_height, height)
    end
  end
end

---Goes on past the bar, up to `length` in all if there is room.
---@param actor Actor
---@param bar Face
---@param height number of the lowered capsule
---@param max_depth number the deepest bar that it gets through
---@param length number
---@return Vec3[]? standing the places on the way with room to stand; the last is its end
function routes.under(actor, bar, height, max_depth, length)
  local to_bar = (bar.point - actor.position):dot(bar.inward)
  local standing, through = { actor.position }, false
  local place, ground = actor.position, actor.position.z
  for gone = STRIDE, to_bar + max_depth + actor.capsule_radius + STRIDE, STRIDE do
    local feet, walkable = crawl(actor, place, bar.inward * STRIDE, height)
    if not feet or feet.z > ground + actor.step_height then
      break
    end
    place, ground = feet, walkable and feet.z or ground
    local fits = room.at(actor, place, actor.capsule_height)
    if through and (gone > length or not fits) then
      break
    elseif fits and walkable then
      table.insert(standing, place)
      through = gone > to_bar
    end
  end
  return through and standing or nil
end

return routes
