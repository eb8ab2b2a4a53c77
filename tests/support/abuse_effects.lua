-- Abuses the function of `fx` or `hud` that an event names, and then writes its name on the screen.
local abuse, api = require("lib.abuse"), require("lib.api")

local Abuser = Effects("Zealous") -- last by name, so that its text is the last item

local function run(name, owner)
  for _, entry in ipairs(api.effects) do
    if entry.name == name and entry.owner == owner then
      abuse.run({
        name = name, parameters = entry.parameters, samples = {},
        spoilt = abuse.spoilt_values({ fx, Abuser }),
        call = function(...) return pcall(_G[owner][entry.key], ...) end,
      })
    end
  end
end

function Abuser:abuse(event)
  run(event.name, "fx")
  self.subject = event.name
end

function Abuser:draw_hud()
  run(self.subject, "hud")
  hud.text({ text = self.subject or "", x = 0, y = 0 })
end
