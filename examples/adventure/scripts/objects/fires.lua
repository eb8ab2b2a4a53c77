-- scripts/effects/fire.lua puts flames on any object while its `data.burning` is true.
local journey = require("lib.journey")

-- The goal of the game. It can be lit once the Warden has given up the ember.
---@class Beacon: Usable
local Beacon = Object("Beacon", "Usable")

function Beacon:update(object, dt)
  object.data.prompt = journey.is_done("warden") and "Light the beacon" or nil
  Beacon.super.update(self, object, dt)
end

function Beacon:use()
  journey.finish()
end

-- Burns through the Warden's second phase. A light of the level shines while it is visible.
---@class Flare: ObjectScript
local Flare = Object("Flare")

function Flare:start(object)
  local function set(burning) object.visible, object.data.burning = burning, burning end
  set(false)
  self:on("phase_began", function(_, _, event) set(event.phase == 2) end)
  self:on("warden_fell", function() set(false) end)
end

-- Spreads along the floor from the Warden's smash. Jump over it, or roll through it.
---@class FireRing: ObjectScript
local FireRing = Object("FireRing")

function FireRing:start(object)
  object:emit("ring_spread")
end

function FireRing:update(object, dt)
  local data = object.data
  local inside = data.radius
  data.radius = inside + data.speed * dt
  for _, actor in ipairs(world.overlap(object.position, data.radius)) do
    local offset = actor.position - object.position
    local is_in_flames = offset:flat():length() > inside - data.width and offset.z < data.height
    if is_in_flames and actor ~= data.source and not self.burned then
      self.burned = actor:damage({
        amount = data.damage, source = data.source, kind = "fire", knockback = 350,
        direction = offset:flat():normalized(),
      })
    end
  end
  if data.radius > data.reach then
    object:remove()
  end
end
