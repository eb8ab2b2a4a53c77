-- Slides open while anyone is near. It looks around its `home`, the place where the level put it,
-- because a trigger of its own would slide away with it.
---@class Door: ObjectScript
---@field open boolean?
local Door = Object("Door")

function Door:update(object)
  local data = object.data
  local open = world.overlap(object.home, data.reach)[1] ~= nil
  if open ~= (self.open or false) then
    self.open = open
    object:move_to(object.home + vec3.up * (open and data.rise or 0), data.seconds)
    object:emit("door", { open = open, position = object.home })
  end
end

return Door
