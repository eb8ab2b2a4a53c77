-- Values as the editor shows them. This runs in the game's state, and all that it does is undone
-- after each request. So the editor's handle on a value is the way to it: a root, and which child
-- to take at each step from there.

---@type table<string, function>
local native = ...

-- A table with more items than this is shown in groups.
local GROUP = 100

---@class LookHandle
---@field frame integer
---@field scope? "Locals"|"Upvalues"|"World"
---@field expression? string
---@field is_typed? boolean Into the console, where it may be a statement.
---@field steps? integer[]

---@class LookNode
---@field name string
---@field value any
---@field text? string In place of the value's own.
---@field list? fun(): LookNode[] In place of the value's children.
---@field holder any The table or object of which it is a field.
---@field key any

local look = {}

---@param value any
---@param is_whole? boolean
---@return string
local function show(value, is_whole)
  if type(value) == "function" then
    return "function " .. (native.place_of(value) or "of the runtime")
  end
  local class = type(value) == "table" and native.class_of(value)
  return (class and class .. " " or "") .. native.describe(native.items(value) or value, is_whole)
end

---@param key any
---@return string
local function name_of(key)
  local is_word = type(key) == "string" and #key < GROUP and key:find("^[%a_][%w_]*$")
  return is_word and key or "[" .. show(key) .. "]"
end

---@param holder any
---@param key any
---@return LookNode
local function field(holder, key)
  local is_read, value = pcall(function()
    return holder[key]
  end)
  if not is_read then
    return { name = key, text = "(" .. tostring(value):gsub("^%[riposte%].-: ", "") .. ")" }
  end
  return { name = key, value = value, holder = holder, key = key }
end

---@param holder any
---@param items table
---@param keys any[]
---@param first integer
---@param last integer
---@return LookNode[]
local function list_items(holder, items, keys, first, last)
  local nodes, size = {}, 1
  while last - first >= size * GROUP do
    size = size * GROUP
  end
  for from = first, last, size do
    local key, to = keys[from], math.min(from + size - 1, last)
    local node = { name = name_of(key), value = rawget(items, key), holder = holder, key = key }
    if size > 1 then
      node = { name = node.name .. " to " .. name_of(keys[to]), text = "" }
      node.list = function()
        return list_items(holder, items, keys, from, to)
      end
    end
    table.insert(nodes, node)
  end
  return nodes
end

-- What a designer looks for first. The other fields follow by name.
local FIRST = { "name", "character", "health", "position", "velocity", "yaw", "data", "tick" }

