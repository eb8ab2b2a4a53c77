-- The three-way merge. Each slot, be it a field or a captured local, has an old starting value, a
-- new one and a running one. It takes the new only if that differs from the old.
--
-- Tables keep their live identity and functions take the new one. That is left to one replacement
-- over the whole heap afterward, so a new table may be stored here as it is.

---@type Native, table
local native, survey = ...
local any_next, metatable_of, debug = native.any_next, native.metatable, native.debug
local list_length, same_value = survey.list_length, survey.same_value

---@class Merge: Pairing
---@field named table<any, true> The new modules.
---@field merged table<table, true> Tables made in play that have had their share of an edit.

---@param self Merge
---@return boolean
local function same_start(self, new, old)
  return same_value(self.old_of[new] or new, old)
end

-- Whether any of the table's own slots starts differently.
---@param self Merge
---@param new table
---@return boolean
local function has_edited_slot(self, new)
  local old = self.old_of[new]
  local fields, old_fields = self.new.fields[new], self.old.fields[old]
  for key, value in any_next, fields do
    if not same_start(self, value, old_fields[self.old_of[key] or key]) then
      return true
    end
  end
  for key in any_next, old_fields do
    if fields[self.new_of[key] or key] == nil then
      return true
    end
  end
  return false
end

-- The same at any depth. A class or a module is known by its name, so the search ends there.
---@param self Merge
---@param new table
---@return boolean
local function is_edited(self, new)
  local found, seen = { new }, { [new] = true }
  for _, holder in ipairs(found) do
    if not self.named[holder] and not native.is_class(holder) then
      if has_edited_slot(self, holder) then
        return true
      end
      for _, value in any_next, self.new.fields[holder] do
        if self.new.fields[value] and not seen[value] then
          found[#found + 1], seen[value] = value, true
        end
      end
    end
  end
  return false
end

local merge_table

-- Whether a slot is to take its new starting value.
---@param self Merge
---@return boolean
local function takes_new(self, new, old, running)
  if not same_start(self, new, old) then
    return true
  end
  -- A table that the files made is merged in place, wherever play has put it.
  if self.old.rank[running] or not self.new.fields[new] or not is_edited(self, new) then
    return false
  end
  local stands_in = type(running) == "table"
    and rawequal(metatable_of(running), self.old.metatables[old])
  if stands_in and not self.merged[running] then
    self.merged[running] = true
    merge_table(self, running, new)
  end
  return not stands_in
end

---@param key any
---@return boolean
local function is_position(key)
  return math.type(key) == "integer" and key > 0
end

-- Whether the positive integer keys form a list both before and after, and whether it was edited.
---@param self Merge
---@return boolean is_list, boolean edited
local function compare_lists(self, fields, old_fields)
  local length, old_length = list_length(fields), list_length(old_fields)
  if length == 0 and old_length == 0 then
    return false, false
  end
  for _, either in ipairs({ length == 0 and fields or {}, old_length == 0 and old_fields or {} }) do
    for key in any_next, either do
      if is_position(key) then
        return false, false
      end
    end
  end
  for index = 1, math.max(length, old_length) do
    local item = fields[index]
    if self.afresh[item] or not same_start(self, item, old_fields[index]) then
      return true, true
    end
  end
  return true, false
end

-- Gives `live` the new contents of just the keys that `chosen` picks.
---@param self Merge
---@param chosen fun(key: any): boolean
local function replace_fields(self, live, fields, chosen)
  for key in any_next, live do
    if chosen(key) then
      rawset(live, key, nil)
    end
  end
  for key, value in pairs(fields) do
    if chosen(key) then
      rawset(live, self.old_of[key] or key, value)
    end
  end
end

---@return true
local function every_key()
  return true
end

---@param self Merge
---@param live table
---@param new table
local function merge_fields(self, live, new)
  local fields, old_fields = self.new.fields[new], self.old.fields[self.old_of[new]]
  local is_list, list_edited = compare_lists(self, fields, old_fields)
  if list_edited then
    replace_fields(self, live, fields, is_position)
  end
  for key, value in any_next, fields do
    if not (is_list and is_position(key)) then
      key = self.old_of[key] or key
      if takes_new(self, value, old_fields[key], rawget(live, key)) then
        rawset(live, key, value)
      end
    end
  end
  for key in any_next, old_fields do
    if fields[self.new_of[key] or key] == nil then
      rawset(live, key, nil)
    end
  end
end

---@param self Merge
---@param live table
---@param new table
function merge_table(self, live, new)
  if self.afresh[new] then
    replace_fields(self, live, self.new.fields[new], every_key)
  else
    merge_fields(self, live, new)
  end
  local metatable = self.new.metatables[new]
  if not same_start(self, metatable, self.old.metatables[self.old_of[new]]) then
    debug.setmetatable(live, metatable)
  end
end

-- The old cell lives on, since pending closures hold it; the new functions are joined to it.
---@param self Merge
local function merge_cells(self)
  for _, cell in ipairs(self.new.cells) do
    local old = self.old_of[cell]
    if old then
      local _, running = debug.getupvalue(old.holder, old.index)
      if takes_new(self, cell.start, old.start, running) then
        debug.setupvalue(old.holder, old.index, cell.start)
      end
    end
  end
  for holder, cells in any_next, self.new.cells_of do
    for index, cell in ipairs(cells) do
      local old = self.old_of[cell]
      if old then
        debug.upvaluejoin(holder, index, old.holder, old.index)
      end
    end
  end
end

---@param self Merge
---@return table replacements
return function(self)
  self.named, self.merged = {}, {}
  for _, module in any_next, self.new.modules do
    if type(module) == "table" then
      self.named[module] = true
    end
  end
  merge_cells(self)
  local replacements = {}
  for _, new in ipairs(self.paired) do
    local old = self.old_of[new]
    if self.new.cells_of[new] then
      native.succeed(new, old)
      replacements[old] = new
    else
      replacements[new] = old
    end
    if self.new.fields[new] then
      merge_table(self, old, new)
    end
  end
  return replacements
end
