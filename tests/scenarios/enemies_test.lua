local enemy = require("lib.enemy")
local route = require("lib.enemy.route")

local FLOOR = { center = { 0, 0, -50 }, size = { 4000, 4000, 100 } }

-- A wall at x = 0, between two values of y.
local function wall(from, to)
  return { center = { 0, (from + to) / 2, 150 }, size = { 20, to - from, 300 } }
end

local function sturdy_hero(position)
  local hero = world.spawn("hero", { position = position })
  hero.max_health, hero.health = 10000, 10000
  return hero
end

local function mindless_grunt(position)
  return world.spawn("grunt", { position = position, brain = false })
end

test("a grunt notices only what it can see", function(t)
  t:level({ solids = { FLOOR, wall(-500, 500) } })
  local hero = world.spawn("hero", { position = vec3(-300, 0, 0) })
  local grunt = world.spawn("grunt", { position = vec3(300, 0, 0) })
  t:wait(2)
  t:near(grunt.position, vec3(300, 0, 0), 1)
  hero.position = vec3(300, 600, 0)
  t:wait_until(function() return hero.health < 100 end, 10)
end)

test("a grunt searches where it lost its prey, and then goes back", function(t)
  local hero = world.spawn("hero", { position = vec3(1000, 0, 0) })
  local grunt = world.spawn("grunt", { data = { hunch_seconds = 0 } })
  t:wait(0.5)
  hero.position = vec3(9000, 0, 0)
  t:wait_until(function() return grunt.position:distance(vec3(1000, 0, 0)) < 150 end)
  t:wait_until(function() return grunt.position:length() < 150 end, 30)
end)

test("a grunt patrols its markers in order", function(t)
  local places = { vec3(-500, 0, 0), vec3(500, 0, 0), vec3(500, 900, 0) }
  local markers = {}
  for i, place in ipairs(places) do
    markers[i] = { name = "round_" .. i, position = { place.x, place.y, 0 } }
  end
  t:level({ solids = { FLOOR, wall(-300, 300) }, markers = markers })
  local grunt = world.spawn("grunt", { position = vec3(400, 0, 0), data = { patrol = "round_" } })
  for _, index in ipairs({ 2, 3, 1, 2 }) do
    t:wait_until(function() return grunt.position:distance(places[index]) < 100 end, 12)
  end
end)

test("grunts attack one at a time, and each has its turn", function(t)
  sturdy_hero()
  local grunts, has_swung = {}, {}
  for i = 1, 4 do
    grunts[i] = world.spawn("grunt", { position = vec3.from_yaw(90 * i) * 400 })
  end
  t:wait_until(function()
    local swinging = 0
    for i, grunt in ipairs(grunts) do
      swinging = swinging + (grunt.state == "Attack" and 1 or 0)
      has_swung[i] = has_swung[i] or grunt.state == "Attack"
    end
    assert(swinging <= 1, "two swing at once")
    return has_swung[1] and has_swung[2] and has_swung[3] and has_swung[4]
  end, 15)
end)

