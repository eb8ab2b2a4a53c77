local support = require("tests.scenarios.support")

test("a fast projectile stops at a thin wall, and sticks", function(t)
  support.level(t, { { name = "pane", center = { 1000, 0, 100 }, size = { 1, 400, 200 } } })
  local hits = {}
  local dart = world.projectile({
    position = vec3(0, 0, 100),
    velocity = vec3(90000, 0, 0),
    life = 1,
    on_hit = function(projectile, hit) hits[#hits + 1] = { projectile.velocity.x, hit.solid } end,
  })
  t:step(30)
  t:equal({ hits, dart.stuck, dart.velocity }, { { { 90000, "pane" } }, true, vec3.zero })
  t:near(dart.position, vec3(999.5, 0, 100), 0.1)
  t:step(31)
  t:equal(dart.valid, false)
end)

test("a projectile rides the actor that it struck, or flies on if told to", function(t)
  local first, second = support.dummy(300), support.dummy(600)
  local dart = world.projectile({
    position = vec3(0, 0, 100),
    velocity = vec3(3000, 0, 0),
    on_hit = function(projectile, hit)
      if hit.actor == first then
        projectile.velocity = projectile.velocity / 2
      end
    end,
  })
  t:wait(1)
  t:equal(support.each(t:events("projectile_hit"), "target"), { first, second })
  second.position = vec3(600, 500, 0)
  t:step()
  t:near(dart.position, vec3(566, 500, 100), 0.1)
end)

test("a stuck projectile turns with its actor, whichever way that faced", function(t)
  local dummy = world.spawn("dummy", { position = vec3(300, 0, 0), yaw = 30 })
  local dart = world.projectile({ position = vec3(0, 0, 100), velocity = vec3(3000, 0, 0) })
  t:step(10)
  t:near(dart.position, vec3(300 - 34, 0, 100), 0.1)
  dummy.yaw = 30 + 90
  t:step()
  t:near(dart.position, vec3(300, -34, 100), 0.1)
end)
