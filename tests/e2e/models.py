"""Writes small models and pictures for tests. Places are in the game's axes and centimetres."""
import json
import math
import struct
import zlib

Vector = tuple[float, float, float]

COMPONENTS = {"b": 5120, "B": 5121, "h": 5122, "H": 5123, "I": 5125, "f": 5126}
CUBE_FACES = [(1, 3, 7, 5), (0, 4, 6, 2), (2, 6, 7, 3), (0, 1, 5, 4), (4, 5, 7, 6), (0, 2, 3, 1)]


def in_file(place: Vector) -> Vector:
    """glTF is in metres, right-handed, with Y up and its front toward +Z."""
    return (-place[1] / 100, place[2] / 100, place[0] / 100)


def picture(rows: list[list[tuple[int, int, int, int]]]) -> bytes:
    """A PNG of these pixels, from the top row down."""
    def chunk(kind: bytes, body: bytes) -> bytes:
        check = struct.pack(">I", zlib.crc32(kind + body))
        return struct.pack(">I", len(body)) + kind + body + check
    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 6, 0, 0, 0)
    body = b"".join(b"\0" + bytes(part for pixel in row for part in pixel) for row in rows)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header)
            + chunk(b"IDAT", zlib.compress(body)) + chunk(b"IEND", b""))


def png(red: int, green: int, blue: int) -> bytes:
    """A picture of one colour."""
    return picture([[(red, green, blue, 255)] * 4] * 4)


def tga(side: int) -> bytes:
    return struct.pack("<3B9xHHBB", 0, 0, 2, side, side, 24, 0) + b"\x80" * 3 * side * side


def bmp(width: int, height: int) -> bytes:
    """A negative height puts the top row first."""
    rows = b"\x80" * (3 * width + -3 * width % 4) * abs(height)
    header = struct.pack("<2sI4xIIiiHH24x", b"BM", 54 + len(rows), 54, 40, width, height, 1, 24)
    return header + rows


