"""A relay on loopback between one client and its server, which spoils some of what it passes."""
import random
import select
import socket
import threading


class Relay:
    """`seen` has every datagram, and `faults` counts what was done to them."""

    def __init__(self, server_port: int, chance: float) -> None:
        self.front = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.front.bind(("127.0.0.1", 0))
        self.back = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.back.bind(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self.front.getsockname()[1]}"
        self.ends = {self.back: ("127.0.0.1", server_port)}
        self.chance = chance
        self.random = random.Random(1)
        self.seen: list[bytes] = []
        self.sent: dict[socket.socket, list[bytes]] = {self.front: [], self.back: []}
        self.faults = {"flip": 0, "drop": 0, "repeat": 0}
        self.stopping = False
        self.thread = threading.Thread(target=self.run)
        self.thread.start()

    def close(self) -> None:
        self.stopping = True
        self.thread.join()
        self.front.close()
        self.back.close()

    def happens(self, fault: str) -> bool:
        happens = self.random.random() < self.chance
        self.faults[fault] += happens
        return happens

    def pass_on(self, data: bytes, out: socket.socket) -> None:
        self.seen.append(data)
        self.sent[out].append(data)
        if self.happens("repeat"):
            out.sendto(self.random.choice(self.sent[out]), self.ends[out])
        spoilt = bytearray(data)
        if self.happens("flip"):
            spoilt[self.random.randrange(len(data))] ^= 1 << self.random.randrange(8)
        if not self.happens("drop"):
            out.sendto(spoilt, self.ends[out])

    def run(self) -> None:
        while not self.stopping:
            for ready in select.select([self.front, self.back], [], [], 0.05)[0]:
                data, self.ends[ready] = ready.recvfrom(65536)
                self.pass_on(data, self.back if ready is self.front else self.front)
