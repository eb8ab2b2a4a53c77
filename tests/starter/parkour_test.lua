-- The parkour rule at its limits. The hero stands at the origin of a scene that may be turned and
-- moved as a whole, and the obstacle's face is at x = 100.
local support = require("tests.scenarios.support")
local yard = require("tests.starter.yard")
local block, ramp = yard.block, yard.ramp

local function wall(height)
  return block(100, 400, 0, height)
end

local function stage(t, solids, options)
  options = options or {}
  local turn, origin = options.turn or 0, options.origin or vec3.zero
  local placed = yard.build(t, { options.floor or yard.FLOOR, table.unpack(solids) }, turn, origin)
  local hero = world.spawn("hero", { position = origin, yaw = turn + (options.yaw or 0) })
  for _, place in ipairs(options.dummies or {}) do
    world.spawn("dummy", { position = origin + place:rotated(turn) })
  end
  t:step(2)
  return hero, placed
end

local function states(t, hero)
  return table.concat(support.each(t:events("state", hero), "to"), " ")
end

local function play_out(t, hero, solids)
  t:wait_until(function()
    t:ok(yard.depth(hero, solids) < 0.01, "clear of solids")
    return hero.state == "Idle" and hero.on_ground
  end, 20)
  t:equal({ hero.movement_mode, hero.capsule_height }, { "walking", 176 })
end

