-- The hammer is heavy: it shakes the ground when it is ready, and its bearer jumps lower but is
-- harder to push. The override is the equipment's own, so putting it away ends it.
local JUMP_SPEED = 360
local KNOCKBACK_TAKEN = 0.5

---@class Hammer: Equipment
local Hammer = Equipment("Hammer")

function Hammer:end_equip(actor)
  self:override("jump_speed", JUMP_SPEED)
  actor:emit("slam", { position = actor.position, radius = 90 })
end

function Hammer:on_damage(_, damage)
  if damage.knockback then
    damage.knockback = damage.knockback * KNOCKBACK_TAKEN
  end
end

return Hammer
