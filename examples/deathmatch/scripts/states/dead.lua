-- The end of an actor. The rules hear `died`, keep the score, and send in a new one.
local BRAKING = 1500 -- low, so that the body slides

---@class FighterDead: State
local Dead = State("Dead")
Dead.priority = 100
Dead.final = true

function Dead:enter(actor, _, damage)
  local killer = damage.source
  self:override("solid", false)
  self:override("use_control_rotation", false)
  self:override("braking", BRAKING)
  self:play("dead")
  actor.data.killer = killer
  actor:emit("died", {
    source = killer,
    cause = damage.kind == "shot" and killer.weapon or damage.kind,
    part = damage.part,
  })
end

return Dead
