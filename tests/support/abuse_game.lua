-- A test for each function and each object of the game's API, and of `t`.
local abuse, api = require("lib.abuse"), require("lib.api")

local Keeper = State("Keeper")
Keeper.can_equip, Keeper.can_fire = true, true

local kept = {}
local function keep(role)
  return function(self) kept[role] = self end
end
Keeper.enter = keep("state")
Brain("Keeper").start = keep("brain")
Action("Keeper").start = keep("action")

local function nothing() end

local function hero(weapon)
  local actor = world.spawn("keeper", { position = vec3(math.random(-9000, 9000), 0, 0) })
  actor:equip(weapon or "rifle")
  actor:end_equip()
  actor:change_state("Keeper")
  return actor
end

local function state()
  hero()
  return kept.state
end

local SAMPLES = {
  Actor = hero,
  Input = function() return hero().input end,
  Player = function() return world.players()[1] end,
  Montage = function() return state():play("sword_combo") end,
  Projectile = function() return world.projectile({ position = vec3.up, life = 0.05 }) end,
  Handle = function() return state():every(1, nothing) end,
  Owner = state,
  ActorOwner = state,
  State = state,
  Equipment = function() return hero().equipment end,
  Action = function() return hero():unequip() and kept.state:start_action() and kept.action end,
  Brain = function() return hero() and kept.brain end,
  Vec3 = function() return vec3(1, 2, 3) end,
}

-- One of every kind that is live, and one whose actor has gone.
local function handles()
  local actor = hero()
  local owner = kept.state
  local list = {
    actor, actor.input, owner, owner:play("sword_combo"), owner:run(function() wait(1) end),
    owner:on("state", nothing), owner:projectile({ position = vec3.up }),
    world, world.content("game"), world.players()[1], Keeper,
  }
  actor:remove()
  return list
end

-- Whatever a call did, the world goes on: it steps, its numbers are numbers, and states change.
local function check_world(t)
  pcall(t.step, t) -- the game's scripts may object to what they were sent
  for _, actor in ipairs(world.actors()) do
    local sum = actor.position:length() + actor.velocity:length() + actor.yaw + actor.health
    t:ok(sum < math.huge, "a number of an actor")
    actor:remove()
  end
end

local function finish(t)
  t:level({})
  check_world(t)
  t:equal(hero().state, "Keeper")
end

local function in_task(action, ...)
  local arguments, succeeded, problem = table.pack(...), true, nil
  pcall(world.run, function() -- a callback that was passed in may fail
    succeeded, problem = pcall(action, table.unpack(arguments, 1, arguments.n))
  end)
  return succeeded, problem
end

-- These would run for hours or draw, as asked, so they get only what they must refuse.
local SLOW = { ["Test:step"] = true, ["Test:wait"] = true, ["Test:screenshot"] = true }
local function refused_values(spoilt)
  local list = {}
  for _, entry in ipairs(spoilt) do
    local value = entry.value
    if value ~= 1e6 and value ~= 1e9 and value ~= "%n%s%s\xff" then
      table.insert(list, entry)
    end
  end
  return list
end

-- These start whole games, so they get few values that they could accept.
local COSTLY = { ["Test:network"] = true, ["Network:join"] = true }
local FEW = { { value = 0 / 0, nan = "number" }, { value = 1e300 }, { value = true } }

-- What belongs to the test and not to its world lasts through all the calls.
local function lasting_receiver(t, owner)
  if owner == "Test" then
    return t
  end
  local network = t:network({ clients = 1 })
  local client = network.clients[1]
  SAMPLES.Client = function() return client end
  return ({ Network = network, Peer = client, Client = client, ClientInput = client.input })[owner]
    or error("add a sample of " .. owner)
end

