-- The rows of `riposte frames`. A class says which part of a montage is each of its attacks; the
-- timing comes from the montage.

---@type CheckHost
local host = ...
local class_questions = host.import("tools/check/check_classes")

local LONGEST_NAME = 255

local rows = {}

---@param file ContentCopy
---@param name string?
---@return table
local function find_section(file, name)
  for _, section in ipairs(file.json.sections) do
    if section.name == (name or section.name) then
      return section
    end
  end
  error(('frame_data: %s has no section "%s"'):format(file.path, name), 0)
end

---@param attack AttackData
---@param section table
---@return { from: number, to: number }[]
local function active_spans(attack, section)
  local spans = {}
  for _, notify in ipairs(section.notifies) do
    if notify.name == attack.notify then
      spans[#spans + 1] = { from = notify.frame, to = notify.frame }
    end
  end
  for _, window in ipairs(attack.notify and {} or section.windows) do
    if window.name == attack.window or (window.sweep and not attack.window) then
      spans[#spans + 1] = window
    end
  end
  return spans
end

---In frames from the start of the attack's section, through the sections that follow it.
---@param attack AttackData
---@param file ContentCopy
---@return number? first
---@return number? last
---@return number length
local function measure(attack, file)
  local first, last, length, seen = nil, nil, 0, {}
  local section = find_section(file, attack.section)
  while section and not seen[section] do
    for _, span in ipairs(active_spans(attack, section)) do
      first = math.min(first or math.huge, length + span.from)
      last = math.max(last or 0, length + span.to)
    end
    seen[section], length = true, length + section.frames
    section = section.next and find_section(file, section.next)
  end
  return first, last, length
end

---@param attack AttackData
---@param key string
---@param default number?
---@return number?
local function number_in(attack, key, default)
  local value = attack[key] or default
  if value ~= nil and type(value) ~= "number" then
    error(("frame_data: %s must be a number, not %s"):format(key, value), 0)
  end
  return value
end

---@param subject Subject
---@param attack AttackData
local function add_row(subject, attack)
  local params = subject.instance.params or {}
  local montage = attack.montage or params.montage
  local file = host.files["montages/" .. tostring(montage)]
  if not file then
    error(('frame_data: no montage "%s"'):format(montage), 0)
  end
  local first, last, length = measure(attack, file)
  local name = tostring(attack.name or find_section(file, attack.section).name)
  if #name > LONGEST_NAME or not utf8.len(name) then
    error(("frame_data: a name must be UTF-8, and at most %d bytes"):format(LONGEST_NAME), 0)
  end
  local rate = number_in(attack, "rate", params.play_rate or 1)
  local cancel = number_in(attack, "cancel")
  local held = number_in(attack, "charge", 0) * rate * file.json.frame_rate
  local holder = subject.key == "unarmed_action" and "character" or subject.file and "weapon"
  local weapon = attack.weapon or holder == "weapon" and subject.title or nil
  if weapon and not host.files["weapons/" .. tostring(weapon)] then
    error(('frame_data: no weapon "%s"'):format(weapon), 0)
  end
  table.insert(rows, {
    source = subject.title,
    attack = name,
    frame_rate = file.json.frame_rate,
    rate = rate,
    opens = first and held + first,
    closes = last and held + last,
    ends = held + length,
    cancel = cancel and held + cancel,
    damage = number_in(attack, "damage"),
    montage = not attack.notify and tostring(montage) or nil,
    section = find_section(file, attack.section).name,
    window = attack.window and tostring(attack.window),
    weapon = weapon and tostring(weapon),
    character = holder == "character" and subject.title or nil,
  })
end

---For an action that does not say: each section of its montage that sweeps.
---@param subject Subject
---@return AttackData[]
local function default_attacks(subject)
  local params = subject.key ~= "equipment" and subject.instance.params or {}
  local file, attacks = host.files["montages/" .. tostring(params.montage)], {}
  for _, section in ipairs(file and file.json.sections or {}) do
    if active_spans({}, section)[1] then
      local damage = type(params.damage) == "number" and params.damage or nil
      attacks[#attacks + 1] = { section = section.name, damage = damage }
    end
  end
  return attacks
end

class_questions.each(function(subject)
  for _, attack in ipairs(subject.instance:frame_data() or default_attacks(subject)) do
    add_row(subject, attack)
  end
end)

return { rows = rows }
