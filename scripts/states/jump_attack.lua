-- A downward blow from the air, with whatever melee weapon is in hand.
local melee = require("lib.melee")
local moves = require("lib.moves")
local weapons = require("lib.weapons")

local BLOW = { damage = 20, knockback = 450, hit_stop = 0.08 }

-- The fall speeds up as the blow comes down, so that it reaches the ground.
local PLUNGE_SPEED = 500

---@class JumpAttack: Move
local JumpAttack = State("JumpAttack", "Move")

moves.air.JumpAttack = { action = "attack", order = 10, when = weapons.holds_melee }

function JumpAttack:enter()
  self:override("can_move", false)
  self:play("jump_attack")
end

function JumpAttack:on_window_open(actor)
  local velocity = actor.velocity
  actor:launch(vec3(velocity.x, velocity.y, math.min(velocity.z, -PLUNGE_SPEED)))
end

function JumpAttack:on_hit(actor, hit)
  melee.strike(actor, hit, BLOW)
end

function JumpAttack:frame_data()
  return { { montage = "jump_attack", damage = BLOW.damage, weapon = "sword" } }
end

return JumpAttack
