---@meta
-- What the files under scripts/effects/ may use, for editors and the type checker.
-- Centimetres, seconds and degrees. Colours are "#rrggbb" or "#rrggbbaa". Actors and objects
-- are ids.

---A class of handlers, of which there is one instance. A method named after a kind of event hears
---every such event, but only on the class that itself defines it.
---@class Effects
---@field name string The class's name.
---@field super table The parent class.
---@field [string] any
local EffectsClass = {}

---Runs once for each round fired by a weapon whose `effects` names this class. It is inherited.
---@param shot Shot
function EffectsClass:fire(shot) end

---Runs after the events of every tick, but not in a pause, on each class that defines it. It keeps
---up effects that last, such as a fire.
---@param event { tick: integer }
function EffectsClass:each_tick(event) end

---Runs for every frame, on each class that defines it, in order of class name.
---@param screen Screen
function EffectsClass:draw_hud(screen) end

---Runs for every frame, on each class that defines it, in order of class name. Changes are blended
---in and out, and the camera is kept out of walls.
---@param camera Camera
function EffectsClass:update_camera(camera) end

---Where the picture is seen from. It starts each frame as the camera of content/game.json.
---@class Camera
---@field pivot Vec3 Where the third-person arm starts.
---@field yaw number The way that it looks. Changing it does not turn the aim.
---@field pitch number How far up it looks.
---@field arm_length number How far it is behind the pivot.
---@field shoulder number How far it is to the right of the pivot.
---@field field_of_view number From side to side at 16:9, from 1 to 170.
---@field first_person boolean Whether it is at the viewer's eye.
---@field sensitivity number A factor on how fast the player turns the aim; 1.
---@field position Vec3? Places it outright.
---@field look_at Vec3? Turns it outright; the pivot, if only `position` is set.
---@field blend number The seconds in which a change goes nine tenths of the way; 0.3. 0 cuts.
---@field through_walls boolean Whether walls let it pass; false.

---Defines a class of effects.
---@param name string
---@param parent string? The class to inherit from, in any file.
---@return Effects
function Effects(name, parent) end

---A copy of an event. Its other fields are those of its kind.
---@class EffectEvent
---@field tick integer When it happened.
---@field kind string Such as "hit" or "footstep".
---@field actor integer? Whom it is about.
---@field object integer? The object that it is about.
---@field [string] any

---Where a pellet or a projectile ended.
---@class Impact
---@field blocked boolean Whether it struck anything.
---@field impact_point Vec3 On the surface, or the end of the trace on a miss.
---@field impact_normal Vec3 Out of the surface.
---@field surface string A name from content/surfaces.json.
---@field target integer? The actor that was struck.
---@field object integer? The object that was struck.

---One round. The fields of Impact are its first pellet's.
---@class Shot: Impact
---@field tick integer When it was fired.
---@field weapon string The weapon's name.
---@field shooter integer Who fired it.
---@field first_person boolean Whether it is seen from the shooter's own eye.
---@field origin Vec3 The eye, where the trace began.
---@field direction Vec3 The aim, before spread.
---@field muzzle Vec3 The `muzzle` socket of the gun that is shown.
---@field eject Vec3 Its `eject` socket, or else the muzzle.
---@field impacts Impact[] One for each pellet.

---Starts effects. Each function takes one table, and may be used in any handler but `draw_hud`.
fx = {}

---@class FlashOptions
---@field position Vec3 Where it is. At `shot.muzzle`, it follows the muzzle.
---@field direction Vec3? Adds a flame that points this way.
---@field actor integer? An actor whose socket it follows.
---@field socket string? That socket; "muzzle" by default.
---@field color string? Its colour; the middle is white.
---@field size number? Its width; 30.
---@field life number? How long it shows; 0.05.

---A burst of light.
---@param options FlashOptions
function fx.flash(options) end

---@class TracerOptions
---@field from Vec3 Where it starts.
---@field to Vec3 Where it ends.
---@field speed number? How fast it flies; 24000. With 0, the whole line shows and fades.
---@field length number? The length of the streak; 700.
---@field color string? Its colour.
---@field size number? Its width; 2.
---@field life number? The longest that it shows; 0.3.

---A streak of light that flies from one point to another.
---@param options TracerOptions
function fx.tracer(options) end

---@class ShellOptions
---@field position Vec3 Where it starts.
---@field velocity Vec3? How it is thrown; 150 upward.
---@field color string? Its colour; brass.
---@field size number? Its length; 3.
---@field life number? How long it stays; 4.

---A spent case that tumbles, bounces off solids and comes to rest.
---@param options ShellOptions
function fx.shell(options) end

