-- The hero stands, safe from harm, for as long as lib/scene.lua has the camera.
---@class Watching: State
local Watching = State("Watching", "Base")
Watching.priority = 20
Watching.resting = true

function Watching:enter()
  self:override("invulnerable", true)
  self:override("look_locked", true)
  self:override("locomotion", "idle")
end

function Watching:update(actor)
  if not world.shared.shot then
    actor:change_state("Idle")
  end
end

return Watching
