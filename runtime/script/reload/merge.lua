-- The three-way merge. Each slot has an old starting value, a new one and a running one. It takes
-- the new only if that differs from the old. Only what the files made is ever written.
--
-- Tables keep their live identity and functions take the new one. That is left to one replacement
-- over the whole heap afterward, so a new table may be stored here as it is.

---@type Native, table, table
local native, survey, written = ...
local any_next, debug = native.any_next, native.debug
local rawequal, rawset, type = rawequal, rawset, type
local is_position, list_length = survey.is_position, native.list_length

-- Of each list, for a later save to bring back.
local MOST_FORMER_ITEMS = 100

---@class Edit
---@field holder any New.
---@field key any Nil for the items of a list.
---@field old any
---@field new any
---@field is_left boolean? Play's own table is in the slot.

---@class Merge: Matching
---@field edits Edit[]
---@field edited table<table, true> New tables with an edit in them, or in a table that is theirs.
---@field unedited table<any, true> Those in which `is_edited_within` need not look.
---@field afresh table<table, true> Those within an edited list, which keep nothing running.

---@param self Merge
---@return boolean
local function same_start(self, new, old)
  return native.same_value(self.old_of[new] or new, old)
end

---@param self Merge
---@return boolean
local function keeps_edit(self, new)
  return self.keepers[new] ~= nil and self.keepers[new].keeps_edit
end

---@param self Merge
---@return boolean
local function has_edited_slot(self, new)
  local old_of = self.old_of
  return keeps_edit(self, new)
    or native.differ(self.new.start[new], self.old.start[old_of[new]], old_of, self.new_of)
end

-- Whether only its one holder has it.
---@param self Merge
---@return boolean
local function is_private_table(self, thing)
  return self.old_of[thing] ~= nil and not self.new.kind[thing] and not self.new.shared[thing]
end

---@param self Merge
local function find_edited(self)
  for _, new in ipairs(self.matched) do
    native.renew_time()
    local holder = not self.edited[new] and has_edited_slot(self, new) and new
    while holder and not self.edited[holder] do
      self.edited[holder] = true
      holder = is_private_table(self, holder) and self.new.holder[holder]
    end
  end
end

