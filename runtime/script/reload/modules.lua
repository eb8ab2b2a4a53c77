-- Runs a game's files. Every load starts from nothing, with its own modules and classes, so that no
-- running value can reach the code of a file; a reload then folds the result into the live one.

---@class Native What modules.c lends; each function is described there.
---@field [string] any

---@type Native
local native = ...
local classes = native.import("script/reload/classes")
local declarations = native.import("script/reload/declarations")
local reload = native.import("script/reload/reload", declarations)

---@class Load
---@field classes ClassLoad
---@field declarations Declarations
---@field running string[] The files that have begun and not ended, outermost first.
---@field failures table<string, string> By path.
---@field problems string[]

local loader = {
  ---@type table<string, any> What each file returned, by path.
  modules = {},
  ---@type ClassesByKind
  classes = {},
  ---@type table Those of the files in scripts/vendor/.
  globals = {},
  ---@type table<string, string> As "path:line", by kind and name.
  class_places = {},
}

---@type table<string, string|false> The text of each file yet to run; false if it is out of reach.
local texts = {}

---@type Load?
local current

---@type table<string, string|false> The text of every file.
local all_texts = {}

---@type table<string, true> Files that ran only because play required them.
local late = {}

---@param path string
---@return string
local function module_name(path)
  local folder = path:match("^(.+/.+)/init%.lua$")
  local stem = folder and all_texts[folder .. ".lua"] == nil and folder or path:gsub("%.lua$", "")
  return (stem:gsub("^scripts/", ""):gsub("/", "."))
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

-- What the marks in a file's text call, through its _ENV.
local mark = native.offer(function(_, line, ...)
  if not current then
    error("attempt to call a table value", 0)
  end
  declarations.mark(current.declarations, current.running[#current.running], line, ...)
end)
native.metatable(_G).__call = mark

-- The marks may hide a mistake's place or an assignment to a constant, or be too much for a file
-- that is at one of Lua's limits. The text as it was saved settles each of those.
---@param path string
---@param text string
---@return function?, string?
local function compile(path, text)
  local chunk, message = native.compile(path, native.mark(text)), nil
  if not chunk or text:find("<%s*const") then
    local plain
    plain, message = native.compile(path, text)
    chunk = plain and (chunk or plain)
  end
  return chunk, message
end

---@type table<string, { text: string, chunk: function }> By path.
local compiled = {}

---@param path string
---@return function? chunk, any message
local function chunk_of(path)
  local text = texts[path] --[[@as string]]
  if not (compiled[path] and compiled[path].text == text) then
    local chunk, message = compile(path, text)
    if not chunk then
      return nil, message
    end
    compiled[path] = { text = text, chunk = chunk }
  end
  local chunk = compiled[path].chunk
  native.debug.setupvalue(chunk, 1, path:find("^scripts/vendor/") and loader.globals or _G)
  return chunk
end

---@param load Load
---@param path string
local function run_file(load, path)
  local chunk, result = chunk_of(path)
  local succeeded, declared, name = false, load.declarations, module_name(path)
  local outer_statement, last_statement = declared.statement, nil
  if chunk then
    table.insert(load.running, path)
    declarations.enter(declared)
    succeeded, result = native.run(chunk, name, path)
    last_statement = declared.statement
    declarations.enter(declared, outer_statement)
    table.remove(load.running)
  else
    result = syntax_problem(path, result)
  end
  if succeeded then
    loader.modules[path] = result == nil or result
    declarations.add(declared, { holder = loader.modules, key = path, thing = loader.modules[path],
      label = name, path = path, line = 1, statement = last_statement })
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

-- Runs the files, and then `finish` unless something went wrong.
---@param paths string[]
---@param before_each fun()?
---@param finish fun(declared: Declarations, roots: table, texts: table): Note[]?
---@return string[] problems, Note[]
local function run_files(paths, before_each, finish)
  local load = { running = {}, failures = {}, problems = {}, declarations = declarations.begin() }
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
  classes.finish_load(load.classes, loader.classes, function(kind, name)
    for path in pairs(load.failures) do
      if seems_to_define(path, kind, name) then
        return true
      end
    end
    return false
  end, load.problems)
  current = nil
  local notes = not load.problems[1] and finish(load.declarations, loader, all_texts)
  native.count_as_load(false)
  return load.problems, notes or {}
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
  local stem = name:gsub("%.", "/")
  local paths = { "scripts/" .. stem .. ".lua", "scripts/" .. stem .. "/init.lua" }
  if stem:find("^tests/") then
    paths[3], paths[4] = stem .. ".lua", stem .. "/init.lua"
  end
  for _, path in ipairs(paths) do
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
  native.count_as_load(true)
  local problems = run_files({ path }, nil, reload.add_late)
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
local function define_kind(kind)
  loader.classes[kind] = {}
  local function make(name, parent_name)
    local load = current and current.classes
    local class = classes.define(load, loader.classes, kind, name, parent_name)
    if current then
      local place = native.place()
      loader.class_places[kind .. " " .. name] = place
      local path, line = place:match("^(.*):(%d+)$")
      declarations.add(current.declarations, { holder = loader.classes[kind], key = name,
        thing = class, label = name, path = path or "?", line = tonumber(line) or 1 })
    end
    return class
  end
  return classes.define_kind(kind), native.offer(make)
end

---@param files table<string, string|false>
---@return boolean
local function is_unedited(files)
  for path, text in native.any_next, files do
    if all_texts[path] ~= text then
      return false
    end
  end
  for path in native.any_next, all_texts do
    if files[path] == nil then
      return false
    end
  end
  return native.any_next(files) ~= nil
end

---@param files table<string, string|false> Every script's text; false if it is out of reach.
---@param paths string[] Those that run by themselves.
---@param rests_if_unedited boolean
---@return string[] problems, Note[]
local function load_files(files, paths, rests_if_unedited)
  if rests_if_unedited and is_unedited(files) then
    return {}, {}
  end
  native.collect_for_loading()
  native.count_as_load(true)
  texts, all_texts = {}, files
  for path, text in native.any_next, files do
    texts[path] = text
  end
  -- A reload's last step puts the live tables back in these places.
  loader.modules, loader.classes, loader.globals = {}, classes.none(), native.library_globals()
  native.metatable(loader.globals).__call = mark
  for path in pairs(late) do
    table.insert(paths, path)
  end
  return run_files(paths, native.renew_time, reload.finish)
end

loader.define_kind, loader.load = native.offer(define_kind), native.offer(load_files)
loader.restart = native.offer(reload.restart)

return loader
