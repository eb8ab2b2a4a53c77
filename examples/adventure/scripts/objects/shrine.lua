-- A checkpoint. Resting heals the hero and saves the game, which goes on from the marker that has
-- the shrine's name. Nobody can rest with a foe near.
local journey = require("lib.journey")

local PEACE = 600

---@class Shrine: Usable
local Shrine = Object("Shrine", "Usable")

function Shrine:start(object)
  object.data.burning = journey.is_done(object.name)
end

function Shrine:update(object, dt)
  object.data.prompt = "Rest and save"
  for _, actor in ipairs(world.overlap(object.position, PEACE)) do
    if not actor.player then
      object.data.prompt = nil
    end
  end
  Shrine.super.update(self, object, dt)
end

function Shrine:use(object, hero)
  object.data.burning = true
  journey.restore(hero)
  journey.mark_done(object.name)
  journey.checkpoint(world.level, object.name)
  hero:emit("rested", { position = object.position })
end

return Shrine
