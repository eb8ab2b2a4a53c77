---@meta
-- Actors, their input, and damage.

---What `override` can set. Each is also a writable field of the actor.
---@alias Property
---| "time_scale"
---| "visible"
---| "tint"
---| "invulnerable"
---| "look_locked"
---| "can_move"
---| "use_control_rotation"
---| "movement_mode"
---| "max_speed"
---| "acceleration"
---| "braking"
---| "air_control"
---| "gravity"
---| "jump_speed"
---| "max_fall_speed"
---| "turn_rate"
---| "step_height"
---| "max_slope"
---| "capsule_radius"
---| "capsule_height"
---| "eye_height"
---| "solid"
---| "locomotion"

---The controls of one actor. Actions and axes are named in content/input.json.
---@class Input
local Input = {}

---Whether it went down in this tick, however briefly.
---@param action string
---@return boolean
function Input:pressed(action) end

---Whether it is down.
---@param action string
---@return boolean
function Input:held(action) end

---Seconds since its press: while it is held, and on the tick of its release. Otherwise 0.
---@param action string
---@return number
function Input:held_time(action) end

---Whether it came up in this tick.
---@param action string
---@return boolean
function Input:released(action) end

---From -1 to 1.
---@param axis string
---@return number
function Input:axis(axis) end

---Where two axes point together: level, and at most 1 long.
---@param forward string The axis that points along `yaw`.
---@param right string The axis that points to the right of that.
---@param yaw number Usually the actor's `aim_yaw`.
---@return Vec3
function Input:stick(forward, right, yaw) end

---Takes a recent press, once; this clears `pressed` too. Hit-stop does not age a press.
---@param action string
---@param seconds number? How old the press may be; 0, which is this tick.
---@return boolean
function Input:consume(action, seconds) end

---Whether `consume` would find a press of any action.
---@param seconds number? How old the press may be; 0.
---@return boolean
function Input:any_pressed(seconds) end

---Forgets a press, whether buffered or of this tick.
---@param action string
function Input:clear(action) end

---Holds it down from the next tick.
---@param action string
function Input:press(action) end

---Lets it up in the next tick.
---@param action string
function Input:release(action) end

---Presses and releases it within the next tick.
---@param action string
function Input:tap(action) end

---Holds an axis at a value from the next tick.
---@param axis string
---@param value number From -1 to 1.
function Input:set_axis(axis, value) end

---Holds two axes from the next tick, so that `stick` with the same yaw gives this direction.
---@param forward string
---@param right string
---@param yaw number
---@param direction Vec3 Its height is ignored. One that is longer than 1 is a full stick.
function Input:set_stick(forward, right, yaw, direction) end

---@class Damage
---@field amount number How much health it takes.
---@field source Actor? Who deals it.
---@field kind string? Any word of the game's own. Guns give "shot".
---@field point Vec3? Where it lands; the middle of the actor.
---@field direction Vec3? The way that it travels; away from the source.
---@field knockback number|Vec3|nil A speed along `direction`, or a velocity, for `on_hurt` to use.
---@field hit_stop number? Seconds for which the one who is hurt freezes.
---@field part string? The hurtbox that was struck, whose `factor` then multiplies `amount`.
---@field data any Anything else.

---A character in the world. The same actor is always the same value, so it can be a key. Using a
---removed one, except for `id` and `valid`, is an error.
---@class Actor
---@field character string The name of its file in content/characters/.
---@field team string? Friends do not hurt each other. Writable.
---@field time_scale number How fast its montages, movement, timers and `dt` run.
---@field in_hit_stop boolean Whether it is frozen.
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
---@field state string The name of its state.
---@field brain Brain? The instance of its brain.
---@field traits string[] The names of its traits.
---@field player Player? Who drives it.
---@field input Input Its controls.
---@field aim Vec3 The direction of its aim.
---@field aim_yaw number The way that it aims. Writable.
---@field aim_pitch number How far up it aims. Writable.
---@field look_locked boolean Whether its player's aim is ignored.
---@field velocity Vec3 In cm/s. Writable.
---@field on_ground boolean Whether it stands on something.
---@field floor Object? The object that it stands on.
---@field carrier Actor? Who carries it.
---@field eye Vec3 Where shots start.
---@field center Vec3 The middle of its capsule.
---@field can_move boolean Whether `move` does anything.
---@field use_control_rotation boolean Whether it faces its aim, and not its motion.
---@field movement_mode "walking"|"falling"|"flying" Unless it flies, the ground decides.
---@field max_speed number Its top speed under its own power, in cm/s.
---@field acceleration number How fast it gains speed, in cm/s².
---@field braking number How fast it loses speed on the ground, in cm/s².
---@field air_control number The share of the acceleration that works in the air.
---@field gravity number Downward, in cm/s².
---@field jump_speed number The upward speed that a jump starts with.
---@field max_fall_speed number The speed at which a fall stops gaining.
---@field turn_rate number Degrees a second that it turns toward its motion.
---@field step_height number The highest step that it walks up.
---@field max_slope number The steepest slope that it walks up, in degrees.
---@field capsule_radius number Half its width.
---@field capsule_height number Its whole height; at least twice the radius.
---@field eye_height number Above the feet: where shots start, and the first-person camera sits.
---@field solid boolean Whether actors, traces and weapons meet it.
---@field weapons string[] Every weapon that it carries.
---@field weapon string? The weapon in hand, or being drawn.
---@field weapon_tag string? That weapon's tag.
---@field equipped boolean Whether the draw is complete.
---@field equipment Equipment? The instance for the weapon in hand.
---@field ammo integer? Rounds in the magazine; nil unless it holds a gun. Writable.
---@field reserve integer? Rounds left for reloading. Writable.
---@field reloading boolean Whether the reload montage is playing.
---@field montage Montage? What the `body` slot is playing.
---@field upper_montage Montage? What the `upper` slot is playing.
---@field locomotion string The looping clip under any montage.
local Actor = {}

