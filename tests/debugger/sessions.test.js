// Saves, recordings, the window, attaching, and bad messages.
"use strict";
const assert = require("node:assert/strict");
const { spawn, spawnSync } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { Editor, PROGRAM, launch, makeGame, riposte } = require("./editor");

const TWO_LINES = ["local BONUS = 10", "-- One.\n-- Two.\nlocal BONUS = 11"];

function start(t, program, words, options) {
  const child = spawn(program, words, options);
  t.after(() => child.kill());
  return child;
}

test("a fix that is saved at an error plays the tick again", async (t) => {
  const editor = await launch(t, { ticks: 30 });
  editor.edit("amount * 2", "amount * nil");
  await editor.go("configurationDone");
  editor.edit("amount * nil", "amount * (");
  assert.equal((await editor.stopped()).reason, "exception");
  assert.equal(await editor.value("amount"), "20");
  editor.edit("amount * (", "amount * 3");
  assert.equal((await editor.event("exited")).exitCode, 0);
  assert.match(editor.output, /score\s+70\n/);
});

test("breakpoints follow a save, and the past is shown in its own text", async (t) => {
  const editor = await launch(t);
  await editor.breakAt(["log", "woke"]);
  await editor.marks("configurationDone", "continue", "continue");
  editor.edit(...TWO_LINES);
  const again = await editor.stopped();
  assert.deepEqual([again.at, again.frames[0].source.sourceReference], ["log", undefined]);
  assert.equal(await editor.value("tick, self.score"), "40, 91");
  assert.equal((await editor.event("breakpoint")).breakpoint.line, editor.line("log"));
  const [, past] = [await editor.go("reverseContinue"), await editor.go("reverseContinue")];
  assert.deepEqual([past.at, past.frames[0].line], ["log", editor.line("log") - 2]);
  assert.equal(past.frames[0].source.name, "lab.lua (as it ran)");
  assert.equal(await editor.value("tick, self.score"), "20, 50");
  await editor.marks("continue", "continue", "continue");
  assert.equal(await editor.value("tick, self.score"), "60, 131");
});

test("a task that was waiting stops in the code with which it began", async (t) => {
  const editor = await launch(t);
  await editor.breakAt(["timer", "woke"]);
  await editor.go("configurationDone");
  editor.edit(...TWO_LINES);
  assert.equal((await editor.stopped()).at, "timer");
  assert.equal((await editor.go("continue")).at, "woke");
});

test("a watch outlasts a save, unless its table is of the play that is replaced", async (t) => {
  const editor = await launch(t);
  await editor.runTo("update", "world.tick == 65");
  await editor.watch("self.bag", "coins");
  editor.edit(...TWO_LINES);
  assert.equal((await editor.stopped()).at, "tick 65: between ticks");
  assert.deepEqual(await editor.marks("continue", "reverseContinue"), ["coins", "bag"]);
  editor.edit("coins = 3", "coins = 5");
  await editor.stopped();
  assert.equal((await editor.event("breakpoint")).breakpoint.verified, false);
});

test("a recording is played on today's files with a warning, or on its own", async (t) => {
  const game = makeGame(t), recording = path.join(game, "play.rec");
  const played = riposte("play", game, "--headless", "--speed", "max", "--bot", 2, "--ticks", 130,
    "--record", recording);
  const editor = new Editor(t, game);
  editor.edit("amount = 7", "amount = 8");
  await editor.open({ recording: "play.rec" });
  await editor.runTo("lift");
  assert.match(editor.output, /from tick 45 this is not the play that was recorded/);

  const own = await new Editor(t, game).open({ recording, asRecorded: true });
  assert((await own.runTo("lift")).frames[0].source.sourceReference);
  assert.equal(await own.value("me.max_health - me.health"), "7");
  await own.marks("stepBack");
  assert.equal(await own.finish(), 0);
  assert(own.output.endsWith(played.match(/tick 130 hash.*\n/)[0]), own.output);
});

test("a playtester's report stops at its error, in the code that they had", async (t) => {
  const editor = new Editor(t), out = path.join(makeGame(t), "out");
  editor.edit("amount * 2", "amount * nil");
  riposte("export", editor.game, out);
  spawnSync(path.join(out, "play"), ["--headless", "--speed", "max"]);
  const [report] = fs.readdirSync(path.join(out, "reports"));
  editor.edit(...TWO_LINES);
  await editor.open({ recording: path.join(out, "reports", report) });
  const stop = await editor.go("configurationDone");
  assert.deepEqual([stop.reason, stop.at], ["exception", "double"]);
  assert.equal(await editor.value("BONUS", stop.frames[1].id), "10");
  editor.edit("amount * nil", "amount * 3");
  assert.equal((await editor.event("exited")).exitCode, 0);
  assert.match(editor.output, /score\s+71\n/);
});

