-- Nothing hurts a fighter who has just spawned, until time is up or it attacks.
---@class Shielded: Trait
local Shielded = Trait("Shielded")

function Shielded:start(actor, args)
  actor.data.harmless = true -- so that no bot stands waiting for the shield to end
  self:override("invulnerable", true)
  self:override("tint", "#ffffff")
  self:after(args.seconds, "finish")
  self:on("shot", "end_by_own")
  self:on("grenade_thrown", "end_by_own")
end

function Shielded:stop(actor)
  actor.data.harmless = nil
end

---@param actor Actor
---@param event Event
function Shielded:end_by_own(actor, event)
  if event.actor == actor then
    self:finish()
  end
end

return Shielded
