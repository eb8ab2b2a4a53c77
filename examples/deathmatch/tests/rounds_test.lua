local support = require("tests.support")

---A match of two players and no bots.
local function duel(t, changes)
  changes.fighters = 0
  support.change_match(t, changes)
  t:replay({ format = 1, ticks = 2, players = { 1, 2 } })
  return table.unpack(world.players())
end

local function scores()
  local list = {}
  for place, contestant in ipairs(world.shared.roster) do
    list[place] = { contestant.name, contestant.kills, contestant.deaths }
  end
  return list
end

test("a kill scores and is told, and the victim comes back far from the killer", function(t)
  local one, two = duel(t, {})
  local body = assert(one.actor)
  support.kill(body, two.actor)
  t:step()
  t:equal(scores(), { { "Player 2", 1, 0 }, { "Player 1", 0, 1 } })
  t:ok(support.shows(t, "Killed by Player 2"))
  t:wait(world.content("match").respawn_time)
  t:equal({ body.valid, one.actor.health }, { false, 100 })
  t:ok(one.actor.position:distance(two.actor.position) > 3000)
end)

test("killing yourself costs a point", function(t)
  local one = duel(t, {})
  support.kill(one.actor, one.actor)
  t:step()
  t:equal(scores()[2], { "Player 1", -1, 1 })
end)

test("the shield of a new fighter lasts until it fires, or for two seconds", function(t)
  local one, two = duel(t, {})
  t:wait(0.5)
  t:ok(one.actor.invulnerable)
  one.actor.input:tap("attack")
  t:step(2)
  t:equal({ one.actor.invulnerable, two.actor.invulnerable }, { false, true })
  t:wait(1.5)
  t:equal(two.actor.invulnerable, false)
end)

test("the winning kill plays slowly, and each round is on the other level", function(t)
  duel(t, { kills_to_win = 1, results_time = 1 })
  for round, level in ipairs({ "yard", "foundry", "yard" }) do
    local one, two = table.unpack(world.players())
    t:equal({ world.level, world.shared.round, scores()[1][2] }, { level, round, 0 })
    support.kill(two.actor, one.actor)
    t:step()
    t:equal(world.time_scale, 0.25)
    t:wait(0.6)
    t:equal(world.time_scale, 1)
    t:ok(support.shows(t, "You win"))
    t:wait(0.5)
  end
end)

test("a tie when time runs out is a draw, after which nobody can be hurt", function(t)
  local one = duel(t, { round_time = 3 })
  t:wait(3.6)
  t:ok(support.shows(t, "A draw"))
  t:equal(one.actor:damage({ amount = 1 }), false)
end)

test("the scoreboard shows while its key is held", function(t)
  t:replay({ format = 1, ticks = 2 })
  t:equal(support.shows(t, "KILLS"), false)
  world.players()[1].input:press("scores")
  t:step()
  t:ok(support.shows(t, "KILLS") and support.shows(t, "Anvil"))
end)
