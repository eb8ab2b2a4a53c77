"""`riposte check` names a damaged sound, and passes a whole one however it was saved."""
import struct

from harness import GameTest, run


def wav(kind=1, channels=1, rate=44100, bits=16, samples=bytes(400), length=None, extra=b""):
    form = struct.pack("<HHIIHH", kind, channels, rate, rate * 2, 2, bits)
    body = (b"WAVEfmt " + struct.pack("<I", len(form)) + form + extra + b"data"
            + struct.pack("<I", length or len(samples)) + samples)
    return b"RIFF" + struct.pack("<I", len(body)) + body


def page(flags: int, body: bytes) -> bytes:
    """Of an Ogg file. Its checksum is what is left over from a division of polynomials."""
    blank = struct.pack("<4sBB20xBB", b"OggS", 0, flags, 1, len(body)) + body
    rest = int.from_bytes(blank, "big") << 32
    while rest >> 32:
        rest ^= 0x104c11db7 << rest.bit_length() - 33
    return blank[:22] + struct.pack("<I", rest) + blank[26:]


FIRST, LAST = page(2, b"\1vorbis"), page(4, b"the rest")


class Sounds(GameTest):
    def check(self, files: dict[str, bytes], status: int) -> str:
        for name, data in files.items():
            (self.game / "content/sounds" / name).write_bytes(data)
        return self.assert_exits(run("check", self.game), status)

    def test_whole_sounds_pass(self):
        self.check({"plain.wav": wav(), "floats.wav": wav(kind=3, bits=32),
                    "noted.wav": wav(extra=b"LIST\3\0\0\0odd\0"),
                    "piped.wav": wav(length=0xffffffff), "tagged.ogg": FIRST + LAST + b"TAG"}, 0)

    def test_each_kind_of_damage_has_its_cause(self):
        cases = {"empty.wav": (b"", "it is empty"), "half.wav": (wav()[:200], "it is cut short"),
                 "head.wav": (wav()[:30], "it is cut short"),
                 "words.ogg": (b"<html>Not found</html>", "it is not a WAV or Ogg file"),
                 "mute.wav": (wav(samples=b""), "it holds no samples"),
                 "slow.wav": (wav(rate=3), "its rate"),
                 "none.wav": (wav(channels=0), "it does not"),
                 "packed.wav": (wav(kind=0x55), "its kind of sample"),
                 "first.ogg": (FIRST, "it is cut short"),
                 "most.ogg": (FIRST + LAST[:-1], "it is cut short"),
                 "flipped.ogg": (FIRST + LAST[:-1] + b"T", "a part of it does not match")}
        report = self.check({name: case[0] for name, case in cases.items()}, 1)
        for name, (_, cause) in cases.items():
            self.assertIn(f"content/sounds/{name}: this sound is damaged: {cause}", report)
