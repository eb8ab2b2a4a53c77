-- Joins shards into the rows of a report. It gives a SweepSummary, or the reason why it cannot.

---@class SweepPlan What every shard of one sweep has alike.
---@field files string A hash of the game.
---@field first_seed integer
---@field seeds integer
---@field shards integer
---@field settings { path: string, values: string[] }[]
---@field tests { path: string, name: string, turn: integer }[]

---@class SweepCell The runs of one test at one point of the grid.
---@field test integer
---@field point integer
---@field measures table<string, (number|boolean)[]> A value for each run that gave one.
---@field failed integer
---@field failure? { seed: integer, text: string, rerun: string } Under the lowest seed.

---@class SweepShard
---@field file string
---@field shard integer
---@field plan SweepPlan
---@field cells SweepCell[]

---@class SweepRow
---@field test string
---@field values string[] One for each setting.
---@field measure string
---@field runs integer
---@field mean number
---@field low number?
---@field high number?

---@class SweepSummary
---@field plan SweepPlan
---@field rows SweepRow[] By test, then point, then measure.
---@field failures { title: string, text: string, rerun: string }[]
---@field warnings string[]
---@field failed integer Runs.
---@field totals string

---@type SweepShard[], boolean, function
local shards, is_part, estimate = ...
local plan = shards[1].plan

local PLAN_PARTS = {
  { "files", "other files of the game" }, { "first_seed", "other seeds" },
  { "seeds", "other seeds" }, { "settings", "other settings" }, { "tests", "other tests" },
  { "shards", "another number of shards" },
}

---@param a any
---@param b any
---@return boolean
local function same(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then
    return a == b
  end
  for key, value in pairs(a) do
    if not same(value, b[key]) then
      return false
    end
  end
  return #a == #b
end

---@return string?
local function why_not_whole()
  local files, missing = {}, {}
  for _, shard in ipairs(shards) do
    for _, part in ipairs(PLAN_PARTS) do
      if not same(plan[part[1]], shard.plan[part[1]]) then
        return ("%s: was run with %s than %s"):format(shard.file, part[2], shards[1].file)
      end
    end
    if files[shard.shard] then
      local text = "%s: is shard %d/%d, and so is %s"
      return text:format(shard.file, shard.shard, plan.shards, files[shard.shard])
    end
    files[shard.shard] = shard.file
  end
  for number = 1, math.min(plan.shards, #shards + 10) do
    missing[#missing + 1] = not files[number] and number .. "/" .. plan.shards or nil
  end
  local text = "--merge: %d of the %d shards are here; it lacks %s"
  return missing[1] and text:format(#shards, plan.shards, table.concat(missing, ", ", 1))
end

---@return SweepCell[]
local function join_cells()
  local cells, places = {}, {}
  for _, shard in ipairs(shards) do
    for _, part in ipairs(shard.cells) do
      local place = part.test .. " " .. part.point
      if not places[place] then
        places[place] = { test = part.test, point = part.point, measures = {}, failed = 0 }
        cells[#cells + 1] = places[place]
      end
      local cell = places[place]
      for name, values in pairs(part.measures) do
        local all = cell.measures[name] or {}
        cell.measures[name] = table.move(values, 1, #values, #all + 1, all)
      end
      cell.failed = cell.failed + part.failed
      if part.failure and not (cell.failure and cell.failure.seed < part.failure.seed) then
        cell.failure = part.failure
      end
    end
  end
  table.sort(cells, function(a, b)
    return a.test < b.test or a.test == b.test and a.point < b.point
  end)
  return cells
end

---A test goes by its name alone, unless another has that too.
---@return string[]
local function name_tests()
  local names, paths = {}, {}
  for _, test in ipairs(plan.tests) do
    paths[test.name] = (paths[test.name] or test.path) == test.path and test.path or "several"
  end
  for index, test in ipairs(plan.tests) do
    local name = paths[test.name] == "several" and test.path .. ": " .. test.name or test.name
    names[index] = test.turn > 1 and ("%s (%d)"):format(name, test.turn) or name
  end
  return names
end

---@param point integer
---@return string[]
local function values_at(point)
  local values, rest = {}, point - 1
  for index = #plan.settings, 1, -1 do
    local choices = plan.settings[index].values
    values[index], rest = choices[rest % #choices + 1], rest // #choices
  end
  return values
end

---@param summary SweepSummary
---@param cell SweepCell
---@param name string
local function add_cell(summary, cell, name)
  local values, measures = values_at(cell.point), {}
  for measure in pairs(cell.measures) do
    measures[#measures + 1] = measure
  end
  table.sort(measures)
  for _, measure in ipairs(measures) do
    local row = { test = name, values = values, measure = measure, runs = #cell.measures[measure] }
    row.mean, row.low, row.high = estimate(cell.measures[measure])
    table.insert(summary.rows, row)
  end
  if cell.failure then
    local title = name
    for index, value in ipairs(values) do
      title = ("%s, %s=%s"):format(title, plan.settings[index].path, value)
    end
    local text = "it fails under %d of the seeds, which the means leave out\nwith seed %d:\n%s"
    text = text:format(cell.failed, cell.failure.seed, cell.failure.text)
    table.insert(summary.failures, { title = title, text = text, rerun = cell.failure.rerun })
    summary.failed = summary.failed + cell.failed
  end
end

---Whether rows that differ only in this setting ever differ in what they found.
---@param rows SweepRow[]
---@param setting integer
---@return boolean
local function matters(rows, setting)
  local found, count = {}, 0
  for _, row in ipairs(rows) do
    local others = { row.test, row.measure, table.unpack(row.values) }
    others[setting + 2] = ""
    local key, result = table.concat(others, "\n"), { row.runs, row.mean, row.low }
    if found[key] and not same(found[key], result) then
      return true
    end
    found[key], count = result, count + (found[key] and 0 or 1)
  end
  return count * #plan.settings[setting].values ~= #rows
end

---@param summary SweepSummary
---@param names string[]
local function add_warnings(summary, names)
  local has_rows = {}
  for _, row in ipairs(summary.rows) do
    has_rows[row.test] = true
  end
  for _, name in ipairs(names) do
    if not has_rows[name] then
      table.insert(summary.warnings, ('"%s" measured nothing in any run that passed'):format(name))
    end
  end
  for index, setting in ipairs(plan.settings) do
    if #setting.values > 1 and summary.rows[1] and not matters(summary.rows, index) then
      table.insert(summary.warnings, setting.path .. " made no difference to any measure")
    end
  end
end

---@param count integer
---@param noun string
---@return string
local function counted(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

---@param failed integer
---@return string
local function totals(failed)
  local points = 1
  for _, setting in ipairs(plan.settings) do
    points = points * #setting.values
  end
  local runs, part = #plan.tests * points * plan.seeds, ""
  if is_part then
    runs = (runs - shards[1].shard + plan.shards) // plan.shards
    part = ("shard %d/%d of "):format(shards[1].shard, plan.shards)
  end
  return ("%s%s at %s under %s from %d: %s, %d failed"):format(part, counted(#plan.tests, "test"),
    counted(points, "setting"), counted(plan.seeds, "seed"), plan.first_seed, counted(runs, "run"),
    failed)
end

local refusal = not is_part and shards[1].file and why_not_whole()
if refusal then
  return refusal
end
local summary = { plan = plan, rows = {}, failures = {}, warnings = {}, failed = 0 }
local names = name_tests()
for _, cell in ipairs(join_cells()) do
  add_cell(summary, cell, names[cell.test])
end
if not is_part then
  add_warnings(summary, names)
end
summary.totals = totals(summary.failed)
return summary
