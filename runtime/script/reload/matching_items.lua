-- Matches things whose only name is a place in a list, or among a table's keys. Each is known by
-- what is written for it; its place counts only where it cannot have moved unseen.

---@type Native, table
local native, written = ...

---@class Items Those of one load. A list may be very long, so an item is only an index into these.
---@field things any[] In their places, and then any that earlier saves deleted.
---@field length integer How many have places.
---@field partners table
---@field free integer[] Those that are to be matched here. Only they have a Spelling:
---@field whole table<integer, integer>
---@field shape table<integer, integer>
---@field strings table<integer, integer|false>
---@field has_code table<integer, boolean>

---@alias ItemLinker fun(index: integer, old_index: integer)

---@param of Survey
---@param partners table
---@param things any[] Which this takes over.
---@param former any[]
---@return Items
local function spell_items(of, partners, things, former)
  local length, free, whole, shape, strings, has_code = #things, {}, {}, {}, {}, {}
  table.move(former, 1, #former, length + 1, things)
  for i = 1, #things do
    local thing = things[i]
    if of.start[thing] and not partners[thing] and not of.place[thing] then
      native.renew_time()
      free[#free + 1] = i
      if i <= length then
        whole[i], shape[i], strings[i], has_code[i] = written.spell(of, thing)
      else
        whole[i], shape[i], strings[i], has_code[i] = table.unpack(of.former_spelling[thing])
      end
    end
  end
  return { things = things, length = length, partners = partners, free = free,
    whole = whole, shape = shape, strings = strings, has_code = has_code }
end

---@param items Items
---@param index integer
---@return boolean
local function waits(items, index)
  return items.whole[index] ~= nil and not items.partners[items.things[index]]
end

-- Whatever is unedited stays in its place.
---@param link ItemLinker
---@param new Items
---@param old Items
---@return integer[] places Of the rest.
local function link_unedited(link, new, old)
  local places = {}
  for _, place in ipairs(new.free) do
    native.renew_time()
    if waits(new, place) and waits(old, place) then
      if new.whole[place] == old.whole[place] then
        link(place, place)
      else
        places[#places + 1] = place
      end
    end
  end
  return places
end

---@param new Items
---@param old Items
---@param places integer[]
---@return boolean
local function only_reorder(new, old, places)
  local left = {}
  for _, place in ipairs(places) do
    left[old.whole[place]] = (left[old.whole[place]] or 0) + 1
  end
  for _, place in ipairs(places) do
    local whole = new.whole[place]
    if (left[whole] or 0) == 0 then
      return false
    end
    left[whole] = left[whole] - 1
  end
  return true
end

-- Edited plain data stays in its place while it keeps its strings, unless it looks to have moved:
-- the list was only reordered, or the item has traded shapes with another.
---@param link ItemLinker
---@param new Items
---@param old Items
---@param places integer[]
local function link_in_place(link, new, old, places)
  if only_reorder(new, old, places) then
    return
  end
  local new_shapes, old_shapes = {}, {}
  for _, place in ipairs(places) do
    if new.shape[place] ~= old.shape[place] then
      new_shapes[new.shape[place]], old_shapes[old.shape[place]] = true, true
    end
  end
  for _, place in ipairs(places) do
    native.renew_time()
    local now, before = new.shape[place], old.shape[place]
    local has_moved = now ~= before and (old_shapes[now] or new_shapes[before])
    if not (has_moved or new.has_code[place] or old.has_code[place])
      and new.strings[place] == old.strings[place] then
      link(place, place)
    end
  end
end

-- Only those with code are known by their shape.
---@param items Items
---@param aspect "whole"|"shape"|"strings"
---@param wanted table? Leaves out the hashes that are not keys of this.
---@return table<integer, integer[]> By that hash.
local function group(items, aspect, wanted)
  local groups = {}
  for _, index in ipairs(items.free) do
    native.renew_time()
    local hash = items[aspect][index]
    if hash and (not wanted or wanted[hash]) and (aspect ~= "shape" or items.has_code[index])
      and waits(items, index) then
      groups[hash] = groups[hash] or {}
      table.insert(groups[hash], index)
    end
  end
  return groups
end

---@param items Items
---@param index integer?
---@return boolean
local function has_place(items, index)
  return index ~= nil and index <= items.length
end

---@param old Items
---@param news integer[]
---@param olds integer[]
---@return boolean
local function have_same_places(old, news, olds)
  for rank, place in ipairs(news) do
    if place ~= olds[rank] or not has_place(old, place) then
      return false
    end
  end
  return not has_place(old, olds[#news + 1])
end

-- Items that are wholly alike go in order, as do those of one shape if none of them has moved. Any
-- others must have no rival, though one that is there comes before one that was deleted.
---@param link ItemLinker
---@param new Items
---@param old Items
---@param aspect "whole"|"shape"|"strings"
local function link_alike(link, new, old, aspect)
  local groups = group(new, aspect)
  local old_groups = group(old, aspect, groups)
  for _, index in ipairs(new.free) do
    native.renew_time()
    local hash = new[aspect][index]
    local news, olds = groups[hash], old_groups[hash]
    if olds and news[1] == index then
      local has_rival = news[2]
        or olds[2] and (has_place(old, olds[2]) or not has_place(old, olds[1]))
      local are_known = not has_rival or aspect == "whole"
        or aspect == "shape" and have_same_places(old, news, olds)
      for rank = 1, are_known and math.min(#news, #olds) or 0 do
        link(news[rank], olds[rank])
      end
    end
  end
end

---@param items Items
---@return integer? place
local function only_one_left(items)
  local left
  for _, place in ipairs(items.free) do
    if has_place(items, place) and waits(items, place) then
      if left then
        return nil
      end
      left = place
    end
  end
  return left
end

---@param self Matching
---@param link_things fun(self: Matching, new: any, old: any)
---@param things any[]
---@param old_things any[]
---@param former any[]? Items that earlier saves deleted.
return function(self, link_things, things, old_things, former)
  local new = spell_items(self.new, self.old_of, things, {})
  local old = spell_items(self.old, self.new_of, old_things, former or {})
  local function link(index, old_index)
    link_things(self, things[index], old_things[old_index])
  end
  local kept_length = new.length == old.length
  if kept_length then
    link_in_place(link, new, old, link_unedited(link, new, old))
  end
  link_alike(link, new, old, "whole")
  link_alike(link, new, old, "shape")
  link_alike(link, new, old, "strings")
  local place = kept_length and only_one_left(new)
  if place and place == only_one_left(old) and new.strings[place] == old.strings[place] then
    link(place, place)
  end
end
