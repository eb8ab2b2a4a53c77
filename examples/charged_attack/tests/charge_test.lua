local support = require("tests.scenarios.support")

-- The swing reaches its top, frame 12, after 0.4 s. A second's charge adds 60, or 1 a tick.
test("attack held for {seconds} s deals {damage}", {
  { seconds = 0.1, damage = 20 },
  { seconds = 0.9, damage = 50 },
  { seconds = 2, damage = 80 },
}, function(t, case)
  local hero, dummy = support.armed(t, "maul"), support.dummy(120)
  hero.input:press("attack")
  t:wait(case.seconds)
  hero.input:release("attack")
  support.wait_for_state(t, hero, "Idle")
  t:near(dummy.max_health - dummy.health, case.damage, 1.001)
end)

test("a hit while charging loses the charge", function(t)
  local hero = support.armed(t, "maul")
  hero.input:press("attack")
  t:wait(1)
  hero:damage({ amount = 1 })
  hero.input:release("attack")
  support.wait_for_state(t, hero, "Idle")
  local dummy = support.dummy(hero.position.x + 120)
  hero.input:tap("attack")
  t:wait(2)
  t:equal(dummy.max_health - dummy.health, 20)
end)
