-- Takes the camera away from the hero, who stands and watches. The shots are in content/shots.json,
-- and scripts/effects/story_camera.lua films the one in `world.shared.shot`.
local scene = {}

---Shows a shot until another replaces it.
---@param name string
---@param subject Actor? in whose frame the shot's places are
function scene.hold(name, subject)
  assert(world.content("shots")[name], "content/shots.json has no " .. name)
  world.shared.shot = { name = name, subject = subject, tick = world.tick }
  for _, player in ipairs(world.players()) do
    if player.actor and player.actor.health > 0 then
      player.actor:change_state("Watching")
    end
  end
end

---Shows a shot for its `seconds`.
---@param name string
---@param subject Actor?
function scene.show(name, subject)
  scene.hold(name, subject)
  local shot = world.shared.shot
  world.after(world.content("shots")[name].seconds, function()
    if world.shared.shot == shot then
      world.shared.shot = nil
    end
  end)
end

return scene
