-- A grenade bounces until its fuse ends, and then hurts all whom it can see, its thrower too. The
-- numbers are in content/grenade.json.
local grenade = {}

local SIZE = 9 -- its radius
local RESTING_SPEED = 90

---@param projectile Projectile
---@param hit TraceHit
local function bounce(projectile, hit)
  local velocity, normal = projectile.velocity, hit.impact_normal
  local rebound = (velocity - normal * (2 * velocity:dot(normal))) * world.content("grenade").bounce
  local is_floor = normal.z > 0.7 and not hit.actor
  if not is_floor or rebound:length() > RESTING_SPEED then
    projectile.velocity = rebound
  end
end

---@param center Vec3
---@param thrower Actor?
function grenade.explode(center, thrower)
  local numbers = world.content("grenade")
  world.emit("explosion", { position = center, radius = numbers.radius })
  for _, actor in ipairs(world.overlap(center, numbers.radius)) do
    local offset = actor.center - center
    local share = 1 - offset:length() / numbers.radius
    local is_sheltered = world.trace(center, actor.center, { actors = false }).blocked
      and world.trace(center, actor.eye, { actors = false }).blocked
    if share > 0 and not is_sheltered then
      actor:damage({
        amount = math.ceil(numbers.damage * share), source = thrower, kind = "grenade",
        direction = offset:normalized(), knockback = numbers.knockback * share,
      })
    end
  end
end

---@param actor Actor
function grenade.throw(actor)
  local numbers = world.content("grenade")
  local heading = vec3.from_angles(actor.aim_yaw, math.min(actor.aim_pitch + numbers.loft, 90))
  local projectile = world.projectile({
    position = actor.eye - vec3.up * 20, velocity = heading * numbers.speed, radius = SIZE,
    gravity = numbers.gravity, life = numbers.fuse + 1, prop = "grenade", source = actor,
    on_hit = bounce,
  })
  actor:emit("grenade_thrown", { position = actor.eye })
  world.after(numbers.fuse, function()
    grenade.explode(projectile.position, actor.valid and actor or nil)
    projectile:remove()
  end)
end

return grenade
