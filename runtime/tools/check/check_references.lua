-- Finds the names that scripts give as plain strings, and reports those that nothing has. Where a
-- call might be to a function of the game's own, it says nothing.

---@type CheckHost, table, Outline
local host, tokens, outline = ...

---@class NameKind
---@field names table<string, any>? Nil while the files that would say are themselves wrong.
---@field message string
---@field doubtful boolean? As for check_name.

---@param folder string
---@return table<string, ContentCopy>
local function files_in(folder)
  local found = {}
  for name, file in pairs(host.files) do
    found[name:match("^" .. folder .. "/(.*)") or false] = file
  end
  found[false] = nil
  return found
end

local montages = files_in("montages")

---@param list fun(section: table): table[] the named things of a section
---@param only ContentCopy? one montage, in place of all
---@return table<string, true>?
local function in_montages(list, only)
  local names = {}
  for _, montage in pairs(only and { only } or montages) do
    if not montage.sound then
      return nil
    end
    for _, section in ipairs(montage.json.sections) do
      for _, item in ipairs(list(section)) do
        names[item.name] = true
      end
    end
  end
  return names
end

---@param section table
---@return table[]
local function itself(section)
  return { section }
end

---The names that objects may have; nil if a script makes one up as it goes.
---@return table<string, true>?
local function object_names()
  local names = host.names.objects
  for _, file in ipairs(names and outline.files or {}) do
    local list = file.list
    for index = 1, #list do
      if list[index].text == "spawn_object" then
        local entry = tokens.arguments(list, index)[1]
        local name = tokens.field(list, entry, "name")
        local literal = name and name.first == name.last and list[name.first].value
        if literal then
          names[literal] = true
        elseif name or not entry or list[entry.first].text ~= "{" then
          return nil
        end
      end
    end
  end
  return names
end

---Every word and string of the game's own side, any of which the rules may take for a command.
---@return table<string, true>
local function command_names()
  local names = {}
  for _, file in ipairs(outline.files) do
    for index = 1, file.path:find("^scripts/effects/") and 0 or #file.list do
      names[file.list[index].value or file.list[index].text] = true
    end
  end
  return names
end

---@type table<string, NameKind>
local KINDS = {
  state = { names = outline.classes.State, message = 'no script defines State("%s")' },
  brain = { names = outline.classes.Brain, message = 'no script defines Brain("%s")' },
  trait = { names = outline.classes.Trait, message = 'no script defines Trait("%s")' },
  object_class = { names = outline.classes.Object, message = 'no script defines Object("%s")' },
  object_file = { names = files_in("objects"), message = 'no object "%s" in content/objects/' },
  -- A script may well ask for one that is not there, and is given nil.
  object = { names = object_names(), message = 'no level has an object "%s"', doubtful = true },
  marker = { names = host.names.markers, message = 'no level has a marker "%s"', doubtful = true },
  level = { names = files_in("levels"), message = 'no level "%s"' },
  montage = { names = montages, message = 'no montage "%s"' },
  weapon = { names = files_in("weapons"), message = 'no weapon "%s"' },
  character = { names = files_in("characters"), message = 'no character "%s"' },
  prop = { names = files_in("props"), message = 'no prop "%s"' },
  file = { names = host.files, message = 'no content file "%s"' },
  action = { names = host.names.actions, message = 'no action "%s" in content/input.json' },
  axis = { names = host.names.axes, message = 'no axis "%s" in content/input.json' },
  socket = { names = host.names.sockets, message = 'no socket "%s" in any skeleton or prop' },
  clip = { names = host.names.clips, message = 'no clip "%s" in any skeleton' },
  sound = { names = host.names.sounds, message = 'no sound "%s" in content/sounds/' },
  image = { names = host.names.images, message = 'no image "%s" in content/images/' },
  surface = { names = host.names.surfaces, message = 'no surface "%s"' },
  part = { names = host.names.parts, message = 'no character has a hurtbox "%s"' },
  property = { names = host.names.properties, message = '"%s" is no property to override' },
  number = { names = host.names.numbers, message = '"%s" is no number to multiply' },
  method = { names = outline.words, message = 'no script has a method "%s"' },
  command = { names = command_names(), message = 'no rules name a command "%s"', doubtful = true },
  event = {
    names = host.event_kinds,
    message = 'nothing logs an event of the kind "%s"',
    doubtful = true,
  },
  section = { names = in_montages(itself), message = 'no montage has a section "%s"' },
  window = {
    names = in_montages(function(section) return section.windows end),
    message = 'no montage has a window "%s"',
  },
}

