-- What a bullet or an arrow does to each surface of content/surfaces.json.
local impacts = {}

---@class SurfaceEffects
---@field sound string
---@field decal table? What fx.decal is given, besides its place.
---@field bursts table[] What fx.particles is given, besides its place.

---@type table<string, SurfaceEffects>
local SURFACES = {
  concrete = {
    sound = "impact_concrete",
    decal = { style = "hole", size = 17, color = "#17171a" },
    bursts = {
      { style = "dust", count = 9, color = "#ddd3c0c0", size = 14, end_size = 58, life = 0.8,
        speed = 330, spread = 38, drag = 6, gravity = 60 },
      { style = "shard", count = 8, color = "#55524d", size = 3.5, life = 0.8, speed = 420,
        spread = 55, gravity = 980 },
    },
  },
  metal = {
    sound = "impact_metal",
    decal = { style = "dent", size = 13, color = "#14171c" },
    bursts = {
      { style = "spark", count = 22, color = "#ffd36e", end_color = "#ff5a14", size = 1.8,
        life = 0.5, speed = 820, spread = 75, drag = 3, gravity = 980 },
      { style = "glow", count = 1, color = "#ffb347", size = 55, life = 0.1, speed = 0 },
    },
  },
  glass = {
    sound = "impact_glass",
    decal = { style = "crack", size = 60, color = "#f4fcff" },
    bursts = {
      { style = "shard", count = 12, color = "#3d9cc8e0", size = 10, life = 1.1, speed = 380,
        spread = 75, drag = 1, gravity = 980 },
      { style = "shard", count = 10, color = "#ffffff", size = 6, life = 0.8, speed = 480,
        spread = 80, drag = 1, gravity = 980 },
    },
  },
  character = {
    sound = "impact_flesh",
    bursts = {
      { style = "dust", count = 4, color = "#a80f16d0", size = 16, end_size = 42, life = 0.35,
        speed = 160, spread = 60, drag = 6 },
      { style = "drop", count = 18, color = "#9c0a12", size = 3, life = 0.6, speed = 380,
        spread = 70, gravity = 980 },
    },
  },
}

---@param template table
---@param impact Impact
---@param scale number
---@return table
local function placed(template, impact, scale)
  local call = { position = impact.impact_point, normal = impact.impact_normal }
  for key, value in pairs(template) do
    call[key] = value
  end
  if call.count then
    call.count = math.ceil(call.count * scale)
  else
    call.size = call.size * scale
  end
  return call
end

-- A blow that cannot hurt, as on a friend or in the middle of a roll, shows nothing.
---@param attacker_id integer?
---@param target_id integer?
---@return boolean
function impacts.is_harmless(attacker_id, target_id)
  local attacker, target = hud.actor(attacker_id), hud.actor(target_id)
  if not target then
    return false
  end
  local is_friend = attacker ~= nil and attacker.id ~= target.id and target.team ~= nil
    and attacker.team == target.team
  return is_friend or target.invulnerable
end

-- A surface that is not listed above looks like concrete.
---@param impact Impact
---@param options { attacker: integer?, scale: number, silent: boolean? }
function impacts.play(impact, options)
  if impacts.is_harmless(options.attacker, impact.target) then
    return
  end
  local surface = SURFACES[impact.surface] or SURFACES.concrete
  for _, burst in ipairs(surface.bursts) do
    fx.particles(placed(burst, impact, options.scale))
  end
  if surface.decal and not impact.target then
    fx.decal(placed(surface.decal, impact, options.scale))
  end
  if not options.silent then
    fx.sound({
      name = surface.sound, position = impact.impact_point, volume = 0.6, variation = 0.12,
    })
  end
end

return impacts
