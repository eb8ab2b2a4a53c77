"""What objects, tints and the debug view look like, in screenshots."""
from harness import GameTest, run
from test_effects import colours_of

WIDTH, HEIGHT = 1280, 720

# The eye looks along +X, 160 above the floor, and a centimetre at 640 ahead is one pixel.
STUDIO = """
local function studio(t)
  t:level({ solids = { { center = { 0, 0, -50 }, size = { 9000, 9000, 100 } } } })
  local eye = world.spawn("eye", { position = vec3(-640, 0, 0) })
  t:view(eye, "first")
  t:equal(eye.position, vec3(-640, 0, 0))
  return eye
end

local function put(y, entry)
  entry.position = vec3(50, y, 0)
  return world.spawn_object(entry)
end

local CUBE = { center = { 0, 0, 160 }, size = { 100, 100, 100 }, surface = "wood" }
"""

OBJECTS = """
test("objects", function(t)
  studio(t)
  t:screenshot("empty")
  put(-500, { solid = CUBE })
  put(-300, { solid = CUBE, prop = "ball" })
  put(-100, { trigger = { center = CUBE.center, size = CUBE.size } })
  put(100, { solid = CUBE }).visible = false
  put(300, { solid = CUBE }).tint = "#00ff00"
  put(500, { prop = "ball" }).tint = "#ff0000"
  t:step()
  t:screenshot("objects")
end)
"""

RAMP = """
test("an object's solid", function(t)
  local ramp = { shape = "ramp", center = { 130, 70, 100 }, size = { 330, 250, 200 }, yaw = 30 }
  studio(t)
  local object = world.spawn_object({ position = { 100, 0, 0 }, solid = ramp })
  t:step()
  t:screenshot("object")
  object:remove()
  ramp.center[1] = 230
  t:level({ solids = { { center = { 0, 0, -50 }, size = { 9000, 9000, 100 } }, ramp } })
  t:step()
  t:screenshot("level")
end)
"""

ACTORS = """
test("actors", function(t)
  local eye = studio(t)
  t:screenshot("empty")
  local hero = world.spawn("hero", { position = vec3(-300, 0, 0), yaw = 90 })
  for _, actor in ipairs({ hero, eye }) do
    actor:equip("rifle")
  end
  t:wait(1)
  hero.tint, eye.tint = "#00ff00", "#00ff00"
  t:screenshot("tinted")
  hero.visible, eye.visible = false, false
  t:screenshot("invisible")
end)
"""

PARTS = """
test("parts", function(t)
  studio(t)
  t:screenshot("empty")
  for y, character in pairs({ [-150] = "hatted", [150] = "eye" }) do
    world.spawn(character, { position = vec3(-300, y, 0) })
  end
  t:screenshot("parts")
end)
"""


def pixel(picture: bytes, right: int, up: int = 0) -> bytes:
    start = 3 * ((HEIGHT // 2 - up) * WIDTH + WIDTH // 2 + right)
    return picture[start:start + 3]


def strongest(picture: bytes, right: int, up: int = 0) -> str:
    return max(zip(pixel(picture, right, up), ("red", "green", "blue")))[1]


class DrawingTest(GameTest):
    def pictures(self, script: str, *names: str) -> list[bytes]:
        self.content("props/ball", {"parts": [
            {"shape": "sphere", "size": [80, 80, 80], "at": [0, 0, 160], "color": "#0000ff"}]})
        self.content("characters/eye", {
            "weapons": ["rifle"],
            "model": {"skeleton": "mannequin", "first_person": "arms"}})
        (self.game / "scripts/effects/hud.lua").unlink()
        self.write("tests/drawing_test.lua", STUDIO + script)
        self.assert_exits(run("test", self.game, "--filter", "drawing_test"), 0)
        return [colours_of(self.game / f"screenshots/{name}.png") for name in names]

    def test_an_object_is_its_prop_or_else_its_solid_in_its_tint(self):
        empty, objects = self.pictures(OBJECTS, "empty", "objects")
        seen = [strongest(objects, y) if pixel(objects, y) != pixel(empty, y) else None
                for y in (-480, -280, -100, 100, 280, 480)]
        self.assertEqual(seen, ["red", "blue", None, None, "green", "red"])

    def test_an_objects_solid_looks_like_the_levels_with_its_shadow(self):
        as_object, as_level = self.pictures(RAMP, "object", "level")
        unlike = sum(abs(one - other) > 8 for one, other in zip(as_object, as_level))
        self.assertLess(unlike, 1000)

    def test_a_characters_own_parts_show_on_it_and_on_no_other_with_its_skeleton(self):
        hat = {"bone": "head", "shape": "box", "size": [40] * 3, "at": [0, 0, 50],
               "color": "#00ff00"}
        self.content("characters/hatted", {"model": {"skeleton": "mannequin", "parts": [hat]}})
        empty, parts = self.pictures(PARTS, "empty", "parts")
        self.assertEqual(strongest(parts, -282, 79), "green")
        self.assertEqual(pixel(parts, 282, 79), pixel(empty, 282, 79))
        slipped = hat | {"bone": "haed"}
        for model, cause in (({"skeleton": "mannequin", "parts": [slipped]}, '"head"'),
                             ({"parts": [hat]}, "only a model with a skeleton")):
            self.content("characters/hatted", {"model": model})
            self.assert_exits(run("check", self.game), 1, "hatted.json", "model.parts", cause)

    def test_an_actor_is_tinted_or_hidden_with_its_weapon_and_arms(self):
        empty, tinted, invisible = self.pictures(ACTORS, "empty", "tinted", "invisible")
        self.assertTrue(invisible == empty)
        self.assertEqual([strongest(tinted, 0, -130), strongest(tinted, 300, -330)], ["green"] * 2)
