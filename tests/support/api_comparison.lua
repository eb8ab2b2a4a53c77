-- Holds the annotations against what the runtime registers. It is given the text of api/*.lua, and
-- lines of "owner member" ("_G" owns the globals); it returns a line for each disagreement.
local annotations, registered_text = ...

-- Lua's own, which editors know already.
local STANDARD = [[ _G _VERSION assert coroutine error getmetatable ipairs math next pairs pcall
  class_commons unpack
  print rawequal rawget rawlen rawset require select setmetatable string table tonumber tostring
  type utf8 xpcall ]]

-- What scripts put in a class or are given in an instance, and so no root class holds.
local PER_CLASS = " name super params can_equip can_fire priority final resting "

local annotated, parents, class_of, class = { _G = {} }, {}, {}, nil
for line in annotations:gmatch("[^\n]+") do
  local name, parent = line:match("^%-%-%-@class (%w+):? ?(%w*)")
  local is_local, variable = line:match("^local "), line:match("([%w_]+) = {}$")
  local owner, member = line:match("^function ([%w_]+)[.:]([%w_]+)%(")
  member = member or line:match("^function ([%w_]+)%(")
  if name then
    class, annotated[name], parents[name] = name, annotated[name] or {}, parent
  elseif variable then
    class_of[variable] = class or variable
    annotated[class_of[variable]] = annotated[class_of[variable]] or {}
    annotated._G[variable] = annotated._G[variable] or not is_local or nil
  elseif member then
    -- A global table's functions may be in an earlier file than the table.
    local holder = class_of[owner] or owner or "_G"
    annotated[holder] = annotated[holder] or {}
    annotated[holder][member] = true
  elseif line:find("^%-%-%-@field [%w_]") then
    annotated[class][line:match("@field ([%w_]+)")] = true
  end
  class = line:find("^%-%-%-@") and class or nil
end

-- `vec3.length(v)` is `v:length()`, and is described once.
parents.vec3 = "Vec3"

local registered = {}
for owner, member in registered_text:gmatch("(%S+) (%S+)\n") do
  registered[owner] = registered[owner] or {}
  registered[owner][member] = true
end

local lines = {}
for owner, members in pairs(registered) do
  local described, ancestor = {}, owner
  while annotated[ancestor] do
    for member in pairs(annotated[ancestor]) do
      described[member] = ancestor
    end
    ancestor = parents[ancestor]
  end
  for member in pairs(members) do
    if not described[member] and not (owner == "_G" and STANDARD:find("%s" .. member .. "%s")) then
      table.insert(lines, ("%s.%s is registered but not in api/"):format(owner, member))
    end
  end
  for member, describer in pairs(described) do
    local is_class = described.super and PER_CLASS:find(" " .. member .. " ")
    if not members[member] and not is_class and describer ~= parents.vec3 then
      table.insert(lines, ("%s.%s is in api/ but not registered"):format(owner, member))
    elseif not members[member] and owner == "Vec3" and not member:find("^[xyz]$") then
      table.insert(lines, ("Vec3.%s is in api/ but not registered"):format(member))
    end
  end
end
table.sort(lines)
return table.concat(lines, "\n")
