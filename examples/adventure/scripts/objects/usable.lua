-- The parent of whatever the hero works with the `use` button. While it has a `data.prompt`, the
-- HUD offers that to a hero in its trigger.
local BUFFER = 0.1

---@class Usable: ObjectScript
---@field use fun(self: Usable, object: Object, hero: Actor)
local Usable = Object("Usable")

function Usable:on_enter(object, actor)
  actor.data.usable = object
end

function Usable:on_leave(_, actor)
  actor.data.usable = nil
end

function Usable:update(object)
  for _, actor in ipairs(object:touching()) do
    local is_free = actor.state == "Idle" or actor.state == "Run"
    if object.data.prompt and is_free and actor.input:consume("use", BUFFER) then
      self:use(object, actor)
    end
  end
end

return Usable