local function caller(t, entry)
  local is_lasting = entry.is_method and not SAMPLES[entry.owner]
  local lasting = is_lasting and lasting_receiver(t, entry.owner)
  local sample = is_lasting and function() return lasting end or SAMPLES[entry.owner]
  return function(...)
    local succeeded, problem
    if entry.name == "Test:screenshot" and ... == "hero" then
      return true -- its good call, which would draw
    elseif entry.is_method then
      local receiver = sample()
      succeeded, problem = pcall(receiver[entry.key], receiver, ...)
    else
      succeeded, problem = in_task((entry.owner and _G[entry.owner] or _G)[entry.key], ...)
    end
    if succeeded and (entry.owner == "Test" or not is_lasting) then
      check_world(t)
    end
    return succeeded, problem
  end
end

test("{name} survives wrong arguments", api.game, function(t, entry)
  local spoilt = abuse.spoilt_values(handles())
  SAMPLES.fun = entry.name == "Test:raises" and function() return error end or nil
  SAMPLES.string = entry.name == "Test:screenshot" and function() return "hero" end or nil
  local is_in_world = SAMPLES[entry.owner] or not entry.is_method
  local is_online = COSTLY[entry.name] or not is_in_world and entry.owner ~= "Test"
  if is_online then
    -- Peers load no test file, so they lack the classes above.
    t:reload({ ["content/characters/keeper.json"] = false })
  end
  abuse.run({
    name = entry.name, parameters = entry.parameters, samples = SAMPLES, call = caller(t, entry),
    spoilt = COSTLY[entry.name] and FEW or SLOW[entry.name] and refused_values(spoilt) or spoilt,
    lenient = entry.name:find("^[Vv]ec3") or not is_in_world,
  })
  if entry.is_method and is_in_world then
    local method = SAMPLES[entry.owner]()[entry.key]
    for _, receiver in ipairs(spoilt) do
      pcall(method, receiver.value, "attack", 1, 1, nothing)
      pcall(method, receiver.value)
    end
  end
  if is_online then
    t:step()
    t:ok(world.tick > 0)
  else
    finish(t)
  end
end)

local OBJECTS = { "Actor", "Player", "Montage", "Projectile", "Handle", "Input", "Vec3" }

test("any value may be written to any field, or be a key, of", OBJECTS, function(t, class)
  local spoilt = abuse.spoilt_values(handles())
  for _, field in ipairs(api.fields[class] or {}) do
    local object = SAMPLES[class]()
    for _, entry in ipairs(spoilt) do
      local accepted = pcall(function() object[field.name] = entry.value end)
      t:ok(not (accepted and entry.nan), field.name .. " took a NaN")
      if accepted then
        check_world(t)
        object = SAMPLES[class]()
      end
    end
  end
  local object = SAMPLES[class]()
  for _, entry in ipairs(spoilt) do
    t:raises(function() return object[entry.value] end)
    t:raises(function() object[entry.value] = 1 end)
  end
  finish(t)
end)

local function edited_tables(class, run)
  test("a hook may put any value in a " .. class .. "'s {name}", api.fields[class],
    function(t, field)
      for _, entry in ipairs(abuse.spoilt_values(handles())) do
        local accepted = pcall(run, t, function(_, _, edited) edited[field.name] = entry.value end)
        t:ok(not (accepted and entry.nan and field.type:find(entry.nan)), "it took a NaN")
        check_world(t)
      end
      finish(t)
    end)
end

edited_tables("Damage", function(_, hook)
  local actor = hero()
  kept.state.on_damage = hook
  actor:damage({ amount = 1 })
end)

edited_tables("PendingShot", function(t, hook)
  local actor = hero()
  world.spawn("dummy", { position = actor.position + vec3(200, 0, 0) })
  actor.equipment.on_shot = hook
  actor.input:tap("attack")
  t:step()
end)

test("{name} survives wrong arguments", api.effects, function(t, entry)
  t:view(hero())
  world.emit("abuse", { name = entry.name })
  t:step()
  local items = t:hud()
  t:equal(items[#items].text, entry.name)
end)
