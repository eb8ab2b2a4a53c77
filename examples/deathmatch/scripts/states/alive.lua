-- The parent of every state but Dead. A fighter can always run and jump, whatever its hands are
-- doing, and is pushed by a hit but never stunned.
local motion = require("lib.motion")

local JUMP_BUFFER = 0.1 -- a press this many seconds before landing still counts

---@class Alive: State
local Alive = State("Alive")

---@param actor Actor
---@return string
local function gait(actor)
  if actor.on_ground then
    return motion.wants_to_move(actor) and "run" or "idle"
  end
  return actor.velocity.z > 0 and "jump" or "fall"
end

function Alive:enter(actor)
  self:override("locomotion", gait(actor))
end

function Alive:update(actor)
  motion.steer(actor)
  if actor.on_ground and actor.input:consume("jump", JUMP_BUFFER) then
    actor:jump()
  end
  self:override("locomotion", gait(actor))
end

function Alive:on_hurt(actor, damage)
  local push = damage.knockback or 0
  if push ~= 0 then
    actor:launch(actor.velocity + (type(push) == "number" and damage.direction * push or push))
  end
  if actor.health <= 0 then
    actor:change_state("Dead", damage)
  end
end

return Alive