---Asks for a state. The change is made when the outermost running hook returns.
---@param state string
---@param args any Passed to `enter`.
function Actor:change_state(state, args) end

---Runs the damage pipeline.
---@param damage Damage
---@return boolean landed
---@return string? reason "dead", "friend", "invulnerable", "removed", or an `on_damage`'s reason.
function Actor:damage(damage) end

---Gives it a trait, or calls `refresh` on the one that it has.
---@param trait string
---@param args any Passed to `start` or `refresh`.
---@return boolean added
---@return string? reason "busy" while that trait or the actor is ending, or "limit".
function Actor:add_trait(trait, args) end

---Ends one of its traits.
---@param trait string
---@return boolean had_it
function Actor:remove_trait(trait) end

---The instance of one of its traits, or nil if it does not have it.
---@param trait string
---@return Trait?
function Actor:trait(trait) end

---Adds a weapon to those that it carries.
---@param weapon string
---@return boolean given
---@return string? reason "carried" if it has one already, or "limit".
function Actor:give(weapon) end

---Takes a weapon from it, in any state. One that is in hand is put away first.
---@param weapon string
---@return boolean taken
---@return string? reason "not_carried", or "busy" while its weapon is changing.
function Actor:take(weapon) end

---Steers it for this tick. A length of 1 is `max_speed`; several calls add up.
---@param direction Vec3
function Actor:move(direction) end

---Moves as two of its axes point, relative to its aim. It is the same as
---`actor:move(actor.input:stick(forward, right, actor.aim_yaw))`, and quicker in a crowd.
---@param forward string
---@param right string
function Actor:move_by_stick(forward, right) end

---Sends it upward at `jump_speed`, from the ground or the air.
function Actor:jump() end

---Replaces its velocity.
---@param velocity Vec3
function Actor:launch(velocity) end

---Draws a weapon, or puts it away if it is the one in hand.
---@param weapon string
---@return boolean done
---@return string? reason "state", "not_carried", or "busy" inside `equip` or `unequip`.
function Actor:equip(weapon) end

---Puts away the weapon in hand.
---@return boolean done
---@return string? reason "state", "unarmed" or "busy".
function Actor:unequip() end

---For the state that owns a draw: runs the equipment's `begin_equip`, if it has not yet run.
function Actor:begin_equip() end

---For the state that owns a draw: completes it, running whichever hooks have not yet run.
function Actor:end_equip() end

---The socket at which a carried weapon shows; nil while it is hidden.
---@param weapon string
---@return string?
function Actor:attached_to(weapon) end

---Starts a reload, as the reload action does.
---@return boolean started
---@return string? reason "no_gun", "state", "drawing", "reloading", "full" or "no_reserve".
function Actor:reload() end

---Freezes its montages, movement, timers, updates and input from the next tick. The longer of two
---hit-stops holds.
---@param seconds number
function Actor:hit_stop(seconds) end

---Where a socket of its skeleton is in the world.
---@param name string
---@return Vec3
function Actor:socket(name) end

---Logs an event about it, for listeners, effects and tests.
---@param kind string
---@param fields table? Numbers, text, booleans, vectors, actors and tables of those.
function Actor:emit(kind, fields) end

---Takes it out of the world, after its `exit` and `unequip`.
function Actor:remove() end
