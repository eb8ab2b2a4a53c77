-- The game has no network code. These show that it needs none.
local support = require("tests.support")

local function names_on(net)
  return net:run([[local names = {}
    for _, contestant in ipairs(world.shared.roster) do table.insert(names, contestant.name) end
    table.sort(names)
    return table.concat(names, " ")]])
end

test("on a bad link, a headshot at a dodger wins, and a latecomer joins the next round", function(t)
  support.change_match(t, { fighters = 0, kills_to_win = 1, results_time = 1, shield_time = 0 })
  local net = t:network({ clients = 0, level = "yard", delay = 0.15, jitter = 0.02, loss = 0.1 })
  local ann, bob = net:join({ name = "Ann" }), net:join({ name = "Bob" })
  net:run("me:give('railgun') me.data.chosen_gun = 'railgun'", ann)
  net:run("me.position = vec3(-900, -1700, 0)", ann)
  net:run("me.position = vec3(-100, -1700, 0)", bob)
  bob:aim(180)
  t:wait(0.5)
  bob.input:set_axis("move_right", -0.3)
  t:wait(0.6)
  bob.input:set_axis("move_right", 0.3)
  t:step(8) -- too soon for Ann to have heard of his dodge

  local line = ann:shown(bob:actor()) + vec3(0, 0, 160) - ann:actor().eye
  ann:aim(line:yaw(), line:pitch())
  ann.input:tap("attack")
  t:wait_until(function() return bob:events("level_loaded")[1] end)
  net:settle()
  for _, peer in ipairs({ net.server, ann, bob }) do
    local kills = peer:events("scored")
    t:equal({ #kills, kills[1].victim.name, kills[1].headshot }, { 1, "Bob", true })
    t:equal(peer:events("round_over")[1].winner.name, "Ann")
  end

  local cy = net:join({ name = "Cy" })
  t:equal(#cy:actors(), 3)
  t:equal(net:run("world.level"), '"foundry"')
  t:equal(names_on(net), '"Ann Bob Cy"')
end)

test("a bot gives its place to a player, and takes it back; a menu stops nobody else", function(t)
  support.change_match(t, { fighters = 2 })
  local net = t:network({ clients = 0, level = "yard" })
  local ann = net:join({ name = "Ann" })
  t:equal(names_on(net), '"Ann Anvil"')
  local bob = net:join({ name = "Bob" })
  t:equal(names_on(net), '"Ann Bob"')

  ann.input:tap("pause")
  net:settle()
  t:equal(net:run("world.shared.menus[1] and not world.paused"), "true")
  bob:leave()
  net:settle()
  t:equal(names_on(net), '"Ann Anvil"')
end)
