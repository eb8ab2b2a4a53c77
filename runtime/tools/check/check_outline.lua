-- What a game's scripts say, read from their text, so that it is known even if they do not load.

---@type CheckHost, table
local host, tokens = ...

---@class Member Something that a file puts in a class.
---@field kind string
---@field class string
---@field name string
---@field place string
---@field is_function boolean

---@class Outline
---@field files { path: string, list: Token[] }[] Those under scripts/.
---@field classes table<string, table<string, true>> The names that are declared, by kind.
---@field members Member[]
---@field methods table<string, table<string, true>> The paths that have each `function a:name`.
---@field assigned table<string, true> Every field that may hold a function of the game's own.
---@field mentioned table<string, true> Every string, and every field that is read.
---@field inherited table<string, table<string, true>> But for each `Class.super.name`, by kind.
---@field words table<string, true> Every name.
---@field emitted table<string, true> The kinds of event that scripts log.

---@param outline Outline
---@param list Token[]
---@param index integer of a field's name
---@param class { kind: string, name: string }?
---@param path string
local function note_field(outline, list, index, class, path)
  local name, is_function = list[index].text, tokens.defines(list, index)
  local holder = list[index - 2].text
  if is_function or (list[index + 1].text == "=" and holder ~= "self" and holder ~= "data") then
    outline.assigned[name] = true
  end
  if is_function and list[index - 1].text == ":" then
    outline.methods[name] = outline.methods[name] or {}
    outline.methods[name][path] = true
  elseif not is_function and list[index + 1].text ~= "=" then
    outline.mentioned[name] = true
    return
  end
  if class then
    table.insert(outline.members, {
      kind = class.kind,
      class = class.name,
      name = name,
      place = path .. ":" .. list[index].line,
      is_function = is_function or list[index + 2].text == "function",
    })
  end
end

---The variable that is given a new class, as `B` is in `local A, B = State("A"), State("B")`.
---@param list Token[]
---@param index integer of the class's kind
---@return string?
local function holder_of(list, index)
  local earlier = 0
  while list[index - 1].text == "," and list[index - 2].text == ")" do
    index = index - (list[index - 4].text == "," and 7 or 5) -- over one with a parent, or without
    earlier = earlier + 1
  end
  local first = index - 2
  while list[first - 1].text == "," and list[first - 2].is_name do
    first = first - 2
  end
  return list[index - 1].text == "=" and list[first + 2 * earlier].text or nil
end

---@param outline Outline
---@param path string
---@param list Token[]
local function read_file(outline, path, list)
  local held_in = {} -- the class in each local
  for index = 1, #list do
    local token, before = list[index], list[index - 1].text
    if token.value then
      outline.mentioned[token.value] = true
    elseif token.is_name then
      outline.words[token.text] = true
      local argument = list[index + (list[index + 1].text == "(" and 2 or 1)].value
      if argument and token.text == "emit" then
        outline.emitted[argument] = true
      end
      local is_inherited = before == "." and list[index - 2].text == "super"
      local heir = is_inherited and held_in[list[index - 4].text]
      if heir then
        outline.inherited[heir.kind][token.text] = true
      elseif before == "." or before == ":" then
        note_field(outline, list, index, held_in[list[index - 2].text], path)
      elseif list[index + 1].text == "=" and (before == "{" or before == ",") then
        local value = list[index + 2].text
        outline.assigned[token.text] = outline.assigned[token.text]
          or (value == "function" or value == token.text) or nil
      elseif argument and outline.classes[token.text] then
        outline.classes[token.text][argument] = true
        local holder = holder_of(list, index)
        if holder then
          held_in[holder] = { kind = token.text, name = argument }
        end
      end
    end
  end
end

---@return Outline
return function()
  local outline = {
    files = {}, classes = {}, members = {}, methods = {}, mentioned = {}, words = {}, emitted = {},
    assigned = {}, inherited = {},
  }
  for kind, classes in pairs(host.classes) do
    outline.classes[kind], outline.inherited[kind] = {}, {}
    for _, class in ipairs(classes) do
      outline.classes[kind][class.name] = true
    end
  end
  for path, text in pairs(host.scripts) do
    host.renew_time()
    local list = tokens.split(text)
    table.insert(outline.files, { path = path, list = list })
    read_file(outline, path, list)
  end
  return outline
end
