-- Bringing up a gun.
---@class Draw: Alive
local Draw = State("Draw", "Alive")

function Draw:enter(actor)
  Draw.super.enter(self, actor)
  local params = actor.equipment.params
  self:play(params.montage, { rate = params.play_rate })
end

function Draw:on_notify(actor, name)
  if name == "begin_equip" then
    actor:begin_equip()
  end
end

function Draw:on_montage_end(actor)
  actor:end_equip()
  actor:change_state("Ready")
end

return Draw
