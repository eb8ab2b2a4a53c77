-- The laws of reloading (docs/internals/reloading.md), over random cases. `game` is lent by
-- test_reload_laws.c. A case is a program A, edits that make B of it and C of that, and some play.

local game, folder = ...
local programs = dofile(folder .. "programs.lua")
local write = dofile(folder .. "writing.lua")

local LAWS = { "Fresh", "Undo", "Path", "Play", "Same", "Identity", "Report", "Error" }

local function new_case(seed)
  local roll = programs.generator(seed * 7919)
  local function seeds(count)
    local list = {}
    for index = 1, count do
      list[index] = roll(1 << 40)
    end
    return list
  end
  return { program = programs.new(roll), to_b = seeds(roll(3)), to_c = seeds(roll(2)),
    play = seeds(6 + roll(12)) }
end

local function save(files)
  local problems, report = game.save(files)
  assert(problems == "", problems)
  return report
end

local function ask(code)
  local answer = game.eval("return 'ok', " .. code)
  return answer:match("^ok ?(.*)") or error(answer)
end

local function behaviour()
  return game.hash() .. " " .. ask("kept.observe()")
end

local function split(text)
  local words = {}
  for word in text:gmatch("%S+") do
    words[#words + 1] = word
  end
  return words
end

-- A function that play holds never turns into another that was there before. Unless it is the one
-- that is written now, the save names it. One that a save both deletes and replaces was edited.
local function check_held(broken, tags, new_tags, functions, new_functions, report)
  new_tags = split(new_tags)
  for index, tag in ipairs(split(tags)) do
    local kind, id = tag:match("^([fc])(%d+)")
    local new_id, version = new_tags[index]:match("^[fc](%d+)%.(%d+)")
    id, new_id, version = tonumber(id), tonumber(new_id), tonumber(version)
    local written = new_functions[new_id]
    if id and new_id ~= id and (functions[new_id] or not new_id and new_functions[id]) then
      broken.Identity = ("%s became %s"):format(tag, new_tags[index])
    elseif new_id and not (written and written.version == version) and report then
      local place = functions[new_id].place
      if kind == "c" then -- on a later line, if its maker is tall
        place = place:gsub("%d+:$", "")
      end
      if not report:find(place, 1, true) then
        broken.Report = ("%s runs on, but the report is:\n%s"):format(new_tags[index], report)
      end
    end
  end
end

local function compare(broken, law, got, wanted)
  if got ~= wanted then
    broken[law] = ("got    %s\nwanted %s"):format(got, wanted)
  end
end

local function check_before_play(broken, b, c)
  game.restore("empty")
  save(b)
  local fresh = behaviour()
  game.restore("A")
  save(c)
  local direct = behaviour()
  game.restore("A")
  save(b)
  game.keep("B")
  compare(broken, "Fresh", behaviour(), fresh)
  game.restore("B")
  save(c)
  compare(broken, "Path", behaviour(), direct)
end

-- Gives what is broken, by law, and all that another process must see too.
local function check(case, only_digest)
  local program_b = programs.edited(case.program, case.to_b)
  local a, functions = write(case.program)
  local b, b_functions = write(program_b)
  local broken = {}
  game.restore("empty")
  save(a)
  if not only_digest then
    game.keep("A")
    check_before_play(broken, b, (write(programs.edited(program_b, case.to_c))))
    game.restore("A")
  end
  ask("kept.play(" .. table.concat(case.play, ", ") .. ")")
  local tags = ask("kept.call_held()")
  game.keep("played")
  local report = save(b)
  local b_tags = ask("kept.call_held()")
  local digest = table.concat({ b_tags, game.hash(), report or "" }, "\n")
  if only_digest then
    return broken, digest
  end
  compare(broken, "Play", ask("kept.has_own_tables_whole()"), "true")
  check_held(broken, tags, b_tags, functions, b_functions, report)
  save(a)
  compare(broken, "Undo", ask("kept.call_held()"), tags)
  local later, later_functions = write(programs.retouched(case.program))
  save(later)
  local after_undo = ask("kept.call_held()")
  game.restore("played")
  report = save(later)
  local later_tags = ask("kept.call_held()")
  check_held(broken, tags, later_tags, functions, later_functions, report)
  compare(broken, "Undo", after_undo, later_tags)
  return broken, digest
end

local function try(case, only_digest)
  local ran, broken, digest = pcall(check, case, only_digest)
  return ran and broken or { Error = broken }, digest or ""
end

local function lists_in(value, lists)
  lists[#lists + 1] = value[1] and value or nil
  for _, item in ipairs(value) do
    if type(item) == "table" then
      lists_in(item.value or item, lists)
    end
  end
  return lists
end

-- Takes out one statement, item, edit or step of play at a time, while the law stays broken.
local function shrink(case, law)
  repeat
    local has_shrunk = false
    for _, list in ipairs(lists_in(case.program, { case.to_b, case.to_c, case.play })) do
      for index = #list, 1, -1 do
        local item = table.remove(list, index)
        if try(case)[law] then
          has_shrunk = true
        else
          table.insert(list, index, item)
        end
      end
    end
  until not has_shrunk
end

local function show(seed, case, law)
  shrink(case, law)
  print(("Seed %d breaks %s:\n%s"):format(seed, law, try(case)[law]))
  local b = programs.edited(case.program, case.to_b)
  local versions = { case.program, b, case.to_c[1] and programs.edited(b, case.to_c) }
  for index, program in ipairs(versions) do
    local files = write(program)
    for number = 1, 3 do
      local text = files[("scripts/f%d.lua"):format(number)]
      if text then
        io.write("-- ", ("ABC"):sub(index, index), ", scripts/f", number, ".lua\n", text)
      end
    end
  end
  print("-- kept.play(" .. table.concat(case.play, ", ") .. ")\n")
end

local laws = {}

local function begin()
  game.eval(assert(io.open(folder .. "player.lua")):read("a"))
  game.keep("empty")
end

-- Prints a line for each case, for `laws.check` in another process.
function laws.print_digests(first, last)
  begin()
  for seed = first, last do
    print(game.digest(select(2, try(new_case(seed), true))))
  end
end

-- Gives the number of cases that broke a law. The first few for each law are shrunk and shown.
function laws.check(first, last, other_process)
  local MOST_SHOWN = 2
  local counts, failures, other = {}, 0, assert(io.popen(other_process))
  begin()
  for seed = first, last do
    local broken, digest = try(new_case(seed))
    if other:read("l") ~= tostring(game.digest(digest)) and not broken.Error then
      broken.Same = true
    end
    failures = failures + (next(broken) and 1 or 0)
    for law in pairs(broken) do
      counts[law] = (counts[law] or 0) + 1
      if counts[law] <= MOST_SHOWN and law == "Same" then
        print(("Seed %d gives another process another result than:\n%s"):format(seed, digest))
      elseif counts[law] <= MOST_SHOWN then
        show(seed, new_case(seed), law)
      end
    end
  end
  other:close()
  io.write(("Seeds %d to %d, cases that break"):format(first, last))
  for _, law in ipairs(LAWS) do
    io.write((" %s: %d"):format(law, counts[law] or 0))
  end
  print()
  return failures
end

return laws
