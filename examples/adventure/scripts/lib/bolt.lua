-- An archer's bolt. It is slow enough to see, and a parry sends it back.
local bolt = {}

local SPEED, DAMAGE = 1300, 12
local RETURN_SPEED, RETURN_DAMAGE = 2600, 30

---@param source Actor
---@param from Vec3
---@param velocity Vec3
---@param amount number
local function launch(source, from, velocity, amount)
  world.projectile({
    position = from, velocity = velocity, radius = 6, life = 3, prop = "bolt", source = source,
    on_hit = function(projectile, hit)
      local target, place = hit.actor, projectile.position
      projectile:remove()
      if not target then
        return
      end
      local _, reason = target:damage({
        amount = amount, source = source, kind = "bolt", point = hit.impact_point,
        direction = velocity:normalized(), knockback = 200,
      })
      if reason == "parried" then
        launch(target, place, (source.center - place):normalized() * RETURN_SPEED, RETURN_DAMAGE)
      end
    end,
  })
end

---@param archer Actor
function bolt.loose(archer)
  launch(archer, archer.eye, archer.aim * SPEED, DAMAGE)
end

return bolt