test("an editor attaches to a play, goes back to before it came, and leaves it running",
  async (t) => {
    const game = makeGame(t);
    await assert.rejects(new Editor(t, game).open({}, "attach"), /no "riposte play" of/);
    const play = start(t, PROGRAM, ["play", game, "--headless", "--speed", "4"]);
    await once(play.stdout, "data");
    const editor = await new Editor(t, game).open({}, "attach");
    await editor.ask("configurationDone");
    assert.equal((await editor.go("pause")).reason, "pause");
    await assert.rejects(new Editor(t, game).open({}, "attach"), /has a debugger already/);
    await editor.breakAt([{ mark: "log", condition: "tick == 20" }]);
    assert.equal((await editor.go("reverseContinue")).at, "log");
    await editor.ask("disconnect");
    await once(play.stdout, "data");
    const second = await new Editor(t, game).open({}, "attach");
    assert.equal((await second.runTo("score")).at, "score");
    play.kill();
    await second.event("terminated");
  });

test("a window is drawn at a stop, and play goes on in it from the past", async (t) => {
  const server = start(t, "Xvfb", ["-displayfd", "1", "-screen", "0", "320x180x24"]);
  const display = `:${String(await once(server.stdout, "data")).trim()}`;
  const env = { ...process.env, DISPLAY: display, SDL_AUDIODRIVER: "dummy" };
  const editor = await new Editor(t, makeGame(t), env).open({ headless: false });
  await editor.runTo("timer");
  await editor.breakAt([{ mark: "update", condition: "world.tick % 4 == 3" }]);
  for (const [command, tick] of [["reverseContinue", "3"], ["continue", "7"]]) {
    await editor.go(command);
    assert.equal(await editor.value("world.tick"), tick);
  }
  editor.edit(...TWO_LINES);
  assert.equal((await editor.stopped()).at, "update");
  assert.equal(await editor.value("world.tick, BONUS"), "7, 11");
});

test("the watchdog counts nothing that is done at a stop", async (t) => {
  const editor = await launch(t, { ticks: 30 });
  await editor.runTo("score");
  await assert.rejects(editor.value("while true do end", 1, "repl"), /more than 2 seconds/);
  assert.equal(await editor.finish(), 0);
});

test("a malformed or oversized message gets an error, and debugging goes on", async (t) => {
  const editor = await launch(t);
  await editor.runTo("log");
  const adapter = editor.client._adapterProcess;
  let raw = "";
  adapter.stdout.on("data", (data) => (raw += data));
  const framed = (text) => `Content-Length: ${Buffer.byteLength(text)}\r\n\r\n${text}`;
  for (const bytes of [framed("{oops"), framed("[1]"), framed("{}"), framed(""),
    framed("[".repeat(100000)), "Content-Length: -5\r\n\r\n", framed('{"seq":9999}'), "noise\n"]) {
    adapter.stdin.write(bytes);
  }
  await assert.rejects(editor.value("1".repeat(3 << 20)), /longer than the limit/);
  assert.equal(raw.match(/"success":false/g).length, 9);
  for (const [command, given] of [["variables", { variablesReference: 77 }], ["variables", 5],
    ["scopes", { frameId: -1 }], ["evaluate", {}], ["setBreakpoints", { source: 1 }],
    ["source", {}], ["setVariable", {}], ["launch", {}], ["attach", {}]]) {
    await assert.rejects(editor.ask(command, given), /./, command);
  }
  assert.equal(await editor.value("'\\255' .. tick"), '"\\xff20"');
  assert.equal((await editor.go("stepBack")).at, "score");
});

test("a launch that names nothing to run is refused with the reason", async (t) => {
  const editor = new Editor(t);
  await assert.rejects(editor.open({ game: "/no/such/folder" }), /no folder/);
  const refused = (given) => editor.ask("launch", { game: editor.game, ...given });
  await assert.rejects(refused({ recording: "none.rec" }), /none\.rec/);
  await assert.rejects(refused({ test: 5 }), /"test" must be text/);
  await assert.rejects(editor.ask("next"), /no game yet/);
});
