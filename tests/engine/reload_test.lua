-- Saves in a running game: every kind of file, changed, added and deleted.
local saves = require("tests.engine.saves")
local support = require("tests.scenarios.support")
local copy, edit = saves.copy, saves.edit

local function attack_script(word)
  return ([[
    local Attack = State("Attack", "Base")
    require("lib.moves").ground.Attack = { action = "attack" }
    function Attack:enter(actor)
      actor.data.entries = (actor.data.entries or 0) + 1
      self:start_action()
    end
    function Attack:update(actor) actor.data.word = %q end
    function Attack:on_action_end(actor) actor:change_state("Idle") end
  ]]):format(word)
end

test("an edit in mid-swing runs next tick, and the combo carries on", function(t)
  t:reload({ ["scripts/states/attack.lua"] = attack_script("old") })
  local hero = support.armed(t, "sword")
  local function chain_to(section)
    hero.input:tap("attack")
    t:wait_until(function() return hero.montage and hero.montage.section == section end)
    t:step(4)
  end
  chain_to("Attack1")
  chain_to("Attack2")
  local frame = hero.montage.frame
  t:reload({ ["scripts/states/attack.lua"] = attack_script("new") })
  t:equal({ hero.data.word, hero.montage.frame }, { "old", frame })
  t:step()
  t:equal(hero.data.word, "new")
  t:near(hero.montage.frame, frame + 0.5)
  chain_to("Attack3")
  t:equal(hero.data.entries, 1)
end)

local function burning_script(damage, factor)
  return ([[
    local DAMAGE = %d
    local count = 0
    local function scaled(amount) return amount * %d end
    local Burning = State("Burning")
    function Burning:update(actor)
      count = count + 1
      actor.data.count, actor.health = count, actor.health - scaled(DAMAGE)
    end
    function Burning:enter() self:after(0.5, "flare") end
    function Burning:flare(actor) actor:emit("flare", { damage = DAMAGE }) end
  ]]):format(damage, factor)
end

local function burning_dummy(t)
  t:reload({ ["scripts/burning.lua"] = burning_script(10, 1) })
  local dummy = world.spawn("dummy", { brain = false })
  dummy:change_state("Burning")
  return dummy
end

test("an edited local and helper apply, and a count carries on", function(t)
  local dummy = burning_dummy(t)
  t:step(3)
  t:reload({ ["scripts/burning.lua"] = burning_script(20, 2) })
  t:step(2)
  t:equal({ dummy.data.count, dummy.health }, { 5, dummy.max_health - 3 * 10 - 2 * 40 })
end)