---@class ParticleOptions
---@field position Vec3 Where they start.
---@field normal Vec3? The way that they fly; up.
---@field style ("dust"|"spark"|"shard"|"drop"|"glow")? What each looks like; "dust".
---@field count number? How many, up to 1024; 10.
---@field color string? Their colour at first; white.
---@field end_color string? Their colour at the end; the same.
---@field size number? Their width at first; 8.
---@field end_size number? Their width at the end; the same.
---@field life number? How long the longest lasts; 0.5.
---@field speed number? The speed of the fastest; 200.
---@field spread number? The half angle of their cone, up to 180; 45.
---@field radius number? How far from `position` they may start; 0.
---@field gravity number? Their acceleration downward; 0.
---@field drag number? How fast they slow, per second; 2.

---A burst of particles, which come to rest on the ground below.
---@param options ParticleOptions
function fx.particles(options) end

---@class DecalOptions
---@field position Vec3 A point on the surface.
---@field normal Vec3? Out of the surface; up.
---@field style ("hole"|"dent"|"crack"|"scorch")? What it looks like; "hole".
---@field color string? Its colour; nearly black.
---@field size number? Its width; 12. It shrinks rather than hang over an edge.
---@field life number? How long it stays; 30.

---A flat mark on a solid. One on an object moves with it, and goes when it does.
---@param options DecalOptions
function fx.decal(options) end

---@class SoundOptions
---@field name string The stem of a .wav or .ogg file in content/sounds/.
---@field position Vec3? Where it comes from. Without it, it is heard in full in both ears.
---@field volume number? From 0 to 1; 1.
---@field pitch number? A factor on its speed, from 0.25 to 4; 1.
---@field variation number? The share by which pitch and volume vary at random, up to 0.5; 0.
---@field range number? How far it carries; 5000.
---@field actor integer? An actor that it comes from, in place of `position`. A loop follows it.
---@field object integer? Likewise, an object.
---@field loop boolean? Repeats it until it is stopped, its actor or object goes, or a level loads.

---Plays a sound. Asking again for a loop that is playing changes its volume, pitch and range.
---@param options SoundOptions
function fx.sound(options) end

---@class StopSoundOptions
---@field name string? Which sound; without it, all that match the other keys.
---@field actor integer? The actor that it was started on.
---@field object integer? The object that it was started on.
---@field position Vec3? Where it was started; without it, anywhere.

---Stops a looping sound.
---@param options StopSoundOptions
function fx.stop_sound(options) end

---@class MusicOptions
---@field name string|false The stem of a file in content/sounds/music/, or false for silence.
---@field volume number? From 0 to 1; 1.
---@field fade number? How long the change takes; 1.

---Plays a piece of music over and over, until the next. Asking for the piece that is playing
---changes only its volume, so this may be used in `draw_hud` too.
---@param options MusicOptions
function fx.music(options) end

---@class ShakeOptions
---@field strength number? In degrees; 0.5.
---@field life number? How long it takes to die away; 0.2.
---@field position Vec3? Where it comes from. Without it, it is felt in full.
---@field range number? How far it is felt; 1500.

---Shakes the camera. The aim does not move.
---@param options ShakeOptions
function fx.shake(options) end

---@class TrailOptions
---@field actor integer Whom it follows.
---@field window string? An open window: the trail follows what that sweeps, until it closes.
---@field socket string? A socket of the weapon or the body, to follow in place of the blade.
---@field duration number? How long it follows, if it has no window; 0.3.
---@field color string? Its colour.
---@field size number? The width of the ribbon along the socket, or the blade's tip; 10.
---@field life number? How long each part of it stays, up to 2; 0.15.

---A ribbon along the arc of an actor's weapon or socket.
---@param options TrailOptions
function fx.trail(options) end

---@class RingOptions
---@field position Vec3 Its centre.
---@field normal Vec3? Its axis; up.
---@field radius number? Its radius at first; 50.
---@field end_radius number? Its radius at the end; the same.
---@field thickness number? The width of its band; 6.
---@field color string? Its colour; white.
---@field life number? How long it shows; 0.3. With 0, for one tick.

---A flat ring: a marker on the ground, or a shock wave.
---@param options RingOptions
function fx.ring(options) end

---Draws on the screen, in `draw_hud`; and reads copies of the world, in any handler.
hud = {}

---What the HUD is drawn on. (0, 0) is the top left.
---@class Screen
---@field width number 1280 at 16:9.
---@field height number Always 720.
---@field camera Vec3 Where the picture is seen from.
---@field first_person boolean Whether that is the viewer's eye.
---@field help boolean Whether the player wants the controls shown; F1 switches it.
---@field debug boolean Whether the debug view is on; F3 switches it.
---@field exported boolean Whether this is an exported game, in which the designer's tools are off.
---@field online boolean Whether this is network play, in which the live tools are off.
---@field console_key string What the player's keyboard has on the key that opens the console.

