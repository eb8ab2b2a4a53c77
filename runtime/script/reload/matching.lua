-- Decides which thing of the new load is which of the live ones. It compares two surveys and never
-- looks at running values. A thing is known, in this order, by:
--
-- 1. its declaration;
-- 2. the slot that it has in a holder that was made with it, as a class's inner tables have;
-- 3. what is written for it, if it is an item of a list (matching_items.lua);
-- 4. the other slots that hold it.
--
-- Two things are matched only if each is the other's one candidate. What is left in doubt stays
-- unmatched, and report.lua tells of whatever then runs old code.

---@type Native, table, table, table
local native, declarations, survey, written = ...
local match_items = native.import("script/reload/matching_items", written)
local unfolding = native.import("script/reload/bulk/unfolding", survey)

---@class Matching
---@field new Survey
---@field old Survey
---@field old_of table
---@field new_of table
---@field matched any[] New things, in the order that they were matched.
---@field expanded integer How many of those have had their slots looked at.
---@field candidates Candidate[]
---@field lists table[] New tables whose items wait,
---@field borrowing_lists table[] those that hold things from other statements,
---@field keyed table[] those whose keys wait,
---@field folded table[] and those that are folded on both sides.
---@field keepers table<table, Keeper> New tables of folds, which may hold old ones that were kept.

---@class Keeper
---@field reader userdata
---@field position integer
---@field keeps_edit boolean One of those is edited, which its slots do not show.

---@class Candidate One slot of a matched holder, with what it held on each side.
---@field holder any
---@field key any
---@field new any
---@field old any
---@field former any What it held before an earlier save deleted that.
---@field was_declared boolean? `old` has since been declared in another place.

---@param self Matching
---@return boolean
local function can_match(self, new, old)
  local kind = self.new.kind[new]
  return self.old.start[old] ~= nil
    and not self.old_of[new]
    and not self.new_of[old]
    and kind == self.old.kind[old]
    and (kind ~= "other" or type(new) == type(old) and (type(new) ~= "userdata" or new == old))
end

