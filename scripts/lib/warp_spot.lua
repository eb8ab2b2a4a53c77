-- Finds where a warp would land. The wand's marker and its action both ask, so they always agree.

-- Lifts the test for room clear of a sloping floor.
local CLEARANCE = 16

---The ground under the aim, at most `range` from the actor, and whether the actor fits there.
---@param actor Actor
---@param range number
---@return Vec3? spot nil if there is no ground there
---@return boolean fits
return function(actor, range)
  local solids = { actors = false }
  local radius, half_height = actor.capsule_radius, actor.capsule_height / 2
  local sight = world.trace(actor.eye, actor.eye + actor.aim * range, solids)
  local walkable = math.cos(math.rad(actor.max_slope))
  local ground = sight
  if not sight.blocked or sight.impact_normal.z < walkable then
    -- A wall or the open air: take the ground just short of it.
    local above = sight.impact_point + sight.impact_normal * (radius + 1)
    ground = world.trace(above, above - vec3.up * range, solids)
  end
  local spot = ground.impact_point
  if not ground.blocked or ground.started_inside or spot:distance(actor.position) > range then
    return nil, false
  end
  local center = spot + vec3.up * (half_height + CLEARANCE / 2)
  local room = world.trace(center, center, {
    radius = radius,
    half_height = half_height - CLEARANCE / 2,
    ignore = actor,
  })
  return spot, ground.impact_normal.z >= walkable and not room.blocked
end
