-- Being in the air, whether by a leap or by walking off a ledge.
local motion = require("lib.motion")
local moves = require("lib.moves")

-- A jump pressed this many seconds before landing, or after leaving a ledge, still counts.
local GRACE = 0.1

---@class Jump: State
---@field may_leap boolean
local Jump = State("Jump", "Base")
Jump.can_fire = true

moves.ground.Jump = { action = "jump", order = 10 }

function Jump:enter(actor, _, args)
  self.may_leap = false
  if actor.on_ground or (args and args.leap) then
    actor:jump()
  elseif args and args.off_ledge then
    self.may_leap = true
    self:after(actor.data.jump_grace or GRACE, function() self.may_leap = false end)
  end
  self:override("locomotion", actor.velocity.z > 0 and "jump" or "fall")
end

function Jump:update(actor, dt)
  local input = actor.input
  motion.steer(actor)
  if actor.on_ground then
    -- It landed in the last tick, so a press may be that much older.
    if input:consume("jump", (actor.data.jump_grace or GRACE) + dt) then
      actor:change_state("Jump")
    else
      actor:change_state(motion.wants_to_move(actor) and "Run" or "Idle")
    end
  elseif self.may_leap and input:consume("jump") then
    actor:change_state("Jump", { leap = true })
  else
    self:fly(actor)
  end
end

---@param actor Actor
function Jump:fly(actor)
  local state, args = moves.wanted(moves.air, actor, 0)
  if state then
    actor:change_state(state, args)
  elseif actor.velocity.z <= 0 then
    self:override("locomotion", "fall")
  end
end

return Jump