def jpeg(side: int) -> bytes:
    """Plain grey: each block of 8 by 8 is two codes of one bit. `side` is a multiple of 16."""
    def segment(marker: int, body: bytes) -> bytes:
        return struct.pack(">BBH", 0xff, marker, len(body) + 2) + body
    one_code = b"\1" + bytes(16)
    return (b"\xff\xd8" + segment(0xdb, b"\0" + b"\1" * 64)
            + segment(0xc0, struct.pack(">BHH4B", 8, side, side, 1, 1, 0x11, 0))
            + segment(0xc4, b"\0" + one_code + b"\x10" + one_code)
            + segment(0xda, b"\1\1\0\0\x3f\0") + bytes(side * side // 256) + b"\xff\xd9")


def glb(text: bytes, blob: bytes) -> bytes:
    text += b" " * (-len(text) % 4)
    body = (struct.pack("<I4s", len(text), b"JSON") + text
            + struct.pack("<I4s", len(blob), b"BIN\0") + blob)
    return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


class Model:
    """With `armature`, the bones hang from a node that is scaled by 0.01 and turned on its back,
    as exporters often leave it, and are 100 times as long and turned the other way to make up."""

    def __init__(self, armature: bool = False) -> None:
        self.armature = armature
        self.blob = b""
        top = {"name": "Armature", "children": []}
        if armature:
            top.update(scale=[0.01] * 3, rotation=[math.sqrt(0.5), 0, 0, math.sqrt(0.5)])
        self.places: dict[str, Vector] = {}
        self.parents: dict[str, str | None] = {}
        self.gltf = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
                     "nodes": [top], "accessors": [], "bufferViews": []}

    def add(self, key: str, item: dict) -> int:
        self.gltf.setdefault(key, []).append(item)
        return len(self.gltf[key]) - 1

    def view(self, body: bytes, **keys: object) -> int:
        place = {"buffer": 0, "byteOffset": len(self.blob), "byteLength": len(body)}
        self.blob += body + b"\0" * (-len(body) % 4)
        return self.add("bufferViews", {**place, **keys})

    def accessor(self, rows: list, kind: str, code: str = "f", **keys: object) -> int:
        """`code` is as for struct. Rows of small numbers are padded, as vertices must be."""
        packed = [struct.pack(f"<{len(row)}{code}", *row) for row in rows]
        padding = b"" if kind == "SCALAR" else bytes(-len(packed[0]) % 4)
        stride = {"byteStride": len(packed[0] + padding)} if padding else {}
        view = self.view(b"".join(row + padding for row in packed), **stride)
        return self.add("accessors", {"bufferView": view, "count": len(rows), "type": kind,
                                      "componentType": COMPONENTS[code], **keys})

    def mesh(self, name: str, primitive: dict, **node: object) -> None:
        mesh = self.add("meshes", {"primitives": [primitive]})
        self.gltf["scenes"][0]["nodes"].append(
            self.add("nodes", {"name": name, "mesh": mesh, **node}))

    def node(self, name: str) -> int:
        return [node["name"] for node in self.gltf["nodes"]].index(name)

    def _in_armature(self, place: Vector) -> Vector:
        x, y, z = in_file(place)
        return (100 * x, 100 * z, -100 * y) if self.armature else (x, y, z)

    def _from_parent(self, bone: str, place: Vector) -> Vector:
        origin = self.places.get(self.parents[bone], (0, 0, 0))
        return self._in_armature(tuple(a - b for a, b in zip(place, origin)))

    def bone(self, name: str, parent: str | None, place: Vector) -> None:
        self.places[name], self.parents[name] = place, parent
        node = self.add("nodes", {"name": name, "translation": self._from_parent(name, place)})
        self.gltf["nodes"][self.node(parent or "Armature")].setdefault("children", []).append(node)

    def _skin(self) -> int:
        binds = []
        for place in self.places.values():
            axes = [self._in_armature(axis) for axis in [(0, -100, 0), (0, 0, 100), (100, 0, 0)]]
            binds.append([part for axis in axes for part in (*axis, 0)]
                         + [-part for part in self._in_armature(place)] + [1])
        return self.add("skins", {"joints": [self.node(name) for name in self.places],
                                  "inverseBindMatrices": self.accessor(binds, "MAT4")})

    def box(self, name: str, low: Vector, high: Vector, bone: str | None = None,
            material: str = "Plain", texture: str | None = None) -> None:
        """One that follows a bone has weights that add up to a half."""
        corners = [in_file(tuple((high if index >> axis & 1 else low)[axis] for axis in range(3)))
                   for index in range(8)]
        points = [corners[face[i]] for face in CUBE_FACES for i in (2, 1, 0, 3, 2, 0)]
        square = [(1, 1), (1, 0), (0, 0), (0, 1), (1, 1), (0, 0)]
        attributes = {"POSITION": self.accessor(points, "VEC3"),
                      "TEXCOORD_0": self.accessor(square * 6, "VEC2")}
        look = {"metallicFactor": 0}
        if texture:
            image = self.add("images", {"uri": texture})
            look["baseColorTexture"] = {"index": self.add("textures", {"source": image})}
        node = {}
        if bone:
            joint = list(self.places).index(bone)
            attributes["JOINTS_0"] = self.accessor([(joint, 0, 0, 0)] * 36, "VEC4", "H")
            attributes["WEIGHTS_0"] = self.accessor([(0.5, 0, 0, 0)] * 36, "VEC4")
            node["skin"] = self._skin()
        paint = self.add("materials", {"name": material, "pbrMetallicRoughness": look})
        self.mesh(name, {"attributes": attributes, "material": paint}, **node)

    def hang(self, box: str, bone: str, offset: Vector) -> None:
        """Hangs a box from a bone, with no skinning."""
        node = self.node(box)
        self.gltf["scenes"][0]["nodes"].remove(node)
        self.gltf["nodes"][node]["translation"] = in_file(offset)
        self.gltf["nodes"][self.node(bone)].setdefault("children", []).append(node)

    def clip(self, name: str, times: list[float], moves: dict[str, list[Vector]] | None = None,
             yaws: dict[str, list[float]] | None = None) -> None:
        """Moves bones away from their rest, and turns them about the upright."""
        tracks = []
        for bone, offsets in (moves or {}).items():
            places = [tuple(a + b for a, b in zip(self.places[bone], by)) for by in offsets]
            tracks.append((bone, "translation", "VEC3",
                           [self._from_parent(bone, place) for place in places]))
        up = (0, 0, -1) if self.armature else (0, 1, 0)
        for bone, angles in (yaws or {}).items():
            halves = [-math.radians(angle) / 2 for angle in angles]
            tracks.append((bone, "rotation", "VEC4",
                           [(*(part * math.sin(h) for part in up), math.cos(h)) for h in halves]))
        when = self.accessor([(time,) for time in times], "SCALAR")
        self.add("animations", {
            "name": name,
            "samplers": [{"input": when, "output": self.accessor(rows, kind)}
                         for _, _, kind, rows in tracks],
            "channels": [{"sampler": i, "target": {"node": self.node(bone), "path": path}}
                         for i, (bone, path, _, _) in enumerate(tracks)]})

    def track(self, clip: str, bone: str, path: str, times: list[float], rows: list,
              interpolation: str = "LINEAR", code: str = "f") -> None:
        """Adds a channel, in the file's own axes and unit, to a clip that may be new."""
        clips = self.gltf.setdefault("animations", [])
        if clip not in [each["name"] for each in clips]:
            clips.append({"name": clip, "samplers": [], "channels": []})
        animation, = [each for each in clips if each["name"] == clip]
        animation["channels"].append({"sampler": len(animation["samplers"]),
                                      "target": {"node": self.node(bone), "path": path}})
        animation["samplers"].append({
            "input": self.accessor([(time,) for time in times], "SCALAR"),
            "output": self.accessor(rows, f"VEC{len(rows[0])}", code, normalized=code != "f"),
            "interpolation": interpolation})

    def text(self, side_file: str | None = None) -> bytes:
        """The JSON. As a .gltf file, it expects `blob` in the side file."""
        buffer = {"byteLength": len(self.blob), **({"uri": side_file} if side_file else {})}
        return json.dumps({**self.gltf, "buffers": [buffer]}).encode()

    def glb(self) -> bytes:
        return glb(self.text(), self.blob)


# One skinned triangle, whose bone Root goes 100 forward in the clip Run.
FBX = b"""; FBX 7.4.0 project file
FBXHeaderExtension: { FBXVersion: 7400
}
GlobalSettings: { Properties70: {
  P: "UpAxis", "int", "Integer", "",1
  P: "UnitScaleFactor", "double", "Number", "",1
} }
Objects: {
  Geometry: 11, "Geometry::Sail", "Mesh" {
    Vertices: *9 { a: 0,0,0,50,0,0,0,180,20 }
    PolygonVertexIndex: *3 { a: 0,1,-3 }
  }
  Model: 12, "Model::Sail", "Mesh" { Version: 232
  }
  Model: 13, "Model::Root", "LimbNode" { Properties70: {
    P: "Lcl Rotation", "Lcl Rotation", "", "A",0,0,0
    P: "Lcl Scaling", "Lcl Scaling", "", "A",1,1,1
  } }
  Deformer: 14, "Deformer::Skin", "Skin" { Version: 101
  }
  Deformer: 15, "SubDeformer::Root", "Cluster" {
    Indexes: *3 { a: 0,1,2 }
    Weights: *3 { a: 1,1,1 }
    Transform: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }
    TransformLink: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }
  }
  AnimationStack: 16, "AnimStack::Run", "" { }
  AnimationLayer: 17, "AnimLayer::Base", "" { }
  AnimationCurveNode: 18, "AnimCurveNode::T", "" { }
  AnimationCurve: 19, "AnimCurve::", "" {
    KeyTime: *2 { a: 0,46186158000 }
    KeyValueFloat: *2 { a: 0,100 }
  }
}
Connections: {
  C: "OO",12,0
  C: "OO",13,0
  C: "OO",11,12
  C: "OO",14,11
  C: "OO",15,14
  C: "OO",13,15
  C: "OO",17,16
  C: "OO",18,17
  C: "OP",18,13,"Lcl Translation"
  C: "OP",19,18,"d|Z"
}
"""


MIXAMO = {"hips": "mixamorig:Hips", "spine": "mixamorig:Spine", "chest": "mixamorig:Spine2",
          "head": "mixamorig:Head", "arm": "mixamorig:{Side}Arm",
          "forearm": "mixamorig:{Side}ForeArm", "hand": "mixamorig:{Side}Hand",
          "thigh": "mixamorig:{Side}UpLeg", "shin": "mixamorig:{Side}Leg",
          "foot": "mixamorig:{Side}Foot"}
UNREAL = {"hips": "pelvis", "spine": "spine_01", "chest": "spine_03", "head": "head",
          "arm": "upperarm_{s}", "forearm": "lowerarm_{s}", "hand": "hand_{s}",
          "thigh": "thigh_{s}", "shin": "calf_{s}", "foot": "foot_{s}"}
BIPED = {"hips": "Bip01 Pelvis", "spine": "Bip01 Spine", "chest": "Bip01 Spine2",
         "head": "Bip01 Head", "arm": "Bip01 {S} UpperArm", "forearm": "Bip01 {S} Forearm",
         "hand": "Bip01 {S} Hand", "thigh": "Bip01 {S} Thigh", "shin": "Bip01 {S} Calf",
         "foot": "Bip01 {S} Foot"}
NAMELESS = {part: f"Thing{i}_{{s}}" for i, part in enumerate(UNREAL)}


def figure(names: dict[str, str] = UNREAL, armature: bool = False, facing: int = 1,
           dressed: bool = True) -> Model:
    """A humanoid 200 tall in a T, with the clips Idle and Run. Its right wrist is at (0, 80, 160);
    a `facing` of -1 turns it about."""
    model = Model(armature)

    def add(part: str, parent: str, y: float, z: float, side: str = "Mid") -> str:
        name = names[part].format(Side=side, S=side[0], s=side[0].lower())
        model.bone(name, parent, (0, y * facing, z))
        return name

    model.bone("root", None, (0, 0, 0))
    hips = add("hips", "root", 0, 105)
    chest = add("chest", add("spine", hips, 0, 115), 0, 140)
    head = add("head", chest, 0, 172)
    for side, y in (("Right", 1), ("Left", -1)):
        arm = add("arm", chest, 20 * y, 160, side)
        add("hand", add("forearm", arm, 50 * y, 160, side), 80 * y, 160, side)
        thigh = add("thigh", hips, 10 * y, 100, side)
        add("foot", add("shin", thigh, 10 * y, 55, side), 10 * y, 8, side)
    for name, (_, y, z) in list(model.places.items())[1:] if dressed else []:
        top = 200 if name == head else z + 8
        model.box(f"{name} mesh", (-8, y - 8, z - 8), (8, y + 8, top), name)
    model.clip("Idle", [0, 1], {hips: [(0, 0, 0), (0, 0, 0)]})
    model.clip("Run", [0, 0.3, 0.6], {hips: [(0, 0, 0), (0, 0, -6), (0, 0, 0)]})
    return model
