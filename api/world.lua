---@meta
-- The world: spawning, finding and tracing. None of it can be used while a file loads.

---Something that happened. Its other fields are those of its kind.
---@class Event
---@field tick integer When it happened.
---@field kind string Such as "state" or "damage".
---@field actor Actor? Whom it is about.
---@field [string] any

---A person, who drives one actor.
---@class Player
---@field id integer From 1 to 16.
---@field actor Actor? What the player drives.
---@field input Input The player's own controls, which the rules can read even in a pause.
---@field name string What `--name` gave, or else "Player 1" and so on.
local Player = {}

---Gives the player another actor, or with nil none.
---@param actor Actor?
function Player:possess(actor) end

---@class world
---@field tick integer The tick under way, or the last one done. There are 60 a second.
---@field time number Seconds of play in this level. It stands still in a pause.
---@field paused boolean From the next tick, only the rules and their timers go on. Writable.
---@field time_scale number How fast ticks are played, from 0.05 to 4; no result changes. Writable.
---@field level string The level's name.
---@field shared table What the rules want the HUD to see. It starts empty in each level. Writable.
---@field progress table Plain data that outlasts a level, and that a save file holds. Writable.
world = {}

---@class LoadOptions
---@field start string? The marker at which players appear, in place of the level's start.

---At the end of the tick, starts a fresh world in this level, with the scripts as they were after
---loading. Only the players and `world.progress` cross over.
---@param name string
---@param options LoadOptions?
function world.load_level(name, options) end

---Writes `world.progress`, as it is now, to the save file. The next run starts with it.
function world.save_progress() end

---Ends the game at the end of the tick. Online, it ends for every player.
function world.quit() end

---@class SpawnOptions
---@field position Vec3? Its feet; the origin.
---@field yaw number? The way that it faces and aims; 0.
---@field brain string|false|nil In place of the character's; false for none.
---@field team string? In place of the character's.
---@field data table? Laid over the character's `data`.

---Adds an actor, at the nearest place where it fits. Its first state has been entered on return.
---@param character string
---@param options SpawnOptions?
---@return Actor
function world.spawn(character, options) end

---A new list of every actor, by id.
---@return Actor[]
function world.actors() end

---The actor with this id, unless it has been removed.
---@param id integer
---@return Actor?
function world.actor(id) end

---Adds an object, whose `start` has run on return. The table is as an entry of a level's `objects`,
---but its `data` may hold any value, and a model must come from the file that `object` names.
---@param entry table
---@return Object
function world.spawn_object(entry) end

---The object with this name, unless it has been removed.
---@param name string
---@return Object?
function world.object(name) end

---A new list of every object, by id.
---@return Object[]
function world.objects() end

---The level's marker with this name.
---@param name string
---@return Marker?
function world.marker(name) end

---A new list of the level's markers whose names start with `prefix`, in order of name.
---@param prefix string?
---@return Marker[]
function world.markers(prefix) end

---A new list of the players who are present, by id.
---@return Player[]
function world.players() end

---Where players start in this level.
---@return { position: Vec3, yaw: number }
function world.player_start() end

---A timer that belongs to nobody, and that no hit-stop holds.
---@param seconds number
---@param callback fun()
---@return Handle
function world.after(seconds, callback) end

---A repeating timer that belongs to nobody.
---@param seconds number
---@param callback fun()
---@return Handle
function world.every(seconds, callback) end

---A task that belongs to nobody.
---@param callback fun()
---@return Handle
function world.run(callback) end

---Listens to every event of a kind. Listeners run when the outermost running hook returns.
---@param kind string
---@param callback fun(event: Event)
---@return Handle
function world.on(kind, callback) end

---As `math.random`, but from a stream of this name, which no other call disturbs.
---@param stream string
---@param m integer?
---@param n integer?
---@return number
function world.random(stream, m, n) end

---Logs an event that is about no actor.
---@param kind string
---@param fields table?
function world.emit(kind, fields) end

