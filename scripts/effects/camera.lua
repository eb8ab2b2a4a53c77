-- How the camera frames lock-on and aiming. Each frame starts from the camera of content/game.json,
-- and the runtime blends whatever is changed here and keeps the result out of walls.
local style = require "effects.hud.style"

---@class FocusCamera: Effects
local FocusCamera = Effects("FocusCamera")

-- The field of view down the sights, by weapon.
local ZOOM = { rifle = 42, bow = 55 }
local USUAL_ZOOM = 65

---@param camera Camera
---@param actor ActorCopy
local function frame_sights(camera, actor)
  local zoom = ZOOM[actor.weapon] or USUAL_ZOOM
  camera.sensitivity = zoom / camera.field_of_view -- so that the picture moves as fast as it did
  camera.field_of_view, camera.blend = zoom, 0.12
  camera.arm_length, camera.shoulder = 210, 50
  camera.pivot = camera.pivot + vec3(0, 0, 18)
end

-- From behind and to one side, so that neither fighter hides the other. The nearer they are, the
-- farther round it goes; the taller the foe, the farther back.
---@param camera Camera
---@param actor ActorCopy
---@param foe ActorCopy
local function frame_duel(camera, actor, foe)
  local offset = foe.position - actor.position
  local closeness = 1 - math.min(offset:length() / 900, 1)
  local rise = math.deg(math.atan(offset.z, math.max(offset:flat():length(), 100) + 200))
  camera.yaw = camera.yaw - 6 - 18 * closeness
  camera.pitch = rise - 12
  camera.arm_length = 280 + math.max(foe.height - actor.height, 0)
  camera.shoulder = 45
  camera.field_of_view = 90
end

---@param camera Camera
function FocusCamera:update_camera(camera)
  local actor = hud.viewer()
  local foe = actor and hud.actor(actor.data.lock_on)
  if actor and actor.data.aiming then
    frame_sights(camera, actor)
  elseif actor and foe and not camera.first_person then
    frame_duel(camera, actor, foe)
  end
end

-- A ring on the foe that is locked on to.
function FocusCamera:draw_hud()
  local actor = hud.viewer()
  local foe = actor and hud.actor(actor.data.lock_on)
  if not foe then
    return
  end
  local x, y = hud.project(foe.position + vec3(0, 0, 0.68 * foe.height))
  if x and y then
    hud.circle({ x = x, y = y, radius = 14, thickness = 5, color = "#00000080" })
    hud.circle({ x = x, y = y, radius = 13, thickness = 3, color = style.text })
    hud.circle({ x = x, y = y, radius = 3, color = style.text })
  end
end

return FocusCamera
