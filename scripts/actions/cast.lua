-- The parent of actions that play one montage and do their work on its "cast" notify.
---@class Cast: Action
---@field cast fun(self: Cast, actor: Actor)
local Cast = Action("Cast")

function Cast:start()
  self:play(self.params.montage, { rate = self.params.play_rate })
end

function Cast:on_notify(actor, name)
  if name == "cast" then
    self:cast(actor)
  end
end

function Cast:on_montage_end()
  self:finish()
end

function Cast:validate(report)
  report:number("play_rate", self.params.play_rate or 1, 0.001, 1000)
end

function Cast:frame_data()
  return { { notify = "cast", damage = self.params.damage } }
end

return Cast
