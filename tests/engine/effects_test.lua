local support = require("tests.scenarios.support")

local WALL = { center = { 450, 0, 200 }, size = { 100, 800, 400 } }

local function muzzle_of_a_shot(t, actor)
  t:wait(0.5)
  actor.input:tap("attack")
  t:step(1)
  local tracers = t:effects("tracer")
  t:equal(tracers[#tracers].tick, world.tick)
  return tracers[#tracers].from
end

local function shapes(t, kind, key, value)
  local found = {}
  for _, item in ipairs(t:hud()) do
    if item.kind == kind and (not key or item[key] == value) then
      table.insert(found, item)
    end
  end
  return found
end

test("only the shooter's own first-person view takes the muzzle of the arms", function(t)
  local other = support.armed(t, "rifle")
  other.position = vec3(0, 500, 0)
  local hero = support.armed(t, "rifle")
  t:view(hero, "third")
  local on_body = muzzle_of_a_shot(t, hero)
  t:view(hero, "first")
  local on_arms = muzzle_of_a_shot(t, hero)
  t:ok(on_arms:distance(on_body) > 5)
  t:view(other, "first")
  t:near(muzzle_of_a_shot(t, hero), on_body, 1)
end)

test("the first-person muzzle turns with the aim", function(t)
  local hero = support.armed(t, "rifle")
  t:view(hero, "first")
  local level = muzzle_of_a_shot(t, hero) - hero.eye
  t:ok(level.x > 40 and level.y > 0 and level.z < 0, "ahead, to the right and below")
  hero.aim_yaw, hero.aim_pitch = 90, 60
  local cosine, sine = 0.5, math.sqrt(3) / 2
  local ahead, up = level.x * cosine - level.z * sine, level.x * sine + level.z * cosine
  t:near(muzzle_of_a_shot(t, hero) - hero.eye, vec3(-level.y, ahead, up), 0.01)
end)

test("a shooter that is removed on the tick of its shot still has effects", function(t)
  local hero = support.armed(t, "rifle")
  local eye = hero.eye
  world.on("shot", function() hero:remove() end)
  hero.input:tap("attack")
  t:step(2)
  t:near(t:effects("tracer")[1].from, eye, 0.01)
end)

test("the third-person crosshair is where a shot from the eye would land", function(t)
  support.level(t, { WALL })
  local hero = support.armed(t, "rifle")
  t:view(hero, "first")
  local dot = shapes(t, "circle")[1]
  t:equal({ dot.x, dot.y }, { 640, 360 })

  t:view(hero, "third")
  local camera = world.content("game").camera
  local scale = 640 / math.tan(math.rad(camera.field_of_view / 2)) / (400 + camera.arm_length)
  dot = shapes(t, "circle")[1]
  t:near(dot.x, 640 - camera.shoulder * scale, 0.01)
  t:near(dot.y, 360 - (hero.eye.z - hero.position.z - camera.arm_height) * scale, 0.01)
end)

test("a health bar follows the health, and is hidden behind a wall", function(t)
  t:view(support.armed(t, "rifle"), "first")
  local bare = #shapes(t, "rect")
  local dummy = world.spawn("dummy", { position = vec3(800, 0, 0) })
  t:step()
  local whole = shapes(t, "rect")[3]
  t:near(whole.x + whole.width / 2, 640, 0.01)
  dummy.health = dummy.max_health / 4
  t:near(shapes(t, "rect")[3].width, whole.width / 4, 0.01)
  support.level(t, { WALL })
  t:equal(#shapes(t, "rect"), bare)
end)

test("the hit marker shows only for the viewer's own hits", function(t)
  local hero = support.armed(t, "rifle")
  local dummy = world.spawn("dummy", { position = vec3(800, 0, 0) })
  t:view(hero, "first")
  local plain = #shapes(t, "line")
  dummy:damage({ amount = 1 })
  t:step()
  t:equal(#shapes(t, "line"), plain)
  dummy:damage({ amount = 1, source = hero })
  t:step()
  t:ok(#shapes(t, "line") > plain)
  t:wait(0.5)
  t:equal(#shapes(t, "line"), plain)
end)

test("the controls card names the real bindings", function(t)
  local input = world.content("input")
  for _, label in ipairs({ input.actions.jump[1], input.switch_view[1], "F1", "F3" }) do
    t:equal(#shapes(t, "text", "text", label), 1, label)
  end
end)
