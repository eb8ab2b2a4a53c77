-- Adding a weapon or a move from its own files, and what is said about the usual slips.

local function weapon(carriers)
  return { extends = "sword", carried_by = carriers }
end

test("carried_by gives a weapon to the living, once, in order of name, until it is deleted",
  function(t)
    local hero, dummy = world.spawn("hero"), world.spawn("dummy")
    local own = hero.weapons
    t:reload({
      ["content/weapons/pike.json"] = weapon({ "hero", "dummy", "hero" }),
      ["content/weapons/axe.json"] = weapon({ "hero" }),
    })
    t:equal({ table.unpack(hero.weapons, #own + 1) }, { "axe", "pike" })
    t:equal(dummy.weapons, { "pike" })
    t:equal(#world.content("characters/hero").weapons, #own + 2)
    t:reload({ ["content/weapons/pike.json"] = false, ["content/weapons/axe.json"] = false })
    t:equal(hero.weapons, own)
  end)

test("carried_by names a character", function(t)
  t:raises(function() t:reload({ ["content/weapons/axe.json"] = weapon({ "heor" }) }) end,
    'axe.json: carried_by[0]: no character "heor"; did you mean "hero"?')
  t:raises(function() t:reload({ ["content/weapons/axe.json"] = weapon("hero") }) end,
    "axe.json: carried_by: expected")
end)

test("a move that adds itself comes, changes and goes with its file", function(t)
  local hero = world.spawn("hero")
  local function state_after(action)
    hero:change_state("Idle")
    hero.input:tap(action)
    t:step()
    local state = hero.state
    t:wait(1)
    return state
  end
  local source = 'State("Bow", "Base") require("lib.moves").ground.Bow = { action = "%s" }'
  t:reload({ ["scripts/bow.lua"] = source:format("attack") })
  t:equal(state_after("attack"), "Bow")
  t:reload({ ["scripts/bow.lua"] = source:format("skill") })
  t:equal({ state_after("skill"), state_after("attack") }, { "Bow", "Attack" })
  t:reload({ ["scripts/bow.lua"] = false })
  t:equal(state_after("skill"), "Skill")
end)

test("{code} says how to mend it", {
  { code = "Slip:enter() self.override('solid', false)", says = "with a colon: self:override(" },
  { code = "Slip:enter(actor) actor.jump()", says = "with a colon: actor:jump(" },
  { code = "Slip:enter(actor) actor.input.held('jump')", says = "with a colon: input:held(" },
  { code = "Slip:enter(actor) actor:override('solid', false)", says = "call it on self" },
  { code = "Slip.enter() self:play('roll')", says = "define the function with a colon" },
  { code = "Slip:enter() actor:jump()", says = "name it among the function's parameters" },
  { code = "Slip:enter() end Slip.enter = 5 do", says = 'State("Slip"): enter must be a function' },
  {
    code = "Slip:enter(actor) self.stop, self.exit = true, true actor:change_state('Idle')",
    says = 'State("Slip"): exit must be a function, not true',
  },
  {
    code = "Slip:enter(actor) self.on_damage = 'no' actor:damage({ amount = 1 })",
    says = 'State("Slip"): on_damage must be a function, not "no"',
  },
}, function(t, case)
  t:reload({ ["scripts/slip.lua"] = 'local Slip = State("Slip") function ' .. case.code .. " end" })
  t:raises(function() world.spawn("hero"):change_state("Slip") end, case.says)
end)
