-- Gives each table of a fold its own record in a survey, once a save has edited that data.

---@type Native, table
local native, survey = ...

-- luacheck: read globals vec3

-- The records of this many tables could fill the memory before the collector next began.
local MANY_TABLES = 50000

local FORMATS = { i = "j", d = "d", s = "s1", r = "j" }

local unfolding = {}

-- Play has had these tables, so how they started is read from the fold's string.
---@param self Survey
---@param root table
function unfolding.old(self, root)
  local fold, at, count = self.folds[root], 1, 1
  local function read()
    local letter, value = fold.image:sub(at, at), nil
    at = at + 1
    if FORMATS[letter] then
      value, at = string.unpack(FORMATS[letter], fold.image, at)
      return letter == "r" and fold.others[value] or value
    elseif letter == "v" then
      value, at = vec3(string.unpack("ddd", fold.image, at)), at + 24
    elseif letter == "n" then
      count = count + 1
      value = fold.tables[count]
    elseif letter ~= "e" then
      value = letter == "m" and survey.METATABLE or letter == "t"
    end
    return value
  end
  if #fold.tables > MANY_TABLES then
    native.collect_eagerly(true)
  end
  for _, holder in ipairs(fold.tables) do
    native.renew_time()
    local slots = {}
    for key in read do
      slots[key] = read()
    end
    self.start[holder] = slots
  end
end

-- These are still as they started, so a plain one is its own record.
---@param self Survey
---@param root table
function unfolding.new(self, root)
  for _, holder in ipairs(self.folds[root].tables) do
    native.renew_time()
    local slots = native.debug.getmetatable(holder) and survey.copy_slots(holder) or holder
    for key, value in native.any_next, slots do
      if type(value) == "table" and native.is_new(value) and not self.shared[value] then
        self.holder[value], self.key[value] = holder, key
      end
    end
    self.start[holder] = slots
  end
end

return unfolding
