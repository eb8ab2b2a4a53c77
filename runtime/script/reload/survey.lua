-- A survey records all that a load made, as it stood when the last file had run. The next reload
-- compares against it, and so tells what a designer edited from what play has changed.
--
-- The survey that is kept goes on through every reload, under the live things. It also remembers
-- what a save deleted, so that a later one can bring the same thing back.

---@type Native, table
local native, declarations = ...
local any_next, debug, is_new = native.any_next, native.debug, native.is_new

---@class Fold Bulk data; fold.h describes it.
---@field image string
---@field tables table[]
---@field others any[]

---@class Survey Each map is from a table, function, cell or coroutine.
---@field things any[] Those of the last load.
---@field functions function[] Those of them that are a game's Lua.
---@field start table<any, table> What each slot started with.
---@field kind table<any, "cell"|"function"|"other"> Nil for a table.
---@field shared table<any, true> Held in more than one slot.
---@field statement table<any, integer> Which made it; only for shared things and their holders.
---@field place table<any, Declaration>
---@field declared table<any, table> What is, or once was, declared in each slot.
---@field lines table<any, table<any, Declaration>> The last assignment to each slot.
---@field holder table<any, any> With `key`, the first slot that an undeclared thing was found in.
---@field key table<any, any>
---@field folds table<table, Fold>
---@field former table<any, table> What was in each slot when a save deleted it.
---@field former_items table<table, any[]> The same for a list's items and a table's keys.
---@field former_spelling table<any, Spelling> Of each of those, by the names of its own time.
---@field code table<function, Code> Of deleted functions.
---@field texts table<string, string|false> Of the files.
---@field modules table<string, any> The loader's tables, from which matching begins.
---@field classes ClassesByKind
---@field globals table

local VALUE, METATABLE, NO_SLOTS = declarations.VALUE, {}, {}

local survey = { METATABLE = METATABLE }

-- The maps that a load fills.
local RECORDS = {
  "start", "kind", "shared", "statement", "place", "lines", "holder", "key", "folds",
}

-- Bulk data is at least this many bytes, and at most this far under a shared table or a local.
local SMALLEST_FOLD, DEEPEST_FOLD = 4096, 4

-- A record goes when nothing can ask for it any more. No such map is ever traversed.
local WEAK = { __mode = "k" }

---@return Survey
function survey.empty()
  local self = { things = {}, functions = {} }
  for _, name in ipairs({ "declared", "former", "former_items", "former_spelling", "code",
    table.unpack(RECORDS) }) do
    self[name] = debug.setmetatable({}, WEAK)
  end
  return self
end

---@param map table
---@param key any
---@return table
local function inner_table(map, key)
  map[key] = map[key] or {}
  return map[key]
end
survey.inner_table = inner_table

---@param self Survey
---@param holder any
---@param key any
---@return any running
function survey.read(self, holder, key)
  if self.kind[holder] == "cell" then
    return holder()
  elseif rawequal(key, METATABLE) then
    return native.metatable(holder)
  end
  return rawget(holder, key)
end

---@param self Survey
---@param load Declarations
---@param first_functions table<integer, function> By the serial at which a statement began.
local function take_declarations(self, load, first_functions)
  local list, times = load.list, {}
  for _, place in ipairs(list) do
    if rawequal(place.holder, declarations.FILES) then
      times[place.key] = (times[place.key] or 0) + 1
    end
    inner_table(self.lines, place.holder)[place.key] = place
  end
  for _, place in ipairs(list) do
    local holder, key = place.holder, place.key
    local thing = place.thing == nil and first_functions[place.statement] or place.thing
    local is_valid = is_new(thing) and not self.place[thing] and self.lines[holder][key] == place
    if is_valid and place.statement then
      local now = survey.read(self, holder, key)
      is_valid = declarations.statement_of(load, thing) == place.statement
        and (now == nil or rawequal(now, thing))
    end
    if rawequal(holder, declarations.FILES) and times[key] > 1 then
      inner_table(self.declared, holder)[key] = false -- two locals of one name have no name
    elseif is_valid then
      inner_table(self.declared, holder)[key], self.place[thing] = thing, place
    end
    place.thing = nil
  end
end

