-- What the debugger reads in the text of a script: its functions, where a breakpoint can stand, and
-- what became of a line in another version.

local function_lines = ...

local versions = {}

-- Past this many pairs of changed lines, an edit is not followed.
local MOST_PAIRS = 4000000

---@param text string
---@return FunctionLines[] functions Outer before inner.
---@return table<integer, integer> stops For a line in a function, the next that has code.
function versions.analyse(text)
  local functions, stops, has_code = function_lines(text), {}, {}
  for _, found in ipairs(functions) do
    local stop = nil
    for line = found.last, found.first, -1 do
      has_code[line] = has_code[line] or found.has_code[line]
      stop = has_code[line] and line or stop
      stops[line] = stop
    end
  end
  return functions, stops
end

---@param text string
---@return string[] lines Without the space around them.
local function split(text)
  local lines = {}
  for line in (text .. "\n"):gmatch("([^\n]*)\n") do
    table.insert(lines, line:match("%S.*%S") or line:match("%S") or "")
  end
  return lines
end

---How much of their two ends the lines share, from 0 to 1.
---@param a string
---@param b string
---@return number
local function likeness(a, b)
  local shortest, head, tail = math.min(#a, #b), 0, 0
  while head < shortest and a:byte(head + 1) == b:byte(head + 1) do
    head = head + 1
  end
  while head + tail < shortest and a:byte(-tail - 1) == b:byte(-tail - 1) do
    tail = tail + 1
  end
  return (head + tail) / math.max(#a, #b, 1)
end

---Pairs the lines of the longest common subsequence, within the spans that follow `head`.
---@param old string[]
---@param new string[]
---@param head integer
---@param tail integer
---@param moved table<integer, integer>
local function pair_common(old, new, head, tail, moved)
  local last_old, last_new = #old - tail, #new - tail
  local common = { [last_old + 1] = {} }
  for i = last_old, head + 1, -1 do
    local row, below = {}, common[i + 1]
    for j = last_new, head + 1, -1 do
      row[j] = old[i] == new[j] and (below[j + 1] or 0) + 1
        or math.max(below[j] or 0, row[j + 1] or 0)
    end
    common[i] = row
  end
  local i, j = head + 1, head + 1
  while i <= last_old and j <= last_new do
    if old[i] == new[j] then
      moved[i], i, j = j, i + 1, j + 1
    elseif (common[i + 1][j] or 0) >= (common[i][j + 1] or 0) then
      i = i + 1
    else
      j = j + 1
    end
  end
end

---A line that was itself edited is the one most like it, between the same unedited neighbours.
---@param old string[]
---@param new string[]
---@param moved table<integer, integer>
---@param line integer
---@return integer?
local function find_edited(old, new, moved, line)
  local before, after = line, line
  while not moved[before] do
    before = before - 1
  end
  while not moved[after] do
    after = after + 1
  end
  local best, most = nil, 0.5
  if after - before == moved[after] - moved[before] then
    best = moved[before] + line - before
    most = math.max(most, likeness(old[line], new[best]))
  end
  for candidate = moved[before] + 1, moved[after] - 1 do
    if likeness(old[line], new[candidate]) > most then
      best, most = candidate, likeness(old[line], new[candidate])
    end
  end
  return best
end

---@param old_text string
---@param new_text string
---@param line integer Of the old text.
---@return integer? line nil if the new text has no such line, or it cannot be told which.
function versions.follow(old_text, new_text, line)
  local old, new = split(old_text), split(new_text)
  local shortest, head, tail = math.min(#old, #new), 0, 0
  local moved = { [0] = 0, [#old + 1] = #new + 1 }
  while head < shortest and old[head + 1] == new[head + 1] do
    head = head + 1
    moved[head] = head
  end
  while head + tail < shortest and old[#old - tail] == new[#new - tail] do
    moved[#old - tail] = #new - tail
    tail = tail + 1
  end
  if line > #old or moved[line] or (#old - head - tail) * (#new - head - tail) > MOST_PAIRS then
    return line <= #old and moved[line] or nil
  end
  pair_common(old, new, head, tail, moved)
  return moved[line] or find_edited(old, new, moved, line)
end

return versions
