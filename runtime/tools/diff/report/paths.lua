-- Where the actors went around one moment, before and after, seen from above.

---@type DiffHost, table, table
local _, html, words = ...
local tag = html.tag

local WIDTH, HEIGHT, MARGIN = 400, 225, 28
local LEAST_SPAN, NEARBY, MOST_ACTORS = 300, 800, 6

---@alias Trail number[][] Points of x, y, z and tick.

---@param trail Trail?
---@param tick integer
---@return number[]?
local function point_at(trail, tick)
  local found = trail and trail[1]
  for _, point in ipairs(trail or {}) do
    found = point[4] <= tick and point or found
  end
  return found
end

---@param a number[]
---@param b number[]
---@return number
local function distance(a, b)
  return math.sqrt((a[1] - b[1]) ^ 2 + (a[2] - b[2]) ^ 2 + (a[3] - b[3]) ^ 2)
end

---@param old Trail?
---@param new Trail?
---@return number
local function widest_gap(old, new)
  local gap = old and new and 0 or math.huge
  for _, point in ipairs(old and new or {}) do
    gap = math.max(gap, distance(point, point_at(old, point[4]) --[[@as number[] ]]))
  end
  return gap
end

---The moment's own actor, or else the one that moved furthest from its old path, and those near it.
---@param before table<string, Trail>
---@param after table<string, Trail>
---@param moment Moment
---@return { name: string, gap: number, at: number[] }[]
local function choose(before, after, moment)
  local actors, centre = {}, nil
  for _, side in ipairs({ before, after }) do
    for name, trail in pairs(side) do
      local is_there = trail[1][4] <= moment.tick or name == moment.who
      if is_there and (side == after or not after[name]) then
        local actor = { name = name, at = point_at(trail, moment.tick),
          gap = widest_gap(before[name], after[name]) }
        table.insert(actors, actor)
        local leads = not centre or centre.name ~= moment.who and actor.gap > centre.gap
        centre = (name == moment.who or leads) and actor or centre
      end
    end
  end
  if not centre then
    return actors
  end
  local middle = centre.at
  table.sort(actors, function(a, b)
    local first, second = distance(a.at, middle), distance(b.at, middle)
    return first < second or first == second and a.name < b.name
  end)
  while #actors > MOST_ACTORS or #actors > 1 and distance(actors[#actors].at, middle) > NEARBY do
    table.remove(actors)
  end
  return actors
end

---The world's X goes to the right and its Y down, as it is seen from above.
---@param trails Trail[]
---@return fun(point: number[]): number, number
---@return number scale In pixels to a centimetre.
local function fit(trails)
  local low, high = { math.huge, math.huge }, { -math.huge, -math.huge }
  for _, trail in ipairs(trails) do
    for _, point in ipairs(trail) do
      for axis = 1, 2 do
        low[axis], high[axis] = math.min(low[axis], point[axis]), math.max(high[axis], point[axis])
      end
    end
  end
  local scale = math.min((WIDTH - 2 * MARGIN) / math.max(high[1] - low[1], LEAST_SPAN),
    (HEIGHT - 2 * MARGIN) / math.max(high[2] - low[2], LEAST_SPAN))
  return function(point)
    return math.floor((WIDTH / 2 + (point[1] - (low[1] + high[1]) / 2) * scale) * 10) / 10,
      math.floor((HEIGHT / 2 + (point[2] - (low[2] + high[2]) / 2) * scale) * 10) / 10
  end, scale
end

---@param trail Trail
---@param class "before"|"after"|"same"
---@param place fun(point: number[]): number, number
---@param tick integer
---@return Markup
local function draw_trail(trail, class, place, tick)
  local points = {}
  for index, point in ipairs(trail) do
    points[index] = table.concat({ place(point) }, ",")
  end
  local x, y = place(point_at(trail, tick) --[[@as number[] ]])
  return tag("g", { class = class, stroke = "currentColor", fill = "none", ["stroke-width"] = 2 },
    tag("polyline", { points = table.concat(points, " "),
      ["stroke-dasharray"] = class == "before" and "5 4" }),
    tag("circle", { cx = x, cy = y, r = class == "before" and 7 or 4,
      fill = class ~= "before" and "currentColor" }))
end

---@param scale number
---@return Markup[]
local function draw_ruler(scale)
  local length = 10 ^ math.floor(math.log(WIDTH / 3 / scale, 10))
  return {
    tag("path", { class = "same", stroke = "currentColor", fill = "none",
      d = ("M8 %d v4 h%.1f v-4"):format(HEIGHT - 12, length * scale) }),
    tag("text", { x = 14 + length * scale // 1, y = HEIGHT - 7 }, words.size(length), " cm"),
  }
end

---@param before table<string, Trail>
---@param after table<string, Trail>
---@param moment Moment
---@return Markup|false
return function(before, after, moment)
  local actors, trails, shapes, labels, differ = choose(before, after, moment), {}, {}, {}, false
  for _, actor in ipairs(actors) do
    trails[#trails + 1] = before[actor.name]
    trails[#trails + 1] = after[actor.name]
  end
  if not trails[1] then
    return false
  end
  local place, scale = fit(trails)
  for index, actor in ipairs(actors) do
    local old, new, moved = before[actor.name], after[actor.name], actor.gap > 0.01
    local x, y = place(actor.at)
    differ = differ or moved
    shapes[index] = { moved and old and draw_trail(old, "before", place, moment.tick) or false,
      new and draw_trail(new, moved and "after" or "same", place, moment.tick) or false }
    labels[index] = tag("text", { x = x, y = y - 10, ["text-anchor"] = "middle" }, actor.name)
  end
  return tag("figure", {},
    tag("svg", { viewBox = ("0 0 %d %d"):format(WIDTH, HEIGHT), role = "img",
      ["aria-label"] = "Paths from above" }, shapes, labels, draw_ruler(scale)),
    tag("figcaption", {}, ("From above, ticks %d to %d: "):format(moment.first, moment.to),
      differ and { tag("span", { class = "before" }, "before (dashed)"), " and ",
        tag("span", { class = "after" }, "after") } or "these paths are as they were"))
end
