-- A checkpoint. Resting heals the hero and saves the game, which goes on from the marker that has
-- the shrine's name.
local journey = require("lib.journey")

---@class Shrine: Usable
local Shrine = Object("Shrine", "Usable")

function Shrine:start(object)
  object.data.burning = journey.is_done(object.name)
end

function Shrine:use(object, hero)
  object.data.burning = true
  journey.restore(hero)
  journey.mark_done(object.name)
  journey.checkpoint(world.level, object.name)
  hero:emit("rested", { position = object.position })
end

return Shrine
