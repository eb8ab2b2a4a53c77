-- A pickup goes to the first who touches it and has a use for it, and comes back after a while.
-- Each kind says who `wants` it, which bots ask too, and what it does to `give` itself.
local SPIN = 120 -- degrees a second

---@class Pickup: ObjectScript
local Pickup = Object("Pickup")

function Pickup:start(object)
  object.tint = object.data.color
end

function Pickup:update(object, dt)
  object.yaw = object.yaw + SPIN * dt
  for _, actor in ipairs(object:touching()) do
    if object.visible and actor.health > 0 and self:wants(object, actor) then
      self:give(object, actor)
      actor:emit("picked_up", { item = object.type, position = object.position })
      object.visible = false
      self:after(object.data.returns_after, function() object.visible = true end)
    end
  end
end

---@class HealthPickup: Pickup
local Health = Object("HealthPickup", "Pickup")

---@param actor Actor
---@return boolean
function Health:wants(_, actor)
  return actor.health < actor.max_health
end

---@param object Object
---@param actor Actor
function Health:give(object, actor)
  actor.health = math.min(actor.health + object.data.heals, actor.max_health)
end

---@class GrenadePickup: Pickup
local Grenades = Object("GrenadePickup", "Pickup")

---@param actor Actor
---@return boolean
function Grenades:wants(_, actor)
  return actor.data.grenades < world.content("grenade").most_carried
end

---@param object Object
---@param actor Actor
function Grenades:give(object, actor)
  local most = world.content("grenade").most_carried
  actor.data.grenades = math.min(actor.data.grenades + object.data.grenades, most)
end

---@class GunPickup: Pickup
local Gun = Object("GunPickup", "Pickup")

---@param object Object
---@param actor Actor
---@return boolean
function Gun:wants(object, actor)
  for _, gun in ipairs(actor.weapons) do
    if gun == object.data.weapon then
      return false
    end
  end
  return true
end

---@param object Object
---@param actor Actor
function Gun:give(object, actor)
  actor:give(object.data.weapon)
  actor.data.chosen_gun = object.data.weapon
end

return Pickup
