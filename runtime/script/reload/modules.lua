-- Runs a game's files. Every load starts from nothing, with its own modules and classes, so that no
-- running value can reach the code of a file; a reload then folds the result into the live one.

---@class Native What modules.c lends; each function is described there.
---@field [string] any

---@type Native
local native = ...
local classes = native.import("script/reload/classes")
local survey = native.import("script/reload/reload_survey")
local pair = native.import("script/reload/reload_pairing", survey)
local merge = native.import("script/reload/reload_merge", survey)

---@class Load
---@field classes ClassLoad
---@field running string[] The files that have begun and not ended, outermost first.
---@field failures table<string, string> By path.
---@field problems string[]

local loader = {
  ---@type table<string, any> What each file returned, by path.
  modules = {},
  ---@type ClassesByKind
  classes = {},
}

---@type table<string, string|false> The text of each file yet to run; false if it is out of reach.
local texts = {}

---@type Load?
local current

---@type Survey? Of the files that are live.
local surveyed

---@type table<string, true> Files that ran only because play required them.
local late = {}

---@param path string
---@return string
local function module_name(path)
  return (path:gsub("^scripts/", ""):gsub("%.lua$", ""):gsub("/", "."))
end

-- Lua shortens a long path, and gives no place at all for some faults.
---@param path string
---@param message string
---@return string
local function syntax_problem(path, message)
  local rest = message:match("^.-%.lua(:%d+: .*)$")
  if rest then
    return path .. rest
  end
  return path .. ":1: " .. message:gsub("^C stack overflow$", "the code is nested too deeply")
end

---@param load Load
---@param path string
local function run_file(load, path)
  local chunk, result = native.compile(path, texts[path])
  local succeeded = false
  if chunk then
    table.insert(load.running, path)
    succeeded, result = native.run(chunk, module_name(path), path)
    table.remove(load.running)
  else
    result = syntax_problem(path, result)
  end
  if succeeded then
    loader.modules[path] = result == nil or result
    texts[path] = nil
  else
    load.failures[path] = result
    table.insert(load.problems, result)
  end
end

---@param load Load
---@param path string
---@return integer?
local function depth_of(load, path)
  for depth, running in ipairs(load.running) do
    if running == path then
      return depth
    end
  end
end

---@param load Load
---@param path string
local function run_once(load, path)
  if texts[path] and not load.failures[path] and not depth_of(load, path) then
    run_file(load, path)
  end
end

---@param path string
---@param kind string
---@param name string
---@return boolean
local function seems_to_define(path, kind, name)
  local pattern = kind .. "[%s(]*[\"']" .. name:gsub("%p", "%%%0") .. "[\"']"
  return (texts[path] or ""):find(pattern) ~= nil
end

-- Runs the files, and reports what went wrong.
---@param paths string[]
---@param before_each fun()?
---@return string[] problems
local function run_files(paths, before_each)
  local load = { running = {}, failures = {}, problems = {} }
  load.classes = classes.begin_load(function(kind, name)
    for path in pairs(texts) do
      if current == load and seems_to_define(path, kind, name) then
        run_once(load, path)
      end
    end
  end)
  current = load
  for _, path in ipairs(paths) do
    if before_each then
      before_each()
    end
    run_once(load, path)
  end
  current = nil
  classes.finish_load(load.classes, loader.classes, function(kind, name)
    for path in pairs(load.failures) do
      if seems_to_define(path, kind, name) then
        return true
      end
    end
    return false
  end, load.problems)
  return load.problems
end

---@param name string
---@return string
local function no_such_module(name)
  local names = {}
  for _, paths in ipairs({ loader.modules, texts }) do
    for path in pairs(paths) do
      names[module_name(path)] = texts[path] ~= false or nil
    end
  end
  local plain = name:gsub("^[./]*", ""):gsub("^scripts[./]", ""):gsub("%.lua$", "")
  local hint = native.suggest(plain:gsub("[/\\]", "."), names)
  if hint == "" then
    hint = '; require "lib.motion" reads scripts/lib/motion.lua'
  end
  return ('no module "%s"%s'):format(name, hint)
end

---@param name any
---@return string path
local function resolve(name)
  if type(name) ~= "string" then
    error('require needs a module\'s name, as in require "lib.motion"', 0)
  end
  local file = name:gsub("%.", "/") .. ".lua"
  for _, path in ipairs({ "scripts/" .. file, file:match("^tests/.*") }) do
    if texts[path] or loader.modules[path] ~= nil then
      return path
    elseif texts[path] == false then
      local reason = path:find("^scripts/effects/")
        and ": effects and the game run apart, and share only plain modules"
      error(path .. " cannot be required from here" .. (reason or ""), 0)
    end
  end
  error(no_such_module(name), 0)
end

-- Runs a file that no other required while loading, and surveys it as though one had.
---@param path string
local function require_late(path)
  local serial = native.serial()
  local problems = run_files({ path })
  if surveyed then
    survey.extend(surveyed, native.made_since(serial))
    survey.update_roots(surveyed)
  end
  if problems[1] then
    error(problems[1], 0)
  end
  late[path] = true
end

---@param name string
---@return any
local function require_module(name)
  local path = resolve(name)
  if loader.modules[path] ~= nil then
    return loader.modules[path]
  elseif not current then
    require_late(path)
    return loader.modules[path]
  end
  local depth = depth_of(current, path)
  if depth then
    local chain = table.concat(current.running, " -> ", depth)
    error(("modules require each other: %s -> %s"):format(chain, path), 0)
  end
  run_once(current, path)
  if current.failures[path] then
    error(current.failures[path], 0)
  end
  return loader.modules[path]
end

loader.require = native.offer(require_module)

---@param kind string
---@return table root, function maker
function loader.define_kind(kind)
  loader.classes[kind] = {}
  local function make(name, parent_name)
    return classes.define(current and current.classes, loader.classes, kind, name, parent_name)
  end
  return classes.define_kind(kind), native.offer(make)
end

---@param files table<string, string|false> Every script's text; false if it is out of reach.
---@param paths string[] Those that run by themselves.
---@return string[] problems
function loader.load(files, paths)
  local old, serial = surveyed, native.serial()
  surveyed = nil -- out of the heap walks' way
  texts, loader.modules, loader.classes = files, {}, classes.none()
  for path in pairs(late) do
    table.insert(paths, path)
  end
  local problems = run_files(paths, native.renew_time)
  if problems[1] then
    return problems
  end
  native.renew_time()
  local new = survey.empty(loader.modules, loader.classes)
  survey.extend(new, native.made_since(serial))
  surveyed = new
  if old then
    -- This reaches the new survey and the loader's own tables too, so they name the live things.
    native.replace(merge(pair(new, old)))
  end
  return problems
end

return loader
