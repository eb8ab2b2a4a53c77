-- Bulk data follows the same rules as any other. Each case plays and saves random data twice, once
-- with padding that makes a fold of it, and must see the same tables with the same contents.

local game, folder = ...
local programs = dofile(folder .. "programs.lua")

local FILE = [[
local Class, SHARED = {}, {}
local function method() end
local pad = function() local all = {} for i = 1, %d do all[i] = i end return all end
return { pad = pad(), tree = %s }]]

local PLAYER = [[
local held, numbers = {}, {}
local function show(value, seen)
  if type(value) ~= "table" or seen[value] then
    return numbers[value] and "#" .. numbers[value] or type(value) == "function" and "f"
      or type(value) == "table" and "again" or tostring(value)
  end
  seen[value] = true
  local parts = { numbers[value] or "new", show(getmetatable(value), seen) }
  for key, item in pairs(value) do
    parts[#parts + 1] = tostring(key) .. "=" .. show(item, seen)
  end
  return "{" .. table.concat(parts, " ") .. "}"
end
local function hold(value, seen)
  if type(value) == "table" and not seen[value] then
    if not numbers[value] then
      held[#held + 1] = value
      numbers[value] = #held
    end
    seen[value] = true
    for _, item in pairs(value) do hold(item, seen) end
    hold(getmetatable(value), seen)
  end
end
function kept.play_with_data(...)
  hold(require("data").tree, {})
  for _, seed in ipairs({ ... }) do
    local key = ({ 1, 2, "a", "b", "extra" })[seed // 1000 % 5 + 1]
    held[seed % #held + 1][key] = ({ 90, "played", {} })[seed // 5000 % 4 + 1]
  end
end
function kept.show_data()
  local seen = {}
  return show(require("data").tree, seen) .. show(held, seen)
end]]

local PLAIN = { "1", "2", "3", "0.5", "true", "vec3(1, 2, 3)", "'s'", "'t'", "('long'):rep(60)",
  "SHARED", "method" }
local KEYS = { "a", "b", "c", "[0]", "[9]" }
local METATABLES = { "Class", "{ n = 1 }", "{ n = 2 }" }

local function tables_in(node, found)
  found[#found + 1] = type(node) == "table" and node or nil
  for _, child in ipairs(type(node) == "table" and node or {}) do
    tables_in(child, found)
  end
  return found
end

local function retuned(node, roll)
  for _, inner in ipairs(tables_in(node, {})) do
    for place, child in ipairs(inner) do
      inner[place] = tonumber(child) and roll(2) == 1 and tostring(roll(3)) or child
    end
  end
  return node
end

-- A node is a plain value's text, or its children with their keys, which a list's items lack.
local function new_node(roll, depth)
  if depth > 0 and roll(4) <= depth then
    return PLAIN[roll(roll(2) == 1 and 3 or #PLAIN)]
  end
  local node, is_list = { keys = {}, metatable = METATABLES[roll(24)] }, roll(2) == 1
  for index = 1, roll(4) do
    local is_alike = is_list and index > 1 and roll(4) > 1
    node[index] = is_alike and retuned(programs.copy(node[index - 1]), roll)
      or new_node(roll, depth + 1)
    node.keys[index] = not is_list and KEYS[index + roll(2) // 2 * (index // 4)] or nil
  end
  return node
end

local function edited(tree, roll)
  tree = programs.copy(tree)
  for _ = 1, roll(3) do
    local all = tables_in(tree, {})
    local node, choice = all[roll(#all)], roll(7)
    local index = roll(math.max(#node, 1))
    if choice == 1 then
      table.remove(node, index)
    elseif choice == 2 and not node.keys[1] then
      table.insert(node, index, new_node(roll, 1))
    elseif choice == 3 then
      table.insert(node, table.remove(node, index) or "1")
    elseif choice == 4 then
      node[index] = new_node(roll, 3)
    elseif choice == 5 then
      for _, child in ipairs(node) do
        if type(child) == "table" then
          table.insert(child, "1")
          child.keys[#child] = child.keys[1] and "d"
        end
      end
    else
      retuned(node, roll)
    end
  end
  return tree
end

local function write(node)
  if type(node) == "string" then
    return node
  end
  local parts = {}
  for index, child in ipairs(node) do
    parts[index] = (node.keys[index] and node.keys[index] .. " = " or "") .. write(child)
  end
  local text = "{ " .. table.concat(parts, ", ") .. " }"
  return node.metatable and ("setmetatable(%s, %s)"):format(text, node.metatable) or text
end

local function run(seed, padding)
  local roll, seen = programs.generator(seed * 7919), {}
  local first = new_node(roll, 0)
  local second = edited(first, roll)
  game.restore("empty")
  for _, tree in ipairs({ first, second, roll(2) == 1 and first or edited(second, roll) }) do
    local problems, report = game.save({ ["scripts/data.lua"] = FILE:format(padding, write(tree)) })
    local shown = game.eval("return 'ok', kept.show_data()")
    assert(problems == "" and shown:find("^ok"), problems .. shown)
    game.eval(("kept.play_with_data(%d, %d)"):format(roll(20000), roll(20000)))
    seen[#seen + 1] = table.concat({ write(tree), report or "", shown }, "\n")
  end
  return table.concat(seen, "\n")
end

local folding = {}

-- Gives the number of cases that differ, and shows the first few.
function folding.check(first, last)
  local MOST_SHOWN, ENOUGH_TO_FOLD = 3, 250
  local failures = 0
  game.eval(PLAYER)
  game.keep("empty")
  for seed = first, last do
    local plain, folded = run(seed, 0), run(seed, ENOUGH_TO_FOLD)
    failures = failures + (plain == folded and 0 or 1)
    if plain ~= folded and failures <= MOST_SHOWN then
      print(("Seed %d, as it is:\n%s\nAs a fold:\n%s\n"):format(seed, plain, folded))
    end
  end
  return failures
end

return folding
