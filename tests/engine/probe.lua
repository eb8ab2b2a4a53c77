-- A state that notes every hook it gets in actor.data.seen, and does what its args say.
local probe = {}

local Probe = State("Probe")
Probe.can_equip = true

local function note(actor, word)
  actor.data.seen = actor.data.seen or {}
  table.insert(actor.data.seen, word)
end

local function react(self, actor, word)
  note(actor, word)
  local reaction = self.args[word]
  if reaction then
    reaction(self, actor)
  end
end

function Probe:enter(actor, _, args)
  self.args = args or {}
  if self.args.montage then
    self.montage = self:play(self.args.montage, self.args.options)
  end
  if self.args.enter then
    self.args.enter(self, actor)
  end
end

function Probe:update(actor)
  if self.args.update then
    self.args.update(self, actor)
  end
end

function Probe:exit(actor) react(self, actor, "exit") end
function Probe:on_section(actor, name) react(self, actor, "#" .. name) end
function Probe:on_notify(actor, name) react(self, actor, name) end
function Probe:on_window_open(actor, name) react(self, actor, "+" .. name) end
function Probe:on_window_close(actor, name) react(self, actor, "-" .. name) end
function Probe:on_hit(actor) react(self, actor, "hit") end
function Probe:on_montage_end(actor, _, reason) react(self, actor, reason) end

-- Enters the state. Returns the list of what it sees, and its instance.
function probe.enter(actor, args)
  local seen, instance, enter = {}, nil, args.enter
  args.enter = function(self)
    instance = self
    if enter then
      enter(self, actor)
    end
  end
  actor:change_state("Probe", args)
  actor.data.seen = seen
  return seen, instance
end

function probe.montage(t, name, sections, slot)
  t:reload({ ["content/montages/" .. name .. ".json"] = { slot = slot, sections = sections } })
end

return probe
