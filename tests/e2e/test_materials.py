"""What the materials of model files look like, in screenshots."""
import ctypes
import math

import models
from harness import run
from model_game import ImportTest

RED, GREEN, YELLOW = (255, 0, 0, 255), (0, 255, 0, 255), (255, 255, 0, 255)
NEAREST, CLAMP, MIRROR = 9728, 33071, 33648
CORNERS = [(0, 0), (0, 1), (1, 0), (1, 1)]  # from the top left of a card

# The camera looks along +X, high over the hero, at a wall of cards.
DISTANCE, CARD, PITCH = 400, 100, 120
CAMERA = {"arm_length": 200, "arm_height": 1000, "shoulder": 0, "lag": 0, "field_of_view": 90}


def seen_at(png: bytes, places: list[tuple[float, float]]) -> list[str]:
    """The colours at places on the wall, to the right of where the camera looks and above it."""
    stb = ctypes.CDLL("libstb.so.0")
    stb.stbi_load_from_memory.restype = ctypes.POINTER(ctypes.c_uint8)
    size = [ctypes.c_int() for _ in range(3)]
    pixels = stb.stbi_load_from_memory(png, len(png), *map(ctypes.byref, size), 3)
    width, height = size[0].value, size[1].value
    zoom = width / 2 / DISTANCE
    starts = [3 * (int(height / 2 - up * zoom) * width + int(width / 2 + right * zoom))
              for right, up in places]
    return [name_of(pixels[start:start + 3]) for start in starts]


def name_of(pixel: list[int]) -> str:
    """The letters of the strong channels, in capitals, and of the middling ones."""
    return "".join(letter if part > 200 else letter.lower() if part > 60 else ""
                   for letter, part in zip("RGB", pixel))


def card(model: models.Model, corners: list, texels=None, color=(1, 1, 1, 1), sampler=None,
         use=None, material=None, **attributes: list) -> None:
    look = {"baseColorFactor": color}
    if texels:
        image = model.add("images", {"bufferView": model.view(models.picture(texels))})
        look["baseColorTexture"] = {**(use or {}), "index": model.add("textures", {
            "source": image, "sampler": model.add("samplers", sampler or {"magFilter": NEAREST})})}
    rows = {"POSITION": [models.in_file(at) for at in corners], "TEXCOORD_0": CORNERS, **attributes}
    model.mesh("Card", {
        "mode": 5, "attributes": {key: model.accessor(value, f"VEC{len(value[0])}")
                                  for key, value in rows.items()},
        "material": model.add("materials", {
            "pbrMetallicRoughness": look, "extensions": {"KHR_materials_unlit": {}},
            **(material or {})})})


def moved(**keys: object) -> dict:
    return {"extensions": {"KHR_texture_transform": keys}}


STRIPES, QUARTERS = [[RED, GREEN]], [[RED, GREEN], [YELLOW, (255, 255, 255, 255)]]
FADING = [[(255, 0, 0, alpha) for alpha in (20, 90, 160, 230)]]
TWICE = [(2 * u, v) for u, v in CORNERS]
VERTEX_FADE = [(1, 0, 0, u) for u, _ in CORNERS]
MASK, BLEND = {"alphaMode": "MASK"}, {"alphaMode": "BLEND"}

# What shows at four places across each card, a quarter of the way down. Behind them is blue.
CASES = {
    "opaque": ({"texels": FADING}, "R R R R"),
    "mask": ({"texels": FADING, "material": MASK}, "B B R R"),
    "high cutoff": ({"texels": FADING, "material": {**MASK, "alphaCutoff": 0.8}}, "B B B R"),
    "low cutoff": ({"texels": FADING, "material": {**MASK, "alphaCutoff": 0.2}}, "B R R R"),
    "base alpha": ({"texels": FADING, "material": MASK, "color": (1, 1, 1, 0.7)}, "B B B R"),
    "base alpha alone": ({"material": MASK, "color": (1, 0, 0, 0.4)}, "B B B B"),
    "vertex mask": ({"COLOR_0": VERTEX_FADE, "material": MASK}, "B B R R"),
    "vertex blend": ({"COLOR_0": VERTEX_FADE, "material": BLEND}, "B rb rb R"),
    "vertex opaque": ({"COLOR_0": VERTEX_FADE}, "R R R R"),
    "nearest": ({"texels": STRIPES}, "R R G G"),
    "linear": ({"texels": STRIPES, "sampler": {"wrapS": CLAMP}}, "R Rg rG G"),
    "repeat": ({"texels": STRIPES, "TEXCOORD_0": TWICE}, "R G R G"),
    "clamp": ({"texels": STRIPES, "TEXCOORD_0": TWICE,
               "sampler": {"magFilter": NEAREST, "wrapS": CLAMP}}, "R G G G"),
    "mirror": ({"texels": STRIPES, "TEXCOORD_0": TWICE,
                "sampler": {"magFilter": NEAREST, "wrapS": MIRROR}}, "R G G R"),
    "second set": ({"texels": STRIPES, "TEXCOORD_1": TWICE, "use": {"texCoord": 1}}, "R G R G"),
    "offset": ({"texels": QUARTERS, "use": moved(offset=[0.5, 0.5])}, "RGB RGB RG RG"),
    "scale": ({"texels": STRIPES, "use": moved(scale=[2, 1], offset=[0.5, 0])}, "G R G R"),
    "rotation": ({"texels": QUARTERS, "use": moved(rotation=math.pi / 2)}, "RG RG R R"),
    "moved set": ({"texels": STRIPES, "TEXCOORD_1": TWICE, "use": moved(texCoord=1)}, "R G R G"),
}


