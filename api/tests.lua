---@meta
-- What files under tests/ may use, besides all that the game's scripts may.

---The `t` that a test is given. Its world starts with no actors and one silent player, on a
---concrete floor 1 km wide.
---@class Test
---@field seed integer What the world's random numbers start from: 1, or as `--seeds` says.
local Test = {}

---Replaces the level, floor included, and spawns its actors. Not from a hook.
---@param level string|table A name, or a table in the shape of a level file.
function Test:level(level) end

---Starts the game's Rules, which do not run in a test by themselves.
function Test:start_rules() end

---Sends a command as `hud.send` does. `Rules:on_command` gets it on the next tick.
---@param name string
---@param fields table?
---@param player integer? The sender's id; 1.
function Test:send(name, fields, player) end

---Advances the world.
---@param ticks integer? 1.
function Test:step(ticks) end

---Advances the world by the ticks that cover this time.
---@param seconds number
function Test:wait(seconds) end

---Steps until the condition is true, and fails if it takes too long.
---@param condition fun(): any
---@param seconds number? 5.
function Test:wait_until(condition, seconds) end

---Drives an actor along a path to a point, by its axes and its `jump` button. It fails unless the
---actor ends within 50 cm in time, or a level loads on the way.
---@param actor Actor
---@param point Vec3
---@param seconds number? 5.
function Test:walk_to(actor, point, seconds) end

---Aims an actor so that a line from its eye passes through the point.
---@param actor Actor
---@param point Vec3
function Test:aim_at(actor, point) end

---Checks that two values are equal, at any depth.
---@param got any
---@param want any
---@param note any Shown on failure; a table by its contents.
function Test:equal(got, want, note) end

---Checks that two numbers, or two vectors, are close.
---@param got number|Vec3
---@param want number|Vec3
---@param tolerance number? 0.000001.
---@param note any
function Test:near(got, want, tolerance, note) end

---Checks that a value is neither false nor nil.
---@param value any
---@param note any
function Test:ok(value, note) end

---Checks that a function, or a hook that it leads to, raises an error. It is the one way to expect
---a check to fail: under `pcall` or in a coroutine, a failed check still fails the test.
---@param action fun()
---@param text string? Part of the message.
---@return any error
function Test:raises(action, text) end

---Gives `riposte sweep` a number to average over seeds. It counts as a check. A name that is given
---several values in one run has their mean.
---@param name string
---@param value number|boolean The mean of true and false is the share that were true.
function Test:measure(name, value) end

---The events so far, oldest first.
---@param kind string?
---@param actor (Actor|Object)? Whom they are about.
---@return Event[]
function Test:events(kind, actor) end

---Says whose screen the effects and the HUD are for.
---@param actor Actor?
---@param view "first"|"third"|nil
function Test:view(actor, view) end

---The `fx` calls so far: each one's table, with its `kind` and `tick`.
---@param kind string?
---@return table[]
function Test:effects(kind) end

---What the HUD draws now, from a screenshot's camera: each `hud` call's table, with its `kind`.
---@return table[]
function Test:hud() end

---Chooses the HUD's button with this text, or moves its slider to `value`. The screen is player 1's
---unless `t:view` has chosen another.
---@param text string
---@param value number?
function Test:click(text, value) end

---The camera that a screenshot would have, without any shake.
---@return { position: Vec3, direction: Vec3, field_of_view: number, first_person: boolean }
function Test:camera() end

---Turns a debug channel on.
---@param channel string
function Test:debug(channel) end

---What the debug channels have drawn in the last tick and since.
---@return { from: Vec3, to: Vec3, radius: number, text: string? }[]
function Test:debug_marks() end

---Reloads as a save would, with some files changed for this test only. A refusal is an error.
---@param files table<string, string|table|false>? By path: text, a table for JSON, false to delete.
function Test:reload(files) end

---Saves what the screen would show now as screenshots/NAME.png in the game's folder.
---@param name string
function Test:screenshot(name) end

---@class ReplayRow The tick comes first. Controls hold until a later row changes them.
---@field [1] integer
---@field press string|string[]|nil
---@field release string|string[]|nil
---@field tap string|string[]|nil
---@field axes table<string, number>?
---@field aim number[]? Yaw and pitch.
---@field look number[]? In place of `aim`: the aim turns by as much as this yaw and pitch change.
---@field lag number[]? Online, in ticks: how far back others are drawn, and the age of the picture.
---@field console string? A console line, run after the tick.
---@field it integer? The id of the actor that the line calls `it`.
---@field command string? The name of a command, sent after the tick.
---@field fields table? That command's.
---@field name string? The name of a player who is about to join, given after the tick.
---@field player integer? 1.
---@field present boolean? The player joins or leaves.
---@field driven boolean? Whether the player's input reaches their actor.

---What a level load, or a save file, left to the world in which a replay starts.
---@class ReplayFrom
---@field tick integer? That of the load, from which the rows go on; 0.
---@field start string? The marker at which the players appear.
---@field progress table? What `world.progress` is before the rules start.
---@field names table<integer, string>? The players', by id.
---@field held table<integer, string|string[]>? The actions that each player is holding down.
---@field last_id integer? The last id that was given to an actor or an object; 0.

---@class Replay
---@field format integer 2. With 1, t:expect has a row for each event, and covers less.
---@field ticks integer
---@field level string? The game's start level.
---@field seed integer? The test's own.
---@field players integer[]? Those present at the start: { 1 }.
---@field from ReplayFrom?
---@field inputs ReplayRow[]|string|nil In order of tick; or a file beside this that has them.
---@field paths string? A file beside this, with the positions between those of t:expect's rows.

---Starts the real game, with its level, rules and players, and plays recorded input.
---@param play Replay
---@return table<string, Actor> actors By the names that t:expect uses: "hero", "dummy#2".
function Test:replay(play) end

---Checks what came of t:replay. `riposte test --update` rewrites the rows.
---@param rows table[] A tick, a name, what happened, and in `again` its later ticks.
---@param options { within: integer }? Checks only what the rows name, to within so many ticks.
function Test:expect(rows, options) end

---From now on, checks after every tick that no actor is out of the world, and that the invariants
---of tests/monkey.lua hold.
---@param options { choices: table<integer, any>? }? By tick, what to choose in a menu: a button's
---text, a slider's text and value in a list, or a number that counts round the menu.
function Test:monitor(options) end

---Checks that every actor can leave its state: by waiting with no input, and then by trying each
---control. It passes over a `final` state, a `resting` one and a character's `initial_state`.
function Test:not_stuck() end

---Starts a server and its clients, apart from the test's own world. From then on `t:step` advances
---them and `t:reload` reloads them.
---@param options NetworkOptions?
---@return Network
function Test:network(options) end

---The hash of the world and of all the scripts' data.
---@return string
function Test:hash() end

---What tests/monkey.lua may return.
---@class MonkeySettings
---@field invariants table<string, fun(t: Test): boolean?>? By name; false fails one.
---@field floor number? The height below which an actor is out of the world; 1000 under the level.
---@field patience number? The seconds that a state may take to end by itself; 10.

---Declares a test. Given a list of cases, it declares one for each, with every `{key}` in the name
---filled in from the case.
---@param name string
---@param body fun(t: Test)
---@overload fun(name: string, cases: any[], body: fun(t: Test, case: any))
function test(name, body) end
