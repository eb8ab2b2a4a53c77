test("passes", function(t)
  t:start_rules()
  t:step(25) -- @step
  t:equal(world.tick, 25) -- @after
end)

test("fails", function(t)
  local hero = world.spawn("hero") -- @spawn
  t:step(3)
  hero.health = 60 -- @wound
  t:step(3) -- @idle
  t:equal(hero.health, 61) -- @check
end)
