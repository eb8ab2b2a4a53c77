-- A survey records everything that a load made, as it stood when the last file had run. The next
-- reload compares against it, and so tells what a designer edited from what play has changed.

---@type Native
local native = ...
local any_next, metatable_of, origin = native.any_next, native.metatable, native.origin
local get_upvalue, upvalue_id = native.debug.getupvalue, native.debug.upvalueid

---@class Cell A local that functions have captured.
---@field name string
---@field key string Its file and name, which it may share with others.
---@field holder function One of those functions,
---@field index integer and the cell's place among its upvalues.
---@field start any

---@class Survey
---@field rank table<any, integer> Each thing that the load made, numbered repeatably.
---@field count integer
---@field fields table<table, table> The starting contents of each table.
---@field metatables table<table, table>
---@field cells Cell[]
---@field cells_of table<function, Cell[]>
---@field references table<any, integer> How many slots hold each thing.
---@field modules table<string, any> The loader's tables, from which pairing begins.
---@field classes ClassesByKind

local survey = {}

---@param self Survey
---@param value any
local function count_reference(self, value)
  if self.rank[value] then
    self.references[value] = (self.references[value] or 0) + 1
  end
end

---@param self Survey
---@param original table
local function add_table(self, original)
  local copy, rank = {}, self.rank
  for key, value in any_next, original do
    copy[key] = value
    if rank[value] then
      count_reference(self, value)
    end
  end
  self.fields[original] = copy
  self.metatables[original] = metatable_of(original)
  count_reference(self, self.metatables[original])
end

---@param self Survey
---@param holder function
---@param file string
---@param by_id table<lightuserdata, Cell>
local function add_function(self, holder, file, by_id)
  local cells = {}
  for index = 1, math.maxinteger do
    local name, value = get_upvalue(holder, index)
    if not name then
      break
    end
    local id = upvalue_id(holder, index)
    if not by_id[id] then
      by_id[id] =
        { name = name, key = file .. " " .. name, holder = holder, index = index, start = value }
      table.insert(self.cells, by_id[id])
      count_reference(self, value)
    end
    cells[index] = by_id[id]
  end
  self.cells_of[holder] = cells
end

---@param self Survey
---@param made any[] From native.made_since: all that is still held, if only by the host.
function survey.extend(self, made)
  local by_id = {}
  for _, cell in ipairs(self.cells) do
    by_id[upvalue_id(cell.holder, cell.index)] = cell
  end
  for _, value in ipairs(made) do
    self.count = self.count + 1
    self.rank[value] = self.count
  end
  for _, value in ipairs(made) do
    if type(value) == "table" then
      add_table(self, value)
    else
      local file = origin(value)
      if file then
        add_function(self, value, file, by_id)
      end
    end
  end
end

-- Takes in the modules and classes that a late `require` has added to the loader's tables.
---@param self Survey
function survey.update_roots(self)
  local function update(root)
    local fields = self.fields[root]
    for key, value in any_next, root do
      if fields[key] == nil and (self.rank[value] or root == self.modules) then
        fields[key] = value
        count_reference(self, value)
      end
    end
  end
  update(self.modules)
  for _, by_name in any_next, self.classes do
    update(by_name)
  end
end

---@param modules table<string, any>
---@param classes ClassesByKind
---@return Survey
function survey.empty(modules, classes)
  return {
    rank = {},
    count = 0,
    fields = {},
    metatables = {},
    cells = {},
    cells_of = {},
    references = {},
    modules = modules,
    classes = classes,
  }
end

-- How long the list in a table's fields is: 0 unless its integer keys are just 1 to n.
---@param fields table
---@return integer
function survey.list_length(fields)
  if fields[1] == nil then
    return 0
  end
  local count, highest = 0, 0
  for key in any_next, fields do
    if math.type(key) == "integer" and key > 0 then
      count, highest = count + 1, key > highest and key or highest
    end
  end
  return count == highest and count or 0
end

-- Whether a designer would call two values the same, leaving aside which table is which.
---@param a any
---@param b any
---@return boolean
function survey.same_value(a, b)
  local kind = type(a)
  if kind == "number" then
    return math.type(a) == math.type(b) and (a == b or (a ~= a and b ~= b))
  end
  return rawequal(a, b) or (kind == "userdata" and type(b) == kind and a == b)
end

return survey
