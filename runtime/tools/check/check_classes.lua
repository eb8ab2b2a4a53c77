-- Asks a game's classes about themselves, with no actor and no play: `validate` and `frame_data`.

---@type CheckHost
local host = ...

local class_questions = {}

---@class Subject A class as one piece of content uses it, or by itself.
---@field title string The weapon, the character or the class.
---@field instance table
---@field file ContentCopy?
---@field key string Where its parameters are in the file.

local HOLDERS = {
  weapons = { { "equipment", "Equipment" }, { "action", "Action" } },
  characters = { { "unarmed_action", "Action" } },
}

---@param kind string
---@param name any
---@return table?
local function find_class(kind, name)
  for _, class in ipairs(host.classes[kind]) do
    if class.name == name then
      return class
    end
  end
end

---@return Subject[]
local function subjects()
  local list = {}
  for name, file in pairs(host.files) do
    local folder, title = name:match("^([^/]*)/(.*)")
    for _, holder in ipairs(HOLDERS[folder] or {}) do
      local params = file.json[holder[1]]
      local class = type(params) == "table" and find_class(holder[2], params.class)
      if class then
        local instance = setmetatable({ params = params }, { __index = class })
        table.insert(list, { title = title, instance = instance, file = file, key = holder[1] })
      end
    end
  end
  for _, kind in ipairs({ "State", "Brain", "Rules", "Trait", "Object" }) do
    for _, class in ipairs(host.classes[kind]) do
      local instance = setmetatable({}, { __index = class })
      table.insert(list, { title = class.name, instance = instance, key = "" })
    end
  end
  return list
end

---@class ReportData
---@field path string
---@field key string
---@field sound boolean
local Report = {}
local REPORT = { __index = Report }

---@param self ReportData
---@param key any
---@param message any
---@return string
local function line_of(self, key, message)
  local keys = self.key .. (self.key ~= "" and key and "." or "") .. (key or "")
  return self.path .. ": " .. keys .. (keys ~= "" and ": " or "") .. tostring(message)
end

function Report:problem(key, message)
  host.problem(line_of(self, key, message))
end

function Report:warning(key, message)
  host.warning(line_of(self, key, message))
end

function Report:file(name)
  world.content(name) -- raises if there is none, or if it does not parse
  local file = host.files[name]
  return setmetatable({ path = file.path, key = "", sound = file.sound }, REPORT)
end

function Report:one_of(key, name, choices, what)
  if choices[name] == nil then
    local names = {} -- since the choices may be a view of content, which is no table
    for choice in pairs(choices) do
      names[choice] = true
    end
    self:problem(key, ('no %s "%s"%s'):format(what, name, host.suggest(tostring(name), names)))
  end
  return choices[name]
end

function Report:number(key, value, least, most)
  least = least or 0
  if type(value) ~= "number" then
    self:problem(key, "this must be a number")
  elseif value < least or value > (most or math.huge) then
    local range = most and ("from %g to %g"):format(least, most) or ("at least %g"):format(least)
    self:problem(key, ("%g is out of range; it must be %s"):format(value, range))
  end
end

function Report:montage(key, name)
  local montages = {}
  for file_name, file in pairs(host.files) do
    if file_name:find("^montages/") then
      montages[file_name:sub(#"montages/" + 1)] = file.sound and file.json
    end
  end
  if name == nil then
    self:problem(key, "this needs the name of a montage")
  elseif montages[name] ~= nil or self.sound then -- or else loading may have said it
    return self:one_of(key, name, montages, "montage") or nil
  end
end

function Report:section(key, montage, name)
  local file, sections = host.files["montages/" .. tostring(montage)], {}
  if not (file and file.sound) then
    return nil
  end
  for _, section in ipairs(file.json.sections) do
    sections[section.name] = section
  end
  if not sections[name] then
    local hint = host.suggest(tostring(name), sections)
    self:problem(key, ('the montage "%s" has no section "%s"%s'):format(montage, name, hint))
  end
  return sections[name]
end

---Calls `visit` for each subject. An error in one does not stop the rest, and is passed over if
---something else is already known to be wrong, since that is its likely cause.
---@param visit fun(subject: Subject)
function class_questions.each(visit)
  for _, subject in ipairs(subjects()) do
    host.renew_time()
    local problem = host.attempt(visit, subject)
    if problem and host.all_loaded then
      local user = subject.file and subject.file.path or subject.title
      host.problem(problem .. " (for " .. user .. ")")
    end
  end
end

function class_questions.validate()
  class_questions.each(function(subject)
    local file = subject.file or { path = subject.title, sound = true }
    local report = { path = file.path, key = subject.key, sound = file.sound }
    subject.instance:validate(setmetatable(report, REPORT))
  end)
end

return class_questions
