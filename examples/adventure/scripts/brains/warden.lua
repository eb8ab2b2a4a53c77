-- The boss fight. It wakes when the hero steps on to the roof. At half health it catches fire: it
-- is faster, rests less, and takes two parries to bring down.
local enemy = require("lib.enemy")
local journey = require("lib.journey")
local scene = require("lib.scene")
local steering = require("lib.enemy.steering")

-- It goes round its phase's `attacks` in order, so that a player can learn them.
local PHASES = {
  { shot = "warden_wakes", speed = 1, balance = 1, rest = 0.9,
    attacks = { "Sweep", "Smash", "Grab", "Sweep", "Sweep", "Smash" } },
  { shot = "warden_burns", speed = 1.15, balance = 2, rest = 0.5,
    attacks = { "Smash", "Sweep", "Grab", "Smash", "Grab", "Sweep" } },
}
local RANGES = { Sweep = 250, Smash = 330, Grab = 340 }
local FIRST_REST = 0.9
local FACING = 0.9 -- the cosine of the angle within which it will start an attack

---@class Warden: Brain
---@field prey Actor
---@field plan Handle
local Warden = Brain("Warden")

function Warden:start(actor)
  if journey.is_done("warden") then
    actor:remove()
    return
  end
  actor:equip("maul")
  self:override("use_control_rotation", true)
  self:on("challenged", "wake")
  self:on("damage", "feel")
  self:on("died", "fall")
end

---@param actor Actor
---@param event Event
function Warden:wake(actor, event)
  if actor.state == "Dormant" then
    self.prey, world.shared.boss = assert(event.actor), actor
    self:begin_phase(actor, 1)
  end
end

---@param actor Actor
function Warden:feel(actor)
  if actor.data.phase == 1 and actor.health > 0 and actor.health <= actor.max_health / 2 then
    self.plan:cancel()
    self:begin_phase(actor, 2)
  end
end

---@param actor Actor
---@param event Event
function Warden:fall(actor, event)
  if event.actor == actor then
    self.plan:cancel()
    journey.mark_done("warden")
    world.save_progress()
    actor:emit("warden_fell", { point = actor:socket("chest") })
    self:after(2, function() world.shared.boss = nil end)
  end
end

---@param actor Actor
---@param number integer
function Warden:begin_phase(actor, number)
  local phase = PHASES[number]
  actor.data.phase, actor.data.balance = number, phase.balance
  self:multiply("time_scale", phase.speed)
  steering.stop(actor)
  actor:change_state("Roar")
  actor:emit("phase_began", { phase = number })
  scene.show(phase.shot, actor)
  self.plan = self:run("fight")
end

---@param actor Actor
---@return boolean
local function is_free(actor)
  return actor.state == "Idle" or actor.state == "Run"
end

---@param actor Actor
---@param turn integer from 0
---@return string attack
---@return number rest seconds after it
function Warden:choose(actor, turn)
  local phase = PHASES[actor.data.phase]
  return phase.attacks[turn % #phase.attacks + 1], phase.rest
end

---@param actor Actor
function Warden:fight(actor)
  local prey, turn = self.prey, 0
  local function prey_is_gone() return not prey.valid or prey.health <= 0 end
  wait_until(function() return not world.shared.shot end)
  wait(FIRST_REST)
  while not prey_is_gone() do
    local attack, rest = self:choose(actor, turn)
    enemy.go_to(actor, function() return prey.position end,
      { within = RANGES[attack], target = prey, stop = prey_is_gone })
    local toward = prey_is_gone() and vec3.zero or (prey.position - actor.position):flat()
    if is_free(actor) and toward:normalized():dot(actor.forward) >= FACING then
      actor:change_state(attack, { prey = prey })
      turn = turn + 1
      wait()
      wait_until(function() return is_free(actor) end)
      wait(rest)
    else
      steering.turn(actor, toward)
    end
  end
end

return Warden
