local BAD = { delay = 0.15, jitter = 0.05, loss = 0.15, duplicates = 0.1, reordering = 0.1 }

local function bad_link(options)
  for key, value in pairs(BAD) do
    options[key] = value
  end
  return options
end

local function count(lines, text)
  local found = 0
  for _, line in ipairs(lines) do
    found = found + (line:find(text, 1, true) and 1 or 0)
  end
  return found
end

local function arm(t, net, client, weapon, y)
  net:run(("me.position = vec3(0, %d, 0) me:equip('%s')"):format(y, weapon), client)
  t:wait_until(function() return client:actor().equipped end)
end

test("every round of a long fight is shown once on every screen", { 1, 2, 3 }, function(t, seed)
  local net = t:network(bad_link({ seed = seed }))
  local rifle, pistol = net.clients[1], net.clients[2]
  arm(t, net, rifle, "rifle", 300)
  arm(t, net, pistol, "pistol", -300)
  for round = 1, 10 do
    rifle:link({ delay = round % 2 == 0 and 0.15 or 0.3 })
    rifle.input:press("attack")
    pistol.input:tap("attack")
    t:step(9)
    rifle.input:release("attack")
    t:step(21)
  end
  t:wait(1)
  t:equal(#net.server:events("shot", pistol:actor()), 10)
  t:equal(#pistol:effects("tracer"), #net.server:events("shot"))
  -- A release that comes late lets the server fire a round more; one after a late press, fewer.
  t:near(#rifle:effects("tracer"), #net.server:events("shot"), 5)
end)

test("the shooter's flash is first person, and everyone else's is third", function(t)
  t:reload({
    ["scripts/effects/probe.lua"] = [[
      local Probe = Effects("Probe")
      function Probe:shot(shot) log("first person: " .. tostring(shot.first_person)) end
    ]],
  })
  local net = t:network({ delay = 0.1 })
  arm(t, net, net.clients[1], "pistol", 300)
  net.clients[1]:view("first")
  net.clients[2]:view("first")
  net.clients[1].input:tap("attack")
  net:settle()
  t:equal(count(net.clients[1]:log(), "first person: true"), 1)
  t:equal(count(net.clients[2]:log(), "first person: false"), 1)
end)

test("the server decides a hit that the shooter saw otherwise", function(t)
  local net = t:network({ delay = 0.3 })
  local shooter, target = net.clients[1], net.clients[2]
  arm(t, net, shooter, "pistol", 300)
  net:run("me.position = vec3(600, 300, 0)", target)
  shooter:aim(0, -3)
  target.input:set_axis("move_right", 1)
  t:step(16)
  shooter.input:tap("attack")
  t:step()
  local id = target:actor().id
  t:equal(shooter:actor(id).health, 85, "it has not heard that the target ran")
  net:settle()
  t:equal(#net.server:events("damage"), 0)
  t:equal(shooter:actor(id).health, 100)
  t:equal(#shooter:effects("tracer"), 1)
end)

test("log waits for the server, and prints once", function(t)
  local net = t:network({ clients = 1, delay = 0.2 })
  local client = net.clients[1]
  net:run("world.on('jumped', function() log('hop') end)")
  client.input:tap("jump")
  t:step(5)
  t:equal(client:actor().state, "Jump")
  t:equal(count(client:log(), "hop"), 0)
  t:wait(1)
  t:equal(count(client:log(), "hop"), 1)
  t:equal(count(net.server:log(), "hop"), 1)
end)

test("a save reloads every peer after the same tick", function(t)
  local net = t:network(bad_link({}))
  net.clients[1]:bot()
  t:wait(0.5)
  local line = ("Reloaded at tick %d."):format(net.server:status().tick)
  t:reload({ ["scripts/new.lua"] = "log('new file')" })
  t:wait(1.5)
  for _, peer in ipairs({ net.server, net.clients[1], net.clients[2] }) do
    t:equal(count(peer:log(), line), 1)
    t:equal(count(peer:log(), "new file"), 1)
  end
end)

test("a script error is reported once on every peer, and the game goes on", function(t)
  t:reload({
    ["scripts/brains/dummy.lua"] = [[local Dummy = Brain("Dummy")
      function Dummy:update(actor) actor.health = actor.health - 1 error("oops") end]],
  })
  local net = t:network(bad_link({}))
  t:raises(function() net:run("world.spawn('dummy', { position = vec3(900, 0, 0) })") end, "oops")
  t:wait(1.5)
  for _, peer in ipairs({ net.server, net.clients[1], net.clients[2] }) do
    t:equal(#peer:problems(), 1)
    t:equal(count(peer:problems(), "scripts/brains/dummy.lua:2: oops"), 1)
    local ticks = peer:status().tick - peer:events("spawned")[3].tick
    t:equal(peer:actors()[3].health, 1000 - ticks)
  end
end)

test("a client measures its round trip", function(t)
  local net = t:network(bad_link({ seed = 5, clients = 1 }))
  t:wait(2)
  t:near(net.clients[1]:status().round_trip, 0.15 + 0.05 + 0.03, 0.05)
end)

test("mistakes with the network are named", function(t)
  t:raises(function() t:network({ lag = 1 }) end, 'no option "lag"')
  t:raises(function() t:network({ delay = 150 }) end, "delay must be a number from 0 to 2")
  t:raises(function() t:network({ level = "arna" }) end, 'did you mean "arena"')
  local client = t:network({ clients = 1 }).clients[1]
  t:raises(function() t:network() end, "only one network")
  t:raises(function() client.input:tap("atack") end, 'did you mean "attack"')
  client:leave()
  t:raises(function() client:actors() end, "has left")
  t:equal(client:status().playing, false)
end)
