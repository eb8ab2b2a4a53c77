-- Matches things whose only name is a place in a list, or among a table's keys. Each is known by
-- what is written for it; its place counts only where it cannot have moved unseen.

---@type Native, table
local native, written = ...

---@class Item
---@field thing any
---@field position integer? Nil for one that an earlier save deleted.
---@field spelling Spelling

---@param of Survey
---@param partners table
---@return boolean
local function is_free(of, partners, thing)
  return of.start[thing] ~= nil and not partners[thing] and not of.place[thing]
end

---@param of Survey
---@param partners table
---@param things any[]
---@param items Item[]
---@param is_placed boolean
---@return Item[]
local function add_free_items(of, partners, things, items, is_placed)
  for position, thing in ipairs(things) do
    native.renew_time()
    if is_free(of, partners, thing) then
      items[#items + 1] = { thing = thing, position = is_placed and position or nil,
        spelling = is_placed and written.spell(of, thing) or of.former_spelling[thing] }
    end
  end
  return items
end

---@class Change What stands at one place of a list, before and after a save.
---@field thing any
---@field old any
---@field now Spelling
---@field before Spelling

-- Whatever is unedited stays in its place. This settles most of a long list without keeping
-- anything about each item.
---@param self Matching
---@param link fun(self: Matching, new: any, old: any)
---@return Change[] rest
local function link_unedited(self, link, things, old_things)
  local changes = {}
  for position, thing in ipairs(things) do
    native.renew_time()
    local old = old_things[position]
    if is_free(self.new, self.old_of, thing) and is_free(self.old, self.new_of, old) then
      local now, before = written.spell(self.new, thing), written.spell(self.old, old)
      if now.whole == before.whole then
        link(self, thing, old)
      else
        changes[#changes + 1] = { thing = thing, old = old, now = now, before = before }
      end
    end
  end
  return changes
end

---@param changes Change[]
---@return boolean
local function only_reorder(changes)
  local left = {}
  for _, change in ipairs(changes) do
    left[change.before.whole] = (left[change.before.whole] or 0) + 1
  end
  for _, change in ipairs(changes) do
    if (left[change.now.whole] or 0) == 0 then
      return false
    end
    left[change.now.whole] = left[change.now.whole] - 1
  end
  return true
end

-- Edited plain data stays in its place while it keeps its strings, unless it looks to have moved:
-- the list was only reordered, or the item has traded shapes with another.
---@param self Matching
---@param link fun(self: Matching, new: any, old: any)
---@param changes Change[]
local function link_in_place(self, link, changes)
  if only_reorder(changes) then
    return
  end
  local new_shapes, old_shapes = {}, {}
  for _, change in ipairs(changes) do
    if change.now.shape ~= change.before.shape then
      new_shapes[change.now.shape], old_shapes[change.before.shape] = true, true
    end
  end
  for _, change in ipairs(changes) do
    native.renew_time()
    local now, before = change.now, change.before
    local has_moved = now.shape ~= before.shape
      and (old_shapes[now.shape] or new_shapes[before.shape])
    if not (has_moved or now.has_code or before.has_code) and now.strings == before.strings
      and is_free(self.new, self.old_of, change.thing)
      and is_free(self.old, self.new_of, change.old) then
      link(self, change.thing, change.old)
    end
  end
end

---@param items Item[]
---@param partners table
---@param aspect "whole"|"shape"|"strings"
---@return table<integer, Item[]> By that hash.
local function group(items, partners, aspect)
  local groups = {}
  for _, item in ipairs(items) do
    native.renew_time()
    local hash = not partners[item.thing] and item.spelling[aspect]
    if groups[hash] then
      table.insert(groups[hash], item)
    elseif hash then
      groups[hash] = { item }
    end
  end
  return groups
end

---@param news Item[]
---@param olds Item[]
---@return boolean
local function have_same_places(news, olds)
  for index, item in ipairs(news) do
    if item.position ~= (olds[index] or {}).position then
      return false
    end
  end
  return not (olds[#news + 1] or {}).position
end

-- Items that are wholly alike go in order, as do those of one shape if none of them has moved. Any
-- others must have no rival, though one that is there comes before one that was deleted.
---@param self Matching
---@param link fun(self: Matching, new: any, old: any)
---@param aspect "whole"|"shape"|"strings"
local function link_alike(self, link, items, old_items, aspect)
  local groups = group(items, self.old_of, aspect)
  local old_groups = group(old_items, self.new_of, aspect)
  for _, item in ipairs(items) do
    native.renew_time()
    local hash = (aspect ~= "shape" or item.spelling.has_code) and item.spelling[aspect]
    local news, olds = groups[hash], old_groups[hash]
    if olds and news and news[1] == item then
      local has_rival = news[2] or olds[2] and (olds[2].position or not olds[1].position)
      local are_known = not has_rival or aspect == "whole"
        or aspect == "shape" and have_same_places(news, olds)
      for index = 1, are_known and math.min(#news, #olds) or 0 do
        link(self, news[index].thing, olds[index].thing)
      end
    end
  end
end

---@param items Item[]
---@param partners table
---@return Item?
local function only_one_left(items, partners)
  local left
  for _, item in ipairs(items) do
    if item.position and not partners[item.thing] then
      if left then
        return nil
      end
      left = item
    end
  end
  return left
end

---@param self Matching
---@param link fun(self: Matching, new: any, old: any)
---@param things any[]
---@param old_things any[]
---@param former any[]? Items that earlier saves deleted.
return function(self, link, things, old_things, former)
  local kept_length = #things == #old_things
  if kept_length then
    link_in_place(self, link, link_unedited(self, link, things, old_things))
  end
  local items = add_free_items(self.new, self.old_of, things, {}, true)
  if not items[1] then
    return
  end
  local old_items = add_free_items(self.old, self.new_of, old_things, {}, true)
  add_free_items(self.old, self.new_of, former or {}, old_items, false)
  link_alike(self, link, items, old_items, "whole")
  link_alike(self, link, items, old_items, "shape")
  link_alike(self, link, items, old_items, "strings")
  local item, old = only_one_left(items, self.old_of), only_one_left(old_items, self.new_of)
  if kept_length and item and old and item.position == old.position
    and item.spelling.strings == old.spelling.strings then
    link(self, item.thing, old.thing)
  end
end
