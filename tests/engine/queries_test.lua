local support = require("tests.scenarios.support")

test("overlap finds capsules, by id", function(t)
  local far, near = support.dummy(133), support.dummy(-50)
  support.dummy(-135)
  t:equal(world.overlap(vec3(0, 0, 100), 100), { far, near })
end)

test("overlap finds every one of a crowd", function(t)
  local crowd = {}
  for index = 1, 200 do
    crowd[index] = support.dummy(index * 100)
  end
  t:equal(world.overlap(vec3(0, 0, 100), 30000), crowd)
end)

test("a trace passes one actor, a list of them or all, as it is told", function(t)
  local first, second, third = support.dummy(100), support.dummy(200), support.dummy(300)
  local function struck(options)
    return world.trace(vec3(0, 0, 100), vec3(900, 0, 100), options).actor
  end
  t:equal(struck({}), first)
  t:equal(struck({ ignore = first }), second)
  t:equal(struck({ ignore = { first, second } }), third)
  t:equal(struck({ actors = false }), nil)
end)
