-- Decides which thing of the new load stands for which of the old one. It compares two surveys and
-- never looks at running values, so with no edit it pairs everything with its exact counterpart.
--
-- Stronger evidence is used up first: the names of classes and of locals, then the keys of tables,
-- then places in lists, and last the order in which things were made.

---@type Native, table
local native, survey = ...
local any_next, is_class = native.any_next, native.is_class
local list_length, same_value = survey.list_length, survey.same_value

---@class Pairing
---@field new Survey
---@field old Survey
---@field old_of table Tables, functions, other objects and cells of the new load, to the old.
---@field new_of table
---@field paired any[] New things, in the order of pairing.
---@field afresh table<table, true> New tables within an edited list, which keep nothing running.
---@field expanded integer How many of `paired` have had their slots looked at.
---@field claims Claim[]
---@field lists table[] New tables whose items have yet to be paired.
---@field keyed table[] New tables whose keys have yet to be.

---@class Claim A slot's word that two things belong together, where other slots may disagree.
---@field new any
---@field old any
---@field votes integer
---@field score number?

---@param self Pairing
local function link(self, new, old)
  self.old_of[new], self.new_of[old] = old, new
  self.paired[#self.paired + 1] = new
end

-- Whether both are still free, and of a sort.
---@param self Pairing
---@return boolean
local function can_pair(self, new, old)
  return self.new.rank[new] ~= nil
    and self.old.rank[old] ~= nil
    and not self.old_of[new]
    and not self.new_of[old]
    and type(new) == type(old)
    and (self.new.cells_of[new] == nil) == (self.old.cells_of[old] == nil)
    and (type(new) ~= "userdata" or new == old)
    and not is_class(new)
    and not is_class(old)
end

-- The same slot holds `new` and `old`. If others hold them too, the slot may be what was edited, as
-- from `local mode = MODES.easy` to `MODES.hard`, so all are heard first.
---@param self Pairing
local function propose(self, new, old, afresh)
  if not can_pair(self, new, old) then
    return
  elseif self.new.references[new] == 1 and self.old.references[old] == 1 then
    link(self, new, old)
    self.afresh[new] = afresh
  else
    table.insert(self.claims, { new = new, old = old, votes = 1 })
  end
end

---@param self Pairing
---@param new Cell
---@param old Cell
local function pair_cells(self, new, old)
  if not self.old_of[new] and not self.new_of[old] then
    self.old_of[new], self.new_of[old] = old, new
    propose(self, new.start, old.start)
  end
end

---@param self Pairing
---@param cells Cell[]
---@return table<string, Cell[]>
local function free_cells_by_key(self, cells)
  local groups = {}
  for _, cell in ipairs(cells) do
    if not self.old_of[cell] and not self.new_of[cell] then
      groups[cell.key] = groups[cell.key] or {}
      table.insert(groups[cell.key], cell)
    end
  end
  return groups
end

-- Pairs the locals of one name in one file, where there are at most `most` and as many as before.
---@param self Pairing
---@param most number
local function pair_cells_by_name(self, most)
  local old_groups = free_cells_by_key(self, self.old.cells)
  for key, group in pairs(free_cells_by_key(self, self.new.cells)) do
    if #group <= most and #group == #(old_groups[key] or {}) then
      for index, cell in ipairs(group) do
        pair_cells(self, cell, old_groups[key][index])
      end
    end
  end
end

---@param self Pairing
local function expand_function(self, new, old)
  for _, cell in ipairs(self.new.cells_of[new]) do
    if not self.old_of[cell] then
      for _, old_cell in ipairs(self.old.cells_of[old]) do
        if old_cell.name == cell.name then
          pair_cells(self, cell, old_cell)
        end
      end
    end
  end
end

---@param self Pairing
local function expand_table(self, new, old)
  local fields, old_fields, rank = self.new.fields[new], self.old.fields[old], self.new.rank
  local length, keyed = list_length(fields), false
  for key, value in pairs(fields) do
    if rank[key] then
      keyed = true
    elseif rank[value] and not (math.type(key) == "integer" and key > 0 and key <= length) then
      propose(self, value, old_fields[key], self.afresh[new])
    end
  end
  propose(self, self.new.metatables[new], self.old.metatables[old])
  if length > 0 then
    table.insert(self.lists, new)
  end
  if keyed then
    table.insert(self.keyed, new)
  end
end

---@param self Pairing
local function expand(self)
  while self.expanded < #self.paired do
    self.expanded = self.expanded + 1
    local new = self.paired[self.expanded]
    if self.new.fields[new] then
      expand_table(self, new, self.old_of[new])
    elseif self.new.cells_of[new] then
      expand_function(self, new, self.old_of[new])
    end
  end
end

-- From 0 to 1: the share of a table's fields that agree, or whether a function kept its line.
---@param self Pairing
---@return number
local function likeness(self, new, old)
  local fields, old_fields = self.new.fields[new], self.old.fields[old]
  if not fields then
    local _, line = native.origin(new)
    local _, old_line = native.origin(old)
    return line == old_line and 1 or 0
  end
  local agreeing, count = 1, 1
  for key, value in any_next, fields do
    if not self.new.rank[key] then
      local both_made = self.new.rank[value] and self.old.rank[old_fields[key]]
      count = count + 1
      agreeing = agreeing + ((both_made or same_value(value, old_fields[key])) and 1 or 0)
    end
  end
  return agreeing / count
end

-- One claim for each couple that is still possible, and how many claims each thing is in.
---@param self Pairing
---@return Claim[], table<any, integer>
local function tally_claims(self)
  local claims, by_couple, involvement = {}, {}, {}
  for _, claim in ipairs(self.claims) do
    local new, old = claim.new, claim.old
    if not self.old_of[new] and not self.new_of[old] then
      local couple = self.new.rank[new] << 32 | self.old.rank[old]
      if by_couple[couple] then
        by_couple[couple].votes = by_couple[couple].votes + claim.votes
      else
        by_couple[couple], claims[#claims + 1] = claim, claim
        involvement[new] = (involvement[new] or 0) + 1
        involvement[old] = (involvement[old] or 0) + 1
      end
    end
  end
  return claims, involvement
end

-- Grants the claims that are beyond doubt, which may bring new evidence; failing any, the best.
---@param self Pairing
local function settle_claims(self)
  local claims, involvement = tally_claims(self)
  self.claims = {}
  for _, claim in ipairs(claims) do
    local new, old, votes = claim.new, claim.old, claim.votes
    local rivals = involvement[new] + involvement[old] - 2
    local unanimous = votes == self.new.references[new] and votes == self.old.references[old]
    local alike = unanimous and 1 or likeness(self, new, old)
    if rivals == 0 and alike == 1 then
      link(self, new, old)
    else
      claim.score = votes - rivals + alike
      table.insert(self.claims, claim)
    end
  end
  if #self.claims < #claims then
    return
  end
  table.sort(claims, function(a, b)
    return a.score > b.score
  end)
  for _, claim in ipairs(claims) do
    if can_pair(self, claim.new, claim.old) then
      link(self, claim.new, claim.old)
    end
  end
  self.claims = {}
end

-- Pairs the items of two lists, and all within them, if they are equal to any depth. Things that
-- are paired already need only be each other's partners.
---@param self Pairing
---@param length integer
---@return boolean
local function pair_equal_lists(self, new, old, length)
  local found, old_of, taken = {}, {}, {}
  local function match(a, b)
    local partner = self.old_of[a] or old_of[a]
    if partner or not can_pair(self, a, b) or taken[b] then
      return same_value(partner or a, b)
    end
    found[#found + 1], old_of[a], taken[b] = a, b, true
    return true
  end
  local function match_fields(fields, old_fields)
    for key, value in pairs(fields) do
      if not self.new.rank[key] and not match(value, old_fields[key]) then
        return false
      end
    end
    for key in any_next, old_fields do
      if fields[key] == nil and not self.old.rank[key] then
        return false
      end
    end
    return true
  end

  for index = 1, length do
    if not match(self.new.fields[new][index], self.old.fields[old][index]) then
      return false
    end
  end
  for _, a in ipairs(found) do
    if self.new.fields[a] and not match_fields(self.new.fields[a], self.old.fields[old_of[a]]) then
      return false
    end
  end
  for _, a in ipairs(found) do
    link(self, a, old_of[a])
    self.afresh[a] = self.afresh[new]
  end
  return true
end

---@param fields table?
---@param old_fields table?
---@return boolean
local function same_strings(fields, old_fields)
  for key, value in any_next, fields or {} do
    if type(value) == "string" and (old_fields or {})[key] ~= value then
      return false
    end
  end
  return true
end

-- An edited list is replaced. But where only an item's numbers changed, whoever holds that item
-- should see them, so it stays the same table.
---@param self Pairing
local function pair_items(self, new)
  local old = self.old_of[new]
  local fields, old_fields = self.new.fields[new], self.old.fields[old]
  local length = list_length(fields)
  if length ~= list_length(old_fields) or pair_equal_lists(self, new, old, length) then
    return
  end
  for index = 1, length do
    local item, old_item = fields[index], old_fields[index]
    local item_fields, old_item_fields = self.new.fields[item], self.old.fields[old_item]
    if can_pair(self, item, old_item) and same_strings(item_fields, old_item_fields) then
      link(self, item, old_item)
      self.afresh[item] = item_fields and true
    end
  end
end

---@param of Survey
---@param holder table
---@param partners table
---@return any[]
local function free_keys(of, holder, partners)
  local keys = {}
  for key in any_next, of.fields[holder] do
    if of.rank[key] and not partners[key] and not is_class(key) then
      keys[#keys + 1] = key
    end
  end
  table.sort(keys, function(a, b)
    return of.rank[a] < of.rank[b]
  end)
  return keys
end

-- For a table whose keys are themselves tables, functions or vectors.
---@param self Pairing
local function pair_keys(self, new)
  local old = self.old_of[new]
  local keys = free_keys(self.new, new, self.old_of)
  local old_keys = free_keys(self.old, old, self.new_of)
  for index, key in ipairs(#keys == #old_keys and keys or {}) do
    if can_pair(self, key, old_keys[index]) then
      link(self, key, old_keys[index])
    end
  end
  for key, value in pairs(self.new.fields[new]) do
    if self.old_of[key] then
      propose(self, value, self.old.fields[old][self.old_of[key]], self.afresh[new])
    end
  end
end

---@param self Pairing
local function pair_roots(self)
  link(self, self.new.modules, self.old.modules)
  link(self, self.new.classes, self.old.classes)
  for kind, by_name in pairs(self.new.classes) do
    local old_by_name = self.old.fields[self.old.classes[kind]] or {}
    for name, class in pairs(by_name) do
      if old_by_name[name] then
        link(self, class, old_by_name[name])
      end
    end
  end
end

---@param self Pairing
local function follow_slots(self)
  while true do
    expand(self)
    if self.claims[1] then
      settle_claims(self)
    elseif self.lists[1] then
      pair_items(self, table.remove(self.lists))
    elseif self.keyed[1] then
      pair_keys(self, table.remove(self.keyed))
    else
      return
    end
  end
end

---@param new Survey
---@param old Survey
---@return Pairing
return function(new, old)
  local self = { new = new, old = old, old_of = {}, new_of = {}, paired = {}, afresh = {} }
  self.expanded, self.claims, self.lists, self.keyed = 0, {}, {}, {}
  pair_roots(self)
  pair_cells_by_name(self, 1)
  follow_slots(self)
  pair_cells_by_name(self, math.huge)
  follow_slots(self)
  return self
end
