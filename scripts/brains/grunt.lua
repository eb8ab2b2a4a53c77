-- Approaches, circles for a moment, then steps in and swings. The plan is a task, so it reads from
-- top to bottom; each `wait()` is one tick.
local SIGHT = 1100
local CIRCLE_DISTANCE = 260
local STRIKE_DISTANCE = 125
local CIRCLE_TIME = { 0.6, 1.6 }
local LUNGE_PATIENCE = 2
local REST = 0.5 -- after a swing: the player's turn

---@class Grunt: Brain
---@field target Actor?
local Grunt = Brain("Grunt")

---@param actor Actor
---@param other Actor
---@return boolean
local function is_prey(actor, other)
  local friend = other == actor or (actor.team ~= nil and other.team == actor.team)
  return not friend and other.health > 0 and not other.data.harmless
end

---@param actor Actor
---@return Actor?
local function nearest_prey(actor)
  local best, best_distance = nil, math.huge
  for _, other in ipairs(world.overlap(actor.center, SIGHT)) do
    local distance = other.position:distance(actor.position)
    if is_prey(actor, other) and distance < best_distance then
      best, best_distance = other, distance
    end
  end
  return best
end

---@param actor Actor
---@param forward number
---@param right number
local function steer(actor, forward, right)
  actor.input:set_axis("move_forward", forward)
  actor.input:set_axis("move_right", right)
end

---Keeps facing the target for up to `seconds`, calling `step(distance)` until that returns true.
---@param actor Actor
---@param seconds number
---@param step fun(distance: number): boolean?
---@return boolean done false if time ran out or the target is gone
function Grunt:track(actor, seconds, step)
  local deadline = world.time + seconds
  while world.time < deadline and self.target and self.target.valid and self.target.health > 0 do
    local offset = (self.target.position - actor.position):flat()
    actor.aim_yaw = offset:yaw()
    if step(offset:length()) then
      return true
    end
    wait()
  end
  return false
end

---@param actor Actor
---@param distance number
---@param seconds number
---@return boolean arrived
function Grunt:close_in(actor, distance, seconds)
  steer(actor, 1, 0)
  return self:track(actor, seconds, function(gap) return gap <= distance end)
end

---@param actor Actor
function Grunt:circle(actor)
  local side = math.random() < 0.5 and -0.6 or 0.6
  local seconds = CIRCLE_TIME[1] + math.random() * (CIRCLE_TIME[2] - CIRCLE_TIME[1])
  self:track(actor, seconds, function(gap)
    steer(actor, math.max(-0.4, math.min((gap - CIRCLE_DISTANCE) / 100, 1)), side)
  end)
end

---It stops turning once the swing begins, so a sidestep beats it.
---@param actor Actor
function Grunt:swing(actor)
  steer(actor, 0, 0)
  actor.input:tap("attack")
  wait(0.1)
  wait_until(function() return actor.state ~= "Attack" end)
  wait(REST)
end

---@param actor Actor
function Grunt:fight(actor)
  while actor.health > 0 do
    if not actor.weapon and actor.state == "Idle" and actor.weapons[1] then
      actor:equip(actor.weapons[1])
    end
    self.target = nearest_prey(actor) or self.target
    if self:close_in(actor, CIRCLE_DISTANCE, 1) then
      self:circle(actor)
      if self:close_in(actor, STRIKE_DISTANCE, LUNGE_PATIENCE) then
        self:swing(actor)
      end
    elseif not (self.target and self.target.valid and self.target.health > 0) then
      self.target = nil
      steer(actor, 0, 0)
      wait(0.25)
    end
  end
end

function Grunt:start()
  self:override("use_control_rotation", true)
  self:run("fight")
end

-- Whoever hurts it is noticed, however far away.
function Grunt:on_damage(_, damage)
  self.target = self.target or damage.source
end

return Grunt
