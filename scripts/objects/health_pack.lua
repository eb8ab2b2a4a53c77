-- A pickup. It heals the first who touches it while hurt, and comes back after a while.
local SPIN = 120 -- degrees a second

---@class HealthPack: ObjectScript
local HealthPack = Object("HealthPack")

function HealthPack:update(object, dt)
  object.yaw = object.yaw + SPIN * dt
  for _, actor in ipairs(object:touching()) do
    if object.visible and actor.health > 0 and actor.health < actor.max_health then
      actor.health = math.min(actor.health + object.data.heals, actor.max_health)
      actor:emit("healed", { position = actor.center })
      object.visible = false
      self:after(object.data.returns_after, function() object.visible = true end)
    end
  end
end

return HealthPack
