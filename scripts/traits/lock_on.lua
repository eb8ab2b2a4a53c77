-- Keeps an actor's aim on a foe, so that it circles that foe and strikes toward it. `data.lock_on`
-- tells the camera and the HUD who that is.
local focus = require("lib.focus")

local TURN = 0.2 -- the share of the way to the target that the aim turns in each tick
local BREAK_RANGE = 2000
local PATIENCE = 1.5 -- seconds for which the target may be out of sight

---@class LockOn: Trait
---@field unseen number
local LockOn = Trait("LockOn")

function LockOn:start(actor, args)
  self:override("look_locked", true)
  self:override("use_control_rotation", true)
  self:refresh(actor, args)
end

function LockOn:refresh(actor, args)
  actor.data.lock_on, self.unseen = args.target, 0
end

---@param actor Actor
---@param target Actor
local function turn_toward(actor, target)
  local offset = target.center - actor.eye
  local across = offset:flat():length()
  if across > 1 then
    actor.aim_yaw = actor.aim_yaw + TURN * ((offset:yaw() - actor.aim_yaw + 180) % 360 - 180)
    -- A blade needs no pitch, and a steep one would leave the camera staring at the floor.
    local pitch = math.deg(math.atan(offset.z, focus.can_aim(actor) and across or across + 500))
    actor.aim_pitch = actor.aim_pitch + TURN * (pitch - actor.aim_pitch)
  end
end

function LockOn:update(actor, dt)
  local target = actor.data.lock_on
  if not (target.valid and focus.is_foe(actor, target)) then
    target = focus.best_target(actor) -- on to the next
    self:refresh(actor, { target = target })
  end
  if target then
    self.unseen = focus.sees(actor, target) and 0 or self.unseen + dt
    turn_toward(actor, target)
  end
  if not target or actor.health <= 0 or self.unseen > PATIENCE
    or target.position:distance(actor.position) > BREAK_RANGE then
    self:finish()
  end
end

function LockOn:stop(actor)
  actor.data.lock_on = nil
end

return LockOn
