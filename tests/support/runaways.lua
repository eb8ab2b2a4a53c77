-- Scripts that would never end. test_runaways.c expects each test to fail with the words that
-- follow the colon in its name.
local function spin()
  while true do
    pcall(function() while true do end end) -- luacheck: ignore 542
  end
end

local Host = State("Host")
Host.can_equip, Host.can_fire = true, true

local instance
function Host:enter()
  instance = self
end

local function host()
  local hero = world.spawn("hero")
  hero:change_state("Host")
  return instance, hero
end

local function shoot(t, on_shot)
  local _, hero = host()
  world.spawn("dummy", { position = vec3(200, 0, 0) })
  hero:equip("pistol")
  hero:end_equip()
  hero:change_state("Host")
  hero.equipment.on_shot = on_shot
  hero.input:tap("attack")
  t:step()
end

local PLACES = {
  timer = function() world.after(0, spin) end,
  task = function() world.run(function() wait(0) spin() end) end,
  condition = function() world.run(function() wait_until(spin) end) end,
  mark = function() host():play("sword_combo"):at("Attack1", 0, spin) end,
  on_shot = function(t) shoot(t, spin) end,
  falloff = function(t) shoot(t, function(_, _, shot) shot.falloff = spin end) end,
  projectile = function()
    world.projectile({ position = vec3.up, velocity = vec3(0, 0, -999), on_hit = spin })
  end,
  exit = function()
    local state, hero = host()
    state.exit = spin
    hero:remove()
  end,
  on_damage = function()
    local state, hero = host()
    state.on_damage = spin
    pcall(hero.damage, hero, { amount = 1 })
  end,
  ["an error's __tostring"] = function()
    world.after(0, function() error(setmetatable({}, { __tostring = spin })) end)
  end,
  ["a key's __tostring"] = function()
    world.spawn("hero", { [setmetatable({}, { __tostring = spin })] = 1 })
  end,
  ["a hook that is a cycle of __call"] = function()
    local metatable = {}
    metatable.__call = setmetatable({}, metatable)
    host().update = metatable.__call
  end,
  ["a section that jumps to itself"] = function()
    local state = host()
    function state.on_section(_, actor) actor.montage:jump("Attack1") end
    state:play("sword_combo")
  end,
  ["a listener that emits what it hears"] = function()
    world.on("echo", function() world.emit("echo") end)
    world.emit("echo")
  end,
  ["a montage with no hooks"] = function(t)
    local section = { name = "A", frames = 0.01, next = "A", root_motion = { 1, 0, 0 } }
    t:reload({ ["content/montages/blur.json"] = { frame_rate = 1000, sections = { section } } })
    for _ = 1, 50 do
      host():play("blur", { rate = 1000 })
    end
  end,
}

for place, start in pairs(PLACES) do
  test(place .. ": endless loop", function(t)
    start(t)
    t:step()
  end)
end

test("damage that deals damage: stack overflow", function()
  local state, hero = host()
  function state.on_hurt() pcall(hero.damage, hero, { amount = 0 }) end
  hero:damage({ amount = 0 })
end)

test("a spawn that spawns: stack overflow", function()
  Brain("Breeder").start = function()
    world.spawn("dummy", { brain = "Breeder", position = vec3(#world.actors() * 100, 0, 0) })
  end
  world.spawn("dummy", { brain = "Breeder" })
end)

test("a task that starts a task: stack overflow", function()
  local function breed() pcall(world.run, breed) end
  breed()
end)

test("a montage that plays at its end: stack overflow", function()
  local state = host()
  function state:on_montage_end() self:play("roll"):stop() end
  state:play("roll"):stop()
end)

test("a deep task, while hooks are tracked: it ended", function(t)
  local function dive(depth) return depth == 0 and wait(0) or depth > 0 and dive(depth - 1) or 0 end
  world.run(function() dive(30000) end)
  t:step(2)
  error("it ended")
end)
