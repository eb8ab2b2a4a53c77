"""Servers and clients as real processes, on loopback and on ports that the system picks."""
import re
import shutil
import signal
import time

from harness import PATIENCE, GameTest, files_under, run
from relay import Relay


class NetworkTest(GameTest):
    def serve(self, *options, command=("serve", "--port", 0)):
        server = self.start(*command, self.game, *options)
        line = server.wait_for("Listening on")
        self.address = re.fullmatch(r"Listening on (127\.0\.0\.1:\d+)\.", line)[1]
        return server

    def join(self, *options, game=None):
        return self.start("play", game or self.game, "--headless", "--join", self.address, *options)

    def refusal(self, *options, game=None):
        result = run("play", game or self.game, "--headless", "--join", self.address, *options)
        self.assertEqual(result.returncode, 1)
        return result.stderr

    def second_game(self):
        return shutil.copytree(self.game, self.scratch / "other")

    def test_a_server_and_three_bots_end_on_one_hash_and_the_recording_replays(self):
        recording = self.scratch / "game.rec"
        server = self.serve("--ticks", 420, "--record", recording)
        bad = ["--delay", 150, "--jitter", 20, "--loss", 10, "--duplicates", 5, "--reordering", 5]
        clients = [self.join("--bot", seed, "--ticks", 420, *(bad if seed == 1 else []))
                   for seed in (1, 2, 3)]
        for client in clients:
            client.wait_for("Playing as player")
        last_line = server.wait_for(" hash ")
        self.assertRegex(last_line, r"^tick 420 hash [0-9a-f]{16}$")
        for peer in clients:
            self.assertEqual(peer.wait_for(" hash "), last_line)
        for peer in [server, *clients]:
            self.assertEqual(peer.popen.wait(PATIENCE), 0)
        self.assertEqual(run("replay", recording, self.game).returncode, 0)

    def test_a_game_with_delayed_others_ends_on_one_hash_and_its_recording_replays(self):
        self.write("content/game.json", '{"start_level": "brawl", "player": "hero", '
                                        '"network": {"others": "delayed"}}')
        recording = self.scratch / "game.rec"
        server = self.serve("--ticks", 240, "--record", recording)
        clients = [self.join("--bot", seed, "--ticks", 240, "--delay", 100) for seed in (1, 2)]
        last_line = server.wait_for(" hash ")
        for client in clients:
            self.assertEqual(client.wait_for(" hash "), last_line)
        self.assertEqual(server.popen.wait(PATIENCE), 0)
        self.assertEqual(run("replay", recording, self.game).returncode, 0)
        written = run("replay", recording, self.game, "--to-test", self.game / "tests/a_test.lua")
        self.assertEqual((written.returncode, written.stderr), (0, ""))
        self.assertIn("there is no player 3 in this recording",
                      run("replay", recording, self.game, "--show", "--player", 3).stderr)

    def test_a_save_on_the_host_reaches_a_guest_at_one_tick_and_not_its_disk(self):
        other = self.second_game()
        before = files_under(other)
        host = self.serve("--headless", command=("play", "--host", 0))
        guest = self.join(game=other)
        guest.wait_for("Playing as player")
        self.write("scripts/effects/broken.lua", "function (")
        host.wait_for("  1 | function (")
        host.wait_for("Not reloaded")
        self.write("scripts/hello.lua", 'log("hello")')
        self.write("scripts/effects/broken.lua", "")
        self.assertEqual(guest.wait_for("Reloaded at tick"), host.wait_for("Reloaded at tick"))
        self.assertEqual((host.seen.count("hello"), guest.seen.count("hello")), (1, 1))
        self.write("scripts/hello.lua", 'local SPEED = 2 log("hello")')
        host.wait_for("Reloaded at tick")
        self.write("scripts/hello.lua", 'local SPEED = 3 log("hello")')
        for player in (host, guest):
            player.wait_for(". Applied: SPEED = 3 (was 2)")

        guest.popen.send_signal(signal.SIGINT)
        self.assertEqual(guest.popen.wait(PATIENCE), 0)
        host.wait_for(" left.")
        guest = self.join(game=other)
        guest.wait_for("Playing as player")
        host.popen.send_signal(signal.SIGINT)
        guest.wait_for("The server ended the game")
        self.assertEqual((host.popen.wait(PATIENCE), guest.popen.wait(PATIENCE)), (0, 0))
        self.assertEqual(files_under(other), before)

    def test_joining_needs_the_password_and_the_same_files(self):
        other = self.second_game()
        right, wrong, crlf = (self.scratch / name for name in ("right", "wrong", "crlf"))
        right.write_bytes("검 sword\n".encode())
        crlf.write_bytes("\ufeff검 sword\r\n".encode())
        wrong.write_bytes(b"sword\n")
        self.serve("--password-file", right)
        self.assertIn("--password-file", self.refusal())
        self.assertIn("the password is wrong", self.refusal("--password-file", wrong))
        with (other / "scripts/states/run.lua").open("a") as file:
            file.write("-- mine\n")
        self.assertIn("scripts/states/run.lua: differs from the server's",
                      self.refusal("--password-file", right, game=other))
        self.join("--password-file", crlf).wait_for("Playing as player 1")

    def test_play_goes_on_through_a_relay_that_flips_drops_and_repeats_and_reads_nothing(self):
        other = self.second_game()
        password = self.scratch / "password"
        password.write_text("swordfish\n")
        self.serve("--password-file", password)
        relay = Relay(int(self.address.split(":")[1]), chance=0.07)
        self.addCleanup(relay.close)
        self.address = relay.address
        client = self.join("--password-file", password, "--bot", 1, game=other)
        client.wait_for("Playing as player")
        self.write("scripts/plot.lua", 'log("the butler did it")' + "\n-- butler" * 2000)
        client.wait_for("the butler did it")
        while min(relay.faults.values()) < 15:
            self.assertIsNone(client.popen.poll())
            time.sleep(0.05)
        self.write("scripts/plot.lua", 'log("no desync so far")')
        client.wait_for("no desync so far")
        for word in (b"butler", b"swordfish", b"scripts/", b"arena"):
            self.assertFalse(any(word in datagram for datagram in relay.seen), word)

    def test_a_client_with_a_password_refuses_a_server_without_one(self):
        password = self.scratch / "password"
        password.write_text("swordfish\n")
        self.serve()
        self.assertIn("The server has no password", self.refusal("--password-file", password))

    def test_a_large_game_names_the_files_that_differ_too(self):
        other = self.second_game()
        for number in range(400):  # their names alone take 80 kB
            self.write(f"scripts/{number:0200}.lua", "")
        self.serve()
        refusal = self.refusal(game=other)
        self.assertIn(f"scripts/{0:0200}.lua: the server has this, and you do not", refusal)
        self.assertIn("every player needs the same files", refusal)

    def test_effects_that_were_once_broken_keep_nobody_out(self):
        self.write("scripts/effects/mine.lua", "function (")
        server = self.serve()
        self.write("scripts/effects/mine.lua", "function ( -- still")
        server.wait_for("Reloaded at tick")
        self.write("scripts/effects/mine.lua", 'log("mended")')
        server.wait_for("Reloaded at tick")
        client = self.join()
        client.wait_for("Playing as player")
        self.assertEqual([line for line in client.seen if "mine.lua" in line or line == "mended"],
                         ["mended"])

    def test_a_stopped_client_holds_up_nobody(self):
        server = self.serve()
        stopped = self.join("--bot", 1)
        stopped.wait_for("Playing as player")
        stopped.popen.send_signal(signal.SIGSTOP)
        self.write("scripts/later.lua", "")
        tick = int(re.search(r"\d+", server.wait_for("Reloaded at tick"))[0])
        self.join("--ticks", tick + 60).wait_for(f"tick {tick + 60} hash")

    def test_a_port_in_use_and_a_broken_game_fail(self):
        self.serve()
        result = run("serve", self.game, "--port", self.address.split(":")[1])
        self.assertEqual(result.returncode, 1)
        self.assertIn(f"cannot listen on {self.address}", result.stderr)
        self.write("scripts/broken.lua", "function (")
        for command in (["serve", "--port", 0], ["play", "--headless", "--host", 0, "--ticks", 5]):
            result = run(*command, self.game)
            self.assertEqual(result.returncode, 1)
            self.assertIn("scripts/broken.lua:1:", result.stderr)

    def test_wrong_calls_are_named(self):
        join = ["--join", "127.0.0.1:1"]
        for options, want in [(["--delay", 100], "--delay needs --host or --join"),
                              (["--host", *join], "not both"),
                              (["--host", 70000], "--host must be a whole number"),
                              (["--join", "127.0.0.1:x"], "--join must be HOST:PORT"),
                              ([*join, "--loss", 101], "--loss must be from 0 to 100"),
                              ([*join, "--speed", 2], "--speed cannot be used"),
                              ([*join, "--level", "range"], "for the server to choose"),
                              ([*join, "--password-file", "none"], "none: cannot be read")]:
            result = run("play", self.game, "--headless", *options)
            self.assertEqual(result.returncode, 2, options)
            self.assertIn(want, result.stderr)
