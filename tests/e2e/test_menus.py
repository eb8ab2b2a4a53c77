"""The starter's pause menu in a real window, and the monkey among menus."""
import json
import signal

from display import OPEN_FLOOR, DisplayTest
from harness import PATIENCE, GameTest, StarterTest, run

PROBE = """
local Probe = Rules("Probe", "Arena")

function Probe:update()
  Probe.super.update(self)
  local player = world.players()[1]
  if player.input:pressed("attack") or player.input:pressed("jump") then
    log("swung")
  end
  local now = ("paused %s, pitch %.0f"):format(world.paused, player.actor.aim_pitch)
  if now ~= self.said then
    self.said = now
    log(now)
  end
end
"""

# Says when the menu has been drawn, and what the settings are.
WATCHER = """
local Watcher = Effects("Watcher")
function Watcher:draw_hud()
  local settings = hud.settings()
  local now = ("menu %s, volume %g, inverted %s, full screen %s"):format(
    (hud.shared().menus or {})[1], settings.volume, settings.invert_aim, settings.full_screen)
  if now ~= self.said then
    self.said = now
    log(now)
  end
end
"""

VAULT = """
local Vault = Effects("Vault")
function Vault:draw_hud()
  for index, text in ipairs(self.is_open and { "Close", "Take" } or { "Wait", "Rest", "Open" }) do
    if hud.button({ text = text, x = 0, y = 50 * index, width = 100, height = 40 }) then
      self.is_open = text == "Open"
      hud.send(text)
    end
  end
end
"""

FAULTY = """
local Faulty = Rules("Faulty")
function Faulty:on_command(_, name)
  assert(name ~= "Take", "the vault is empty")
end
"""


class PauseMenu(DisplayTest, StarterTest):
    def play(self):
        player = self.start("play", self.game, env=self.env)
        player.wait_for("paused false")
        return player

    def tap_within_one_frame(self, player, *keys):
        """One xdotool for each key: a busy X server stamps all that it reads at once with one time,
        and SDL takes a release and a press at one time for the repeat of a key that is held."""
        player.popen.send_signal(signal.SIGSTOP)
        for key in keys:
            self.xdotool("key", key)
        player.popen.send_signal(signal.SIGCONT)

    def test_mouse_and_keys_work_the_menu_and_its_settings_are_kept(self) -> None:
        self.write("scripts/rules/probe.lua", PROBE)
        self.write("scripts/effects/watcher.lua", WATCHER)
        self.write("content/levels/arena.json", OPEN_FLOOR)
        self.edit("content/game.json", '"Arena"', '"Probe"')
        player = self.play()
        self.xdotool("key", "Escape")
        player.wait_for("menu true, volume 1, inverted false")
        self.tap_within_one_frame(player, "Down", "Left", "Left")
        player.wait_for("volume 0.9,")
        # The volume's track runs from 640 to 842.
        self.xdotool("mousemove", 800, 311, "mousedown", 1, "mousemove", 741, 500, "mouseup", 1)
        player.wait_for("volume 0.5,")
        self.xdotool("mousemove", 640, 419, "click", 1)
        player.wait_for("inverted true")
        self.xdotool("mousemove", 640, 257, "click", 1)
        player.wait_for("menu nil")
        self.xdotool("key", "Escape")
        player.wait_for("menu true")
        self.tap_within_one_frame(player, "Up", "space")
        self.assertEqual(player.popen.wait(PATIENCE), 0)
        self.assertFalse([line for line in player.seen if "swung" in line])

        file, = self.data.rglob("settings.json")
        self.assertEqual(json.loads(file.read_text()),
                         {"format": 1, "volume": 0.5, "sensitivity": 1, "invert_aim": True,
                          "full_screen": False})
        self.assertIn("volume 1, inverted false",
                      run("play", self.game, "--ticks", 2, env=self.env).stdout)
        player = self.play()
        self.xdotool("mousemove_relative", 0, 1, "sleep", 0.3, "mousemove_relative", 0, 100)
        player.wait_for("pitch 10")
        self.xdotool("key", "F11")
        player.wait_for("full screen true")
        player.popen.send_signal(signal.SIGINT)
        player.popen.wait(PATIENCE)
        self.assertTrue(json.loads(file.read_text())["full_screen"])

        file.write_text('{"format": 2}')
        player = self.start("play", self.game, env=self.env)
        player.wait_for("settings.json: it is from a newer Riposte")


class Monkey(GameTest):
    def test_it_finds_a_fault_two_menus_deep_and_shrinks_it(self) -> None:
        self.write("scripts/effects/vault.lua", VAULT)
        self.write("scripts/rules/faulty.lua", FAULTY)
        self.edit("content/game.json", '"Arena"', '"Faulty"')
        self.assert_exits(run("monkey", self.game), 1, "the vault is empty")
        found, = self.game.glob("tests/found/*.lua")
        self.assertIn('choices = { [1] = "Open", [2] = "Take" }', found.read_text())
        self.edit("scripts/effects/vault.lua", '"Wait", "Rest", "Open"', '"Open", "Wait", "Rest"')
        self.assert_exits(run("test", self.game), 1, "the vault is empty")
