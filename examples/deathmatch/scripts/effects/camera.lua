-- The living see from their own eyes, and zoom down the sights. The dead watch their killer.
---@class FighterCamera: Effects
local FighterCamera = Effects("FighterCamera")

local ZOOM = { rifle = 60, shotgun = 75, railgun = 30 } -- the field of view down the sights

---@param camera Camera
function FighterCamera:update_camera(camera)
  local actor = hud.viewer()
  if not actor then
    return
  end
  camera.first_person = actor.health > 0
  if actor.health <= 0 then
    local killer = hud.actor(actor.data.killer)
    if killer and killer.id ~= actor.id then
      camera.yaw = (killer.position - actor.position):yaw()
    end
    camera.pivot = camera.pivot + vec3.up * 130 -- high enough to see over cover
    camera.pitch, camera.arm_length, camera.shoulder = -18, 380, 0
  elseif actor.data.aiming and ZOOM[actor.weapon] then
    camera.sensitivity = ZOOM[actor.weapon] / camera.field_of_view
    camera.field_of_view, camera.blend = ZOOM[actor.weapon], 0.12
  end
end

return FighterCamera
