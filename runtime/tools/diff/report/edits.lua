-- What was edited, in words and as lines.

---@type DiffHost, table
local host, words = ...

-- Past this many pairs of lines, the whole middle of a file counts as changed.
local MOST_PAIRS = 1000000
local MOST_PARTS = 3

local edits = {}

---@class EditedLine
---@field is_new boolean It was added, and not removed.
---@field number integer
---@field text string

---@param file ChangedFile?
---@return string[]
local function lines_of(file)
  local lines = {}
  for line in (file and file.text or ""):gmatch("([^\n]*)\n?") do
    lines[#lines + 1] = line
  end
  return file and file.text ~= "" and lines or {}
end

---`kept[i][j]` is how many lines can stay, from old line i and new line j on.
---@param old string[]
---@param new string[]
---@param first integer
---@return integer[][] kept
local function count_kept(old, new, first)
  local kept = {}
  for i = #old, (#old - first) * (#new - first) <= MOST_PAIRS and first or #old + 1, -1 do
    local row, below = {}, kept[i + 1] or {}
    for j = #new, first, -1 do
      row[j] = old[i] == new[j] and (below[j + 1] or 0) + 1
        or math.max(below[j] or 0, row[j + 1] or 0)
    end
    kept[i] = row
  end
  return kept
end

---@param change Change Of a script.
---@return EditedLine[]
function edits.lines(change)
  local old, new, first = lines_of(change.old), lines_of(change.new), 1
  while old[first] and old[first] == new[first] do
    first = first + 1
  end
  while #old >= first and #new >= first and old[#old] == new[#new] do
    old[#old], new[#new] = nil, nil
  end
  local kept, edited, i, j = count_kept(old, new, first), {}, first, first
  while old[i] or new[j] do
    local if_removed, if_added = (kept[i + 1] or {})[j] or 0, (kept[i] or {})[j + 1] or 0
    if old[i] == new[j] then
      i, j = i + 1, j + 1
    elseif old[i] and (not new[j] or if_removed >= if_added) then
      table.insert(edited, { is_new = false, number = i, text = host.printable(old[i]) })
      i = i + 1
    else
      table.insert(edited, { is_new = true, number = j, text = host.printable(new[j]) })
      j = j + 1
    end
  end
  return edited
end

---"3, 7-9"
---@param numbers integer[] Rising.
---@return string
function edits.ranges(numbers)
  local ranges, first = {}, nil
  for index, number in ipairs(numbers) do
    first = first or number
    if numbers[index + 1] ~= number + 1 then
      table.insert(ranges, first < number and first .. "-" .. number or tostring(number))
      first = nil
    end
  end
  return (#numbers == 1 and "line " or "lines ") .. words.list(ranges, 6)
end

---A list of like length is told of by its items that differ.
---@param parts string[]
---@param place string
---@param old any
---@param new any
local function add_parts(parts, place, old, new)
  local function holds_tables(value)
    return type(value) == "table" and (type(value[1]) == "table" or #value == 0)
  end
  if words.exact(old) == words.exact(new) then
    return
  elseif not (holds_tables(old) and holds_tables(new)) then
    table.insert(parts, ("%s%s, was %s"):format(place == "" and "" or place .. " = ",
      words.value(new), words.value(old)))
  elseif #old ~= #new then
    table.insert(parts, ("%s%s, was %d"):format(place == "" and "" or place .. " has ",
      words.count(#new, "item"), #old))
  else
    local keys = {}
    for _, side in ipairs({ old, new }) do
      for key in pairs(side) do
        keys[key] = true
      end
    end
    for key in pairs(keys) do
      local step = type(key) == "string" and "." .. key or "[" .. key - 1 .. "]"
      add_parts(parts, place .. step, old[key], new[key])
    end
  end
end

---@param old any
---@param new any
---@return string
local function describe_key(old, new)
  if old == nil or new == nil then
    return old == nil and "added, as " .. words.value(new) or "removed; was " .. words.value(old)
  end
  local parts = {}
  add_parts(parts, "", old, new)
  return #parts == 0 and "rewritten"
    or "now " .. table.concat(parts, "; ", 1, math.min(#parts, MOST_PARTS))
      .. (#parts > MOST_PARTS and ("; and %d more"):format(#parts - MOST_PARTS) or "")
end

---@param change Change
---@return string
function edits.describe(change)
  local old, new = change.old, change.new
  if not (old and new) then
    return old and "removed" or "added"
  elseif old.path ~= new.path then
    return "renamed from " .. old.path
  elseif change.key then
    return describe_key(old.value, new.value)
  elseif not new.text then
    return new.path:find("%.json$") and "rewritten" or "replaced"
  end
  local added, removed = {}, {}
  for _, line in ipairs(edits.lines(change)) do
    table.insert(line.is_new and added or removed, line.number)
  end
  return #added > 0 and "edited at " .. edits.ranges(added)
    or #removed > 0 and "without its " .. edits.ranges(removed) or "edited at its end"
end

return edits