-- What the arguments of each call name; a table is for an argument's fields. `*` is any receiver
-- but `self`.
local CALLS = {
  ["*:change_state"] = { "state" },
  ["*:equip"] = { "weapon" },
  ["*:attached_to"] = { "weapon" },
  ["*:socket"] = { "socket" },
  ["*:jump"] = { "section" },
  ["*:at"] = { "section", false, "method" },
  ["*:in_window"] = { "window" },
  ["self:play"] = { "montage" },
  ["self:attach"] = { "socket" },
  ["self:override"] = { "property" },
  ["self:release"] = { "property" },
  ["self:after"] = { false, "method" },
  ["self:every"] = { false, "method" },
  ["self:run"] = { "method" },
  ["self:on"] = { "event", "method" },
  ["self:projectile"] = { { prop = "prop" } },
  ["input:axis"] = { "axis" },
  ["input:set_axis"] = { "axis" },
  ["input:stick"] = { "axis", "axis" },
  ["input:set_stick"] = { "axis", "axis" },
  ["*:move_by_stick"] = { "axis", "axis" },
  ["world.on"] = { "event" },
  ["world.spawn"] = { "character", { brain = "brain" } },
  ["world.projectile"] = { { prop = "prop" } },
  ["world.spawn_object"] = { { object = "object_file", class = "object_class", prop = "prop" } },
  ["world.object"] = { "object" },
  ["world.load_level"] = { "level" },
  ["world.marker"] = { "marker" },
  ["world.content"] = { "file" },
  ["hud.content"] = { "file" },
  ["hud.send"] = { "command" },
  ["hud.socket"] = { false, "socket" },
  ["fx.sound"] = { { name = "sound" } },
  ["fx.stop_sound"] = { { name = "sound" } },
  ["fx.music"] = { { name = "sound" } },
  ["hud.image"] = { { name = "image" } },
  ["fx.flash"] = { { socket = "socket" } },
  ["fx.trail"] = { { socket = "socket", window = "window" } },
}
for method in ("pressed held held_time released consume clear press release tap"):gmatch("%S+") do
  CALLS["input:" .. method] = { "action" }
end

-- Words so common that a game may have its own, for an inventory say, however it defines them.
for call, wanted in pairs({
  ["*:give"] = { "weapon" },
  ["*:take"] = { "weapon" },
  ["*:add_trait"] = { "trait" },
  ["*:remove_trait"] = { "trait" },
  ["*:trait"] = { "trait" },
  ["self:multiply"] = { "number" },
  ["self:carry"] = { false, "socket" },
}) do
  CALLS[call] = not outline.assigned[call:match(":(.*)")] and wanted or nil
end

-- What a field is compared with, as in `actor.state == "Idle"`.
local FIELDS = {
  state = "state", weapon = "weapon", character = "character", section = "section",
  surface = "surface", part = "part",
}

---A name that may well be the game's own is `doubtful`: it is reported only if it is near a known
---one, and only as a warning.
---@param path string
---@param token Token
---@param kind NameKind
---@param doubtful boolean?
local function check_name(path, token, kind, doubtful)
  if not kind.names or kind.names[token.value] then
    return
  end
  local hint = host.suggest(token.value, kind.names)
  local line = ("%s:%d: %s%s"):format(path, token.line, kind.message:format(token.value), hint)
  if not doubtful then
    host.problem(line)
  elseif hint ~= "" then
    host.warning(line)
  end
end

---@param path string
---@param list Token[]
---@param span Span?
---@param wanted string|NameKind
local function check_expression(path, list, span, wanted)
  local kind = KINDS[wanted] or wanted --[[@as NameKind]]
  for _, token in ipairs(tokens.outcomes(list, span)) do
    check_name(path, token, kind, kind.doubtful)
  end
end

---The calls whose second argument depends on the first.
---@param path string
---@param list Token[]
---@param method string
---@param arguments Span[]
local function check_second(path, list, method, arguments)
  local first = arguments[1]
  local name = first and first.first == first.last and list[first.first].value
  if method == "override" and name == "locomotion" then
    check_expression(path, list, arguments[2], "clip")
  elseif method == "load_level" then
    local markers = (host.names.markers_by_level or {})[name or false]
    local message = markers and 'the level "' .. name:gsub("%%", "%%%%") .. '" has no marker "%s"'
    check_expression(path, list, tokens.field(list, arguments[2], "start"), {
      names = markers or host.names.markers,
      message = message or KINDS.marker.message,
    })
  elseif method == "play" and name and montages[name] then
    check_expression(path, list, tokens.field(list, arguments[2], "section"), {
      names = in_montages(itself, montages[name]),
      message = 'the montage "' .. name:gsub("%%", "%%%%") .. '" has no section "%s"',
    })
  end
end

---@param path string
---@param list Token[]
---@param index integer
---@return table?
local function find_call(path, list, index)
  local receiver, joint, name = list[index - 2].text, list[index - 1].text, list[index].text
  local definers = outline.methods[name] -- of a method of the game's own with this name
  local exact = CALLS[receiver .. joint .. name]
  if receiver == "self" then
    return not (definers and definers[path]) and exact or nil
  end
  local is_hook = host.roots.Equipment[name]
  return exact or (is_hook or not definers) and CALLS["*" .. joint .. name] or nil
end

---@param path string
---@param list Token[]
---@param index integer of a field's name
local function check_field(path, list, index)
  local name, call = list[index].text, find_call(path, list, index)
  local arguments = call and tokens.arguments(list, index) or {}
  for position, wanted in ipairs(call or {}) do
    if type(wanted) == "table" then
      for key, kind in pairs(wanted) do
        check_expression(path, list, tokens.field(list, arguments[position], key), kind)
      end
    elseif wanted then
      check_expression(path, list, arguments[position], wanted)
    end
  end
  if call then
    check_second(path, list, name, arguments)
  end
  local receiver, compares = list[index - 2].text, list[index + 1].text:find("^[=~]=")
  local is_whole = list[index + 2].value and list[index + 3].text ~= ".."
  if FIELDS[name] and compares and is_whole and receiver ~= "self" and receiver ~= "data" then
    check_name(path, list[index + 2], KINDS[FIELDS[name]], true)
  end
end

for _, file in ipairs(outline.files) do
  host.renew_time()
  for index = 1, #file.list do
    local joint = file.list[index - 1].text
    if joint == "." or joint == ":" then
      check_field(file.path, file.list, index)
    end
  end
end