---@param self Matching
local function link(self, new, old)
  if can_match(self, new, old) then
    self.old_of[new], self.new_of[old] = old, new
    self.matched[#self.matched + 1] = new
  end
end

---@param self Matching
local function follow_declarations(self, holder, old_holder)
  local news, olds = self.new.declared[holder], self.old.declared[old_holder]
  if not (news and olds) then
    return
  end
  -- A local has one slot, and so no order to keep.
  local is_local = self.new.kind[holder] == "cell"
  for key, new in is_local and native.any_next or pairs(news), news do
    local place = new and self.old.place[olds[key]]
    if place and rawequal(place.holder, old_holder) and rawequal(place.key, key) then
      link(self, new, olds[key])
    elseif new and olds[key] then
      table.insert(self.candidates,
        { holder = holder, key = key, new = new, old = olds[key], was_declared = true })
    end
  end
end

---@param self Matching
local function follow_slot(self, holder, key, new)
  if not self.new.start[new] or self.old_of[new] or native.is_class(new) then
    return
  end
  local old_holder, old_key = self.old_of[holder], self.old_of[key] or key
  local old, former = self.old.start[old_holder][old_key], self.old.former[old_holder]
  if not self.new.shared[new] and not self.new.place[new] and not self.old.shared[old]
    and not self.old.place[old] then
    link(self, new, old)
  end
  if not self.old_of[new] then
    table.insert(self.candidates,
      { holder = holder, key = key, new = new, old = old, former = former and former[old_key] })
  end
end

-- Whether a thing without a declaration was made along with its holder, or has no other.
---@param of Survey
---@return boolean
local function is_owned(of, holder, thing)
  return not of.place[thing]
    and (not of.shared[thing] or of.kind[thing] == "cell"
      or of.statement[thing] == of.statement[holder])
end

---@param self Matching
local function follow_slots(self, holder)
  local new, slots = self.new, self.new.start[holder]
  if not native.hold_unmatched(slots, new.start, self.old_of) then
    return
  end
  local length = native.list_length(slots) or 0
  local queue, is_keyed
  for key, value in pairs(slots) do
    if new.start[key] then
      is_keyed = true
    elseif not (survey.is_position(key) and key <= length) then
      follow_slot(self, holder, key, value)
    elseif new.start[value] and not new.place[value] then
      queue = is_owned(new, holder, value) and (queue or self.lists) or self.borrowing_lists
    end
  end
  if queue then
    queue[#queue + 1] = holder
  end
  if is_keyed then
    self.keyed[#self.keyed + 1] = holder
  end
end

---@param self Matching
local function expand(self)
  while self.expanded < #self.matched do
    native.renew_time()
    self.expanded = self.expanded + 1
    local new = self.matched[self.expanded]
    local old = self.old_of[new]
    follow_declarations(self, new, old)
    local fold, old_fold = self.new.folds[new], self.old.folds[old]
    if fold and old_fold then
      self.folded[#self.folded + 1] = new
    elseif fold then
      unfolding.new(self.new, new, unfolding.open(fold))
    elseif old_fold then
      unfolding.old(self.old, old, unfolding.open(old_fold))
    end
    follow_slots(self, new)
  end
end

---@param self Matching
---@param candidate Candidate
---@return any old
local function old_side(self, candidate)
  for _, side in ipairs({ "old", "former" }) do
    local old = candidate[side]
    if can_match(self, candidate.new, old) and not native.is_class(old) then
      return old
    end
  end
end

---@param self Matching
---@return boolean
local function written_alike(self, new, old)
  return written.spell(self.new, new) == written.spell(self.old, old)
end

-- Links the couples that `admits` lets in, where neither has a rival among them.
---@param self Matching
---@param admits fun(self: Matching, candidate: Candidate, old: any): boolean
---@return boolean any
local function link_sole_candidates(self, admits)
  local waiting, news, choice, before = {}, {}, {}, #self.matched
  for _, candidate in ipairs(self.candidates) do
    native.renew_time()
    local new, old = candidate.new, old_side(self, candidate)
    if old then
      waiting[#waiting + 1] = candidate
      if admits(self, candidate, old) then
        news[#news + 1] = new
        choice[new] = (choice[new] == nil or rawequal(choice[new], old)) and old
        choice[old] = (choice[old] == nil or rawequal(choice[old], new)) and new
      end
    end
  end
  self.candidates = waiting
  for _, new in ipairs(news) do
    if choice[new] and choice[choice[new]] then
      link(self, new, choice[new])
    end
  end
  return #self.matched > before
end

---@param self Matching
---@param candidate Candidate
---@return boolean
local function by_owner(self, candidate, old)
  return candidate.was_declared
    or is_owned(self.new, candidate.holder, candidate.new)
      and is_owned(self.old, self.old_of[candidate.holder], old)
end

-- Two things that are declared under different names are one only if the slot is a name of theirs,
-- as when `local function hit` becomes `function M.hit`, or if nothing but the name has changed.
---@param self Matching
---@param candidate Candidate
---@return boolean
local function by_any_slot(self, candidate, old)
  local holder, key, new = candidate.holder, candidate.key, candidate.new
  local place, old_place = self.new.place[new], self.old.place[old]
  return not (place and old_place)
    or rawequal(holder, self.new.modules)
    or self.new.kind[new] == "cell"
    or (rawequal(place.holder, holder) and rawequal(place.key, key))
    or (rawequal(old_place.holder, self.old_of[holder]) and rawequal(old_place.key, key))
    or written_alike(self, new, old)
end

-- One whose holder is still to be matched may yet be found by its declaration.
---@param self Matching
---@param candidate Candidate
---@return boolean
local function by_slot_if_not_declared(self, candidate, old)
  local place, old_place = self.new.place[candidate.new], self.old.place[old]
  return (not place or self.old_of[place.holder])
    and (not old_place or self.new_of[old_place.holder])
    and by_any_slot(self, candidate, old)
end

---@param self Matching
---@param candidate Candidate
---@return boolean
local function by_what_is_written(self, candidate, old)
  return written_alike(self, candidate.new, old)
end

---@param slots table
---@return any[]
local function items_of(slots)
  return table.move(slots, 1, native.list_length(slots) or 0, 1, {})
end

---@param of Survey
---@return any[]
local function keys_of(of, holder)
  local keys = {}
  for key in pairs(of.start[holder]) do
    keys[#keys + 1] = of.start[key] and key or nil
  end
  return keys
end

---@param self Matching
local function match_list(self, list)
  local old = self.old_of[list]
  match_items(self, link, items_of(self.new.start[list]), items_of(self.old.start[old]),
    self.old.former_items[old])
end

---@param self Matching
local function match_keys(self, holder)
  local old, keys = self.old_of[holder], keys_of(self.new, holder)
  match_items(self, link, keys, keys_of(self.old, old), self.old.former_items[old])
  for _, key in ipairs(keys) do
    follow_slot(self, holder, key, self.new.start[holder][key])
  end
end

---@param self Matching
---@param fold Fold
---@param old_fold Fold
---@return boolean
local function is_same_fold(self, fold, old_fold)
  for index, other in ipairs(fold.others) do
    if not native.same_value(self.old_of[other] or other, old_fold.others[index]) then
      return false
    end
  end
  return fold.image == old_fold.image
end

-- If it is unedited, the live tables stay as they are, unvisited.
---@param self Matching
local function match_fold(self, new)
  local old = self.old_of[new]
  local fold, old_fold = self.new.folds[new], self.old.folds[old]
  if is_same_fold(self, fold, old_fold) then
    native.take_order(fold.tables, old_fold.tables)
    self.new.folds[new] = old_fold
  else
    unfolding.both(self, link, new, old)
    follow_slots(self, new)
  end
end

---@param self Matching
---@param name string
---@param match fun(self: Matching, holder: table)
---@return boolean any
local function serve(self, name, match)
  local queue = self[name]
  self[name] = {}
  for _, holder in ipairs(queue) do
    match(self, holder)
  end
  return queue[1] ~= nil
end

---@param new Survey
---@param old Survey
---@return Matching
return function(new, old)
  local self = { new = new, old = old, matched = {}, expanded = 0, keepers = {} }
  self.old_of, self.new_of = native.new_map(#new.things), native.new_map(#new.things)
  self.candidates, self.lists, self.borrowing_lists, self.keyed, self.folded = {}, {}, {}, {}, {}
  self.old_of[declarations.FILES], self.new_of[declarations.FILES] =
    declarations.FILES, declarations.FILES
  for _, root in ipairs({ "modules", "classes", "globals" }) do
    link(self, new[root], old[root])
  end
  follow_declarations(self, declarations.FILES, declarations.FILES)
  repeat
    expand(self)
  until not (link_sole_candidates(self, by_owner)
    or serve(self, "lists", match_list)
    or link_sole_candidates(self, by_slot_if_not_declared)
    or link_sole_candidates(self, by_any_slot)
    or link_sole_candidates(self, by_what_is_written)
    or serve(self, "borrowing_lists", match_list)
    or serve(self, "keyed", match_keys)
    or serve(self, "folded", match_fold))
  return self
end
