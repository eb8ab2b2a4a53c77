local function to_the_top(t, hero)
  hero.input:tap("jump")
  t:step()
  t:wait_until(function() return hero.velocity.z <= 0 end)
end

test("a second jump doubles the height, a third does nothing, and landing renews it", function(t)
  local hero = world.spawn("hero")
  local height = hero.jump_speed ^ 2 / (2 * hero.gravity)
  for round = 1, 2 do
    for _ = 1, 3 do
      to_the_top(t, hero)
    end
    t:near(hero.position.z, 2 * height, 2)
    t:equal(#t:events("jumped", hero), 2 * round)
    t:wait_until(function() return hero.state == "Idle" end)
  end
end)

test("a press just before landing jumps from the ground", function(t)
  local hero = world.spawn("hero")
  to_the_top(t, hero)
  t:wait_until(function() return hero.position.z < 20 end)
  hero.input:tap("jump")
  t:wait(0.2)
  t:equal({ hero.state, #t:events("landed", hero), #t:events("jumped", hero) }, { "Jump", 1, 2 })
end)
