---@meta
-- Objects and markers: all that is in the world but characters.

---A door, a lift, a pickup or a trigger. It shares its ids with actors, but is not in
---`world.actors()` or `world.overlap`. Its `health` and `max_health` are nil unless it was given
---some. Using a removed one, except for `id` and `valid`, is an error.
---@class Object
---@field name string? What `world.object` finds it by.
---@field type string? The name of its file in content/objects/.
---@field class string? The name of its Object class.
---@field script ObjectScript? The `self` of its hooks, for calling its class's methods.
---@field home Vec3 Where it was placed. It follows an edit of the level.
---@field home_yaw number The way that it was placed facing.
---@field moving boolean Whether a `move_to` is under way.
---@field id integer Rises with each spawn, and is never used again.
---@field valid boolean False once it has been removed.
---@field data table Free for scripts. It starts as a copy of the `data` in its file.
---@field health number Never below 0. Setting it calls no hook. Writable.
---@field max_health number Its whole health. Lowering it lowers `health` to match. Writable.
---@field visible boolean Whether it is drawn.
---@field tint string? A colour to show it in, such as "#ff8000".
---@field invulnerable boolean Whether damage is refused.
---@field position Vec3 Its feet, or its origin. Setting it teleports it. Writable.
---@field yaw number The way that it faces. Writable.
---@field forward Vec3 The direction that it faces.
---@field solid boolean Whether actors, traces and weapons meet it.
local ObjectHandle = {}

---@class MoveOptions
---@field yaw number? The way to face at the end, by the shorter turn.
---@field turn number? In place of `yaw`: degrees to turn by, which may be a half turn or more.
---@field ease "linear"|"smooth"|"in"|"out"|nil How it gathers speed; "linear".

---Starts it moving, in place of any move under way. Its solid carries its riders and pushes whoever
---is in the way. If one cannot be pushed, it waits for that tick and gets `on_blocked`. Setting
---`position` ends the move, and setting `yaw` ends only its turning.
---@param position Vec3
---@param seconds number
---@param options MoveOptions?
function ObjectHandle:move_to(position, seconds, options) end

---Ends a move where it is, with no `on_arrive`.
function ObjectHandle:stop() end

---A new list of the actors in its trigger, by id.
---@return Actor[]
function ObjectHandle:touching() end

---Runs the damage pipeline.
---@param damage Damage
---@return boolean landed
---@return string? reason "no_health", "dead", "invulnerable", "removed", or `on_damage`'s reason.
function ObjectHandle:damage(damage) end

---Logs an event whose `object` is this one.
---@param kind string
---@param fields table?
function ObjectHandle:emit(kind, fields) end

---Takes it out of the world. All who are in its trigger leave it first.
function ObjectHandle:remove() end

---What an object does. It runs from `start` until the object is removed, and its callbacks are
---called with `(self, object)`.
---@class ObjectScript: Owner
local ObjectClass = {}

---Hook: the object is in the world; and, if a level placed it, so is all else of that level.
---@param object Object
function ObjectClass:start(object) end

---Hook: every tick from the next, after the actors' updates and before anything moves.
---@param object Object
---@param dt number
function ObjectClass:update(object, dt) end

---Hook: an actor has come into its trigger.
---@param object Object
---@param actor Actor
function ObjectClass:on_enter(object, actor) end

---Hook: an actor has left its trigger, or one of the two is being removed.
---@param object Object
---@param actor Actor
function ObjectClass:on_leave(object, actor) end

---Hook: a `move_to` has come to its end.
---@param object Object
function ObjectClass:on_arrive(object) end

---Hook: it could not move in this tick, since an actor could not be pushed clear.
---@param object Object
---@param actor Actor
function ObjectClass:on_blocked(object, actor) end

---Hook: damage is coming. Edit it, or return a reason to cancel it.
---@param object Object
---@param damage Damage
---@return string? reason
function ObjectClass:on_damage(object, damage) end

---Hook: damage has landed, and health has fallen.
---@param object Object
---@param damage Damage
function ObjectClass:on_hurt(object, damage) end

---Sets `solid`, `visible`, `tint` or `invulnerable` until it is released.
---@param property "solid"|"visible"|"tint"|"invulnerable"
---@param value boolean|string
function ObjectClass:override(property, value) end

---Ends its own override.
---@param property "solid"|"visible"|"tint"|"invulnerable"
function ObjectClass:release(property) end

---Defines what an object does.
---@param name string
---@param parent string?
---@return ObjectScript
function Object(name, parent) end

---A named place in a level. It is a copy: changing it changes nothing.
---@class Marker
---@field name string Its name.
---@field position Vec3 Where it is.
---@field yaw number The way that it faces.
---@field data table Whatever else the level says of it.
