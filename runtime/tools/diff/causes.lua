-- From changes to causes. A cause is one change, or several that cannot be tried apart.

---@class Change
---@field old ChangedFile? Nil if the file was added.
---@field new ChangedFile? Nil if it was removed.
---@field key string? Nil for a whole file.

---@class ChangedFile
---@field path string
---@field text string? Of a script.
---@field value any Of the key; nil if it is not there.

---@class Cause
---@field changes ChangeSet
---@field seed integer The change that it is known by.
---@field notes string[] Why its changes are together, or how it was tried.
---@field comparisons Comparison[]
---@field account Account
---@field broken_tests BrokenTest[]
---@field is_accepted boolean

---@type DiffHost, table
local host, jobs = ...

local causes = {}

---@param list Cause[]
---@return ChangeSet
function causes.changes_of(list)
  local set = {}
  for _, cause in ipairs(list) do
    table.move(cause.changes, 1, #cause.changes, #set + 1, set)
  end
  return jobs.union(set)
end

---@param list Cause[]
---@param unwanted Cause[]
---@return Cause[]
function causes.without(list, unwanted)
  local is_unwanted, rest = {}, {}
  for _, cause in ipairs(unwanted) do
    is_unwanted[cause] = true
  end
  for _, cause in ipairs(list) do
    rest[#rest + 1] = not is_unwanted[cause] and cause or nil
  end
  return rest
end

---Folds `others` into `cause`, and gives the list without them.
---@param list Cause[]
---@param cause Cause
---@param others Cause[]
---@param why string
---@return Cause[]
function causes.join(list, cause, others, why)
  cause.changes = jobs.union(cause.changes, causes.changes_of(others))
  cause.notes = { why }
  return causes.without(list, others)
end

---Few enough of `others` that `works` needs each one. It must hold for all of them together.
---@param others Cause[]
---@param works fun(changes: ChangeSet): boolean
---@return Cause[]
function causes.narrow(others, works)
  local size = #others
  repeat
    size = (size + 1) // 2
    local count, first = #others, 1
    while first <= #others do
      local rest = causes.without(others, table.move(others, first, first + size - 1, 1, {}))
      if #rest > 0 and works(causes.changes_of(rest)) then
        others = rest
      else
        first = first + size
      end
    end
  until size <= 1 and #others == count
  -- Two that need each other cannot be dropped one at a time, whether or not they are needed.
  for _, other in ipairs(#others > 1 and others or {}) do
    if works(other.changes) then
      return { other }
    end
  end
  return others
end

---Simple pairs are joined first, so that they cannot be swept into a larger group by mistake.
---@return Cause[]
function causes.find()
  local list, sets, fails = {}, {}, {}
  for number in ipairs(host.changes) do
    sets[number] = { number }
    list[number] = { changes = sets[number], seed = number, notes = {}, comparisons = {},
      broken_tests = {} }
  end
  for number, problem in ipairs(jobs.load(sets)) do
    fails[list[number]] = problem
  end
  for _, most in ipairs({ 1, math.huge }) do
    for _, cause in ipairs(list) do
      local needed = fails[cause] and causes.narrow(causes.without(list, { cause }), function(set)
        return not jobs.load({ jobs.union(set, cause.changes) })[1]
      end)
      if needed and #needed <= most then
        list = causes.join(list, cause, needed, "These changes only load together.")
        for _, joined in ipairs({ cause, table.unpack(needed) }) do
          fails[joined] = false
        end
      end
    end
  end
  return list
end

---@param change Change
---@return string[]
function causes.paths(change)
  local old, new = change.old and change.old.path, change.new and change.new.path
  return { new or old, new and old ~= new and old or nil }
end

---As --accept and --show take it.
---@param change Change
---@return string
function causes.address(change)
  return causes.paths(change)[1] .. (change.key and ":" .. change.key or "")
end

---Whether `address` names the change: its file, a folder over that, its key or a key over that.
---@param address string
---@param change Change
---@return boolean
function causes.is_named(address, change)
  local folder = host.folder:gsub("/+$", "") .. "/"
  address = address:sub(1, #folder) == folder and folder ~= "./" and address:sub(#folder + 1)
    or address
  address = address:gsub("^%./", ""):gsub("/+$", "")
  for _, path in ipairs(causes.paths(change)) do
    local whole = path .. (change.key and ":" .. change.key .. "." or ":")
    local start, after = whole:sub(1, #address), whole:sub(#address + 1, #address + 1)
    local ends_key = (after == "." or after == "[") and #address > #path
    if start == address and (after == "/" or after == ":" and #address == #path or ends_key) then
      return true
    end
  end
  return false
end

---Effects and sounds cannot reach the world.
---@param cause Cause
---@return boolean
function causes.is_presentation(cause)
  for _, number in ipairs(cause.changes) do
    for _, path in ipairs(causes.paths(host.changes[number])) do
      if not (path:find("^scripts/effects/") or path:find("^content/sounds/.*%.[wo][ag][vg]$")) then
        return false
      end
    end
  end
  return true
end

return causes
