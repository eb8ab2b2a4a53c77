-- Gives the tables of a fold their own records in a survey, once a save has edited that data. Those
-- that a comparison has kept (fold_reader.h) get none, and so are plain values to the merge.

---@type Native, table
local native, survey = ...

-- The records of this many tables could fill the memory before the collector next began.
local MANY_TABLES = 50000

local unfolding = {}

---@param fold Fold
---@return userdata reader
function unfolding.open(fold)
  return native.open_fold(fold.image, fold.tables, fold.others, survey.METATABLE)
end

-- Play has had these tables, so how they started is read from the fold's string.
---@param self Survey
---@param root table
---@param reader userdata
function unfolding.old(self, root, reader)
  local tables, count = self.folds[root].tables, 0
  for position in native.next_unkept, reader do
    native.renew_time()
    self.start[tables[position]], count = native.fold_slots(reader, position), count + 1
    if count == MANY_TABLES then
      native.collect_eagerly(true)
    end
  end
end

-- These are still as they started, so a plain one that holds no kept table is its own record.
---@param self Survey
---@param root table
---@param reader userdata
function unfolding.new(self, root, reader)
  local tables, start, shared = self.folds[root].tables, self.start, self.shared
  for position, partner in native.next_unkept, reader do
    native.renew_time()
    local holder = tables[position]
    local is_plain = not partner and not native.debug.getmetatable(holder)
    start[holder] = is_plain and holder or native.fold_slots(reader, position)
    self.unfolded[#self.unfolded + 1] = holder
  end
  for position in native.next_unkept, reader do
    native.renew_time()
    local holder = tables[position]
    for key, value in native.any_next, start[holder] do
      if start[value] and not shared[value] then
        self.holder[value], self.key[value] = holder, key
      end
    end
  end
end

-- Unfolds two folds as far as they differ, and links the tables that are surely the same.
---@param self Matching
---@param link fun(self: Matching, new: any, old: any)
function unfolding.both(self, link, root, old_root)
  local fold, old_fold = self.new.folds[root], self.old.folds[old_root]
  local reader, old_reader = unfolding.open(fold), unfolding.open(old_fold)
  local old_numbers, numbers = {}, {}
  for number, other in ipairs(old_fold.others) do
    old_numbers[other] = number
  end
  for number, other in ipairs(fold.others) do
    numbers[number] = old_numbers[self.old_of[other] or other] or -number
  end
  native.compare_folds(reader, old_reader, numbers)
  unfolding.old(self.old, old_root, old_reader)
  unfolding.new(self.new, root, reader)
  for position, partner, keeps_edit in native.next_unkept, reader do
    if partner then
      local holder = fold.tables[position]
      link(self, holder, old_fold.tables[partner])
      self.keepers[holder] = { reader = reader, position = position, keeps_edit = keeps_edit }
    end
  end
end

return unfolding
