-- What a shot looks and sounds like. A weapon names its class: "effects": "Rifle".
local impacts = require "effects.impacts"

---@class GunEffects: Effects
local Gun = Effects("Gun")

Gun.sound = "rifle"
Gun.flash_size = 27
Gun.tracer_size = 2
Gun.shell_size = 3
Gun.shell_color = "#d9a441"
Gun.impact_scale = 1
Gun.kick = 0.3 -- degrees of camera shake

---@param shot Shot
function Gun:fire(shot)
  fx.sound({ name = self.sound, position = shot.muzzle, variation = 0.06, range = 12000 })
  fx.flash({ position = shot.muzzle, direction = shot.direction, size = self.flash_size })
  self:eject_shell(shot)

  -- Only the shooter's own screen feels the recoil.
  local viewer = hud.viewer()
  if viewer and viewer.id == shot.shooter then
    fx.shake({ strength = self.kick, life = 0.12 })
  end

  for pellet, impact in ipairs(shot.impacts) do
    fx.tracer({ from = shot.muzzle, to = impact.impact_point, size = self.tracer_size })
    if impact.blocked then
      impacts.play(impact, {
        attacker = shot.shooter, scale = self.impact_scale, silent = pellet > 2,
      })
    end
  end
end

---@param shot Shot
function Gun:eject_shell(shot)
  local shooter = hud.actor(shot.shooter)
  local right = vec3.from_yaw(shot.direction:yaw() + 90)
  local toss = right * math.random(110, 170) + vec3(0, 0, math.random(120, 190))
  fx.shell({
    position = shot.eject,
    velocity = shooter and shooter.velocity + toss or toss,
    size = self.shell_size,
    color = self.shell_color,
  })
end

Effects("Rifle", "Gun")

---@class PistolEffects: GunEffects
local Pistol = Effects("Pistol", "Gun")

Pistol.sound = "pistol"
Pistol.flash_size = 20
Pistol.shell_size = 2.4
Pistol.kick = 0.45

---@class ShotgunEffects: GunEffects
local Shotgun = Effects("Shotgun", "Gun")

Shotgun.sound = "shotgun"
Shotgun.flash_size = 40
Shotgun.tracer_size = 1.2
Shotgun.shell_size = 5.5
Shotgun.shell_color = "#c8372d"
Shotgun.impact_scale = 0.6
Shotgun.kick = 1.1

-- A method named after an event hears every event of that kind, once, whoever inherits it.
---@param event EffectEvent
function Gun:reload(event)
  fx.sound({ name = "reload", position = hud.socket(event.actor, "hand_r"), volume = 0.7 })
end

---@param event EffectEvent
function Gun:refused(event)
  if event.what == "shot" and event.reason == "empty" then
    fx.sound({ name = "empty", position = hud.socket(event.actor, "hand_r"), volume = 0.6 })
  end
end

return Gun
