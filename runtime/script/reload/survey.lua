-- A survey records all that a load made, as it stood when the last file had run. The next reload
-- compares against it, and so tells what a designer edited from what play has changed.
--
-- The survey that is kept goes on through every reload, under the live things. It also remembers
-- what a save deleted, so that a later one can bring the same thing back.

---@type Native, table
local native, declarations = ...
local any_next, debug, is_new = native.any_next, native.debug, native.is_new
local number_type, rawequal, type = math.type, rawequal, type

---@class Fold Bulk data; fold.h describes it.
---@field image string
---@field tables table[]
---@field others any[]

---@class Survey Each map is from a table, function, cell or coroutine.
---@field things any[] Those of the last load.
---@field declarations Declaration[] Likewise.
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
---@field unfolded table[] The tables of those that have been given records, for one reload.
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

---@param size integer About how many things it will have.
---@return Survey
local function empty(size)
  local self = { things = {}, functions = {}, unfolded = {} }
  for _, name in ipairs({ "declared", "start", "kind", "place", "lines" }) do
    self[name] = debug.setmetatable(native.new_map(size), WEAK)
  end
  for _, name in ipairs({ "statement", "holder", "key", "folds", "former", "former_items",
    "former_spelling", "code" }) do
    self[name] = debug.setmetatable({}, WEAK)
  end
  return self
end

---@param map table
---@param key any
---@return table
function survey.inner_table(map, key)
  map[key] = map[key] or {}
  return map[key]
end

-- Most holders are locals, with just the one slot.
---@param map table
local function set_slot(map, holder, key, value)
  local slots = map[holder]
  if slots then
    slots[key] = value
  else
    map[holder] = { [key] = value }
  end
end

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
    set_slot(self.lines, place.holder, place.key, place)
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
      set_slot(self.declared, holder, key, false) -- two locals of one name have no name
    elseif is_valid then
      set_slot(self.declared, holder, key, thing)
      self.place[thing] = place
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
  local image, tables, others = native.fold(root, self.shared, SMALLEST_FOLD)
  if not image then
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

---@param self Survey
---@param load Declarations
---@param thing any
---@return table slots
local function take_slots(self, load, thing)
  if type(thing) == "table" then
    return native.copy_slots(thing, METATABLE)
  elseif self.kind[thing] == "cell" then
    return { [VALUE] = thing() }
  end
  local slots = {}
  if native.origin(thing) then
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

---@param self Survey
---@param load Declarations
---@param thing any
local function take_thing(self, load, thing)
  local fold = type(thing) == "table" and may_be_folded(self, thing) and try_fold(self, load, thing)
  local slots = fold and fold.others or take_slots(self, load, thing)
  self.start[thing], self.folds[thing] = fold and NO_SLOTS or slots, fold or nil
  -- Most slots hold plain values or things with declarations, and need not be sorted and followed.
  if not native.hold_undeclared(slots, self.place) then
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
  local self = empty(#load.list)
  self.declarations = load.list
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
  local things, lives = new.things, {}
  for index, thing in ipairs(things) do
    lives[index] = old_of[thing] or thing
  end
  for _, name in ipairs(RECORDS) do
    local records, new_records = self[name], new[name]
    native.renew_time()
    for index = 1, #things do
      records[lives[index]] = new_records[things[index]]
    end
  end
  for _, thing in ipairs(new.unfolded) do
    local live = old_of[thing] or thing
    if new.folds[thing] then
      self.start[live] = NO_SLOTS
    else
      self.start[live], self.holder[live], self.key[live] = nil, nil, nil
    end
  end
  for holder, by_key in any_next, new.declared do
    local declared = survey.inner_table(self.declared, old_of[holder] or holder)
    for key, thing in any_next, by_key do
      declared[key] = thing or nil
    end
  end
  for _, place in ipairs(new.declarations) do
    place.holder = old_of[place.holder] or place.holder
    native.hide(place) -- it has nothing else to replace
  end
  table.move(new.functions, 1, #new.functions, #self.functions + 1, self.functions)
end

---@param key any
---@return boolean
function survey.is_position(key)
  return number_type(key) == "integer" and key > 0
end

return survey
