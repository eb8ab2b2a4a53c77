---@meta
-- What a class tells `riposte check` and `riposte frames` about itself.

---Takes what `validate` finds. Each `key`, such as "check_frames[0]", says where the fault is:
---within the `params` of an action or equipment, or else within the file.
---@class Report
local Report = {}

---Reports a fault, which fails the check.
---@param key string?
---@param message string
function Report:problem(key, message) end

---Reports what is probably a mistake.
---@param key string?
---@param message string
function Report:warning(key, message) end

---A report about a content file, such as "parkour".
---@param name string
---@return Report
function Report:file(name) end

---Looks a name up in a table, and reports it, with the nearest key, if it is not there.
---@param key string?
---@param name any
---@param choices table Or a part of `world.content`.
---@param what string What they are, such as "move".
---@return any
function Report:one_of(key, name, choices, what) end

---Reports a value that is not a number, or is out of range.
---@param key string?
---@param value any
---@param least number? 0.
---@param most number? No limit by default.
function Report:number(key, value, least, most) end

---The montage's content. Gives nil if it is missing, which is reported, or is itself wrong.
---@param key string?
---@param name string?
---@return table?
function Report:montage(key, name) end

---Likewise for a section of a montage.
---@param key string?
---@param montage string
---@param name string
---@return table?
function Report:section(key, montage, name) end

---One row of `riposte frames`. It lasts from the start of its section to the end of those linked.
---@class AttackData
---@field name string? The section's by default.
---@field montage string? `params.montage` by default.
---@field section string? The montage's first by default.
---@field rate number? `params.play_rate`, or 1.
---@field charge number? Seconds of holding before its section, added to the startup.
---@field window string? The windows in which it is active; by default those that sweep.
---@field notify string? In place of windows, the notify at which it strikes.
---@field cancel number? The frame at which another move may cut it short.
---@field damage number? What it deals.
---@field weapon string? What is in hand, for its reach; by default the weapon whose class this is.
