-- The Warden's three attacks. Each has its own answer:
--
--   Sweep   parry it. In the second phase a backswing follows.
--   Smash   parry it, or roll aside. In the second phase a miss sends out a ring of fire to jump.
--   Grab    it cannot be parried: roll.
--
-- Their timing is in content/montages/warden_*.json.
local melee = require("lib.melee")
local steering = require("lib.enemy.steering")

local SWEEP = { damage = 22, knockback = 650, hit_stop = 0.08 }
local SMASH = { damage = 32, knockback = 500, hit_stop = 0.1 }
local THROW_DAMAGE, THROW_SPEED = 38, 750

---@class WardenBlow: Move
---@field montage_name string
---@field blow Blow
---@field montage Montage
---@field prey Actor
---@field met_prey boolean
local Blow = State("WardenBlow", "Move")

function Blow:enter(_, _, args)
  self:override("can_move", false)
  self.prey, self.met_prey, self.montage = args.prey, false, self:play(self.montage_name)
end

function Blow:update(actor)
  if self.prey.valid and self.montage:in_window("track") then
    steering.turn(actor, self.prey.position - actor.position)
  end
end

function Blow:on_hit(actor, hit)
  self.met_prey = true
  melee.strike(actor, hit, self.blow)
end

---@class Sweep: WardenBlow
local Sweep = State("Sweep", "WardenBlow")
Sweep.montage_name, Sweep.blow = "warden_sweep", SWEEP

function Sweep:on_notify(actor, name)
  if name == "follow_up" and actor.data.phase == 2 then
    self.montage:jump("Backswing")
  end
end

---@class Smash: WardenBlow
local Smash = State("Smash", "WardenBlow")
Smash.montage_name, Smash.blow = "warden_smash", SMASH

function Smash:on_notify(actor, name)
  if name == "impact" then
    local place = actor.position + actor.forward * 250
    actor:emit("slam", { position = place, radius = 200 })
    if actor.data.phase == 2 and not self.met_prey then
      world.spawn_object({ object = "fire_ring", position = place, data = { source = actor } })
    end
  end
end

---@class Grab: WardenBlow
---@field grip Handle
local Grab = State("Grab", "WardenBlow")
Grab.montage_name = "warden_grab"

function Grab:on_hit(_, hit)
  if hit.target == self.prey and not self.prey.invulnerable and self.prey.health > 0 then
    self.grip = self:carry(self.prey, "hand_l", { offset = vec3(14, 0, -125), yaw = 180 })
    self.prey:change_state("Held")
    self.montage:jump("Hold")
  end
end

function Grab:on_notify(actor, name)
  if name == "throw" and self.grip.active then
    self.grip:cancel()
    self.prey:damage({
      amount = THROW_DAMAGE, source = actor, kind = "throw",
      knockback = (actor.forward - vec3.up * 0.5) * THROW_SPEED,
    })
    actor:emit("slam", { position = actor.position + actor.forward * 260, radius = 140 })
  end
end
