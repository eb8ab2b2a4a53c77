"""What the debugger costs, in ten minutes of the starter under --bot. Usage: bench.py debugger."""
import json
import os
import re
import statistics
import subprocess
from pathlib import Path
from typing import Any

TICKS = 36000
STEPS_BACK = 21
EVERY_TICK = ("scripts/states/idle.lua", "scripts/states/run.lua", "scripts/rules/arena.lua")


class Adapter:
    """`riposte debug`, with the starter launched and waiting for its breakpoints."""

    def __init__(self, program: Path, game: Path, ticks: int) -> None:
        self.game = game
        self.process = subprocess.Popen([program, "debug"], stdin=subprocess.PIPE,
                                        stdout=subprocess.PIPE)
        self.ask("initialize")
        self.ask("launch", game=str(game), headless=True, bot=1, ticks=ticks)

    def receive(self, kind: str) -> Any:
        """The body of the next event or response of this name."""
        assert self.process.stdout
        while True:
            length = int(self.process.stdout.readline().split(b":")[1])
            message = json.loads(self.process.stdout.read(length + 2))
            assert message.get("success", True), message
            name = message.get("event", message.get("command"))
            if name == kind:
                return message.get("body")
            assert name not in ("stopped", "exited"), message

    def ask(self, command: str, **arguments: object) -> Any:
        assert self.process.stdin
        text = json.dumps({"seq": 1, "type": "request", "command": command, "arguments": arguments})
        self.process.stdin.write(f"Content-Length: {len(text)}\r\n\r\n{text}".encode())
        self.process.stdin.flush()
        return self.receive(command)

    def break_in_updates(self, condition: str) -> None:
        for path in (self.game / file for file in EVERY_TICK):
            line = next(number for number, text in enumerate(path.read_text().splitlines(), 1)
                        if re.match(r"function \w+:update\(", text))
            answer = self.ask("setBreakpoints", source={"path": str(path)},
                              breakpoints=[{"line": line, "condition": condition}])
            assert answer["breakpoints"][0]["verified"]

    def processor_seconds(self) -> float:
        return int(Path(f"/proc/{self.process.pid}/schedstat").read_text().split()[0]) / 1e9

    def end(self) -> float:
        """The processor time that it has used."""
        self.ask("disconnect")
        return wait_for(self.process)


def wait_for(process: "subprocess.Popen[bytes]") -> float:
    usage = os.wait4(process.pid, 0)[2]
    process.returncode = 0
    return usage.ru_utime + usage.ru_stime


def run_through(program: Path, game: Path, watches: bool) -> float:
    adapter = Adapter(program, game, TICKS)
    if watches:
        adapter.break_in_updates("true")
        adapter.ask("configurationDone")
        adapter.receive("stopped")
        offer = adapter.ask("dataBreakpointInfo", name="me.max_health")
        adapter.ask("setDataBreakpoints", breakpoints=[{"dataId": offer["dataId"]}])
    adapter.break_in_updates("world.tick < 0")
    adapter.ask("continue" if watches else "configurationDone")
    adapter.receive("exited")
    return adapter.end()


def step_back(program: Path, game: Path) -> list[float]:
    adapter = Adapter(program, game, TICKS + 600)
    adapter.break_in_updates(f"world.tick >= {TICKS - 1}")
    adapter.ask("configurationDone")
    adapter.receive("stopped")
    times = []
    for _ in range(STEPS_BACK):
        start = adapter.processor_seconds()
        adapter.ask("stepBack")
        adapter.receive("stopped")
        times.append(adapter.processor_seconds() - start)
    adapter.end()
    return times


def measure(program: Path, game: Path) -> None:
    plain = wait_for(subprocess.Popen(
        [program, "play", game, "--headless", "--speed", "max", "--bot", "1", f"--ticks={TICKS}"],
        stdout=subprocess.DEVNULL))
    for name, seconds in (("no debugger", plain),
                          ("false conditions in three updates",
                           run_through(program, game, False)),
                          ("that, and a data breakpoint", run_through(program, game, True))):
        print(f"{name}: {seconds:.2f} s of processor time, {TICKS / 60 / seconds:.0f}x real time")
    times = step_back(program, game)
    print(f"a step back, ten minutes in: {statistics.median(times) * 1000:.1f} ms of processor "
          f"time, and at worst {max(times) * 1000:.1f} ms")
