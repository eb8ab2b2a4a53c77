local support = require("tests.scenarios.support")

local WALL = { center = { 450, 0, 200 }, size = { 100, 800, 400 } }

local function shapes(t, kind, key, value)
  local found = {}
  for _, item in ipairs(t:hud()) do
    if item.kind == kind and (not key or item[key] == value) then
      table.insert(found, item)
    end
  end
  return found
end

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