---@class HudPaint
---@field color string? Its colour; white.
---@field alpha number? A factor on its opacity, from 0 to 1; 1.

---@class TextOptions: HudPaint
---@field text string What it says, up to 1024 bytes.
---@field x number Where it is aligned.
---@field y number The middle of its first line.
---@field size number? The height of the letters, up to 200; 16.
---@field align ("left"|"center"|"right")? Which part of it is at `x`; "left".
---@field bold boolean? Whether it is bold.
---@field shadow boolean? Whether it has a shadow, to be read over the scene.

---Draws text.
---@param options TextOptions
function hud.text(options) end

---@class RectOptions: HudPaint
---@field x number Its left edge.
---@field y number Its top edge.
---@field width number Its width; nothing is drawn unless it is positive.
---@field height number Its height.
---@field radius number? Rounds its corners; 0.

---Draws a filled rectangle.
---@param options RectOptions
function hud.rect(options) end

---@class LineOptions: HudPaint
---@field x number Where it starts, across.
---@field y number Where it starts, down.
---@field to_x number Where it ends, across.
---@field to_y number Where it ends, down.
---@field thickness number? Its width; 2.

---Draws a line with round ends.
---@param options LineOptions
function hud.line(options) end

---@class CircleOptions: HudPaint
---@field x number Its centre, across.
---@field y number Its centre, down.
---@field radius number Its outer radius.
---@field thickness number? Makes it a ring of this width; 0 fills it.
---@field fraction number? How much of it is drawn, clockwise from the top; 1.

---Draws a disc, a ring or an arc.
---@param options CircleOptions
function hud.circle(options) end

---@class HudBox: HudPaint
---@field x number Its left edge.
---@field y number Its top edge.
---@field width number Its width.
---@field height number Its height.

---@class ImageOptions: HudBox
---@field name string A picture in content/images/, without its ending.

---Draws a picture, stretched to its box. `color` multiplies its colours.
---@param options ImageOptions
function hud.image(options) end

---@class WidgetOptions: HudBox
---@field size number? The height of its letters; 18.
---@field radius number? Rounds its corners; 6.
---@field text_color string? The colour of its letters; white.
---@field focus_color string? Its colour while it has the focus, when its letters take `color`.
---@field disabled boolean? Whether it is dimmed, and cannot be chosen.

---@class ButtonOptions: WidgetOptions
---@field text string What it says.

---Draws a button, for the pointer, the keys or a gamepad to choose. While any shows, the mouse is
---free.
---@param options ButtonOptions
---@return boolean chosen True for one frame.
---@return boolean focused
function hud.button(options) end

---@class SliderOptions: WidgetOptions
---@field value number Where it stands.
---@field min number? Its least; 0.
---@field max number? Its most; 1.
---@field step number? What it moves by; a twentieth of its range.
---@field text string? Its label.

---Draws a slider, and gives its value after what the player has done to it.
---@param options SliderOptions
---@return number value
---@return boolean changed
---@return boolean focused
function hud.slider(options) end

---Disables every button and slider that has been drawn so far in this picture, for a menu that is
---about to be drawn over them. Only in `draw_hud`.
function hud.cover() end

---Sends a command, which reaches `Rules:on_command` on the next tick. Only in `draw_hud`.
---@param name string
---@param fields table? Plain data.
---@return boolean sent False if too many are waiting.
function hud.send(name, fields) end

---The width that a text would have. Only in `draw_hud`.
---@param text string
---@param size number?
---@param bold boolean?
---@return number
function hud.measure(text, size, bold) end

---Where a point of the world is on the screen, and how far ahead; nil if it is behind the camera.
---Only in `draw_hud`.
---@param point Vec3
---@return number? x
---@return number? y
---@return number? depth
function hud.project(point) end

---Whether no solid is between the camera and a point. Only in `draw_hud`.
---@param point Vec3
---@return boolean
function hud.visible(point) end

