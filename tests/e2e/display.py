"""A game with an X server of its own, xdotool for hands, and the screen's pixels for eyes."""
import ctypes
import os
import struct
import subprocess

from harness import PATIENCE, GameTest

Colour = tuple[int, int, int]

OPEN_FLOOR = '{"solids": [{"center": [0, 0, -50], "size": [1000000, 1000000, 100]}]}'
CLIENT_MESSAGE = 33


def without_display() -> dict[str, str]:
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
    return {name: value for name, value in os.environ.items() if name not in hidden}


class DisplayTest(GameTest):
    """A program started with `env=self.env` fills the screen, and has the keyboard."""

    def setUp(self) -> None:
        super().setUp()
        self.env = {**without_display(), "DISPLAY": self.start_x(), "SDL_AUDIODRIVER": "dummy",
                    "XDG_DATA_HOME": str(self.scratch / "data")}
        # With no window manager, the keyboard goes to the window under the pointer.
        self.xdotool("mousemove", 640, 360)

    def start_x(self) -> str:
        server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp",
             "-noreset", "-fbdir", self.scratch],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.addCleanup(server.communicate)
        self.addCleanup(server.terminate)
        return ":" + server.stdout.readline().strip()

    def xdotool(self, *arguments: object) -> str:
        return subprocess.run(["xdotool", *map(str, arguments)], env=self.env, check=True,
                              timeout=PATIENCE, stdout=subprocess.PIPE, text=True).stdout

    def pixels(self, places: list[tuple[int, int]]) -> list[Colour]:
        """From the screen itself, which Xvfb keeps in a file in the format of xwd."""
        image = (self.scratch / "Xvfb_screen0").read_bytes()
        header = struct.unpack_from(">25I", image)
        start, row_size = header[0] + 12 * header[19], header[12]
        return [struct.unpack_from("3B", image, start + y * row_size + 4 * x)[::-1]
                for x, y in places]

    def pixel(self, x: int, y: int) -> Colour:
        return self.pixels([(x, y)])[0]

    def close_window(self, window: int) -> None:
        """Sends what a window manager does for the close button, which xdotool cannot."""
        x11 = ctypes.CDLL("libX11.so.6")
        x11.XOpenDisplay.restype = ctypes.c_void_p
        display = ctypes.c_void_p(x11.XOpenDisplay(self.env["DISPLAY"].encode()))
        protocols, delete = (x11.XInternAtom(display, name, 0)
                             for name in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW"))
        event = struct.pack("iLiPLLil", CLIENT_MESSAGE, 0, 0, 0, window, protocols, 32, delete)
        x11.XSendEvent(display, ctypes.c_ulong(window), 0, ctypes.c_long(0),
                       ctypes.create_string_buffer(event, 192))
        x11.XCloseDisplay(display)
