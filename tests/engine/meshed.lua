-- Rebuilds a level's boxes and ramps as mesh solids.
local meshed = {}

-- Corner bits are +X, +Y and +Z. Each face goes round its outward normal.
local FACES = {
  { 1, 3, 7, 5 }, { 0, 4, 6, 2 }, { 2, 6, 7, 3 }, { 0, 1, 5, 4 }, { 4, 5, 7, 6 }, { 0, 2, 3, 1 },
}

local function corner(solid, index)
  local size = solid.size
  local high = index & 4 ~= 0 and (solid.shape ~= "ramp" or index & 1 ~= 0)
  return vec3(
    (index & 1 ~= 0 and size[1] or -size[1]) / 2,
    (index & 2 ~= 0 and size[2] or -size[2]) / 2,
    (high and size[3] or -size[3]) / 2
  )
end

---An OBJ file: metres, with Y up and +Z forward. Its axes are right-handed, so faces are reversed.
local function obj_of(solid, cuts)
  local lines = {}
  for _, face in ipairs(FACES) do
    local function add_vertex(u, v)
      local near = corner(solid, face[1]):lerp(corner(solid, face[2]), u / cuts)
      local far = corner(solid, face[4]):lerp(corner(solid, face[3]), u / cuts)
      local at = near:lerp(far, v / cuts) / 100
      table.insert(lines, ("v %.7f %.7f %.7f"):format(-at.y, at.z, at.x))
    end
    for cell = 0, cuts * cuts - 1 do
      local u, v = cell % cuts, cell // cuts
      add_vertex(u, v)
      add_vertex(u + 1, v)
      add_vertex(u + 1, v + 1)
      add_vertex(u, v + 1)
      table.insert(lines, "f -1 -2 -3\nf -1 -3 -4")
    end
  end
  return table.concat(lines, "\n") .. "\n"
end

---Saves a model for each solid, with each face in `cuts` by `cuts` pairs of triangles, and returns
---the solids that use them.
function meshed.solids(t, solids, cuts)
  local files, result = {}, {}
  for i, solid in ipairs(solids) do
    local file = ("models/%s_%s.obj"):format(solid.shape or "box", table.concat(solid.size, "_"))
    files["content/" .. file] = files["content/" .. file] or obj_of(solid, cuts)
    result[i] = {
      shape = "mesh", file = file, center = solid.center, yaw = solid.yaw,
      name = solid.name, surface = solid.surface,
    }
  end
  t:reload(files)
  return result
end

return meshed
