-- Where the camera goes: the shots of lib/scene.lua, a duel, a parry and the Warden's fist. Each
-- says only where it should be now. The runtime glides there, and keeps it out of walls.
local style = require "effects.hud.style"

---@class StoryCamera: Effects
---@field parry_time number?
local StoryCamera = Effects("StoryCamera")

local SHOT_FIELD_OF_VIEW = 70
local DRIFT_SECONDS = 8 -- a shot is halfway through its drift by then, and never reaches the end
local PARRY_SECONDS = 0.25

---@param list number[]
---@return Vec3
local function point(list)
  return vec3(list[1], list[2], list[3])
end

---@param camera Camera
---@param showing { name: string, subject: integer?, tick: integer }
local function film(camera, showing)
  local shot, subject = hud.content("shots")[showing.name], hud.actor(showing.subject)
  local age = math.max(hud.time() - showing.tick / 60, 0)
  local from = point(shot.from) + point(shot.drift) * (age / (age + DRIFT_SECONDS))
  local at = point(shot.at)
  if subject then
    from = subject.position + from:rotated(subject.yaw)
    at = subject.position + at:rotated(subject.yaw)
  end
  camera.position, camera.look_at = from, at
  camera.field_of_view, camera.blend, camera.through_walls = SHOT_FIELD_OF_VIEW, 0, not subject
end

-- From low down and to one side, so that neither fighter hides the other, and a tall one looms.
---@param camera Camera
---@param hero ActorCopy
---@param foe ActorCopy
local function frame_duel(camera, hero, foe)
  local offset, taller = foe.position - hero.position, foe.height - hero.height
  local closeness = 1 - math.min(offset:length() / 900, 1)
  local rise = math.deg(math.atan(offset.z, offset:flat():length() + 300))
  camera.pivot = camera.pivot - vec3.up * 45
  camera.yaw = camera.yaw - 8 - 32 * closeness
  camera.pitch = rise - 9 + taller / 14
  camera.arm_length = camera.arm_length + taller / 2
end

---@param camera Camera
---@param holder ActorCopy
local function frame_grab(camera, holder)
  camera.pivot = holder.position + vec3(60, 0, 220):rotated(holder.yaw)
  camera.yaw, camera.pitch, camera.arm_length, camera.shoulder = holder.yaw + 110, 12, 400, 0
end

function StoryCamera:parried()
  self.parry_time = hud.time()
end

function StoryCamera:update_camera(camera)
  local hero, showing = hud.viewer(), hud.shared().shot
  local holder, foe = hero and hud.actor(hero.carrier), hero and hud.actor(hero.data.lock_on)
  if showing then
    film(camera, showing)
  elseif holder then
    frame_grab(camera, holder)
  elseif hero and foe then
    frame_duel(camera, hero, foe)
  elseif hero and hero.health == 0 then
    camera.pivot, camera.pitch, camera.blend = hero.position + vec3.up * 60, -45, 2
  end
  if hud.time() < (self.parry_time or -math.huge) + PARRY_SECONDS then
    camera.field_of_view, camera.yaw, camera.blend = 72, camera.yaw - 20, 0.08
  end
end

-- A mark on the foe that is locked on to.
function StoryCamera:draw_hud()
  local hero, shared = hud.viewer(), hud.shared()
  local is_fighting = hero and not (shared.shot or hero.carrier)
  local chest = hero and is_fighting and hud.socket(hero.data.lock_on, "chest")
  if chest then
    local x, y = hud.project(chest)
    if x and y then
      hud.circle({ x = x, y = y, radius = 6, color = "#00000080" })
      hud.circle({ x = x, y = y, radius = 4, color = style.text })
    end
  end
end

return StoryCamera
