-- Writes random games for test_reload_random.c. Returns a function of (seed, edit, file, plain),
-- which gives the text of scripts/fN.lua. Games of one seed differ a little with each `edit`.
-- A plain game has no coroutines and no tables as keys, which an edit cannot make quite as new.

local LOCALS = 8

local function generator(seed)
  return function(count)
    seed = seed * 6364136223846793005 + 1442695040888963407
    return (seed >> 33) % count + 1
  end
end

local PRELUDE = [[
local function counter(step) local n = 0 return function() n = n + step return n end end
local function box(held) return function(put) held = put or held return held end end
local function ticket()
  return coroutine.wrap(function() for n = 1, 1e9 do coroutine.yield(n) end end)
end
]]

-- Wanders from the locals through tables and calls, changing what it meets, and tells what it saw.
local PLAY = [[
local function pick(t)
  local keys = {}
  for key in pairs(t) do
    if key ~= "name" and key ~= "super" and key ~= "__index" then keys[#keys + 1] = key end
  end
  return keys[math.random(#keys + 1)] or "extra"
end
local function wander(seen)
  local value = M.get(math.random(8))
  for _ = 1, math.random(0, 3) do
    if type(value) == "function" then value = value()
    elseif type(value) == "table" and not rawget(value, "play") then value = value[pick(value)] end
    seen[#seen + 1] = tostring(value)
  end
  return value
end
function M.play()
  local seen = {}
  local target, value, choice = wander(seen), wander(seen), math.random(8)
  if choice == 1 or type(target) ~= "table" or rawget(target, "play") then
    M.set(math.random(8), math.random(4) > 1 and value or nil)
  elseif choice == 2 then target[pick(target)] = nil
  elseif choice == 3 then target[pick(target)] = { value, n = math.random(9) }
  elseif choice == 4 and value ~= nil then target[value] = math.random(9)
  elseif choice == 5 then target[pick(target)] = function() return value end
  else target[pick(target)] = value end
  return table.concat(seen, " ")
end
return M
]]

local function expression(roll, known, depth, plain)
  local function inner()
    return expression(roll, known, depth + 1, plain)
  end
  local function several(format)
    local items = {}
    for index = 1, roll(4) - 1 do
      items[index] = format(index)
    end
    return table.concat(items, ", ")
  end
  local function record()
    return several(function(index)
      return ("k%d = %s"):format(index * roll(2), inner())
    end)
  end
  local function alias()
    return known[roll(#known)]
  end
  local function keyed()
    return ("[%s or 0] = %s"):format(inner(), inner())
  end
  local makers = {
    function() return tostring(roll(3)) end,
    function() return ({ "'a'", "'b'", "true", "false", "0.5", "nil" })[roll(6)] end,
    function() return ("vec3(%d, 0, 0)"):format(roll(2)) end,
    function() return ("counter(%d)"):format(roll(2)) end,
    function() return ("function() return %s end"):format(alias()) end,
    alias,
    alias,
    function() return "{" .. several(inner) .. "}" end,
    function() return "{" .. several(inner) .. "}" end,
    function() return "{" .. record() .. "}" end,
    function() return "{" .. record() .. "}" end,
    function() return ("{ %s, %s }"):format(inner(), record()) end,
    function() return ("box(%s)"):format(inner()) end,
    function() return ("setmetatable({%s}, { __index = {%s} })"):format(record(), record()) end,
    function() return "{" .. several(keyed) .. "}" end,
    function() return "ticket()" end,
  }
  return makers[roll(depth > 2 and 7 or plain and 14 or 16)]()
end

return function(seed, edit, file, plain)
  local edits = generator(seed * 31 + edit * 7919 + file)
  local function roll_for(line)
    local variant = edit > 0 and edits(4) == 1 and edit or 0
    return generator(((seed * 8 + file) * 64 + line) * 64 + variant)
  end
  local parent = file < 3 and roll_for(0)(2) == 1 and ("'C%d'"):format(file + 1) or "nil"
  local lines = { PRELUDE, ("local M, C = {}, State('C%d', %s)"):format(file, parent) }
  local known, names = { "M", "C" }, {}
  if file > 1 then
    known[3] = ("require('f%d').get(%d)"):format(file - 1, roll_for(1)(LOCALS))
  end
  for index = 1, LOCALS do
    local roll, name = roll_for(1 + index), "v" .. index
    lines[#lines + 1] = ("local %s = %s"):format(name, expression(roll, known, 0, plain))
    known[#known + 1], names[index] = name, name
    local holder, held = ({ "C", name })[roll(2)], known[roll(#known)]
    lines[#lines + 1] = ("if type(%s) == 'table' then %s.f%d = %s end")
      :format(holder, holder, roll(3), held)
  end
  local all = table.concat(names, ", ")
  lines[#lines + 1] = ("function M.get(i) return (select(i, %s)) end"):format(all)
  local set = "function M.set(i, v) local t = { %s } t[i] = v %s = table.unpack(t, 1, 8) end"
  lines[#lines + 1] = set:format(all, all)
  return table.concat(lines, "\n") .. "\n" .. PLAY
end
