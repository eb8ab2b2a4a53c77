-- Finds a newcomer's slips that load without complaint: a dot for a colon or the reverse, a state
-- with no parent to end it, a key of an action that nothing reads, a library that the file does not
-- have, and a hook for a trigger that is not there.

---@type CheckHost, table, Outline
local host, tokens, outline = ...

local LIBRARIES = { world = true, fx = true, hud = true }

---Whether `receiver.name` takes its receiver as the first argument.
---@param path string
---@param list Token[]
---@param index integer of the name
---@return boolean
local function is_method(path, list, index)
  local receiver, name = list[index - 2].text, list[index].text
  if receiver == "self" then
    local is_own = outline.methods[name] and outline.methods[name][path]
    return is_own or type(host.roots.State[name]) == "function"
  end
  return receiver == "actor" or (receiver == "input" and list[index - 3].text == ".")
end

---@param path string
---@param list Token[]
---@param index integer of a field's name
---@return string? warning
local function check_call(path, list, index)
  local receiver, joint, name = list[index - 2].text, list[index - 1].text, list[index].text
  if joint == ":" and LIBRARIES[receiver] and list[index - 3].text ~= "." then
    return ("call it with a dot: %s.%s(...)"):format(receiver, name)
  elseif joint == ":" and receiver == "super" and list[index - 3].text == "." then
    return ("call it with a dot, and pass self first: super.%s(...)"):format(name)
  elseif joint == "." and list[index + 2].text ~= receiver and is_method(path, list, index) then
    return ("call it with a colon: %s:%s(...)"):format(receiver, name)
  end
end

---@param list Token[]
---@param index integer of the name in `function Class.name(`
---@return string? warning
local function check_definition(list, index)
  local class, name, first = list[index - 2].text, list[index].text, list[index + 2].text
  if list[index - 1].text ~= "." or first == "self" or first:find("^_") then
    return nil
  end
  for kind, names in pairs(outline.classes) do
    if names[class] and host.roots[kind][name] then
      return ("define it with a colon: function %s:%s(...)"):format(class, name)
    end
  end
end

---@param path string
---@param list Token[]
local function check_joints(path, list)
  for index = 1, #list do
    local joint = list[index - 1].text
    if (joint == "." or joint == ":") and list[index + 1].text == "(" then
      local warning
      if tokens.defines(list, index) then
        warning = check_definition(list, index)
      else
        warning = check_call(path, list, index)
      end
      if warning then
        host.warning(("%s:%d: %s"):format(path, list[index].line, warning))
      end
    end
  end
end

---@param path string
---@param library string
---@param name string
---@return string? warning
local function check_library_use(path, library, name)
  local is_effect = path:find("^scripts/effects/")
  if library ~= "world" then
    if not (is_effect or path:find("^scripts/lib/")) then
      return ('only scripts/effects/ has "%s"'):format(library)
    end
    local known = host.names[library]
    return not known[name]
      and ('%s has no function "%s"%s'):format(library, name, host.suggest(name, known)) or nil
  elseif is_effect then
    return 'an effect script has no "world"; use hud.shared and hud.send'
  end
  local _, problem = pcall(function() return world[name] end)
  return tostring(problem):match("world has no field.*")
end

---@param path string
---@param list Token[]
local function check_libraries(path, list)
  local uses, may_be_local = {}, {}
  for index = 1, #list do
    local text, before = list[index].text, list[index - 1].text
    if LIBRARIES[text] and before ~= "." and before ~= ":" then
      local after = list[index + 1].text
      uses[#uses + 1] = after == "." and index or nil
      may_be_local[text] = may_be_local[text] or (after ~= "." and after ~= ":")
    end
  end
  for _, index in ipairs(uses) do
    local library = list[index].text
    local warning = not may_be_local[library]
      and check_library_use(path, library, list[index + 2].text)
    if warning then
      host.warning(("%s:%d: %s"):format(path, list[index].line, warning))
    end
  end
end

-- A script that speaks of a `trigger` may be giving one to an object that it spawns.
local function check_triggers()
  local triggers = not outline.words.trigger and host.names.triggers or {}
  for _, member in ipairs(outline.members) do
    local needs_one = member.name == "on_enter" or member.name == "on_leave"
    if member.kind == "Object" and needs_one and triggers[member.class] == false then
      local message = '%s: no object of the class "%s" has a "trigger", so its %s never runs'
      host.warning(message:format(member.place, member.class, member.name))
    end
  end
end

-- A file with any of these has thought about how its state ends.
local ENDINGS = { change_state = true, on_montage_end = true, final = true, resting = true }

---@param path string
---@param list Token[]
local function check_orphan(path, list)
  local orphan, plays
  for index = 1, #list do
    local text = list[index].text
    if ENDINGS[text] or (text == "State" and orphan) then
      return
    elseif text == "State" and list[index + 2].value and list[index + 3].text == ")" then
      orphan = list[index + 2]
    end
    plays = plays or (text == "play" and list[index - 2].text == "self")
  end
  for _, class in ipairs(host.classes.State) do
    if orphan and class.super and class.super.name == orphan.value then
      return
    end
  end
  if orphan and plays then
    local message = '%s:%d: State("%s") plays a montage, but has no parent and never changes state'
    host.warning(message:format(path, orphan.line, orphan.value) .. ", so nothing ends it")
  end
end

---@return table<string, true> keys those that scripts read as `params.key`
local function keys_read()
  local keys = {}
  for _, file in ipairs(outline.files) do
    local list = file.list
    for index = 1, #list do
      if list[index - 2].text == "params" and list[index - 1].text == "." then
        keys[list[index].text] = true
      end
    end
  end
  return keys
end

local function check_parameters()
  local read = keys_read()
  for name, file in pairs(host.files) do
    local holder = name:find("^weapons/") and "action" or "unarmed_action"
    local params = file.sound and file.json[holder]
    for key in pairs(type(params) == "table" and params or {}) do
      local hint = not outline.mentioned[key] and key ~= "class" and host.suggest(key, read)
      if hint and hint ~= "" then
        host.warning(("%s: %s.%s: no script reads this key%s"):format(file.path, holder, key, hint))
      end
    end
  end
end

for _, file in ipairs(outline.files) do
  host.renew_time()
  check_joints(file.path, file.list)
  check_libraries(file.path, file.list)
  check_orphan(file.path, file.list)
end
check_triggers()
check_parameters()
