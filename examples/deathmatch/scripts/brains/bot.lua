-- A bot roams from pickup to pickup, and fights whomever it sees. It takes cover to reload or when
-- badly hurt, and sends a grenade after anyone who hides. It has only a player's controls.
local enemy = require("lib.enemy")
local marksman = require("lib.marksman")
local sight = require("lib.enemy.sight")
local steering = require("lib.enemy.steering")

local LOOK_INTERVAL = 0.2
local ROAM_RADIUS = 2500
local BEST_RANGE = { rifle = 900, shotgun = 300, railgun = 1600 }
local STRAFE_TIME = { 0.5, 1.2 } -- before it thinks again, and may change sides
local BADLY_HURT = 40
local COVER_INTERVAL = 6 -- between two runs for cover, so that it can be cornered
local HIDING_TIME = 1.2
local GRENADE_RANGE = { 600, 1500 }

---@class Bot: Brain
---@field memory Memory
---@field hid number when it last ran for cover
local Bot = Brain("Bot")

function Bot:start()
  self.memory, self.hid = {}, -COVER_INTERVAL
  self:every(LOOK_INTERVAL, "look")
  self:run("live")
end

---@param actor Actor
function Bot:live(actor)
  wait()
  while actor.health > 0 and not world.shared.result do
    self:look(actor)
    local foe = self:foe_in_sight()
    if foe and self:needs_cover(actor) then
      self:hide(actor, foe)
    elseif foe then
      self:fight(actor, foe)
    elseif self.memory.target and actor.health > BADLY_HURT then
      self:hunt(actor)
    else
      self:roam(actor)
    end
  end
  steering.stop(actor)
end

---@param actor Actor
function Bot:look(actor)
  sight.look(self.memory, actor)
end

-- Whoever hurts it is noticed, even from behind.
function Bot:on_damage(actor, damage)
  if not self:foe_in_sight() and sight.is_prey(actor, damage.source) then
    sight.notice(self.memory, damage.source)
  end
end

---@return Actor?
function Bot:foe_in_sight()
  local foe = self.memory.target
  return self.memory.in_sight and foe and foe.valid and foe.health > 0 and foe or nil
end

---The condition on which it drops an errand.
---@param actor Actor
---@return Stop
function Bot:on_alarm(actor)
  return function() return self:foe_in_sight() or actor.health <= 0 or world.shared.result end
end

---The nearest pickup that it has a use for; only health, if it is badly hurt.
---@param actor Actor
---@return Vec3?
local function wanted_pickup(actor)
  local best, nearest = nil, math.huge
  for _, object in ipairs(world.objects()) do
    local pickup, distance = object.script, object.position:distance(actor.position)
    if distance < nearest and object.visible and pickup and pickup.wants
      and pickup:wants(object, actor) and (actor.health > BADLY_HURT or object.data.heals) then
      best, nearest = object.position, distance
    end
  end
  return best
end

---@param actor Actor
function Bot:roam(actor)
  actor.aim_pitch = 0
  actor.input:tap("reload")
  local goal = (actor.health <= BADLY_HURT or math.random() < 0.6) and wanted_pickup(actor)
    or world.random_walkable(actor.position, ROAM_RADIUS, { actor = actor })
  enemy.go_to(actor, goal or actor.position, { stop = self:on_alarm(actor) })
  enemy.pause(actor, LOOK_INTERVAL, self:on_alarm(actor))
end

---Shoots while it sidesteps, and edges toward the range that suits its gun.
---@param actor Actor
---@param foe Actor
function Bot:fight(actor, foe)
  local side = math.random() < 0.5 and -0.8 or 0.8
  local deadline = world.time + STRAFE_TIME[1] + math.random() * (STRAFE_TIME[2] - STRAFE_TIME[1])
  repeat
    local offset = (foe.position - actor.position):flat()
    local too_far = offset:length() - (BEST_RANGE[actor.weapon] or BEST_RANGE.rifle)
    local toward = offset:normalized()
    local stick = toward * math.max(-0.6, math.min(too_far / 400, 1)) + toward:rotated(90) * side
    marksman.shoot(self, actor, foe)
    steering.move(actor, steering.safely(actor, stick))
    wait()
  until world.time >= deadline or self:foe_in_sight() ~= foe or actor.health <= 0
  marksman.cease_fire(actor)
end

---@param actor Actor
---@return boolean
function Bot:needs_cover(actor)
  local is_weak = actor.health <= BADLY_HURT or actor.reloading or actor.ammo == 0
  return is_weak and world.time >= self.hid + COVER_INTERVAL
end

---@param actor Actor
---@param foe Actor
function Bot:hide(actor, foe)
  self.hid = world.time
  actor.input:tap("reload")
  if enemy.take_cover(actor, foe, function() return actor.health <= 0 end) then
    self:look(actor)
    enemy.pause(actor, HIDING_TIME, self:on_alarm(actor))
  end
end

---Goes to where it last saw its foe, after a grenade if it has one.
---@param actor Actor
function Bot:hunt(actor)
  local place = self.memory.place --[[@as Vec3]]
  local distance = place:distance(actor.position)
  if actor.data.grenades > 0 and distance > GRENADE_RANGE[1] and distance < GRENADE_RANGE[2]
    and marksman.lob(actor, place) then
    enemy.pause(actor, world.content("grenade").fuse, self:on_alarm(actor)) -- or it would run in
  end
  actor.aim_pitch = 0
  enemy.go_to(actor, place, { within = 150, stop = self:on_alarm(actor) })
  if enemy.pause(actor, LOOK_INTERVAL, self:on_alarm(actor)) then
    sight.forget(self.memory)
  end
end

return Bot
