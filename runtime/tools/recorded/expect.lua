-- t:expect: checks what came of a replay against rows, or under --update rewrites them.

---@type table<string, function>, table<string, function>
local host, compare = ...
local show = compare.show

local observer = host.load("observer", host, compare)
local rows = host.load("rows", compare, observer)
local outcome = host.load("outcome", compare, observer, rows)
local paths = host.load("paths", host, compare, rows)
local acceptance = host.load("acceptance", observer, rows)
local format_1 = host.load("outcome_format_1", host, compare, observer)

local MOST_LOST_NAMED = 6

---@param options any
---@return integer? within
local function read_options(options)
  local within = type(options) == "table" and options.within
  if options ~= nil and not (math.type(within) == "integer" and within >= 0
    and not next(options, next(options))) then
    error("t:expect takes a tolerance in ticks, as in { within = 30 }, not " .. show(options), 0)
  end
  return within or nil
end

---The runner finds the tick in this text.
---@param mismatch Mismatch
---@param within integer?
---@return string
local function describe(mismatch, within)
  local function side(happening)
    local later = mismatch.later and "; the next such is at tick " .. mismatch.later.tick
    local nothing = within and ("nothing within %d ticks"):format(within) or "nothing"
    return happening and rows.one(happening) or nothing .. (later or "")
  end
  return ("the play differs at tick %d\n  got  %s\n  want %s"):format(mismatch.tick,
    side(mismatch.got), side(mismatch.want))
end

---@alias Rewriting fun(): Happening[], string, table<integer, string>?

---@param t Test
---@param notes Notes
---@param list table[]
---@param within integer?
---@return string? difference, Rewriting
local function check(t, notes, list, within)
  local observed, wanted = observer.gather(t, notes), rows.read(list)
  local function rewriting()
    local chosen = outcome.choose(observed, wanted, within, host.inspected())
    return chosen, rows.text(chosen), observed.names
  end
  local mismatch = outcome.mismatch(observed, wanted, within)
  if notes.paths and not within then
    mismatch = paths.mismatch(notes.paths, observed.names, wanted, mismatch)
  end
  local first = not wanted[1] and rewriting()[1]
  if not wanted[1] and not first then
    error("t:expect has nothing to check, since no player had an actor in this play", 0)
  end
  mismatch = first and { tick = first.tick, got = first } or mismatch
  return mismatch and describe(mismatch, within), rewriting
end

---@param t Test
---@param notes Notes
---@param list table[]
---@return string? difference, Rewriting
local function check_format_1(t, notes, list)
  local got = format_1.gather(t, notes.samples)
  if #got.rows == 0 and #list == 0 then
    error("t:expect has nothing to check, since no player had an actor in this play", 0)
  end
  return format_1.difference(got, list), function()
    return rows.read(got.rows), format_1.text(got)
  end
end

---@param list table[]
---@param difference string
---@param rewriting Rewriting
---@param noted Paths?
local function update(list, difference, rewriting, noted)
  local now, text, names = rewriting()
  local summary, lost = acceptance.review(rows.read(list), now)
  if lost[1] and not host.forced() then
    local more = #lost > MOST_LOST_NAMED and ("\n  and %d more"):format(#lost - MOST_LOST_NAMED)
    local named = table.concat(lost, "\n  ", 1, math.min(#lost, MOST_LOST_NAMED)) .. (more or "")
    error(("%s\nIt is not updated, since the play no longer has:\n  %s\n"):format(difference, named)
      .. "Record it again, or add --force if that is meant.", 0)
  end
  if noted then
    paths.write(noted, names, now)
  end
  log(host.accept(text) .. ": updated; " .. difference:match("[^\n]*") .. summary)
end

---@param t Test
---@param noted Paths
---@param list table[]
---@param is_updating boolean
local function miss_paths(t, noted, list, is_updating)
  if is_updating then
    paths.write(noted, observer.name_actors(t), rows.read(list))
  end
  log(noted.file .. (is_updating and ": written again"
    or " is not beside this test, so positions are checked only on the ticks of their rows"))
end

local expect = { observer = observer, paths = paths }

---@param t Test
---@param notes Notes
---@param list table[]
---@param options table?
---@param may_update boolean Not where the test expects this check to fail.
function expect.check(t, notes, list, options, may_update)
  local within = read_options(options)
  if type(list) ~= "table" then
    error("t:expect needs a list of rows, not " .. show(list), 0)
  elseif within and not notes.changes then
    error("`within` needs a replay with format = 2", 0)
  end
  compare.check_list(list, "the rows")
  local difference, rewriting = (notes.changes and check or check_format_1)(t, notes, list, within)
  local is_updating, noted = may_update and host.updating(), not within and notes.paths or nil
  if noted and not noted.wanted and not (difference and is_updating) then
    miss_paths(t, noted, list, is_updating)
  end
  if difference and is_updating then
    update(list, difference, rewriting, noted)
  elseif difference then
    error(difference .. "\n  If that is meant, `riposte test --update` accepts it.", 0)
  end
end

return expect
