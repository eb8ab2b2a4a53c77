local support = require("tests.scenarios.support")

test("a roll is invulnerable only in its window", function(t)
  local hero = world.spawn("hero")
  hero.input:set_axis("move_right", 1)
  hero.input:tap("avoid")
  t:step(10)
  t:equal({ hero.state, hero:damage({ amount = 10 }) }, { "Roll", false, "invulnerable" })
  t:wait_until(function() return not hero.montage:in_window("invulnerable") end)
  t:equal({ hero.state, hero:damage({ amount = 10 }) }, { "Roll", true })
  t:ok(hero.position.y > 200)
end)

test("a hit interrupts for at most 0.6 s", function(t)
  local hero = support.armed(t, "sword")
  hero.input:tap("attack")
  t:step(5)
  hero:damage({ amount = 10, hit_stop = 0.08 })
  t:equal({ hero.state, hero.health }, { "Hit", 90 })
  t:wait(0.6)
  t:equal(hero.state, "Idle")
end)

test("death is final, and the player comes back as a new actor", function(t)
  local player, hero = world.players()[1], world.spawn("hero", { position = vec3(500, 0, 0) })
  player:possess(hero)
  hero:damage({ amount = 500 })
  hero:change_state("Idle")
  t:wait(2.9)
  t:equal({ hero.state, hero.health, player.actor }, { "Dead", 0, hero })
  t:wait(0.1)
  t:equal({ hero.valid, player.actor.health, player.actor.state }, { false, 100, "Idle" })
  t:equal(player.actor.position, world.player_start().position)
end)

test("a grunt approaches, circles, winds up and strikes", function(t)
  local hero = world.spawn("hero")
  local grunt = world.spawn("grunt", { position = vec3(900, 0, 0), yaw = 180 })
  t:wait_until(function() return grunt.state == "Attack" end, 10)
  t:ok(math.abs(grunt.position.y) > 30, "it came round the side")
  local wind_up = world.time
  t:wait_until(function() return hero.health < 100 end)
  t:ok(world.time - wind_up >= 0.5, "there is time to react")
end)

test("a grunt leaves dummies and its friends alone", function(t)
  support.dummy(200)
  world.spawn("grunt")
  world.spawn("grunt", { position = vec3(0, 200, 0) })
  t:wait(6)
  t:equal(t:events("hit"), {})
end)

test("a grunt can be beaten", function(t)
  local hero = support.armed(t, "sword")
  local grunt = world.spawn("grunt", { position = vec3(700, 0, 0), yaw = 180 })
  t:wait_until(function()
    local offset = grunt.position - hero.position
    hero.aim_yaw = offset:yaw()
    if offset:length() < 150 then
      hero.input:tap("attack")
    end
    return grunt.state == "Dead"
  end, 30)
  t:ok(hero.health > 50)
end)

test("in the arena, the fallen come back", function(t)
  t:level("arena")
  local count, first = #world.actors(), world.actors()[1]
  first.team = "blue"
  t:start_rules()
  local post = first.position
  first:damage({ amount = first.health, knockback = 600 })
  t:wait(6.1)
  local actors = world.actors()
  t:equal({ first.valid, #actors, actors[count].position }, { false, count, post })
  t:equal(actors[count].team, "blue")
end)
