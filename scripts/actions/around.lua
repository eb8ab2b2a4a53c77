-- Casts orbs that circle the actor and hurt what they touch. They outlast the cast, and even a
-- change of weapon, so they belong to the world and not to the action.
local melee = require("lib.melee")

---@class Around: Cast
---@field orbs Projectile[]
local Around = Action("Around", "Cast")

---@param actor Actor
---@param index integer
---@param age number seconds since the cast
---@return Vec3
function Around:orbit(actor, index, age)
  local params = self.params
  local yaw = age * params.degrees_a_second + index * 360 / params.count
  return actor.center + vec3.from_yaw(yaw) * params.orbit_radius
end

---@param actor Actor
---@param orb Projectile
---@param safe_until table<Actor|Object, integer> the tick at which each target can be hurt again
function Around:burn(actor, orb, safe_until)
  local params = self.params
  for _, hit in ipairs(melee.within_reach(actor, orb.position, params.orb_radius)) do
    local target = hit.target
    if target.valid and world.tick >= (safe_until[target] or 0) then
      safe_until[target] = world.tick + math.ceil(params.interval * 60)
      target:damage({
        amount = params.damage,
        source = actor,
        kind = "magic",
        point = hit.point,
        part = hit.part,
      })
    end
  end
end

---@param orbs? Projectile[]
local function dispel(orbs)
  for _, orb in ipairs(orbs or {}) do
    orb:remove()
  end
end

function Around:cast(actor)
  local params = self.params
  local orbs, safe_until, start = {}, {}, world.time
  dispel(self.orbs)
  self.orbs = orbs
  for index = 1, params.count do
    orbs[index] = world.projectile({
      position = self:orbit(actor, index, 0),
      prop = params.prop,
      life = params.duration,
      collides = false,
    })
  end
  world.run(function()
    while orbs[1].valid and actor.valid and actor.health > 0 do
      for index, orb in ipairs(orbs) do
        orb.position = self:orbit(actor, index, world.time - start)
        self:burn(actor, orb, safe_until)
      end
      wait()
    end
    dispel(orbs)
  end)
end

function Around:validate(report)
  local params = self.params
  Around.super.validate(self, report)
  report:number("count", params.count, 1)
  report:number("degrees_a_second", params.degrees_a_second, -math.huge)
  for _, key in ipairs({ "duration", "orbit_radius", "orb_radius", "damage", "interval" }) do
    report:number(key, params[key])
  end
end

return Around