test("twenty grunts get through one doorway", function(t)
  t:level({ solids = { FLOOR, wall(-2000, -60), wall(60, 2000) } })
  local hero, grunts = sturdy_hero(vec3(-1200, 600, 0)), {}
  for i = 1, 20 do
    grunts[i] = world.spawn("grunt", { position = vec3(300 + i % 4 * 90, i // 4 * 90 - 200, 0) })
    grunts[i]:damage({ amount = 1, source = hero })
  end
  t:wait_until(function()
    for _, grunt in ipairs(grunts) do
      if grunt.position.x > -50 then
        return false
      end
    end
    return true
  end, 20)
end)

test("a grunt jumps a gap and drops from a ledge to reach its prey", function(t)
  t:level({ solids = {
    { center = { 0, 0, 100 }, size = { 400, 400, 200 } },
    { center = { 520, 0, 100 }, size = { 400, 400, 200 } },
    { center = { 1220, 0, -50 }, size = { 1000, 1000, 100 } },
  } })
  local hero = world.spawn("hero", { position = vec3(1300, 0, 0) })
  local grunt = world.spawn("grunt", { position = vec3(0, 0, 200) })
  grunt:damage({ amount = 1, source = hero })
  t:wait_until(function() return hero.health < 100 end, 12)
  t:equal(#t:events("jumped", grunt), 1)
end)

test("an enemy that is held up plans again", function(t)
  t:level({ solids = { FLOOR, wall(-2000, -100), wall(100, 900) } })
  local grunt, arrived = mindless_grunt(vec3(-400, 0, 0)), false
  world.run(function() arrived = enemy.go_to(grunt, vec3(400, 0, 0)) end)
  t:wait(0.5)
  world.spawn_object({ position = { 0, 0, 150 }, solid = { size = { 20, 200, 300 } } })
  t:wait_until(function() return arrived end, 10)
end)

test("an enemy goes by another door when someone stands in the nearest", function(t)
  t:level({ solids = { FLOOR, wall(-2000, -60), wall(60, 1500), wall(1620, 2000) } })
  mindless_grunt(vec3(0, 0, 0))
  local grunt, arrived = mindless_grunt(vec3(-400, 0, 0)), false
  world.run(function() arrived = enemy.go_to(grunt, vec3(400, 0, 0)) end)
  t:wait_until(function() return arrived end, 20)
end)

test("an enemy gives up, and says where, when someone stands in every door", function(t)
  t:level({ solids = { FLOOR, wall(-2000, -60), wall(60, 700), wall(820, 2000) } })
  mindless_grunt(vec3(0, 0, 0))
  mindless_grunt(vec3(0, 760, 0))
  local grunt, result = mindless_grunt(vec3(-400, 200, 0)), nil
  world.run(function() result = { enemy.go_to(grunt, vec3(400, 0, 0)) } end)
  t:wait_until(function() return result end, 30)
  t:equal(result, { false, "stuck" })
  t:near(t:events("stuck", grunt)[1].position, grunt.position, 100)
end)

test("an enemy says when there is no way", function(t)
  t:level({ solids = { FLOOR, wall(-2000, 2000) } })
  local grunt, result = mindless_grunt(vec3(-400, 0, 0)), nil
  world.run(function() result = { enemy.go_to(grunt, vec3(400, 0, 0)) } end)
  t:wait_until(function() return result end)
  t:equal(result, { false, "no_way" })
end)

test("an enemy makes a level's own move", function(t)
  t:level({
    solids = { FLOOR, wall(-2000, 2000) },
    links = { { from = { -200, 500, 0 }, to = { 200, 500, 0 }, move = "blink" } },
  })
  function route.moves.blink(actor, link)
    actor.position = link.to
    return true
  end
  local grunt = mindless_grunt(vec3(-400, 0, 0))
  world.run(function() enemy.go_to(grunt, vec3(400, 0, 0)) end)
  t:wait_until(function() return grunt.position:distance(vec3(400, 0, 0)) < 30 end)
end)

test("an enemy takes cover", function(t)
  t:level({ solids = { FLOOR, wall(300, 600) } })
  local hero = world.spawn("hero", { position = vec3(-900, 450, 0) })
  local grunt, hidden = mindless_grunt(vec3(-200, 0, 0)), false
  world.run(function() hidden = enemy.take_cover(grunt, hero) end)
  t:wait_until(function() return hidden end)
  t:equal(world.trace(hero.eye, grunt.eye, { ignore = hero }).actor, nil)
end)

test("in the arena, a grunt follows its prey into the hut", function(t)
  t:level("arena")
  local hero = world.spawn("hero", { position = vec3(610, -690, 0) })
  world.spawn("grunt", { position = vec3(-600, -300, 0) }):damage({ amount = 1, source = hero })
  t:wait_until(function() return #t:events("damage", hero) > 0 end, 15)
end)
