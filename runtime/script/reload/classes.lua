-- Class makers. A class's table holds only `name`, `super` and what scripts put there; the rest is
-- in its metatable, which scripts cannot reach.

---@type Native
local native = ...
local set_metatable = native.debug.setmetatable

---@alias ClassesByKind table<string, table<string, table>>

---@class ClassRecord What a load knows about a class that was defined or named as a parent.
---@field kind string
---@field name string
---@field class table
---@field place string? Where it was defined; nil while it is only someone's parent.
---@field parent ClassRecord?

---@class ClassLoad One load's classes.
---@field by_key table<string, ClassRecord>
---@field defined ClassRecord[] In order of definition.
---@field run_definer fun(kind: string, name: string) Runs the file that defines a class.

local classes = {}

---@type table<string, table>
local roots = {}

---@type fun(class: table): string
local class_tostring = native.offer(function(class)
  return native.metatable(class).title
end)

---@param kind string
---@param name string? Nil for the kind's root.
---@return table
local function new_class(kind, name)
  local class = native.mark_class({ name = name })
  return set_metatable(class, {
    __metatable = false,
    __tostring = class_tostring,
    title = name and kind .. " " .. name or kind,
    sort_name = (name or "") .. "\0" .. kind,
    instance_metatable = { __index = class, __metatable = class, __name = name or kind },
  })
end

---@param class table
---@param parent table
local function inherit(class, parent)
  rawset(class, "super", parent)
  native.metatable(class).__index = parent
end

-- The record of a class, which is a placeholder if no file has defined it yet. Reading from a
-- placeholder runs its file early, so that `Dash.speed = Dash.super.speed * 2` works in any order.
---@param load ClassLoad
---@param known ClassesByKind
---@param kind string
---@param name string
---@return ClassRecord
local function record_of(load, known, kind, name)
  local key = kind .. " " .. name
  local record = load.by_key[key]
  if record then
    return record
  end
  record = { kind = kind, name = name, class = known[kind][name] }
  load.by_key[key] = record
  if record.class then
    record.place = "an earlier load"
    return record
  end
  record.class = new_class(kind, name)
  native.metatable(record.class).__index = function(class, field)
    load.run_definer(kind, name)
    return (record.place and class or roots[kind])[field]
  end
  return record
end

---@param record ClassRecord
---@param parent ClassRecord?
local function refuse_cycle(record, parent)
  local names = { record.name }
  while parent do
    names[#names + 1] = parent.name
    if parent == record then
      error(("%s inherits from itself: %s"):format(record.kind, table.concat(names, " -> ")), 0)
    end
    parent = parent.parent
  end
end

---@param kind string
---@param name any
---@param parent_name any
local function check_names(kind, name, parent_name)
  if type(name) ~= "string" or name == "" or name:find("\0", 1, true) then
    error(('%s needs a name, as in %s("Name")'):format(kind, kind), 0)
  elseif parent_name ~= nil and type(parent_name) ~= "string" then
    error(('give the parent by its name, as in %s("%s", "Parent")'):format(kind, name), 0)
  end
end

---@param known ClassesByKind
---@param kind string
---@param name string
---@param parent_name string
---@return string
local function unknown_parent(known, kind, name, parent_name)
  local others = {}
  for other in pairs(known[kind]) do
    others[other] = other ~= name or nil
  end
  local hint = native.suggest(parent_name, others)
  return ('no %s "%s" for "%s" to inherit from%s'):format(kind, parent_name, name, hint)
end

---@param kind string
---@return table root
function classes.define_kind(kind)
  roots[kind] = new_class(kind)
  return roots[kind]
end

---@return ClassesByKind
function classes.none()
  local known = {}
  for kind in pairs(roots) do
    known[kind] = {}
  end
  return known
end

---@param run_definer fun(kind: string, name: string)
---@return ClassLoad
function classes.begin_load(run_definer)
  return { by_key = {}, defined = {}, run_definer = run_definer }
end

-- Adds a class to `known`. With no `load`, as in a test's body, its parent must be there already.
---@param load ClassLoad?
---@param known ClassesByKind
---@param kind string
---@param name any
---@param parent_name any
---@return table
function classes.define(load, known, kind, name, parent_name)
  check_names(kind, name, parent_name)
  if not load and parent_name and not known[kind][parent_name] then
    error(unknown_parent(known, kind, name, parent_name), 0)
  end
  load = load or classes.begin_load(function() end)
  local record = record_of(load, known, kind, name)
  if record.place then
    error(('%s "%s" is already defined, at %s'):format(kind, name, record.place), 0)
  end
  local parent = parent_name and record_of(load, known, kind, parent_name)
  refuse_cycle(record, parent)
  record.place, record.parent = native.place(), parent
  load.defined[#load.defined + 1] = record
  inherit(record.class, parent and parent.class or roots[kind])
  known[kind][name] = record.class
  return record.class
end

-- Reports each parent that never came, unless `excused` says that its file has failed already.
---@param load ClassLoad
---@param known ClassesByKind
---@param excused fun(kind: string, name: string): boolean
---@param problems string[]
function classes.finish_load(load, known, excused, problems)
  for _, record in ipairs(load.defined) do
    local parent = record.parent
    if parent and not parent.place and not excused(parent.kind, parent.name) then
      local message = unknown_parent(known, record.kind, record.name, parent.name)
      problems[#problems + 1] = record.place .. ": " .. message
    end
  end
end

return classes
