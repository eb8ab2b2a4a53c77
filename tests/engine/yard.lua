-- Builds levels for the movement tests, and measures against them with arithmetic of its own, so
-- that the runtime's traces never judge themselves.
local support = require("tests.scenarios.support")

local yard = { FLOOR = support.FLOOR, block = support.block }

local abs, max, min = math.abs, math.max, math.min

---A wedge that rises from `bottom` at x to `top` at x + depth, or falls if `yaw` is 180.
function yard.ramp(x, depth, bottom, top, yaw)
  local solid = yard.block(x, depth, bottom, top)
  solid.shape, solid.yaw = "ramp", yaw
  return solid
end

---The solid, turned about the origin and then moved.
function yard.moved(solid, yaw, offset)
  local center = vec3(table.unpack(solid.center)):rotated(yaw) + offset
  return {
    shape = solid.shape,
    surface = solid.surface,
    size = solid.size,
    center = { center.x, center.y, center.z },
    yaw = (solid.yaw or 0) + yaw,
  }
end

---Clears the world, and builds a level of the solids, turned and moved as a whole. Returns them.
function yard.build(t, solids, yaw, offset)
  for _, actor in ipairs(world.actors()) do
    actor:remove()
  end
  local placed = {}
  for i, solid in ipairs(solids) do
    placed[i] = yard.moved(solid, yaw or 0, offset or vec3.zero)
  end
  t:level({ solids = placed })
  return placed
end

---A hero at `place` among the solids, with the whole scene turned by `yaw`; and those solids.
function yard.stage(t, solids, yaw, place)
  local placed = yard.build(t, solids, yaw)
  local position = (place or vec3.zero):rotated(yaw or 0)
  return world.spawn("hero", { position = position, yaw = yaw }), placed
end

local function squared_to_segment(x, z, ax, az, bx, bz)
  local dx, dz = bx - ax, bz - az
  local share = max(0, min(1, ((x - ax) * dx + (z - az) * dz) / (dx * dx + dz * dz)))
  local gap_x, gap_z = x - ax - share * dx, z - az - share * dz
  return gap_x * gap_x + gap_z * gap_z
end

---From the upright segment of a capsule to a solid. Seen from the side, that is from a point to
---the solid's outline stretched down by the segment's length.
local function distance_to(solid, x, y, z, length)
  local center, size = solid.center, solid.size
  x, y, z = x - center[1], y - center[2], z - center[3]
  if solid.yaw then
    local cos, sin = math.cos(math.rad(solid.yaw)), math.sin(math.rad(solid.yaw))
    x, y = x * cos + y * sin, y * cos - x * sin
  end
  local half_x, top = size[1] / 2, size[3] / 2
  local out_x, out_y = max(abs(x) - half_x, 0), max(abs(y) - size[2] / 2, 0)
  local out_z = max(z - top, -top - length - z, 0)
  local squared = out_x * out_x + out_z * out_z
  if solid.shape == "ramp" and z > max(x / half_x * top, -top) then
    squared = squared_to_segment(x, z, -half_x, -top, half_x, top)
  end
  return math.sqrt(squared + out_y * out_y)
end

---Those of the solids that come within `reach` of a place, seen from above.
function yard.near(place, reach, solids)
  local near = {}
  for _, solid in ipairs(solids) do
    if distance_to(solid, place.x, place.y, -1e6, 2e6) <= reach then
      table.insert(near, solid)
    end
  end
  return near
end

---How deep the actor's capsule is in any of the solids; negative if it is clear of them all.
function yard.depth(actor, solids)
  local feet, height = actor.position, actor.capsule_height
  local radius = min(actor.capsule_radius, height / 2)
  local x, y, z = feet.x, feet.y, feet.z + radius
  local nearest = math.huge
  for i = 1, #solids do
    nearest = min(nearest, distance_to(solids[i], x, y, z, height - 2 * radius))
  end
  return radius - nearest
end

return yard
