-- A sweep as one page. Each test has a plot for each measure: the first setting runs along it, and
-- each combination of the others is a series. With no setting, the tests stand side by side.

---@type SweepSummary, SweepTables, table<string, function>, fun(plot: Plot): Markup
local summary, tables, html, draw = ...
local tag, settings = html.tag, summary.plan.settings

-- As many as there are colours. More go in another plot.
local MOST_SERIES = 5

local STYLE = [[
.plots { display: grid; gap: 1rem 2rem;
  grid-template-columns: repeat(auto-fill, minmax(min(26rem, 100%), 1fr)) }
figure { margin: 0 } figcaption { font-weight: 600 }
summary { cursor: pointer; color: var(--faint) }
figure ul { margin: 0; padding: 0; list-style: none; font-size: 13px }
figure li::before { content: "● " }
svg text { fill: var(--faint); font-size: 12px } .rule { stroke: var(--line) }
circle { fill: currentColor } polyline { fill: none; stroke: currentColor; stroke-width: 2 }
.band { fill: currentColor; opacity: .18 }
line.band { stroke: currentColor; stroke-width: 9; opacity: .3 }
.series1 { color: var(--blue) } .series2 { color: var(--red) } .series3 { color: var(--green) }
.series4 { color: var(--violet) } .series5 { color: var(--amber) }
.failed h2 { color: var(--red) } .warning { color: var(--amber) }
tr > :nth-last-child(-n+4) { text-align: right; white-space: nowrap }
]]

---The rows in groups that have the same key, in the order in which the keys first come.
---@param rows SweepRow[]
---@param key_of fun(row: SweepRow): string
---@return { key: string, [integer]: SweepRow }[]
local function group(rows, key_of)
  local groups, by_key = {}, {}
  for _, row in ipairs(rows) do
    local key = key_of(row)
    if not by_key[key] then
      by_key[key] = { key = key }
      groups[#groups + 1] = by_key[key]
    end
    table.insert(by_key[key], row)
  end
  return groups
end

---@param row SweepRow
---@return string
local function series_name(row)
  local parts = {}
  for index = 2, #settings do
    parts[#parts + 1] = settings[index].path .. " = " .. row.values[index]
  end
  return table.concat(parts, ", ")
end

---@param row SweepRow
---@return string
local function label_of(row)
  return row.values[1] or row.test
end

---@param row SweepRow
---@param place integer
---@return PlotPoint
local function point_of(row, place)
  local cells = tables.cells(row)
  local runs, mean, low, high = table.unpack(cells, #cells - 3)
  local bounds = row.low and (", from %s to %s"):format(low, high) or ""
  local note = ("%s: %s%s; runs: %s"):format(label_of(row), mean, bounds, runs)
  return { place = place, mean = row.mean, low = row.low, high = row.high, note = note }
end

---@param title string
---@param rows SweepRow[] Of one measure.
---@return Markup[]
local function draw_measure(title, rows)
  local labels, places, plots = {}, {}, {}
  for index, labelled in ipairs(group(rows, label_of)) do
    labels[index], places[labelled.key] = labelled.key, index
  end
  for index, series in ipairs(group(rows, series_name)) do
    if index % MOST_SERIES == 1 then
      local across = settings[1] and settings[1].path or ""
      plots[#plots + 1] = { title = title, across = across, labels = labels, series = {} }
    end
    local points = {}
    for place, row in ipairs(series) do
      points[place] = point_of(row, places[label_of(row)])
    end
    table.insert(plots[#plots].series, { name = series.key, points = points })
  end
  for index, plot in ipairs(plots) do
    plots[index] = draw(plot)
  end
  return plots
end

---@param kind string
---@param cells string[]
---@return Markup
local function table_row(kind, cells)
  local parts = {}
  for column = settings[1] and 2 or 1, #cells do
    parts[#parts + 1] = tag(kind, {}, cells[column])
  end
  return tag("tr", {}, parts)
end

---@param title string
---@param rows SweepRow[]
---@return Markup
local function section(title, rows)
  local plots, lines = {}, { table_row("th", tables.heading) }
  for index, measured in ipairs(group(rows, function(row) return row.measure end)) do
    plots[index] = draw_measure(measured.key, measured)
  end
  for _, row in ipairs(rows) do
    lines[#lines + 1] = table_row("td", tables.cells(row))
  end
  return tag("section", {}, tag("h2", {}, title), tag("div", { class = "plots" }, plots),
    tag("details", {}, tag("summary", {}, "The numbers"), tag("table", {}, lines)))
end

local page = {}

---@return string
function page.html()
  local body = {
    tag("h1", {}, "Sweep"),
    tag("p", { class = "faint" }, summary.totals,
      ". A dot is a mean, and its band holds the true mean with 95% confidence."),
  }
  for _, warning in ipairs(summary.warnings) do
    body[#body + 1] = tag("p", { class = "warning" }, "Warning: ", warning, ".")
  end
  for _, failure in ipairs(summary.failures) do
    body[#body + 1] = tag("section", { class = "failed" }, tag("h2", {}, "Failed: ", failure.title),
      tag("pre", {}, failure.text), tag("pre", {}, failure.rerun))
  end
  local function title_of(row)
    return settings[1] and row.test or "The game as it is"
  end
  for _, rows in ipairs(group(summary.rows, title_of)) do
    body[#body + 1] = section(rows.key, rows)
  end
  return html.page("Sweep", STYLE, body)
end

return page
