-- The end of an actor. Its player, if it has one, comes back as a new one.
local RESPAWN_DELAY = 3

---@class Dead: Hit
local Dead = State("Dead", "Hit")
Dead.priority = 100
Dead.final = true

function Dead:enter(actor, _, damage)
  self:knock_back(actor, damage)
  self:override("solid", false)
  self:play("dead")
  self:after(RESPAWN_DELAY, "respawn")
  actor:emit("died", { source = damage and damage.source, position = actor.position })
end

---@param actor Actor
function Dead:respawn(actor)
  local player = actor.player
  if not player then
    return
  end
  local start = world.player_start()
  player:possess(world.spawn(actor.character, {
    position = start.position,
    yaw = start.yaw,
    team = actor.team,
    brain = false,
  }))
  actor:remove()
end

return Dead
