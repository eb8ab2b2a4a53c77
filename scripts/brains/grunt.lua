-- Finds its way to its prey, circles until its turn comes, then steps in and swings. If it loses
-- sight of the prey it searches, and then goes back to its post, or to the markers that its
-- `data.patrol` names. The plan is a task, so it reads from top to bottom.
local enemy = require("lib.enemy")
local sight = require("lib.enemy.sight")
local steering = require("lib.enemy.steering")
local turns = require("lib.enemy.turns")

local LOOK_INTERVAL = 0.25
local CIRCLE_DISTANCE = 260
local STRIKE_DISTANCE = 125
local CIRCLE_TIME = { 0.6, 1.6 }
local LUNGE_PATIENCE = 2
local LONGEST_TURN = 4
local REST = 0.5 -- after a swing: the player's turn

---@class Grunt: Brain
---@field memory Memory
---@field post Vec3
---@field has_strayed boolean?
local Grunt = Brain("Grunt")

---@return Actor?
function Grunt:prey_in_sight()
  local target = self.memory.target
  return self.memory.in_sight and target and target.valid and target.health > 0 and target or nil
end

---@param actor Actor
---@param target Actor
---@param distance number
---@param seconds number
---@return boolean arrived
function Grunt:close_in(actor, target, distance, seconds)
  local deadline = world.time + seconds
  local function stop() return self:prey_in_sight() ~= target or world.time > deadline end
  local function goal() return target.valid and target.position or actor.position end
  return enemy.go_to(actor, goal, { within = distance, target = target, stop = stop })
    and self:prey_in_sight() == target
end

---@param actor Actor
---@param target Actor
---@return boolean has_turn false if the target got away first
function Grunt:circle(actor, target)
  local side = math.random() < 0.5 and -0.6 or 0.6
  local ready = world.time + CIRCLE_TIME[1] + math.random() * (CIRCLE_TIME[2] - CIRCLE_TIME[1])
  while self:prey_in_sight() == target do
    local offset = (target.position - actor.position):flat()
    if offset:length() > 2 * CIRCLE_DISTANCE then
      return false
    elseif world.time >= ready and turns.take(actor, target, LONGEST_TURN) then
      return true
    end
    local toward = offset:normalized()
    local inward = math.max(-0.4, math.min((offset:length() - CIRCLE_DISTANCE) / 100, 1))
    local stick = toward * inward + toward:rotated(90) * side
    stick = stick + (steering.apart(actor, toward, target) or vec3.zero)
    steering.turn(actor, offset)
    steering.move(actor, steering.safely(actor, stick))
    wait()
  end
  return false
end

---It stops turning once the swing begins, so a sidestep beats it.
---@param actor Actor
---@param target Actor
function Grunt:swing(actor, target)
  actor.aim_yaw = (target.position - actor.position):yaw()
  actor.input:tap("attack")
  wait(0.1)
  wait_until(function() return actor.state ~= "Attack" end)
end

---@param actor Actor
---@param target Actor
function Grunt:fight(actor, target)
  if not self:close_in(actor, target, CIRCLE_DISTANCE, math.huge) then
    enemy.pause(actor, LOOK_INTERVAL)
  elseif self:circle(actor, target) then
    if self:close_in(actor, target, STRIKE_DISTANCE, LUNGE_PATIENCE) then
      self:swing(actor, target)
    end
    turns.finish(actor)
    wait(REST)
  end
end

---@param actor Actor
function Grunt:hunt(actor)
  local memory, seen = self.memory, self.memory.seen
  local function has_news() return memory.seen ~= seen end
  enemy.go_to(actor, function() return memory.place or actor.position end,
    { within = STRIKE_DISTANCE, stop = has_news })
  if not has_news() and enemy.search(actor, actor.position, has_news) then
    sight.forget(memory)
  end
end

---@param actor Actor
function Grunt:keep_watch(actor)
  local function is_alert() return self.memory.target or actor.health <= 0 end
  if actor.data.patrol then
    enemy.patrol(actor, actor.data.patrol, is_alert)
  elseif enemy.pause(actor, 1, is_alert) and self.has_strayed then
    enemy.go_to(actor, self.post, { within = STRIKE_DISTANCE, pace = 0.5, stop = is_alert })
    self.has_strayed = false
  end
end

---@param actor Actor
function Grunt:live(actor)
  while actor.health > 0 do
    self:look(actor)
    local target = self:prey_in_sight()
    self.has_strayed = self.has_strayed or self.memory.target ~= nil
    if target then
      self:fight(actor, target)
    elseif self.memory.target then
      self:hunt(actor)
    else
      self:keep_watch(actor)
    end
  end
end

---@param actor Actor
function Grunt:look(actor)
  if actor.health <= 0 then
    sight.forget(self.memory)
    return
  elseif not actor.weapon and actor.state == "Idle" and actor.weapons[1] then
    actor:equip(actor.weapons[1])
  end
  sight.look(self.memory, actor)
end

function Grunt:start(actor)
  self.memory, self.post = {}, actor.position
  self:override("use_control_rotation", true)
  self:every(LOOK_INTERVAL, "look")
  self:run("live")
end

-- Whoever hurts it is noticed, however far away.
function Grunt:on_damage(actor, damage)
  if not self:prey_in_sight() and sight.is_prey(actor, damage.source) then
    sight.notice(self.memory, damage.source)
  end
end

return Grunt
