-- Starts and ends a player's two ways of focusing on a foe, each of which is a trait: LockOn and
-- Aiming. The rules call `focus.update`, and scripts/effects/camera.lua frames the result.
local focus = {}

local LOCK_RANGE = 1500
local LOCK_ANGLE = 50 -- degrees from the aim
local BUFFER = 0.2

---Whether no solid is between the two.
---@param actor Actor
---@param other Actor
---@return boolean
function focus.sees(actor, other)
  return not world.trace(actor.eye, other.eye, { actors = false }).blocked
end

---@param actor Actor
---@param other Actor
---@return boolean
function focus.is_foe(actor, other)
  return other ~= actor and other.health > 0 and other.visible
    and (actor.team == nil or other.team ~= actor.team)
end

---The foe in sight that is nearest to the aim, where 50 cm of distance counts as a degree.
---@param actor Actor
---@return Actor?
function focus.best_target(actor)
  local best, best_cost = nil, math.huge
  for _, other in ipairs(world.overlap(actor.center, LOCK_RANGE)) do
    local offset = other.position - actor.position
    local angle = math.abs((offset:yaw() - actor.aim_yaw + 180) % 360 - 180)
    local cost = angle + offset:length() / 50
    if angle <= LOCK_ANGLE and cost < best_cost and focus.is_foe(actor, other)
      and focus.sees(actor, other) then
      best, best_cost = other, cost
    end
  end
  return best
end

---@param actor Actor
---@return boolean
function focus.can_aim(actor)
  local tag = actor.equipped and actor.weapon_tag or ""
  local has_sights = tag:find("^weapon%.gun") or tag:find("^weapon%.bow")
  return has_sights ~= nil and actor.health > 0 and not actor.reloading
end

---@param actor Actor
local function follow_input(actor)
  if actor.input:held("aim") and focus.can_aim(actor) then
    actor:remove_trait("LockOn")
    actor:add_trait("Aiming")
  elseif actor:trait("LockOn") then
    if actor.input:consume("lock_on", BUFFER) then
      actor:remove_trait("LockOn")
    end
  elseif actor.health > 0 and not actor.look_locked and actor.input:consume("lock_on", BUFFER) then
    local target = focus.best_target(actor)
    if target then
      actor:add_trait("LockOn", { target = target })
    end
  end
end

function focus.update()
  for _, player in ipairs(world.players()) do
    if player.actor and not world.paused then
      follow_input(player.actor)
    end
  end
end

return focus
