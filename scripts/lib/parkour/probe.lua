-- Measures what is ahead of an actor with five line traces. They pass through other actors.
local ledges = require("lib.parkour.ledges")

local DRAWN = { actors = false, debug = "parkour" }

---The side of an obstacle, where a probe struck it.
---@class Face
---@field name string the solid's name, or its surface if it has none
---@field point Vec3
---@field inward Vec3 level, and square to the face
---@field distance number
---@field angle number between the facing and the reversed normal
---@field ledges Vec3[] the edges above `point`, lowest first
---@field height number of the lowest of them, above the feet

---@class Probes
---@field center TraceHit
---@field left TraceHit
---@field right TraceHit
---@field head TraceHit
---@field foot TraceHit
---@field wall? Face what the centre struck
---@field bar? Face what the head struck, if the foot passed under it

---@param actor Actor
---@param hit TraceHit
---@return Face
local function measure(actor, hit)
  local inward = -hit.impact_normal:flat():normalized()
  local cosine = math.min(1, actor.forward:dot(-hit.impact_normal))
  local edges = ledges.above(actor, hit.impact_point, inward)
  return {
    name = hit.solid or hit.surface,
    point = hit.impact_point,
    inward = inward,
    distance = hit.distance,
    angle = math.deg(math.acos(cosine)),
    ledges = edges,
    height = edges[1] and edges[1].z - actor.position.z or math.huge,
  }
end

---@param actor Actor
---@param sizes table the `probes` of content/parkour.json
---@return Probes
return function(actor, sizes)
  local reach = actor.forward * (sizes.length or 200)
  local function cast(height, right)
    local from = actor.position + vec3(0, right, height):rotated(actor.yaw)
    return world.trace(from, from + reach, DRAWN)
  end
  local middle, side = sizes.center or 60, sizes.side or 25
  local probes = {
    center = cast(middle, 0),
    left = cast(middle, -side),
    right = cast(middle, side),
    head = cast(sizes.head or 145, 0),
    foot = cast(sizes.foot or 20, 0),
  }
  if probes.center.blocked then
    probes.wall = measure(actor, probes.center)
  end
  if probes.head.blocked and not probes.foot.blocked then
    probes.bar = measure(actor, probes.head)
  end
  return probes
end
