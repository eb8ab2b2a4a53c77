-- The rules of the game as a whole, named in content/game.json: the fallen come back, so that there
-- is always something to hit.
local focus = require("lib.focus")
local pause = require("lib.pause")

local RETURN_DELAY = 6

-- Whoever falls below this height dies.
local ABYSS = -3000

---@class Arena: Rules
---@field posts table<Actor, { position: Vec3, yaw: number, team: string? }> how each actor began
local Arena = Rules("Arena")

function Arena:start()
  self.posts = {}
  for _, actor in ipairs(world.actors()) do
    self.posts[actor] = { position = actor.position, yaw = actor.yaw, team = actor.team }
  end
  self:on("died", "bring_back")
  self:every(0.5, "catch_falls")
end

function Arena:update()
  pause.update()
  focus.update()
end

function Arena:on_command(player, name)
  pause.on_command(player, name)
end

---@param event Event
function Arena:bring_back(event)
  local fallen = event.actor
  local post = fallen and self.posts[fallen]
  if not (fallen and post and fallen.valid) then
    return
  end
  self.posts[fallen] = nil
  local character = fallen.character
  self:after(RETURN_DELAY, function()
    if fallen.valid then
      fallen:remove()
    end
    self.posts[world.spawn(character, post)] = post
  end)
end

function Arena:catch_falls()
  for _, actor in ipairs(world.actors()) do
    if actor.position.z < ABYSS and actor.health > 0 then
      actor:damage({ amount = actor.health, kind = "fall" })
    end
  end
end

return Arena
