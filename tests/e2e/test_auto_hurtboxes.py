"""Hurtboxes that are fitted to a humanoid, against the sizes of a figure made of boxes."""
import json

import models
from harness import run
from model_game import BASIC, ImportTest

ACROSS = """
local actor = world.spawn("figure", { position = vec3(500, 0, 0), brain = false })
t:step(2)
local function across(y, z) return world.trace(vec3(0, y, z), vec3(1000, y, z)) end
local function part(y, z) return across(y, z).part or false end
"""


class AutoHurtboxes(ImportTest):
    def figure(self, model, hurtboxes="auto", **keys):
        self.save("figure.glb", model.glb())
        self.content("characters/figure", {
            "extends": "hero", "hurtboxes": hurtboxes,
            "model": {"file": "models/figure.glb", "clips": BASIC, **keys}})

    def leaning(self):
        """Its head, 16 wide, idles with its middle 72 to the right and 182 up."""
        model = models.figure(models.MIXAMO)
        model.clip("Lean", [0, 1], {"mixamorig:Head": [(0, 72, 0)] * 2})
        return model

    def test_a_head_outside_the_capsule_is_hit_where_it_shows(self):
        self.figure(self.leaning(), False, clips={"idle": "Lean"})
        self.passes(ACROSS + "t:equal(across(72, 182).blocked, false)")
        self.figure(self.leaning(), clips={"idle": "Lean"})
        self.passes(ACROSS + """
          t:equal({ part(72, 182), part(72, 199), part(72, 201), part(81, 182), part(0, 182) },
            { "head", "head", false, false, false })
          t:near(across(72, 182).distance, 492, 0.01)
          t:equal({ part(35, 160), part(-65, 160), part(10, 80), part(-10, 30), part(0, 30) },
            { "upper_arm_r", "forearm_l", "thigh_r", "shin_l", false })
          actor:damage({ amount = 10, part = "head" })
          t:equal(actor.max_health - actor.health, 10)""")

    def test_they_are_sized_by_what_shows(self):
        model = models.figure(armature=True, facing=-1)
        model.box("Helmet", (-40, -40, 170), (40, 40, 250), "head")
        model.bone("handslot_r", "hand_r", (0, -85, 160))
        model.box("Sword", (-3, -88, 160), (3, -82, 240), "handslot_r")
        self.figure(model, scale=2)
        self.passes(ACROSS + """t:equal({ part(-70, 420), part(-90, 420), part(170, 400) },
                                        { "head", false, false })""")
        self.figure(model, hide=["Helmet", "Sword"], height=100)
        self.passes(ACROSS + "t:near(across(0, 91).distance, 496, 0.01)")

    def test_the_mannequin_has_no_gap_from_its_hips_to_its_shoulders(self):
        self.content("characters/figure", {"extends": "hero", "hurtboxes": "auto"})
        self.passes(ACROSS + """
          local head = actor:socket("head")
          t:equal(part(head.y, head.z), "head")
          for z = 95, 140 do assert(part(-5, z) and part(0, z) and part(5, z), z) end""")

    def test_what_inspect_suggests_can_be_pasted(self):
        self.figure(self.leaning())
        text = run("inspect", self.game / "content/models/figure.glb").stdout
        listed = json.JSONDecoder().raw_decode(text[text.index('"hurtboxes": [') + 13:])[0]
        listed[0]["bone"] = listed[0]["bone"].removeprefix("mixamorig:")
        self.figure(self.leaning(), listed, height=180)
        self.passes(ACROSS + """t:equal(part(0, 0.9 * 182), "head")
                                t:near(across(0, 0.9 * 182).distance, 500 - 0.9 * 8, 0.06)""")

    def test_a_factor_is_given_by_name(self):
        keys = {"extends": "hero", "hurtboxes": "auto"}
        self.content("characters/figure", {**keys, "hurtbox_factors": {"head": 2.5}})
        self.passes(ACROSS + """
          actor:damage({ amount = 10, part = "head" })
          actor:damage({ amount = 1, part = "thigh_r" })
          t:equal(actor.max_health - actor.health, 26)""")
        self.content("characters/figure", {**keys, "hurtbox_factors": {"haed": 2}})
        self.assertIn('no hurtbox "haed"; did you mean "head"?', self.check(1))

    def test_a_model_that_is_no_humanoid_is_refused(self):
        self.figure(models.figure(models.NAMELESS))
        self.assertIn('figure.json: hurtboxes: "auto" is for a humanoid, but no bone is recognised '
                      'as its head, upper_arm_r, upper_arm_l, thigh_r, thigh_l;', self.check(1))
        self.figure(models.figure(), hide=["head mesh"])
        self.assertIn('nothing that shows follows its head, the bone "head"', self.check(1))
        self.figure(models.figure(), [{"name": "head", "bone": "haed", "radius": 9}])
        self.assertIn('hurtboxes[0].bone: no bone "haed" in the file; did you mean "head"?',
                      self.check(1))