-- The same through shared tables too. A class or a module stands for itself, whatever is in it.
---@param self Merge
---@return boolean
local function is_edited_within(self, root)
  local found, seen, unedited = { root }, {}, self.unedited
  for _, thing in ipairs(found) do
    local is_settled = seen[thing] or unedited[thing] or native.is_class(thing)
    if type(thing) == "table" and not is_settled then
      if self.edited[thing] then
        return true
      end
      seen[thing] = true
      for _, value in any_next, self.new.start[thing] or {} do
        found[#found + 1] = value
      end
    end
  end
  for thing in any_next, seen do
    unedited[thing] = true
  end
  return false
end

---@param self Merge
local function write(self, live, key, value)
  if self.old.kind[live] == "cell" then
    debug.setupvalue(live, 1, value)
  elseif rawequal(key, survey.METATABLE) then
    debug.setmetatable(live, value)
  else
    rawset(live, key, value)
  end
end

---@param self Merge
local function merge_slot(self, holder, key, new, old)
  local live, live_key = self.old_of[holder], self.old_of[key] or key
  local running = survey.read(self.old, live, live_key)
  local is_plays = type(running) == "table" and native.is_of_play(running)
  if same_start(self, new, old) then
    -- A table that the files made is merged in place, wherever play has put it.
    local was_put_aside = type(new) == "table" and (is_plays or type(running) ~= "table")
    if not (was_put_aside and is_edited_within(self, new)) then
      return
    end
  end
  local is_left = is_plays and type(old) == "table" and type(new) == "table"
  if not is_left then
    write(self, live, live_key, new)
  end
  self.edits[#self.edits + 1] =
    { holder = holder, key = key, old = old, new = new, is_left = is_left }
end

---@param self Merge
---@return boolean
local function is_list_edited(self, slots, old_slots, length)
  for index = 1, length do
    local item = slots[index]
    if not same_start(self, item, old_slots[index])
      or (self.edited[item] and is_private_table(self, item)) then
      return true
    end
  end
  return false
end

-- Empties the slots that `chosen` picks, whoever filled them, and starts them again.
---@param self Merge
---@param chosen fun(key: any): boolean
local function refill(self, new, chosen)
  local live = self.old_of[new]
  for key in any_next, live do
    if chosen(key) then
      rawset(live, key, nil)
    end
  end
  for key, value in pairs(self.new.start[new]) do
    if chosen(key) then
      write(self, live, self.old_of[key] or key, value)
      if is_private_table(self, value) and not self.new.folds[value] then
        self.afresh[value] = true
      end
    end
  end
  local keeper = self.keepers[new]
  if keeper then
    native.refill_kept(keeper.reader, keeper.position, chosen == is_position)
  end
end

---@param key any
---@return boolean
local function is_field(key)
  return not rawequal(key, survey.METATABLE)
end

-- Whether play has put something else where a table started.
---@param self Merge
---@return boolean
local function has_displaced_table(self, new)
  local old_of, live = self.old_of, self.old_of[new]
  for key, value in any_next, self.new.start[new] do
    if type(value) == "table"
      and not rawequal(survey.read(self.old, live, old_of[key] or key), old_of[value] or value) then
      return true
    end
  end
  return false
end

---@param self Merge
local function merge_slots(self, new)
  local slots, old_slots = self.new.start[new], self.old.start[self.old_of[new]]
  local length, old_length = list_length(slots), list_length(old_slots)
  local is_list = length and old_length
  local is_refilled = self.afresh[new] and is_field or is_list and is_position
  if self.afresh[new] then
    refill(self, new, is_field)
  elseif is_list and (keeps_edit(self, new)
    or is_list_edited(self, slots, old_slots, math.max(length, old_length))) then
    refill(self, new, is_position)
    self.edits[#self.edits + 1] = { holder = new, old = old_length, new = length }
  end
  for key, value in pairs(slots) do
    if not (is_refilled and is_refilled(key)) then
      merge_slot(self, new, key, value, old_slots[self.old_of[key] or key])
    end
  end
  for key, old in pairs(self.edited[new] and old_slots or {}) do
    if slots[self.new_of[key] or key] == nil and not (is_refilled and is_refilled(key)) then
      merge_slot(self, new, key, nil, old)
    end
  end
end

---@param self Merge
---@param spelling Spelling? If an earlier save deleted it.
local function remember_item(self, live, item, spelling)
  local items = survey.inner_table(self.old.former_items, live)
  if #items < MOST_FORMER_ITEMS and not self.old.place[item] then
    items[#items + 1] = item
    self.old.former_spelling[item] = spelling or { written.spell(self.old, item) }
  end
end

---@param self Merge
local function remember_deleted(self, live)
  local old = self.old
  local function is_deleted(thing)
    return old.start[thing] and not self.new_of[thing]
  end
  local earlier, length = old.former_items[live], list_length(old.start[live]) or 0
  old.former_items[live] = nil
  local slots = old.start[live]
  for key, value in pairs(native.hold_unmatched(slots, old.start, self.new_of) and slots or {}) do
    if is_deleted(key) then
      remember_item(self, live, key)
    end
    if is_deleted(value) and is_position(key) and key <= length then
      remember_item(self, live, value)
    elseif is_deleted(value) then
      survey.inner_table(old.former, live)[key] = value
    end
  end
  for _, item in ipairs(earlier or {}) do
    if is_deleted(item) then
      remember_item(self, live, item, old.former_spelling[item])
    end
  end
end

-- The old cell lives on, since pending closures hold it; the new functions are joined to it.
---@param self Merge
local function join_cells(self)
  for _, fn in ipairs(self.new.functions) do
    for index = 1, math.maxinteger do
      local name = debug.getupvalue(fn, index)
      local old = self.old_of[self.new.start[fn][name]]
      if not name then
        break
      elseif old then
        debug.upvaluejoin(fn, index, old, 1)
      end
    end
  end
end

---@param self Merge
---@return table replacements
return function(self)
  self.edits, self.edited, self.unedited, self.afresh = {}, {}, {}, {}
  for _, module in any_next, self.new.modules do
    if type(module) == "table" then
      self.unedited[module] = true
    end
  end
  find_edited(self)
  for _, fn in ipairs(self.old.functions) do
    self.old.code[fn] = not self.new_of[fn] and written.code(self.old.texts, fn) or nil
  end
  local replacements = native.new_map(#self.matched)
  for _, new in ipairs(self.matched) do
    native.renew_time()
    local old, kind = self.old_of[new], self.new.kind[new]
    if kind == "function" then
      replacements[old], self.old.code[old] = new, nil
    else
      replacements[new] = old
      if self.edited[new] or self.afresh[new] or has_displaced_table(self, new) then
        merge_slots(self, new)
      end
    end
    if self.edited[new] then
      remember_deleted(self, old)
    end
  end
  join_cells(self)
  for _, new in ipairs(self.matched) do
    native.succeed(new, self.old_of[new])
  end
  return replacements
end