---@param object userdata
---@return LookNode[]
local function list_members(object)
  local nodes, fields = {}, {}
  for _, self in ipairs(native.scripts_of(object)) do
    table.insert(nodes, { name = "(" .. native.class_of(self) .. ")", value = self })
  end
  for key, member in pairs(native.members(object) or {}) do
    fields[key] = type(member) == "number" or nil
  end
  for _, key in ipairs(FIRST) do
    nodes[#nodes + 1] = fields[key] and field(object, key) or nil
    fields[key] = nil
  end
  for key in pairs(fields) do
    table.insert(nodes, field(object, key))
  end
  return nodes
end

---@param node LookNode
---@return LookNode[]
local function children(node)
  local value = node.value
  local items, keys = native.items(value)
  if node.list then
    return node.list()
  elseif items then
    local nodes, parent = list_items(value, items, keys, 1, #keys), native.parent(value)
    nodes[#nodes + 1] = parent and { name = "(inherited)", value = parent } or nil
    return nodes
  elseif native.type_name(value) == "vec3" then
    local length = { name = "(length)", value = value:length() }
    return { field(value, "x"), field(value, "y"), field(value, "z"), length }
  end
  return type(value) == "userdata" and list_members(value) or {}
end

---@param node LookNode
---@return boolean
local function opens(node)
  local items = native.items(node.value)
  if items then
    return next(items) ~= nil or native.parent(node.value) ~= nil
  end
  return node.list ~= nil or (type(node.value) == "userdata" and #children(node) > 0)
end

---@param values any[]
---@return fun(): LookNode[]
local function by_own_names(values)
  return function()
    local nodes = {}
    for index, value in ipairs(values) do
      nodes[index] = { name = show(value), text = "", value = value }
    end
    return nodes
  end
end

---@param handle LookHandle
---@return LookNode[]
local function list_scope(handle)
  if handle.scope == "World" then
    local nodes = list_members(world)
    for _, name in ipairs({ "actors", "objects", "players" }) do
      local values = world[name]()
      local list = #values > 0 and by_own_names(values) or nil
      table.insert(nodes, { name = name, text = tostring(#values), list = list })
    end
    return nodes
  end
  local nodes, places = {}, {}
  local variables, count = native.variables(handle.frame, handle.scope == "Upvalues")
  for index = 1, count, 2 do
    local name = variables[index]
    if name == "..." then
      places[name] = (places[name] or 0) + 1
      name = "..." .. places[name]
    elseif places[name] then
      nodes[places[name]].name = name .. " (hidden " .. places[name] .. ")"
    end
    table.insert(nodes, { name = name, value = variables[index + 1] })
    places[name] = #nodes
  end
  return nodes
end

---@param handle LookHandle
---@return LookNode
local function find(handle)
  ---@type LookNode
  local node = { name = "" }
  if handle.expression then
    local results = table.pack(native.compile(handle.frame, handle.expression, handle.is_typed)())
    node.value = results[1]
    if results.n ~= 1 then
      local texts = {}
      for index = 1, results.n do
        texts[index] = show(results[index])
      end
      node.text = table.concat(texts, ", ")
    end
  else
    node.list = function()
      return list_scope(handle)
    end
  end
  for _, step in ipairs(handle.steps or {}) do
    node = children(node)[step]
  end
  return node
end

---@param node LookNode
---@param is_whole? boolean
---@return { name: string, value: string, type: string?, opens: boolean }
local function row(node, is_whole)
  local kind = not node.text and native.type_name(node.value) or nil
  local text = node.text or show(node.value, is_whole)
  return { name = node.name, value = text, type = kind, opens = opens(node) }
end

---@param handle LookHandle
---@return table[]
function look.variables(handle)
  local rows = {}
  for index, node in ipairs(children(find(handle))) do
    rows[index] = row(node)
  end
  return rows
end

---@param handle LookHandle
---@return table
function look.evaluate(handle)
  return row(find(handle), handle.is_typed)
end

---The keys that lead to a table of world.progress, which is made again at each level load.
---@param from table
---@param wanted table
---@param seen table<table, true>
---@return any[]?
local function path_to(from, wanted, seen)
  if rawequal(from, wanted) then
    return {}
  end
  seen[from] = true
  for key, value in next, from do
    local path = type(value) == "table" and not seen[value] and path_to(value, wanted, seen)
    if path and (type(key) == "string" or math.type(key) == "integer") then
      table.insert(path, 1, key)
      return path
    end
  end
end

---@param handle LookHandle
---@param name string Of a child; or with no scope and no expression, an expression for a field.
---@return LookNode?
local function find_field(handle, name)
  if handle.scope or handle.expression then
    for _, node in ipairs(children(find(handle))) do
      if node.name == name then
        return node
      end
    end
    return nil
  end
  local holder, key = name:match("^(.+)%.([%a_][%w_]*)$")
  return holder and field(native.compile(handle.frame, holder)(), key)
end

---@param handle LookHandle
---@param name string
---@return table what As watches.c takes it; or with `refusal`, why there is nothing.
function look.data(handle, name)
  local node = find_field(handle, name) or { name = name }
  local holder, key = node.holder, node.key
  if type(holder) == "userdata" and native.is_plain_field(holder, key) then
    return { label = key .. " of " .. show(holder), keys = { key }, entity = holder.id }
  elseif native.type_name(holder) == "vec3" then
    return { refusal = "A vector never changes. Watch the field that holds it." }
  elseif type(holder) ~= "table" then
    return { refusal = "Only a field of a table, or a value of an actor or object, is watched." }
  elseif type(key) == "string" and (key:find("\0", 1, true) or not utf8.len(key)) then
    return { refusal = "A field whose key is not text cannot be watched." }
  elseif type(key) ~= "string" and not (math.type(key) == "integer" and math.abs(key) < 1e9) then
    return { refusal = "Only a field whose key is text or a whole number can be watched." }
  end
  local path = path_to(world.progress, holder, {})
  if path then
    table.insert(path, key)
    return { label = "world.progress." .. table.concat(path, "."), keys = path }
  end
  local serial, level_tick = native.identify(holder)
  if not serial then
    return { refusal = "This table is a copy that was made to be looked at." }
  end
  local class = native.class_of(holder)
  local label = name_of(key) .. (class and " of " .. class or "")
  return { label = label, keys = { key }, table = serial, level_tick = level_tick }
end

return look
