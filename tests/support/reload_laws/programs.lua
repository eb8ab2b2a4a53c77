-- Random programs, edits of them, and their text. A program is a list of statements, each of which
-- declares one value in one file. Every function gives a tag of its id and version: "f12.3".

local programs = {}

local FILES = 3
local KEYS = { "a", "b", "c", "d" }
local FORMS = { "local", "local", "field", "field", "both", "both", "block", "branch" }
local STYLES = { "plain", "copying", "extending", "State" }

function programs.generator(seed)
  return function(count)
    seed = seed * 6364136223846793005 + 1442695040888963407
    return ((seed ~ seed >> 29) >> 17) % count + 1
  end
end

local function copy(value)
  if type(value) ~= "table" then
    return value
  end
  local result = {}
  for key, item in pairs(value) do
    result[key] = copy(item)
  end
  return result
end
programs.copy = copy

local function new_id(program)
  program.ids = program.ids + 1
  return program.ids
end

local function any_statement(program, roll, kind)
  for _ = 1, #program > 0 and 4 or 0 do
    local statement = program[roll(#program)]
    if not kind or statement.value.kind == kind then
      return statement.id
    end
  end
end

local function new_function(program, roll)
  return { kind = "function", id = new_id(program), version = 1, is_tall = roll(2) == 1,
    uses = any_statement(program, roll) }
end

-- The items of a table are often all of one sort, as in real games.
local function new_value(program, roll, depth, sort)
  local choice = sort or roll(depth > 1 and 8 or 13)
  if choice <= 2 then
    return { kind = "number", number = roll(3) }
  elseif choice == 3 then
    return { kind = roll(3) == 1 and "counter" or "string", number = roll(3) }
  elseif choice <= 5 then
    return new_function(program, roll)
  elseif choice <= 8 then
    return { kind = "reference", to = any_statement(program, roll) }
  elseif choice == 13 and roll(12) == 1 then
    return { kind = "bulk", number = roll(3), to = any_statement(program, roll) }
  end
  local value = { kind = choice <= 10 and "record" or choice <= 12 and "list" or "set" }
  local items_sort = ({ 4, 6, depth < 1 and 9 or 1 })[roll(5)]
  for index = 1, roll(4) - (items_sort and 0 or 1) do
    value[index] = new_value(program, roll, depth + 1, items_sort)
    value[index].key = KEYS[index]
  end
  return value
end

local function new_class(program, roll)
  local class = { kind = "class", style = STYLES[program.style or roll(#STYLES)],
    parent = any_statement(program, roll, "class"), title = new_function(program, roll) }
  for index = 1, roll(3) - 1 do
    class[index] = roll(4) == 1 and new_value(program, roll, 1) or new_function(program, roll)
    class[index].key = KEYS[index]
  end
  return class
end

local function new_statement(program, roll)
  local value = roll(4) == 1 and new_class(program, roll) or new_value(program, roll, 0)
  local id = new_id(program)
  return { id = id, name = "v" .. id, file = roll(program.files), form = FORMS[roll(#FORMS)],
    value = value }
end

function programs.new(roll)
  local program = { ids = 0, files = roll(FILES), style = roll(2) == 1 and roll(#STYLES) or nil }
  for index = 1, 2 + roll(7) do
    program[index] = new_statement(program, roll)
  end
  return program
end

local function each_value(value, visit)
  visit(value)
  for _, item in ipairs(value) do
    each_value(item, visit)
  end
  if value.title then
    visit(value.title)
  end
end

local function any_value(statement, roll, is_wanted)
  local found = {}
  each_value(statement.value, function(value)
    found[#found + 1] = is_wanted(value) and value or nil
  end)
  return found[1] and found[roll(#found)]
end

local function has_items(value)
  return value[1] ~= nil
end

local function is_container(value)
  return value.kind == "list" or value.kind == "record" or value.kind == "class"
end

local function free_key(value)
  local key = "e"
  for _, item in ipairs(value) do
    key = #item.key >= #key and item.key .. "e" or key
  end
  return key
end

-- Each is given a statement and its place, and tells whether it found something to edit there.
local EDITS = {
  change = function(program, roll, statement)
    local value = any_value(statement, roll, function(it) return not is_container(it) end)
    if value and value.kind == "function" then
      value.version = value.version + 1
      value.uses = roll(3) > 1 and value.uses or any_statement(program, roll)
    elseif value then
      value.number, value.to = (value.number or 0) + 1, any_statement(program, roll)
    end
    return value
  end,
  retune = function(program)
    for _, statement in ipairs(program) do
      each_value(statement.value, function(value)
        value.number = value.number and value.number + statement.id
      end)
    end
    return true
  end,
  insert = function(program, roll, _, index)
    table.insert(program, index, new_statement(program, roll))
    return true
  end,
  insert_item = function(program, roll, statement)
    local value, item = any_value(statement, roll, is_container), new_value(program, roll, 1)
    if value then
      item.key = free_key(value)
      table.insert(value, roll(#value + 1), item)
    end
    return value
  end,
  delete = function(program, _, _, index)
    return table.remove(program, index)
  end,
  delete_item = function(_, roll, statement)
    local value = any_value(statement, roll, has_items)
    return value and table.remove(value, roll(#value))
  end,
  delete_file = function(program, _, statement)
    for index = #program, 1, -1 do
      if program[index].file == statement.file then
        table.remove(program, index)
      end
    end
    return true
  end,
  reorder = function(program, roll, _, index)
    local statement = table.remove(program, index)
    table.insert(program, roll(#program + 1), statement)
    return true
  end,
  reorder_items = function(_, roll, statement)
    local value = any_value(statement, roll, function(it) return it[2] end)
    if value then
      table.insert(value, table.remove(value, roll(#value - 1)))
    end
    return value
  end,
  rename = function(program, _, statement)
    statement.name = "v" .. new_id(program)
    return true
  end,
  rename_module = function(program)
    program.module = "M" .. new_id(program)
    return true
  end,
  redeclare = function(_, roll, statement)
    statement.form = FORMS[roll(#FORMS)]
    return true
  end,
  move = function(_, _, statement)
    statement.file = statement.file % FILES + 1
    return true
  end,
  reparent = function(program, roll, statement)
    statement.value.parent = any_statement(program, roll, "class")
    return statement.value.kind == "class"
  end,
}

local EDIT_NAMES = {
  "change", "change", "change", "insert", "insert_item", "delete", "delete_item", "delete_file",
  "reorder", "reorder_items", "reorder_items", "rename", "rename_module", "redeclare", "move",
  "reparent", "reparent", "retune",
}

-- One seed picks the same statement when others are taken out, so that a failure can be shrunk.
local function edit_once(program, seed)
  local roll, places, ranks = programs.generator(seed), {}, {}
  local edit = EDITS[EDIT_NAMES[roll(#EDIT_NAMES)]]
  for index, statement in ipairs(program) do
    places[index], ranks[index] = index, programs.generator(seed ~ statement.id << 40)(1 << 40)
  end
  table.sort(places, function(a, b) return ranks[a] < ranks[b] end)
  for _, index in ipairs(places) do
    if edit(program, programs.generator(seed + 1), program[index], index) then
      return
    end
  end
end

function programs.edited(program, seeds)
  program = copy(program)
  for _, seed in ipairs(seeds) do
    edit_once(program, seed)
  end
  return program
end

-- With a new version of about half of the functions.
function programs.retouched(program)
  program = copy(program)
  for _, statement in ipairs(program) do
    each_value(statement.value, function(value)
      value.version = value.version and value.version + value.id % 2 * 100
    end)
  end
  return program
end

return programs
