-- One plot in SVG: means against a setting, each series with its band of confidence.

local html = ...
local tag = html.tag

---@class PlotPoint
---@field place integer Among the plot's labels.
---@field mean number
---@field low number?
---@field high number?
---@field note string Shown under the pointer.

---@class Plot
---@field title string
---@field across string What the labels are of.
---@field labels string[] If all are numbers they make a scale, and the points are joined.
---@field series { name: string, points: PlotPoint[] }[]

local WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 520, 300, 58, 500, 12, 250
local INSET, LETTER_WIDTH = 24, 7

---@param number number
---@return string
local function short(number)
  return ("%.1f"):format(number)
end

---Round numbers that reach from below the lowest bound to above the highest.
---@param plot Plot
---@return number[]
local function find_ticks(plot)
  local low, high = math.huge, -math.huge
  for _, series in ipairs(plot.series) do
    for _, point in ipairs(series.points) do
      low, high = math.min(low, point.low or point.mean), math.max(high, point.high or point.mean)
    end
  end
  if high - low <= math.abs(high) * 1e-9 + 1e-100 then
    local room = math.max(math.abs(high) / 10, 1)
    low, high = low - room, high + room
  end
  local rough = (high - low) / 5
  local unit = 10 ^ math.floor(math.log(rough, 10))
  local step = unit * (rough > 5 * unit and 10 or rough > 2 * unit and 5 or rough > unit and 2 or 1)
  local ticks = {}
  for count = math.floor(low / step), math.ceil(high / step) do
    ticks[#ticks + 1] = count * step
  end
  return ticks
end

---@param labels string[]
---@return number[] places, boolean is_scale
local function place_labels(labels)
  local low, high, is_scale = math.huge, -math.huge, true
  for _, label in ipairs(labels) do
    local number = tonumber(label)
    is_scale = is_scale and number ~= nil
    low, high = math.min(low, number or low), math.max(high, number or high)
  end
  is_scale = is_scale and high > low
  local places = {}
  for index, label in ipairs(labels) do
    local share = is_scale and (tonumber(label) - low) / (high - low) or (index - 0.5) / #labels
    places[index] = LEFT + INSET + share * (RIGHT - LEFT - 2 * INSET)
  end
  return places, is_scale
end

---@param x number
---@param y number
---@param anchor string
---@param text string
---@return Markup
local function write(x, y, anchor, text)
  return tag("text", { x = short(x), y = short(y), ["text-anchor"] = anchor }, text)
end

---A word is cut to its room, and a number that would touch another is left out.
---@param labels string[]
---@param places number[]
---@param is_scale boolean
---@return Markup[]
local function draw_labels(labels, places, is_scale)
  local parts, taken = {}, {}
  local most = is_scale and 20 or math.max(4, (RIGHT - LEFT) // #labels // LETTER_WIDTH - 1)
  for index, label in ipairs(labels) do
    local length, x = utf8.len(label) or 0, places[index]
    local text = length > most and label:sub(1, utf8.offset(label, most) - 1) .. "…" or label
    local half, is_free = math.min(length, most) * LETTER_WIDTH / 2, true
    for _, other in ipairs(taken) do
      is_free = is_free and math.abs(other.x - x) >= other.half + half + 2
    end
    if is_free then
      taken[#taken + 1] = { x = x, half = half }
      parts[#parts + 1] = write(x, BOTTOM + 18, "middle", text)
    end
  end
  return parts
end

---@param points PlotPoint[] From left to right.
---@param x_of fun(point: PlotPoint): number
---@param y_of fun(value: number): string
---@param is_joined boolean
---@return Markup[]
local function draw_series(points, x_of, y_of, is_joined)
  local line, band, marks = {}, {}, {}
  for index, point in ipairs(points) do
    local x = short(x_of(point))
    local low, high = y_of(point.low or point.mean), y_of(point.high or point.mean)
    line[index] = x .. "," .. y_of(point.mean)
    band[index], band[2 * #points + 1 - index] = x .. "," .. high, x .. "," .. low
    marks[index] = {
      not is_joined and tag("line", { class = "band", x1 = x, x2 = x, y1 = low, y2 = high }),
      tag("circle", { cx = x, cy = y_of(point.mean), r = 3.5 }, tag("title", {}, point.note)),
    }
  end
  return {
    is_joined and tag("polygon", { class = "band", points = table.concat(band, " ") }),
    is_joined and tag("polyline", { points = table.concat(line, " ") }),
    marks,
  }
end

---@param plot Plot
---@return Markup
return function(plot)
  local ticks, places, is_scale = find_ticks(plot), place_labels(plot.labels)
  local function height_of(value)
    return BOTTOM - (value - ticks[1]) / (ticks[#ticks] - ticks[1]) * (BOTTOM - TOP)
  end
  local function y_of(value)
    return short(height_of(value))
  end
  local parts, legend = { draw_labels(plot.labels, places, is_scale) }, {}
  for _, tick in ipairs(ticks) do
    parts[#parts + 1] = {
      tag("line", { class = "rule", x1 = LEFT, x2 = RIGHT, y1 = y_of(tick), y2 = y_of(tick) }),
      write(LEFT - 6, height_of(tick) + 4, "end", ("%.10g"):format(tick)),
    }
  end
  for index, series in ipairs(plot.series) do
    local is_joined = is_scale and #series.points > 1
    local aside = is_scale and 0 or (index - (#plot.series + 1) / 2) * 12
    local function x_of(point)
      return places[point.place] + aside
    end
    table.sort(series.points, function(a, b)
      return x_of(a) < x_of(b)
    end)
    local class = { class = "series" .. index }
    parts[#parts + 1] = tag("g", class, draw_series(series.points, x_of, y_of, is_joined))
    legend[index] = series.name ~= "" and tag("li", class, series.name)
  end
  parts[#parts + 1] = write((LEFT + RIGHT) / 2, HEIGHT - 8, "middle", plot.across)
  local frame = { viewBox = ("0 0 %d %d"):format(WIDTH, HEIGHT), role = "img" }
  frame["aria-label"] = plot.title
  return tag("figure", {}, tag("figcaption", {}, plot.title), tag("svg", frame, parts),
    tag("ul", {}, legend))
end