---Returns the move's type or the reason for none, and where the hero ends, in the scene's frame.
local function try(t, solids, options)
  options = options or {}
  local hero, placed = stage(t, solids, options)
  hero.input:tap("parkour")
  t:step()
  play_out(t, hero, placed)
  local moves, refusals = t:events("parkour", hero), t:events("refused", hero)
  t:equal(#moves + #refusals, 1, "answers to one press")
  local place = (hero.position - (options.origin or vec3.zero)):rotated(-(options.turn or 0))
  return moves[1] and moves[1].type or refusals[1].reason, place, hero
end

local function set_rows(t, rows, file)
  file = file or {}
  file.moves = rows
  t:reload({ ["content/parkour.json"] = file })
end

local LEAN_10, LEAN_20 = 200 * math.tan(math.rad(10)), 200 * math.tan(math.rad(20))
local SIDE_SLOPE = { shape = "ramp", center = { 300, 0, 200 }, size = { 400, 400, 100 }, yaw = 90 }
local ISLAND = block(-500, 630, -100, 0)

-- A name, the outcome, the solids, and then: z, the height that it ends at; past, the least x.
local CASES = {
  { "the lowest climb", "climb", { wall(150) }, z = 150 },
  { "the highest climb", "climb", { wall(250) }, z = 250 },
  { "just under a climb", "height", { wall(149.9) } },
  { "just over a climb", "height", { wall(250.1) } },
  { "the lowest vault", "vault", { wall(70) }, z = 70 },
  { "the highest vault", "vault", { wall(130) }, z = 130 },
  { "just under a vault", "height", { wall(69.9) } },
  { "just over a vault", "height", { wall(130.1) } },
  { "below the centre probe", "no_obstacle", { wall(59) } },
  { "the farthest wall", "climb", { block(150, 400, 0, 200) }, z = 200 },
  { "just too far", "distance", { block(150.1, 400, 0, 200) } },
  { "at the probes' end", "distance", { block(199.9, 400, 0, 200) } },
  { "a wall that is touched", "climb", { block(34, 400, 0, 200) }, z = 200 },
  { "a fence that is touched", "vault", { block(34, 20, 0, 100) }, z = 0, past = 88 },
  { "the widest angle", "climb", { wall(200) }, yaw = 15, z = 200 },
  { "the widest angle the other way", "vault", { wall(100) }, yaw = -15, z = 100 },
  { "just too oblique", "angle", { wall(200) }, yaw = -15.1 },
  { "the narrowest wall", "climb", { block(100, 400, 0, 200, 50.1) }, z = 200 },
  { "just too narrow", "narrow", { block(100, 400, 0, 200, 49.9) } },
  { "the end of a wall", "narrow", { block(100, 400, 0, 200, 400, 190) } },
  { "narrow before angle", "narrow", { block(100, 40, 0, 400, 40, 36) }, yaw = 20 },
  { "angle before distance", "angle", { block(160, 400, 0, 400) }, yaw = 20 },
  { "distance before height", "distance", { block(160, 400, 0, 400) } },
  { "height before room", "height", { wall(260), block(0, 500, 300, 320) } },
  { "a vault that got further than the climb", "no_room", { wall(100), block(0, 500, 200, 220) } },
  { "a low wall with a tall one in reach", "height", { block(100, 20, 0, 100),
    block(190, 20, 0, 400) } },

  { "stacked solids", "climb", { block(100, 400, 0, 60), block(100, 400, 60, 145),
    block(100, 400, 145, 210) }, z = 210 },
  { "a seam at a good height", "height", { wall(200), block(100, 400, 200, 400) } },
  { "a seam that the probe runs along", "climb", { block(100, 400, 0, 200, 400, -200),
    block(100, 400, 0, 200, 400, 200) }, z = 200 },
  { "a tall seam that the probe runs along", "height", { block(100, 400, 0, 400, 400, -200),
    block(100, 400, 0, 400, 400, 200) } },
  { "a stack that steps back", "climb", { wall(100), block(120, 380, 100, 200) }, z = 200 },
  { "a stack that steps back above the head", "climb", { wall(160), block(110, 390, 160, 230) },
    z = 230 },
  { "a stack that juts a little", "climb", { wall(100), block(92, 400, 100, 200) }, z = 200 },
  { "a kerb at the foot", "climb", { wall(200), block(70, 30, 0, 40) }, z = 200 },
  { "rails with gaps", "climb", { block(100, 20, 0, 80), block(100, 20, 120, 160),
    block(100, 20, 180, 220) }, z = 220 },
  { "a thin wall", "climb", { block(100, 10, 0, 200) }, z = 200 },
  { "a tall screen before a good ledge", "height", { block(100, 2, 0, 400), wall(200) } },
  { "a wall that leans back 10 degrees", "climb", { ramp(100, LEAN_10, 0, 200),
    block(100 + LEAN_10, 400, 0, 200) }, z = 200 },
  { "a wall that leans back 20 degrees", "angle", { ramp(100, LEAN_20, 0, 200) } },
  { "a top that slopes up", "climb", { wall(200), ramp(100, 400, 200, 400) }, past = 130 },
  { "a top that slopes down", "climb", { wall(100), ramp(100, 200, 100, 200, 180) }, past = 130 },
  { "a top that slopes sideways", "climb", { wall(150), SIDE_SLOPE }, past = 130 },
  { "a vault onto a slope", "vault", { wall(100), ramp(100, 400, 100, 140) }, past = 130 },
  { "a top too steep to stand on", "no_room", { wall(200), ramp(110, 100, 200, 400) } },

  { "just enough headroom", "climb", { wall(200), block(0, 500, 376, 400) }, z = 200 },
  { "just too little headroom", "no_room", { wall(200), block(0, 500, 375, 400) } },
  { "a roof within the tolerance", "no_room", { wall(200), block(0, 500, 230, 300) } },
  { "a deep eave", "no_room", { wall(200), block(60, 40, 180, 200) } },
  { "a ledge just deep enough", "climb", { wall(200), block(169, 100, 200, 500) }, z = 200 },
  { "a ledge too shallow", "no_room", { wall(200), block(150, 100, 200, 500) } },
  { "an actor alone", "no_obstacle", {}, dummies = { vec3(100, 0, 0) } },
  { "an actor before the wall", "no_room", { block(150, 400, 0, 200) },
    dummies = { vec3(100, 0, 0) } },
  { "an actor beside the way", "climb", { wall(200) }, dummies = { vec3(150, 70, 200) }, z = 200 },
  { "an actor behind a fence", "no_room", { block(100, 20, 0, 100) },
    dummies = { vec3(175, 0, 0) } },

  { "a pane", "vault", { block(100, 1, 0, 100) }, z = 0, past = 135 },
  { "the deepest that is cleared", "vault", { block(100, 80, 0, 100) }, z = 0, past = 214 },
  { "just too deep to clear", "vault", { block(100, 80.5, 0, 100) }, z = 100 },
  { "thin solids that make a deep one", "vault", { block(100, 30, 0, 100), block(130, 30, 0, 100),
    block(160, 300, 0, 100) }, z = 100 },
  { "higher ground behind", "vault", { block(100, 30, 0, 100), block(130, 400, 0, 50) }, z = 50 },
  { "lower ground behind", "vault", { block(100, 30, 0, 100), block(130, 900, -140, -40) },
    floor = ISLAND, z = -40 },
  { "a drop behind", "vault", { block(100, 30, 0, 100), block(130, 900, -600, -500) },
    floor = ISLAND, z = -500, states = "Idle Parkour Idle Jump Idle" },

  { "a short bar", "slide", { block(100, 10, 110, 150) }, z = 0, past = 144 },
  { "a long bar", "slide", { block(100, 700, 100, 200) }, z = 0, past = 834 },
  { "the lowest bar", "slide", { block(100, 50, 70, 400) }, z = 0, past = 184 },
  { "too low a bar", "no_room", { block(100, 50, 69, 400) } },
  { "too long a bar", "no_room", { block(100, 1100, 100, 200) } },
  { "too far a bar", "distance", { block(160, 50, 100, 200) } },
  { "too oblique a bar", "angle", { block(100, 50, 100, 200) }, yaw = 20 },
  { "a dead end under a bar", "no_room", { block(100, 300, 100, 200), block(400, 50, 0, 200) } },
  { "a wall soon after a bar", "slide", { block(100, 50, 100, 200), block(260, 50, 0, 200) },
    z = 0, past = 184 },
  { "two bars too close to stand between", "slide", { block(100, 250, 100, 200),
    block(400, 200, 100, 200) }, z = 0, past = 634 },
  { "an actor after a bar", "no_room", { block(100, 50, 100, 200) },
    dummies = { vec3(200, 0, 0) } },
  { "a steep bank under a bar", "no_room", { block(100, 250, 140, 400), ramp(340, 100, 0, 130) } },
  { "a slope under a bar", "slide", { block(100, 50, 110, 200), ramp(50, 1000, 0, 100) },
    past = 184 },
}

for _, case in ipairs(CASES) do
  test(case[1] .. " gives " .. case[2] .. ", at any yaw and place", function(t)
    for _, turn in ipairs({ 0, 37, 90, 180, -113.3 }) do
      local origin = turn == 0 and vec3.zero or vec3(turn * 100, -7000.3, turn + 300.7)
      local outcome, place, hero = try(t, case[3], {
        turn = turn, origin = origin, yaw = case.yaw, dummies = case.dummies, floor = case.floor,
      })
      local note = "turned " .. turn
      t:equal(outcome, case[2], note)
      if case.z then
        t:near(place.z, case.z, 0.01, note)
      end
      if case.z or case.past then
        t:ok(place.x >= (case.past or 40), note)
        t:near(hero.forward, vec3.from_yaw(turn), 1e-6, note)
        t:equal(states(t, hero), case.states or "Idle Parkour Idle", note)
      else
        t:near(place, vec3.zero, 1e-6, note)
      end
    end
  end)
end

local MOVES = {
  climb = { wall(200) },
  vault = { block(100, 30, 0, 100) },
  slide = { block(100, 400, 100, 150) },
}

for name, solids in pairs(MOVES) do
  test("a " .. name .. " can be interrupted on every tick", function(t)
    for _, interrupt in ipairs({
      function(hero) hero:damage({ amount = 1 }) end,
      function(hero) hero:change_state("Idle") end,
      function(hero) hero.montage:stop() end,
    }) do
      for tick = 1, math.huge do
        local hero, placed = stage(t, solids)
        hero.input:tap("parkour")
        t:step(tick)
        if hero.state ~= "Parkour" then
          t:ok(tick > 30)
          break
        end
        local z = hero.position.z
        interrupt(hero)
        t:ok(hero.state ~= "Parkour" and hero.movement_mode ~= "flying")
        t:step(2)
        t:ok(hero.position.z <= z + 1e-6, "it does not go on rising")
        play_out(t, hero, placed)
        t:equal(t:events("montage_end", hero)[1].reason, "interrupted")
        t:ok(hero.can_move)
      end
    end
  end)

  test("a " .. name .. " ends in the same place at any play_rate and under hit-stop", function(t)
    local _, want, first = try(t, solids)
    local function ticks(hero)
      return t:events("montage_end", hero)[1].tick - t:events("montage_start", hero)[1].tick + 1
    end
    local normal = ticks(first)
    for _, rate in ipairs({ 0.2, 0.77, 2, 7, 50 }) do
      set_rows(t, { { type = name, play_rate = rate } })
      local outcome, place, hero = try(t, solids)
      t:equal(outcome, name)
      t:near(place, want, 0.5, "at rate " .. rate)
      t:near(ticks(hero), normal / rate, 1 + 1 / rate)
    end
    set_rows(t, { { type = name } })
    local hero, placed = stage(t, solids)
    hero.input:tap("parkour")
    t:step(20)
    local held = hero.position
    hero:hit_stop(0.5)
    t:step(30)
    t:equal(hero.position, held)
    play_out(t, hero, placed)
    t:near(hero.position, want, 0.01)
  end)
end

test("a row needs only its type, and its tolerance is then 10", function(t)
  set_rows(t, { { type = "climb" } })
  t:equal({ (try(t, { wall(210) })), (try(t, { wall(210.1) })) }, { "climb", "height" })
  t:equal(try(t, MOVES.vault), "height")
  t:equal(try(t, MOVES.slide), "no_obstacle")
end)

test("edited limits and probes apply at once", function(t)
  local row = { type = "climb", height = 400, tolerance = 5, min_distance = 90, max_distance = 280 }
  set_rows(t, { row }, { max_angle = 40, probes = { length = 300 } })
  local outcome, place = try(t, { block(200, 400, 0, 405) }, { yaw = 40 })
  t:equal(outcome, "climb")
  t:near(place.z, 405, 0.01)
  t:equal(try(t, { block(90, 400, 0, 400) }), "climb")
  t:equal(try(t, { block(89.9, 400, 0, 400) }), "distance")
end)

test("the first row that fits wins, and the furthest refusal is given in any order", function(t)
  local near = { type = "climb", max_distance = 50, play_rate = 3 }
  local tall = { type = "climb", height = 300, play_rate = 4 }
  for _, rows in ipairs({ { near, tall }, { tall, near } }) do
    set_rows(t, rows)
    t:equal(try(t, { wall(200) }), "height")
  end
  set_rows(t, { near, tall, { type = "climb", play_rate = 2 }, { type = "climb" } })
  local hero = stage(t, { wall(200) })
  hero.input:tap("parkour")
  t:step()
  t:equal(hero.montage.rate, 2)
end)

test("a row starts its montage at its section", function(t)
  set_rows(t, { { type = "climb", section = "Pull" } })
  local _, place, hero = try(t, { wall(200) })
  t:equal(t:events("section", hero)[1].name, "Pull")
  t:near(place, vec3(144.2, 0, 200), 0.01)
end)

test("a montage of one section is warped to the ledge too", function(t)
  t:reload({
    ["content/montages/hop.json"] = {
      sections = { { name = "Climb", frames = 30, root_motion = { 100, 0, 180 } } },
    },
  })
  set_rows(t, { { type = "climb", montage = "hop", tolerance = 50 } })
  local _, place = try(t, { wall(230) })
  t:near(place, vec3(144.2, 0, 230), 0.5)
end)

test("a new move is a row, a montage and a function", function(t)
  set_rows(t, { { type = "climb" }, { type = "kick_off", montage = "backstep" } })
  local moves, room = require("lib.parkour.moves"), require("lib.parkour.room")
  function moves.kick_off(actor, _, probes)
    if not probes.wall then
      return nil, "no_obstacle"
    end
    local landing = actor.position - probes.wall.inward * 300
    if not room.along(actor, { actor.position, landing }) then
      return nil, "no_room"
    end
    return { yaw = probes.wall.inward:yaw(), landing = landing }
  end
  local outcome, place = try(t, { wall(400) })
  t:equal(outcome, "kick_off")
  t:near(place, vec3(-300, 0, 0))
  t:equal(try(t, { wall(400), block(-200, 50, 0, 100) }), "no_room")
end)

test("a wrong row is an error that names it", function(t)
  local parkour, hero = require("lib.parkour"), stage(t, { wall(200) })
  set_rows(t, { { type = "clmb" } })
  t:raises(function() parkour.find(hero) end, 'moves[0].type: no move "clmb"')
  set_rows(t, { { type = "vault" }, { type = "climb", tolerance = "50" } })
  t:raises(function() parkour.find(hero) end, "moves[1].tolerance: must be a number")
end)

test("fixed_camera locks the look for as long as the move lasts", function(t)
  for _, fixed in ipairs({ false, true }) do
    set_rows(t, { { type = "climb", fixed_camera = fixed } })
    local hero, placed = stage(t, { wall(200) })
    hero.input:tap("parkour")
    t:step(5)
    t:equal(hero.look_locked, fixed)
    play_out(t, hero, placed)
    t:equal(hero.look_locked, false)
  end
end)

test("a hero that faces its aim stays square to the wall, and faces its aim after", function(t)
  local hero, placed = stage(t, { wall(200) }, { yaw = 10 })
  hero.use_control_rotation = true
  hero.input:tap("parkour")
  t:step(10)
  hero.aim_yaw = 120
  t:step(30)
  t:equal(hero.yaw, 0)
  play_out(t, hero, placed)
  t:equal({ hero.yaw, hero.position.z }, { 120, 200 })
end)

test("an actor that takes the landing in mid-climb is not climbed into", function(t)
  local hero, placed = stage(t, { wall(200) })
  hero.input:tap("parkour")
  t:step(10)
  local dummy = world.spawn("dummy", { position = vec3(135, 0, 200) })
  t:wait_until(function() return hero.state ~= "Parkour" end)
  t:ok(hero.position:distance(dummy.position) > 67.99)
  play_out(t, hero, placed)
end)

test("the debug channel draws five probes and prints what they measured", function(t)
  local hero = stage(t, {}, { yaw = 10 })
  local keep = block(100, 400, 0, 400)
  keep.name = "keep"
  t:level({ solids = { yard.FLOOR, keep } })
  hero.input:tap("parkour")
  t:step()
  t:equal(t:debug_marks(), {})
  t:debug("parkour")
  hero.input:tap("parkour")
  t:step()
  local heights, text = {}, nil
  for _, mark in ipairs(t:debug_marks()) do
    text = mark.text or text
    if not mark.text and mark.radius == 0 then
      table.insert(heights, mark.from.z)
    end
  end
  t:equal(heights, { 60, 60, 60, 145, 20 })
  t:equal(text, "height: obstacle keep, height 400.0, distance 101.5, angle 10.0")
end)

test("turning a channel on cannot make a debug text fail or run a script", function(t)
  t:raises(function() world.debug_text("off", vec3.zero, "%s", nil, {}) end, "each value to format")
  t:debug("on")
  world.debug_text("on", vec3.zero, "%d", nil, "many")
  t:ok(t:debug_marks()[1].text:find("number expected"))
end)
