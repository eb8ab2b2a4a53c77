-- Puts all that the files made back as it was when they had loaded, with every table and function
-- still the same one. The survey has how each slot started.

---@type Native, table
local native, survey = ...
local any_next, debug = native.any_next, native.debug
local unfolding = native.import("script/reload/bulk/unfolding", survey)

---@param live table
---@param slots table
local function refill(live, slots)
  for key in any_next, live do
    if slots[key] == nil then
      rawset(live, key, nil)
    end
  end
  for key, value in any_next, slots do
    if not rawequal(key, survey.METATABLE) then
      rawset(live, key, value)
    end
  end
  if not rawequal(native.metatable(live), slots[survey.METATABLE]) then
    debug.setmetatable(live, slots[survey.METATABLE])
  end
end

---A coroutine or an iterator, whose place Lua keeps where it cannot be set back.
---@param thing any
---@return boolean
local function is_under_way(thing)
  return type(thing) == "thread" or type(thing) == "function"
    and debug.getinfo(thing, "S").what == "C" and debug.getupvalue(thing, 1) ~= nil
end

local NOT_PUT_BACK = "warning: a file made a coroutine or an iterator while it loaded. A level "
  .. "load starts that again in the game, but not in a test, so the two may differ. Make it in a "
  .. "hook."

---@param known Survey
return function(known)
  local unfolded = { folds = known.folds, start = {} }
  local is_whole = true
  for thing, slots in any_next, known.start do
    native.renew_time()
    if known.folds[thing] then
      unfolding.old(unfolded, thing, unfolding.open(known.folds[thing]))
    elseif known.kind[thing] == "cell" then
      debug.setupvalue(thing, 1, (select(2, any_next(slots))))
    elseif not known.kind[thing] then
      refill(thing, slots)
    elseif known.kind[thing] == "other" and is_under_way(thing) then
      is_whole = false
    end
  end
  if not is_whole then
    log(NOT_PUT_BACK)
  end
  for thing, slots in any_next, unfolded.start do
    refill(thing, slots)
  end
  native.collect_eagerly(false)
end
