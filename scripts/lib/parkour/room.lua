-- Asks whether an actor's capsule would fit somewhere. Places are of its feet.
local room = {}

-- The capsule is tried this much smaller, so that touching a surface is not being blocked by it.
local SKIN = 0.001

---@param actor Actor
---@param from Vec3
---@param to Vec3
---@param height number
---@param actors boolean whether other actors are in the way
---@return TraceHit
local function sweep(actor, from, to, height, actors)
  local middle = vec3.up * (height / 2)
  return world.trace(from + middle, to + middle, {
    radius = math.min(actor.capsule_radius, height / 2) - SKIN,
    half_height = height / 2 - SKIN,
    ignore = actor,
    actors = actors,
  })
end

---Whether it can go straight from each place to the next, past solids and other actors.
---@param actor Actor
---@param places Vec3[]
---@param height? number the capsule's, if it is to be lowered
---@return boolean
function room.along(actor, places, height)
  for index = 2, #places do
    local hit = sweep(actor, places[index - 1], places[index], height or actor.capsule_height, true)
    if hit.blocked then
      return false
    end
  end
  return true
end

---Whether a capsule of `height` is clear of solids at `place`.
---@param actor Actor
---@param place Vec3
---@param height number
---@return boolean
function room.at(actor, place, height)
  return not sweep(actor, place, place, height, false).blocked
end

---Where it would come to rest on a solid, if lowered from `above` the place to `below` it.
---@param actor Actor
---@param place Vec3
---@param above number
---@param below number
---@param height? number the capsule's, if it is to be lowered
---@return Vec3? feet
---@return boolean? walkable
function room.rest(actor, place, above, below, height)
  -- Only the round end is lowered, so that a low roof is not taken for the ground.
  local radius = math.min(actor.capsule_radius, (height or math.huge) / 2)
  local from, to = place + vec3.up * above, place - vec3.up * below
  local hit = sweep(actor, from, to, 2 * radius, false)
  if hit.blocked and not hit.started_inside then
    local walkable = hit.impact_normal.z >= math.cos(math.rad(actor.max_slope)) - 1e-9
    return hit.location + vec3.up * (SKIN / math.max(hit.impact_normal.z, 0.1) - radius), walkable
  end
end

return room