test("a timer fires once, on time, across a reload", function(t)
  burning_dummy(t)
  t:step(10)
  t:reload({ ["scripts/burning.lua"] = burning_script(1, 1) })
  t:step(60)
  local flares = t:events("flare")
  t:equal({ #flares, flares[1].tick, flares[1].damage }, { 1, 30, 1 })
end)

test("one broken file keeps every other edit out", function(t)
  local dummy = burning_dummy(t)
  local hash = t:hash()
  for path, text in pairs({
    ["scripts/zz.lua"] = "local x = \n\nend",
    ["scripts/effects/zz.lua"] = "\n\nerror('no')",
    ["content/zz.json"] = "{\n\n]",
  }) do
    t:raises(function()
      t:reload({ ["scripts/burning.lua"] = burning_script(99, 1), [path] = text })
    end, path .. ":3:")
    t:equal(t:hash(), hash)
  end
  t:step()
  t:equal(dummy.health, dummy.max_health - 10)
end)

test("a file can be added, and deleted once nothing uses it", function(t)
  local dummy = burning_dummy(t)
  local function delete() t:reload({ ["scripts/burning.lua"] = false }) end
  t:raises(delete, 'State("Burning") is gone, but actor 1 (dummy) is using it')
  dummy:change_state("Idle")
  delete()
  t:raises(function() dummy:change_state("Burning") end, 'no script defines State("Burning")')
end)

test("content that is in use cannot be removed", function(t)
  t:reload({
    ["content/characters/ghost.json"] = { extends = "hero", weapons = { "sword" } },
    ["content/levels/void.json"] = {},
  })
  local ghost = support.armed(t, "sword", "ghost")
  ghost.input:tap("attack")
  t:step(3)
  t:level("void")
  local renamed = copy(world.content("montages/sword_combo"))
  renamed.sections[1].name = "Opening"
  for _, case in ipairs({
    { "characters/ghost", false, "is gone, but actor 1 is one" },
    { "characters/ghost", { extends = "hero", weapons = {} }, "actor 1 is holding it" },
    { "levels/void", false, "is gone, but it is being played" },
    { "montages/sword_combo", renamed, '"Attack1" is gone, but actor 1 (ghost) is playing it' },
    { "montages/sword_draw", false, 'no montage "sword_draw"' },
  }) do
    t:raises(function() t:reload({ ["content/" .. case[1] .. ".json"] = case[2] }) end, case[3])
  end
end)

test("a weapon's numbers reach a swing that has begun", function(t)
  local hero = support.armed(t, "sword")
  local dummy = world.spawn("dummy", { position = vec3(130, 0, 0), brain = false })
  hero.input:tap("attack")
  t:step(3)
  edit(t, "weapons/sword", function(sword) sword.action.damage[1] = 77 end)
  t:wait(1)
  t:equal(dummy.health, dummy.max_health - 77)
end)

test("a playing montage keeps its section by name, and takes its new cues", function(t)
  local hero = support.armed(t, "sword")
  hero.input:tap("attack")
  t:step(4)
  local tick, frame = world.tick, hero.montage.frame
  edit(t, "montages/sword_combo", function(montage)
    montage.sections[1].notifies = { { frame = frame + 5, name = "added" } }
    table.insert(montage.sections, 1, { name = "Prelude", frames = 3 })
  end)
  t:equal({ hero.montage.section, hero.montage.frame }, { "Attack1", frame })
  t:step(20)
  local notifies = t:events("notify", hero)
  t:equal({ notifies[#notifies].name, notifies[#notifies].tick }, { "added", tick + 10 })
end)

test("a character's edits reach the living, and the rest keeps its running value", function(t)
  t:reload({ ["content/characters/ox.json"] = { health = 100, data = { a = 1, b = 1 } } })
  local ox = world.spawn("ox")
  ox.health, ox.data.b = 50, 5
  t:reload({ ["content/characters/ox.json"] = { health = 300, data = { a = 2, b = 1 } } })
  t:equal({ ox.health, ox.max_health, ox.data }, { 150, 300, { a = 2, b = 5 } })
end)

test("a held action stays itself when another is added before it", function(t)
  local hero = world.spawn("hero")
  hero.input:press("sprint")
  t:step()
  edit(t, "input", function(input) input.actions.aardvark = { "K" } end)
  t:equal({ hero.input:held("sprint"), hero.input:held("aardvark") }, { true, false })
end)

test("a press keeps its age when another action is added before it", function(t)
  local hero = world.spawn("hero")
  t:step(30)
  hero.input:press("sprint")
  t:step(1 + 6)
  edit(t, "input", function(input) input.actions.aardvark = { "K" } end)
  t:equal({ hero.input:consume("sprint", 5 / 60), hero.input:consume("sprint", 6 / 60) },
    { false, true })
end)

test("a game's own table follows its file", function(t)
  t:reload({ ["content/loot.json"] = { gold = 1 } })
  local loot = world.content("loot")
  t:reload({ ["content/loot.json"] = { gold = 2 } })
  t:equal(loot.gold, 2)
  t:reload({ ["content/loot.json"] = false })
  t:raises(function() world.content("loot") end, "loot")
end)

test("a skeleton's edit moves a socket at once", function(t)
  local dummy = world.spawn("dummy")
  local before = dummy:socket("hand_r")
  edit(t, "skeletons/mannequin", function(skeleton)
    for _, socket in ipairs(skeleton.sockets) do
      local at = socket.at or { 0, 0, 0 }
      socket.at = { at[1], at[2], at[3] + 10 }
    end
  end)
  t:near(dummy:socket("hand_r"):distance(before), 10, 0.01)
end)

test("a clip's edit moves the pose at once", function(t)
  local dummy = world.spawn("dummy")
  local before = dummy:socket("head")
  edit(t, "clips/idle", function(clip) clip.keys[1].body.at[3] = clip.keys[1].body.at[3] - 10 end)
  t:near(dummy:socket("head"), before - vec3(0, 0, 10), 0.01)
end)

test("the next draw takes an edited table of weapon montages", function(t)
  local hero = world.spawn("hero")
  edit(t, "weapon_montages", function(tags)
    tags["weapon.gun.pistol"].third_person.equip = "rifle_draw"
  end)
  hero:equip("pistol")
  t:equal(t:events("montage_start", hero)[1].montage, "rifle_draw")
end)

test("the running rules become those that game.json now names", function(t)
  t:start_rules()
  t:reload({ ["scripts/duel.lua"] = "Rules('Duel').update = function() world.spawn('dummy') end" })
  edit(t, "game", function(game) game.rules = "Duel" end)
  t:step(2)
  t:equal(#world.actors(), 2)
end)

test("rules stop when game.json drops them, and start when it names some", function(t)
  t:start_rules()
  t:reload({ ["scripts/duel.lua"] = [[
    Rules("Duel").start = function(self) self:every(0.1, function() world.emit("bell") end) end
  ]] })
  for _, case in ipairs({ { false, 0 }, { "Duel", 10 }, { false, 10 } }) do
    edit(t, "game", function(game) game.rules = case[1] end)
    t:wait(1)
    t:equal(#t:events("bell"), case[2])
  end
end)

test("an edited effect is the one that plays", function(t)
  local function effect(size)
    return ("local Ping = Effects('Ping'); function Ping:ping() fx.flash({ position = "
      .. "vec3(0, 0, 0), size = %d }) end"):format(size)
  end
  local dummy = world.spawn("dummy")
  for size = 1, 2 do
    t:reload({ ["scripts/effects/ping.lua"] = effect(size) })
    dummy:emit("ping")
    t:equal({ #t:effects("flash"), t:effects("flash")[size].size }, { size, size })
  end
end)

test("a reload compares data that is wide or deep without delay", function(t)
  local function character(last)
    local keys = {}
    for index = 1, 50000 do
      keys[index] = ('"key%d": 0'):format(index)
    end
    local deep = ('{"in": '):rep(60) .. "1" .. ("}"):rep(60)
    local text = '{"data": {"deep": %s, %s, "last": %d}}'
    return { ["content/characters/vast.json"] = text:format(deep, table.concat(keys, ","), last) }
  end
  t:reload(character(1))
  local data = world.spawn("vast").data
  data.key7 = "running"
  t:reload(character(2))
  t:equal({ data.key7, data.last }, { "running", 2 })
end)

test("next finds a key that a reload adds to large data", function(t)
  t:reload({ ["content/characters/vast.json"] = { data = { b = 1 } } })
  local data = world.spawn("vast").data
  for index = 1, 30 do
    data["key" .. index] = index
  end
  for _ = 1, 30 do
    t:equal(next(data), "b")
  end
  t:reload({ ["content/characters/vast.json"] = { data = { a = 1, b = 1 } } })
  t:equal(next(data), "a")
end)

test("a held gun stays in hand when the list is reordered, and takes an edited reserve", function(t)
  local hero = support.armed(t, "rifle")
  edit(t, "characters/hero", function(character) character.weapons = { "rifle", "sword" } end)
  t:equal({ hero.weapon, hero.equipped }, { "rifle", true })
  hero.reserve = 7
  edit(t, "weapons/rifle", function(rifle) rifle.fire.damage = 11 end)
  t:equal(hero.reserve, 7)
  edit(t, "weapons/rifle", function(rifle) rifle.fire.reserve = 333 end)
  t:equal(hero.reserve, 333)
end)

test("an action that a save removes no longer starts", function(t)
  local hero = support.armed(t, "sword")
  edit(t, "weapons/sword", function(sword) sword.action = false end)
  hero.input:tap("attack")
  t:step(2)
  t:equal({ hero.state, hero.montage }, { "Idle" })
end)

test("a pushed axis stays itself when another is added before it", function(t)
  local hero = world.spawn("hero")
  hero.input:set_axis("move_forward", 0.5)
  t:step()
  edit(t, "input", function(input) input.axes.lean = { positive = { "T" } } end)
  t:equal({ hero.input:axis("move_forward"), hero.input:axis("lean") }, { 0.5, 0 })
end)