def place_on(index: int, u: float, v: float) -> tuple[float, float]:
    """To the right of the camera, and above it."""
    return (index % 5 - 2.5) * PITCH + u * CARD, (1.8 - index // 5 * 0.92) * PITCH - v * CARD


class Materials(ImportTest):
    maxDiff = None

    def shoot(self, *solids: dict, actors=(), **camera: float) -> bytes:
        self.content("game", {"start_level": "arena", "player": "hero", "camera": {
            **CAMERA, **camera}})
        self.content("levels/arena", {"actors": list(actors), "solids": [
            {"center": [0, 0, -50], "size": [9000, 9000, 100]}, *solids]})
        file = self.scratch / "shot.png"
        self.assert_exits(run("play", self.game, "--ticks", 1, "--screenshot", file), 0)
        return file.read_bytes()

    def test_alpha_and_textures_follow_the_specification(self):
        model, x, z = models.Model(), DISTANCE - CAMERA["arm_length"], CAMERA["arm_height"]
        card(model, [(x + 1, 900 * u - 450, z + 250 - 500 * v) for u, v in CORNERS],
             color=(0, 0, 1, 1))
        for index, (keys, _) in enumerate(CASES.values()):
            places = [place_on(index, u, v) for u, v in CORNERS]
            card(model, [(x, right, z + up) for right, up in places], **keys)
        self.save("cards.glb", model.glb())
        colours = seen_at(self.shoot({"shape": "mesh", "file": "models/cards.glb"}), [
            place_on(index, u / 8, 0.25) for index in range(len(CASES)) for u in (1, 3, 5, 7)])
        seen = {name: " ".join(colours[4 * i:4 * i + 4]) for i, name in enumerate(CASES)}
        self.assertEqual(seen, {name: case[1] for name, case in CASES.items()})

    def test_light_falls_through_the_holes_of_a_mask(self):
        def under(*alphas: int) -> bytes:
            """The roof is above the picture."""
            model = models.Model()
            card(model, [(800 * u - 900, 1200 * v - 1000, 700) for u, v in CORNERS],
                 [[(9, 9, 9, alpha) for alpha in alphas]], material=MASK)
            self.save("roof.glb", model.glb())
            return self.shoot({"shape": "mesh", "file": "models/roof.glb"}, arm_height=140)

        sunny = self.shoot(arm_height=140)
        self.assertTrue(under(0) == sunny)
        self.assertEqual(len({sunny, under(255), under(*[0, 255] * 8)}), 3)

    def test_a_colour_tints_a_model_unless_it_was_chosen_for_a_skeleton(self):
        model = models.Model()
        card(model, [(0, 100 * u - 50, 180 - 180 * v) for u, v in CORNERS], color=(1, 1, 0, 1))
        self.save("card.glb", model.glb())
        cast = {"plain": ("hero", {"file": "models/card.glb"}), "heir": ("plain", {}),
                "red": ("plain", {"color": "#ff00ff"}), "red_heir": ("red", {}),
                "green": ("hero", {"file": "models/card.glb", "color": "#00ffff"})}
        for name, (base, keys) in cast.items():
            self.content(f"characters/{name}", {"extends": base, "model": keys})
        places = [-300, -180, 120, 230, 340]
        shot = self.shoot(arm_height=90, actors=[
            {"character": name, "position": [200, y, 0]} for name, y in zip(cast, places)])
        self.assertEqual(seen_at(shot, [(y, -60) for y in places]), ["RG", "RG", "R", "R", "G"])
