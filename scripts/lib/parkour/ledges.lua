-- Feels out the shape of a wall by traces alone, so it does not matter what solids make it up.
local ledges = {}

local STRIDE = 5 -- between samples; a slot narrower than this may go unnoticed
local INSET = 0.2 -- how far inside the face the samples are
local HANDHOLD = 5 -- a shallower shelf is part of the face
local ARM = 60 -- how far back the upper part of a wall may stand
local TALLEST = 2000

local SOLIDS = { actors = false }
-- A point alone would find room in the seam between two solids.
local SPECK = { actors = false, radius = 0.05 }

---Whether the wall is still there at a point just inside its face. A mesh is hollow to a trace, so
---only crossing its surface shows it.
---@param at Vec3
---@param inward Vec3
---@return boolean
local function is_wall(at, inward)
  if world.trace(at, at, SPECK).blocked then
    return true
  end
  local crossing = world.trace(at - inward * (2 * INSET), at, SOLIDS)
  return crossing.blocked and not crossing.started_inside
end

---The edges of a wall above `point` on its face, lowest first. It has several if it has shelves or
---windows, or there is a roof over it.
---@param actor Actor
---@param point Vec3
---@param inward Vec3
---@return Vec3[]
function ledges.above(actor, point, inward)
  local edges = {}
  local ceiling = actor.position.z + TALLEST
  local walkable = math.cos(math.rad(actor.max_slope))
  local at = point + inward * INSET
  while at.z < ceiling do
    at = at + vec3.up * STRIDE
    if not is_wall(at, inward) then
      local arm = math.max(0, ARM - (at - point):dot(inward))
      local behind = world.trace(at, at + inward * arm, SOLIDS)
      local goes_on = behind.blocked and behind.impact_normal.z < walkable
      local top = world.trace(at, at - vec3.up * (STRIDE + INSET), SOLIDS)
      if top.blocked and not (goes_on and behind.distance < HANDHOLD) then
        table.insert(edges, top.impact_point)
      end
      if goes_on then
        at = behind.impact_point + inward * INSET
      else
        at = world.trace(at, vec3(at.x, at.y, ceiling + STRIDE), SOLIDS).impact_point
      end
    end
  end
  return edges
end

---How far the top runs back from `edge` before it falls away, if that is at most `limit`.
---@param edge Vec3
---@param inward Vec3
---@param limit number
---@return number? depth
function ledges.depth(edge, inward, limit)
  local leeway = vec3.up * (2 * STRIDE)
  local at = edge
  for _ = 0, limit // STRIDE do
    local ahead = at + inward * STRIDE
    local top = world.trace(ahead + leeway, ahead - leeway, SOLIDS)
    if top.started_inside then
      return nil
    elseif not top.blocked then
      local below = vec3.up * INSET
      local back = world.trace(ahead - below, at - below, SOLIDS)
      local depth = (back.impact_point - edge):dot(inward) + INSET
      return depth <= limit + 1e-6 and depth or nil
    end
    at = top.impact_point
  end
end

return ledges
