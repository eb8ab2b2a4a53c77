"""Seeded damage to files: what a bad download, a bad disk or a bad exporter leaves."""
import random
import re
import struct

import models

NUMERALS = b"0 -1 1 2 3 7 255 65536 -0.0 1e-30 1e5 1e30 1e999 nan 30000000 4294967295".split()
WORDS = [struct.pack("<f", float(text)) for text in "0 -1 1e-40 1e4 3e38 inf nan".split()]
WORDS += [struct.pack(order, value) for order in ("<I", ">I") for value in (1, 9000, 2**31 - 1)]


def in_bytes(chance: random.Random, data: bytes) -> bytes:
    """Cuts it short, flips bytes or overwrites numbers, more often than not near its header."""
    if chance.random() < 0.15:
        return data[:chance.randrange(len(data))]
    changed = bytearray(data)
    for _ in range(chance.choice([1, 1, 2, 8])):
        at = chance.randrange(min(len(data), chance.choice([64, len(data)])))
        if chance.random() < 0.5:
            changed[at] ^= chance.choice([0x80, chance.randrange(1, 256)])
        else:
            changed[at - at % 4:at - at % 4 + 4] = chance.choice(WORDS)
    return bytes(changed)


def in_text(chance: random.Random, text: bytes) -> bytes:
    """Mostly keeps the syntax, and changes counts, indices and places."""
    if chance.random() < 0.25:
        return in_bytes(chance, text)
    for _ in range(chance.choice([1, 1, 2, 4])):
        number = chance.choice(list(re.finditer(rb"-?\d[\d.e+-]*", text)))
        text = text[:number.start()] + chance.choice(NUMERALS) + text[number.end():]
    return text


def in_glb(chance: random.Random, text: bytes, blob: bytes) -> bytes:
    way = chance.random()
    if way < 0.1:
        return in_bytes(chance, models.glb(text, blob))
    if way < 0.6:
        return models.glb(in_text(chance, text), blob)
    return models.glb(text, in_bytes(chance, blob))
