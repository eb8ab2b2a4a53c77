-- Runs inside the game, and plays it: it wanders through what the files made, keeps some of that as
-- timers, tasks and objects do, and changes some.

-- luacheck: globals kept

local held, own = {}, {}

local function generator(seed)
  return function(count)
    seed = seed * 6364136223846793005 + 1442695040888963407
    return ((seed ~ seed >> 29) >> 17) % count + 1
  end
end

local LIBRARYS_KEYS = { all = true, own = true, children = true, parent = true, super = true,
  __index = true, __eq = true, __tostring = true, name = true, title = true }

-- Everything that can be reached through fields and calls, and the slots that hold it.
local function explore(see)
  local found, seen = {}, {}
  local function add(value)
    if (type(value) == "table" or type(value) == "function") and not seen[value] then
      found[#found + 1], seen[value] = value, true
    end
    see(type(value) == "table" and "table" or type(value) == "function" and "function" or value)
  end
  for number = 1, 3 do
    local exists, module = pcall(require, "f" .. number)
    add(exists and module)
  end
  for _, value in ipairs(found) do
    if type(value) == "function" then
      local tag, used = value()
      see(tag)
      add(used)
    elseif #value < 60 then
      for key, item in pairs(value) do
        if not LIBRARYS_KEYS[key] then
          add(key)
          add(item)
        end
      end
      see(value.title and (value.title()) or "")
      add(value.a)
      add(value.b)
    else
      add(value[7])
    end
  end
  return found
end

function kept.observe()
  local seen = {}
  explore(function(value) seen[#seen + 1] = tostring(value) end)
  return table.concat(seen, " ")
end

local function make_own(contents, metatable)
  local copy = {}
  for key, value in pairs(contents) do
    copy[key] = value
  end
  own[#own + 1] = { setmetatable(contents, metatable), copy, getmetatable(contents) }
  return contents
end

local function any_key(holder, roll)
  local keys = {}
  for key in pairs(holder) do
    keys[#keys + 1] = not LIBRARYS_KEYS[key] and key or nil
  end
  return keys[roll(#keys + 1)] or "extra"
end

local function hold_function(fn, roll)
  local choice = roll(4)
  if choice == 1 then
    local timers = make_own({ [fn] = true })
    held[#held + 1] = function() return next(timers)() end
  elseif choice == 2 then
    held[#held + 1] = coroutine.wrap(function(first)
      while true do coroutine.yield((first())) end
    end)
    held[#held](fn)
  else
    held[#held + 1] = choice == 3 and select(3, fn()) or fn
  end
end

local function is_own(value)
  for _, entry in ipairs(own) do
    if rawequal(entry[1], value) then
      return true
    end
  end
end

local function step(found, roll)
  local thing, other, choice = found[roll(#found)], found[roll(#found)], roll(6)
  if type(thing) == "function" and choice == 1 then
    thing(nil, roll(2) == 1 and make_own({ a = 50 }) or other)
  elseif type(thing) == "function" then
    hold_function(thing, roll)
  elseif thing.title then
    local object = make_own({ a = 60 }, rawget(thing, "all") or rawget(thing, "__index")
      or { __index = thing })
    held[#held + 1] = function() return object:title() end
  elseif choice <= 3 and not is_own(thing) then
    local made = make_own({ a = 70, 80 })
    for _ = 1, choice do
      thing[any_key(thing, roll)] = made
    end
  elseif not is_own(thing) then
    thing[any_key(thing, roll)] = choice == 4 and other or choice == 5 and 90 or nil
  end
end

function kept.play(...)
  local found = explore(function() end)
  for _, seed in ipairs(found[1] and { ... } or {}) do
    step(found, generator(seed))
  end
end

-- The tag of each function that play holds.
function kept.call_held()
  local tags = {}
  for index, fn in ipairs(held) do
    local ran, tag = pcall(fn)
    tags[index] = ran and type(tag) == "string" and tag or "none"
  end
  return table.concat(tags, " ")
end

function kept.has_own_tables_whole()
  for _, entry in ipairs(own) do
    local made, copy, metatable = table.unpack(entry)
    for _, keys in ipairs({ made, copy }) do
      for key in pairs(keys) do
        if not (rawequal(rawget(made, key), copy[key]) and rawequal(getmetatable(made), metatable))
        then
          return false
        end
      end
    end
  end
  return true
end
