-- Reeling from damage. `args` is the damage, which Base:on_hurt passes on.

-- Low braking lets knockback carry: 300 slides 30 cm, and 600 slides 120.
local BRAKING = 1500

---@class Hit: Move
local Hit = State("Hit", "Move")
Hit.priority = 10 -- it wins over whatever else the actor asks for in the same tick

---Knockback is a velocity, or a level speed along the damage's direction.
---@param actor Actor
---@param damage? Damage
function Hit:knock_back(actor, damage)
  self:override("can_move", false)
  self:override("use_control_rotation", false)
  self:override("braking", BRAKING)
  local push = damage and damage.knockback or 0
  if type(push) == "number" then
    local away = damage and damage.direction or vec3.zero
    actor:launch(away:flat():normalized() * push + vec3(0, 0, actor.velocity.z))
  else
    actor:launch(push --[[@as Vec3]])
  end
end

function Hit:enter(actor, _, damage)
  self:knock_back(actor, damage)
  self:play("hit")
end

return Hit
