-- A sweep's rows as a table for the terminal, and as CSV.

---@type SweepSummary
local summary = ...

---@class SweepTables
local tables = {}

---@param last string[]
---@return string[]
local function heading(last)
  local cells = { "test" }
  for _, setting in ipairs(summary.plan.settings) do
    cells[#cells + 1] = setting.path
  end
  return table.move(last, 1, #last, #cells + 1, cells)
end

---@param row SweepRow
---@param write fun(number: number): string
---@return string[]
local function cells_of(row, write)
  local cells = { row.test, table.unpack(row.values) }
  local last = {
    row.measure, tostring(row.runs), write(row.mean),
    row.low and write(row.low) or "", row.high and write(row.high) or "",
  }
  return table.move(last, 1, #last, #cells + 1, cells)
end

local LAST_COLUMNS = { "measure", "runs", "mean", "low", "high" }

---Four figures, or as many more as it takes to tell the mean from its bounds.
---@param row SweepRow
---@return string[]
function tables.cells(row)
  local reach = row.low and row.high - row.low or 0
  local figures = reach > 0 and math.log(math.abs(row.mean) / reach + 1, 10) + 2 or 0
  return cells_of(row, function(number)
    local whole = math.log(math.abs(number) + 1, 10) + 1
    return ("%." .. math.floor(math.min(math.max(4, figures, whole), 12)) .. "g"):format(number)
  end)
end

tables.heading = heading(LAST_COLUMNS)

---@param text string
---@return integer
local function width_of(text)
  return utf8.len(text) or #text
end

---@param grid string[][]
---@param lines string[]
local function add_grid(grid, lines)
  local widths = {}
  for _, cells in ipairs(grid) do
    for column, cell in ipairs(cells) do
      widths[column] = math.max(widths[column] or 0, width_of(cell))
    end
  end
  for _, cells in ipairs(grid) do
    local padded = {}
    for column, cell in ipairs(cells) do
      local gap = (" "):rep(widths[column] - width_of(cell))
      padded[column] = column > #cells - 4 and gap .. cell or cell .. gap
    end
    lines[#lines + 1] = table.concat(padded, "  "):match("^(.*%S)")
  end
end

---@return string
function tables.text()
  local lines, grid = {}, { tables.heading }
  for _, failure in ipairs(summary.failures) do
    local text = failure.text:gsub("\n", "\n  ")
    lines[#lines + 1] = ("FAIL %s\n  %s\n  rerun: %s\n"):format(failure.title, text, failure.rerun)
  end
  for _, row in ipairs(summary.rows) do
    grid[#grid + 1] = tables.cells(row)
  end
  if summary.rows[1] then
    add_grid(grid, lines)
    lines[#lines + 1] = "\nThe true mean is between low and high, with 95% confidence."
  end
  for _, warning in ipairs(summary.warnings) do
    lines[#lines + 1] = "warning: " .. warning
  end
  lines[#lines + 1] = summary.totals .. "\n"
  return table.concat(lines, "\n")
end

---A spreadsheet would run text that starts like a formula, so that gets an apostrophe.
---@param text string
---@return string
local function csv_cell(text)
  if text:find("^%s*[=+@-]") and not (text:find("^-[%d.e+-]+$") and tonumber(text)) then
    text = "'" .. text
  end
  return text:find('[,;"%c]') and '"' .. text:gsub('"', '""') .. '"' or text
end

---@param shard string? What --merge reads. It goes in the last cell of one more column.
---@return string
function tables.csv(shard)
  local grid = { heading(LAST_COLUMNS) }
  for _, row in ipairs(summary.rows) do
    grid[#grid + 1] = cells_of(row, function(number)
      return ("%.12g"):format(number)
    end)
  end
  local lines, width = {}, #grid[1] + (shard and 1 or 0)
  if shard then
    grid[2] = grid[2] or {}
    grid[1][width], grid[#grid][width] = "shard", shard
  end
  for index, cells in ipairs(grid) do
    for column = 1, width do
      cells[column] = csv_cell(cells[column] or "")
    end
    lines[index] = table.concat(cells, ",") .. "\n"
  end
  return table.concat(lines)
end

return tables
