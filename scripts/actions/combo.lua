-- A chain of swings, all from the weapon's `action`:
--
--   montage, section_prefix   the swings are the sections Attack1, Attack2 and so on, not linked
--   check_frames              for each swing but the last, the frame at which the next may begin
--   damage                    for each swing
--   knockback, hit_stop       optional: one number, or one for each swing
--   play_rate
local melee = require("lib.melee")

local KNOCKBACK = 150
local HIT_STOP = 0.05

---@class Combo: Action
---@field montage Montage
---@field swing integer
---@field listening boolean whether a press can still chain
---@field queued boolean
local Combo = Action("Combo")

---@param setting number|number[]|nil
---@param swing integer
---@param default number
---@return number
local function for_swing(setting, swing, default)
  if type(setting) == "table" then
    return setting[swing] or setting[#setting] or default
  end
  return setting or default
end

---@param swing integer
---@return string
function Combo:section(swing)
  return (self.params.section_prefix or "Attack") .. swing
end

---@param swing integer
function Combo:begin_swing(swing)
  local check_frame = self.params.check_frames and self.params.check_frames[swing]
  self.swing, self.queued, self.listening = swing, false, check_frame ~= nil
  if check_frame then
    -- On the montage's own clock, so play rate and hit-stop move it.
    self.montage:at(self:section(swing), check_frame, "check")
  end
end

function Combo:start()
  local params = self.params
  self.montage = self:play(params.montage, { rate = params.play_rate, section = self:section(1) })
  self:begin_swing(1)
end

function Combo:update(actor)
  if not actor.input:consume("attack") then
    return
  end
  if self.listening then
    self.queued = true
  else
    actor:emit("refused", { what = "combo", reason = "late" })
  end
end

function Combo:check()
  self.listening = false
  if self.queued then
    self.montage:jump(self:section(self.swing + 1))
    self:begin_swing(self.swing + 1)
  end
end

function Combo:on_hit(actor, hit)
  local params = self.params
  melee.strike(actor, hit, {
    damage = for_swing(params.damage, self.swing, 0),
    knockback = for_swing(params.knockback, self.swing, KNOCKBACK),
    hit_stop = for_swing(params.hit_stop, self.swing, HIT_STOP),
  })
end

function Combo:on_montage_end()
  self:finish()
end

-- For `riposte check`: each swing needs its section, and a check frame that is within it.
function Combo:validate(report)
  local params = self.params
  local check_frames = params.check_frames or {}
  report:number("play_rate", params.play_rate or 1, 0.001, 1000)
  if type(check_frames) ~= "table" then
    report:problem("check_frames", "this must be a list of frames")
    return
  end
  for key, least in pairs({ damage = 0, hit_stop = 0, knockback = -math.huge }) do
    for swing = 1, #check_frames + 1 do
      report:number(key, for_swing(params[key], swing, 0), least)
    end
  end
  if not report:montage("montage", params.montage) then
    return
  end
  for swing = 1, #check_frames + 1 do
    local key = swing == 1 and "section_prefix" or ("check_frames[%d]"):format(swing - 2)
    local section = report:section(key, params.montage, self:section(swing))
    local frame = check_frames[swing]
    if not section then
      return
    elseif frame and (type(frame) ~= "number" or frame < 0 or frame > section.frames) then
      local message = 'frame %s cannot be reached: the section "%s" has %g frames'
      key = ("check_frames[%d]"):format(swing - 1)
      report:warning(key, message:format(frame, section.name, section.frames))
    end
  end
end

-- For `riposte frames`.
function Combo:frame_data()
  local check_frames, attacks = self.params.check_frames or {}, {}
  for swing = 1, #check_frames + 1 do
    attacks[swing] = {
      section = self:section(swing),
      cancel = check_frames[swing],
      damage = for_swing(self.params.damage, swing, 0),
    }
  end
  return attacks
end

return Combo