---@param self Survey
---@param thing any
local function find(self, thing, holder, key)
  if not self.start[thing] then
    self.things[#self.things + 1], self.start[thing] = thing, NO_SLOTS
    if not self.place[thing] then
      self.holder[thing], self.key[thing] = holder, key
    end
  end
end

-- A table that is shared and has no name is known by its holder's slot, which a fold would hide.
---@param self Survey
---@param load Declarations
---@param root table
---@return Fold?
local function try_fold(self, load, root)
  local image, tables, others = native.fold(root, self.shared)
  if not image or #image < SMALLEST_FOLD then
    return nil
  end
  local statement = declarations.statement_of(load, root)
  for _, other in ipairs(others) do
    local is_nameless = is_new(other) and not self.place[other]
    if is_nameless and declarations.statement_of(load, other) == statement then
      return nil
    end
  end
  return { image = image, tables = tables, others = others }
end

---@param self Survey
---@param thing table
---@return boolean
local function may_be_folded(self, thing)
  if rawequal(thing, self.modules) or rawequal(thing, self.classes)
    or rawequal(self.holder[thing], self.classes) then
    return false
  end
  for _ = 1, DEEPEST_FOLD do
    if self.shared[thing] or self.kind[thing] or not self.holder[thing] then
      return true
    end
    thing = self.holder[thing]
  end
  return false
end

---@param original table
---@return table slots
function survey.copy_slots(original)
  local slots = {}
  for key, value in any_next, original do
    slots[key] = value
  end
  slots[METATABLE] = native.metatable(original)
  return slots
end

---@param self Survey
---@param load Declarations
---@param thing any
---@return table slots
local function take_slots(self, load, thing)
  if type(thing) == "table" then
    return survey.copy_slots(thing)
  end
  local slots = {}
  if self.kind[thing] == "cell" then
    slots[VALUE] = thing()
  elseif native.origin(thing) then
    self.kind[thing], self.functions[#self.functions + 1] = "function", thing
    for index = 1, math.maxinteger do
      local name = debug.getupvalue(thing, index)
      if not name then
        break
      elseif name ~= "_ENV" then
        local cell = declarations.cell_of(load, thing, index)
        slots[name], self.kind[cell], self.shared[cell] = cell, "cell", true
      end
    end
  else
    self.kind[thing] = "other"
  end
  return slots
end

-- Most slots hold plain values or things with declarations, and need not be sorted and followed.
---@param self Survey
---@param slots table
---@return boolean
local function holds_undeclared(self, slots)
  local place = self.place
  for key, value in any_next, slots do
    if not place[value] and is_new(value) then
      return true
    elseif type(key) ~= "string" and (is_new(key) or type(key) == "userdata") then
      return true
    end
  end
  return false
end

---@param self Survey
---@param load Declarations
---@param thing any
local function take_thing(self, load, thing)
  local fold = type(thing) == "table" and may_be_folded(self, thing) and try_fold(self, load, thing)
  local slots = fold and fold.others or take_slots(self, load, thing)
  self.start[thing], self.folds[thing] = fold and NO_SLOTS or slots, fold or nil
  if not holds_undeclared(self, slots) then
    return
  end
  local is_cell = self.kind[thing] == "cell"
  local statement = is_cell and self.statement[thing] or nil
  for key, value in pairs(slots) do
    if is_new(key) or type(key) == "userdata" then
      find(self, key, thing, key)
    end
    if is_new(value) then
      find(self, value, thing, key)
      if self.shared[value] and not self.place[value] then
        statement = statement or not is_cell and declarations.statement_of(load, thing) or nil
        self.statement[thing] = statement
        self.statement[value] = self.statement[value]
          or self.kind[value] == "cell" and statement
          or declarations.statement_of(load, value)
      end
    end
  end
end

---@param load Declarations
---@param roots { modules: table, classes: table, globals: table }
---@return Survey
function survey.take(load, roots)
  local self = survey.empty()
  self.modules, self.classes, self.globals = roots.modules, roots.classes, roots.globals
  local shared, functions = native.census(load)
  self.shared = debug.setmetatable(shared, WEAK)
  local first_functions = {}
  for made in any_next, functions do
    first_functions[native.serial(made) - 1] = native.origin(made) and made
  end
  for _, cell in any_next, load.cells do
    self.kind[cell], self.shared[cell] = "cell", true
  end
  take_declarations(self, load, first_functions)
  local done = 0
  local function take_from(thing)
    if thing and not self.start[thing] and is_new(thing) then
      find(self, thing)
    end
    while done < #self.things do
      done = done + 1
      native.renew_time()
      take_thing(self, load, self.things[done])
    end
  end
  for _, root in ipairs({ self.classes, self.modules, self.globals }) do
    take_from(root)
  end
  for _, place in ipairs(load.list) do
    take_from((self.declared[place.holder] or NO_SLOTS)[place.key])
  end
  for made in any_next, functions do
    functions[made] = not self.start[made] and native.origin(made) or nil
  end
  for made in pairs(functions) do -- those that only the host holds
    take_from(made)
  end
  return self
end

-- Takes the records of a newer survey, each under the thing that is live.
---@param self Survey
---@param new Survey
---@param old_of table
function survey.absorb(self, new, old_of)
  local things = new.things
  for _, name in ipairs(RECORDS) do
    local records, new_records = self[name], new[name]
    native.renew_time()
    for index = 1, #things do
      local thing = things[index]
      records[old_of[thing] or thing] = new_records[thing]
    end
  end
  for _, thing in ipairs(new.things) do
    local fold = new.folds[thing]
    if fold and not rawequal(new.start[thing], NO_SLOTS) then
      self.start[old_of[thing] or thing] = NO_SLOTS
      for index = 2, #fold.tables do
        local live = old_of[fold.tables[index]] or fold.tables[index]
        self.start[live], self.holder[live], self.key[live] = nil, nil, nil
      end
    end
  end
  for holder, by_key in any_next, new.declared do
    local declared = inner_table(self.declared, old_of[holder] or holder)
    for key, thing in any_next, by_key do
      declared[key] = thing or nil
    end
  end
  table.move(new.functions, 1, #new.functions, #self.functions + 1, self.functions)
end

---@param key any
---@return boolean
function survey.is_position(key)
  return math.type(key) == "integer" and key > 0
end

-- How long the list in a table's slots is: nil unless its positions are just 1 to n.
---@param slots table
---@return integer?
function survey.list_length(slots)
  local count, highest = 0, 0
  for key in any_next, slots do
    if math.type(key) == "integer" and key > 0 then
      count, highest = count + 1, key > highest and key or highest
    end
  end
  return count == highest and count or nil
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