---A read-only view of a content file, such as "parkour" or "weapons/sword". It follows reloads.
---@param name string
---@return any
function world.content(name) end

---@class TraceOptions
---@field radius number? Makes it a sphere; 0.
---@field half_height number? Makes it an upright capsule. It includes the caps.
---@field ignore Actor|Object|(Actor|Object)[]|nil Whom it passes through.
---@field actors boolean? False to meet only the level and objects; true.
---@field rewind boolean? Whether a player's line or sphere meets what they saw online; as `actors`.
---@field debug string? The debug channel that draws it; "traces".

---What a trace found.
---@class TraceHit
---@field blocked boolean Whether it struck anything.
---@field location Vec3 The shape's centre at contact, or the end.
---@field distance number How far it went.
---@field impact_point Vec3 On the surface that was struck, or the end.
---@field impact_normal Vec3 Out of that surface, or back along the trace.
---@field surface string "character" for an actor, and "default" on a miss.
---@field solid string? The name of the solid that was struck.
---@field actor Actor? The actor that was struck.
---@field part string? The hurtbox of it that was struck.
---@field object Object? The object that was struck.
---@field started_inside boolean Whether it began overlapping, at distance 0. Touching is not that.

---Sweeps a line, sphere or capsule. With `from` equal to `to`, it asks whether the shape fits.
---@param from Vec3
---@param to Vec3
---@param options TraceOptions?
---@return TraceHit
function world.trace(from, to, options) end

---The solid actors whose capsules overlap a sphere, by id.
---@param center Vec3
---@param radius number
---@return Actor[]
function world.overlap(center, radius) end

---@class OverlapHit
---@field target Actor|Object What the sphere touches.
---@field object Object? The same, if it is an object. It may have no health.
---@field part string? The hurtbox that is nearest the centre. Pass it on in the damage.
---@field point Vec3 The place on its surface that is nearest the centre.
---@field normal Vec3 Out of its surface there.

---What a blast would strike, by id: the solid actors whose hurtboxes, or else capsules, overlap a
---sphere, and the objects whose solids do. Walls hide nothing from it.
---@param center Vec3
---@param radius number
---@return OverlapHit[]
function world.overlap_hits(center, radius) end

---@class ProjectileOptions
---@field position Vec3 Where it starts.
---@field velocity Vec3? Still by default.
---@field gravity number? 0.
---@field radius number? Of the sphere that is swept; 0.
---@field life number? Seconds until it is removed; 10.
---@field prop string? How it looks: a file in content/props/.
---@field source Actor? Whom it never strikes.
---@field collides boolean? False to pass through everything; true.
---@field on_hit (fun(projectile: Projectile, hit: TraceHit))? Called when it strikes.

---A small flying thing, swept each tick. It sticks where it strikes, even in an actor, unless its
---`on_hit` removes it or writes its velocity.
---@class Projectile
---@field position Vec3 Writable.
---@field velocity Vec3 In `on_hit`, what it struck with. Writing sets it flying again.
---@field stuck boolean Whether it has come to rest.
---@field valid boolean False once it has been removed.
local Projectile = {}

---Takes it out of the world.
function Projectile:remove() end

---Launches a projectile that belongs to nobody.
---@param options ProjectileOptions
---@return Projectile
function world.projectile(options) end

---@class DebugOptions
---@field color string? "#rrggbb"; white.
---@field radius number? Makes a line a capsule.
---@field seconds number? How long it shows; one tick.

---Draws a line, if the channel is on: F3, or `play --debug CHANNEL`.
---@param channel string
---@param from Vec3
---@param to Vec3
---@param options DebugOptions?
function world.debug_line(channel, from, to, options) end

---Shows and logs words, if the channel is on. Given values, `text` is a `string.format` pattern
---for them, which costs nothing while the channel is off.
---@param channel string
---@param position Vec3
---@param text string
---@param options DebugOptions?
---@param ... number|string|boolean|nil
function world.debug_text(channel, position, text, options, ...) end
