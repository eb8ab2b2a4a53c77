-- Work of each kind at a usual size and at ten times that. tools/bench.py compares the two.
local Busy = State("Busy")

local function place(index)
  return vec3(index % 128 * 300, index // 128 * 300, 0)
end

local function crowd(count, enter)
  Busy.enter = enter
  for index = 1, count do
    world.spawn("hero", { position = place(index) }):change_state("Busy")
  end
end

local function nothing() end

local function repeated(count, pattern, separator)
  local parts = {}
  for index = 1, count do
    parts[index] = pattern:gsub("[#XY]", { ["#"] = index, X = index % 500, Y = index // 500 })
  end
  return table.concat(parts, separator)
end

local WORK = {
  { "running actors", 1000, function(t, count)
    for index = 1, count do
      world.spawn("hero", { position = place(index) }).input:set_axis("move_forward", 1)
    end
    t:step(30)
  end },
  { "duelling grunts", 1000, function(t, count)
    for index = 1, count do
      world.spawn("grunt", { position = place(index // 2) * 10 + vec3(0, index % 2 * 300, 0) })
    end
    t:step(60)
  end },
  { "swinging actors", 500, function(t, count)
    crowd(count, function(self) self:play("punch") end)
    t:step(60)
  end },
  { "spawns and removals", 1000, function(t, count)
    for _ = 1, 4 do
      crowd(count)
      for _, actor in ipairs(world.actors()) do
        actor:remove()
      end
      t:step()
    end
  end },
  { "listeners and events", 1000, function(t, count)
    crowd(count, function(self, actor)
      self:on("ping " .. actor.id, nothing)
      self:every(0.1, function() actor:emit("ping " .. actor.id) end)
    end)
    t:step(60)
  end },
  { "timers and tasks", 5000, function(t, count)
    for index = 1, count do
      world.every(0.1 + index % 7 / 60, nothing)
      world.run(function() wait(index % 50 / 60) end)
    end
    t:step(120)
  end },
  { "projectiles", 1000, function(t, count)
    for index = 1, count do
      world.projectile({ position = place(index) + vec3.up, velocity = vec3(50, 0, 50) })
    end
    t:step(300)
  end },
  { "solids", 10000, function(t, count)
    local solids = repeated(count, '{"name": "s#", "center": [X, Y, 0]}', ",")
    t:reload({ ["content/levels/big.json"] = '{"solids": [' .. solids .. "]}" })
  end },
  { "level triangles", 20000, function(t, count)
    t:reload({
      ["content/big.obj"] = repeated(count, "v X Y 0\nv X Y 0.5\nv X.5 Y 0\nf -1 -2 -3", "\n"),
      ["content/levels/big.json"] = { solids = { { shape = "mesh", file = "big.obj" } } },
    })
  end },
  { "keys of data, reloaded", 10000, function(t, count)
    for value = 1, 2 do
      local keys = repeated(count, '"key#": ' .. value, ",")
      t:reload({ ["content/characters/vast.json"] = '{"data": {' .. keys .. "}}" })
      world.spawn("vast")
    end
  end },
  { "script files", 300, function(t, count)
    local files = {}
    for index = 1, count do
      files["scripts/many/" .. index .. ".lua"] = "State('S" .. index .. "').enter = function() end"
    end
    t:reload(files)
    t:reload(files)
  end },
}

for _, work in ipairs(WORK) do
  local name, usual, run = table.unpack(work)
  for _, count in ipairs({ 0, usual, 10 * usual }) do
    test(("%s (%d)"):format(name, count), function(t)
      run(t, math.max(count, 1))
      t:ok(true)
    end)
  end
end