---An actor as it is shown. Changing the copy changes nothing.
---@class ActorCopy
---@field character string The name of its file in content/characters/.
---@field team string? Friends do not hurt each other.
---@field time_scale number How fast its montages, movement, timers and `dt` run.
---@field id integer Rises with each spawn, and is never used again.
---@field data table Free for scripts. It starts as a copy of the `data` in its file.
---@field health number Never below 0. Setting it calls no hook.
---@field max_health number Its whole health. Lowering it lowers `health` to match.
---@field visible boolean Whether it is drawn.
---@field tint string? A colour to show it in, such as "#ff8000".
---@field invulnerable boolean Whether damage is refused.
---@field position Vec3 Its feet, or its origin. Setting it teleports it.
---@field yaw number The way that it faces.
---@field state string The name of its state.
---@field traits string[] The names of its traits.
---@field aim_yaw number The way that it aims.
---@field aim_pitch number How far up it aims.
---@field first_person boolean Whether the picture is seen from its eye.
---@field velocity Vec3 In cm/s.
---@field on_ground boolean Whether it stands on something.
---@field floor integer? The object that it stands on.
---@field carrier integer? Who carries it.
---@field eye Vec3 Where shots start.
---@field height number The height of its capsule.
---@field weapons string[] Every weapon that it carries.
---@field weapon string? The weapon in hand, or being drawn.
---@field weapon_tag string? That weapon's tag.
---@field equipped boolean Whether the draw is complete.
---@field ammo integer? Rounds in the magazine; nil unless it holds a gun.
---@field reserve integer? Rounds left for reloading.
---@field magazine integer? The rounds that its gun holds.
---@field spread number? The half angle of its gun's cone.
---@field reloading boolean Whether the reload montage is playing.
---@field montage string? The name of the montage in its `body` slot.

---The actor with this id, or nil if there is none.
---@param id integer?
---@return ActorCopy?
function hud.actor(id) end

---Every actor, or those whose feet are within `radius` of `center`, by id.
---@param center Vec3?
---@param radius number?
---@return ActorCopy[]
function hud.actors(center, radius) end

---An object as it is shown. Its `health` and `max_health` are nil unless it was given some.
---@class ObjectCopy
---@field name string? What `world.object` finds it by.
---@field type string? The name of its file in content/objects/.
---@field class string? The name of its Object class.
---@field moving boolean Whether a `move_to` is under way.
---@field id integer Rises with each spawn, and is never used again.
---@field data table Free for scripts. It starts as a copy of the `data` in its file.
---@field health number Never below 0. Setting it calls no hook.
---@field max_health number Its whole health. Lowering it lowers `health` to match.
---@field visible boolean Whether it is drawn.
---@field tint string? A colour to show it in, such as "#ff8000".
---@field invulnerable boolean Whether damage is refused.
---@field position Vec3 Its feet, or its origin. Setting it teleports it.
---@field yaw number The way that it faces.

---The object with this id, or nil if there is none.
---@param id integer?
---@return ObjectCopy?
function hud.object(id) end

---Every object, or those whose origins are within `radius` of `center`, by id.
---@param center Vec3?
---@param radius number?
---@return ObjectCopy[]
function hud.objects(center, radius) end

---The actor whose screen this is, or nil.
---@return ActorCopy?
function hud.viewer() end

---A copy of `world.shared`. Actors, objects and players in it are ids.
---@return table
function hud.shared() end

---A player as the HUD sees one.
---@class PlayerCopy
---@field id integer From 1.
---@field name string What `--name` gave, or such as "Player 1".
---@field actor integer? The actor that they drive.

---The player whose screen this is.
---@return PlayerCopy
function hud.player() end

---Every player, by id.
---@return PlayerCopy[]
function hud.players() end

---What a player has chosen for their own machine. It is kept between runs.
---@class Settings
---@field volume number Of all sound and music, from 0 to 1; 1.
---@field sensitivity number A factor on how fast the aim turns, from 0.05 to 20; 1.
---@field invert_aim boolean Whether looking up and down are swapped.
---@field full_screen boolean Whether the window fills the screen.

---A copy of the player's settings.
---@return Settings
function hud.settings() end

---Changes the settings that are given.
---@param changes table Any of the fields of Settings.
function hud.change_settings(changes) end

---Closes this player's window, as its close button does. Others play on, unless this is the host.
function hud.quit() end

---Where a socket of an actor's weapon, or else of its body, is shown; nil if there is none.
---@param id integer?
---@param name string
---@return Vec3?
function hud.socket(id, name) end

---Where a shot from the viewer's eye would land, with no spread; nil if there is no viewer.
---@return Impact?
function hud.aim() end

---The game's time in seconds, which goes on in a pause. In `draw_hud` it also moves between ticks.
---@return number
function hud.time() end

---One key, button or stick of a control.
---@class Binding
---@field label string As on the player's own keyboard: "W", "Left mouse", "Pad A".
---@field device "key"|"mouse"|"pad" What it is on.
---@field scale number For an axis, the way that it pushes: 1 or -1.

---The bindings in content/input.json, by the name of each action and axis, and "switch_view".
---@return table<string, Binding[]>
function hud.bindings() end

---A copy of a content file, by its path under content/ without ".json": "weapons/sword".
---@param name string
---@return table
function hud.content(name) end
