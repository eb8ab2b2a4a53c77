-- Landing a blow.
local melee = {}

---@class Blow
---@field damage number
---@field knockback? number the speed that the target is pushed back with
---@field hit_stop? number seconds for which both freeze, which is what gives a blow its weight

---@param actor Actor
---@param hit { target: Actor|Object, point: Vec3?, part: string? }
---@param blow Blow
---@return boolean landed
function melee.strike(actor, hit, blow)
  local landed = hit.target:damage({
    amount = blow.damage,
    source = actor,
    kind = "melee",
    point = hit.point,
    part = hit.part,
    knockback = blow.knockback,
    hit_stop = blow.hit_stop,
  })
  if landed and actor.valid then
    actor:hit_stop(blow.hit_stop or 0)
  end
  return landed
end

---The other actors, and the objects with health, that touch a sphere; except those that a wall
---hides from `actor`.
---@param actor Actor
---@param center Vec3
---@param radius number
---@return OverlapHit[]
function melee.within_reach(actor, center, radius)
  local hits = {}
  for _, hit in ipairs(world.overlap_hits(center, radius)) do
    if hit.target ~= actor and hit.target.health then
      local sight = world.trace(actor.center, hit.point, { actors = false, ignore = hit.object })
      if not sight.blocked then
        hits[#hits + 1] = hit
      end
    end
  end
  return hits
end

return melee
