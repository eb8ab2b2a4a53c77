// An editor for the tests: Microsoft's client, on a copy of the fixture with its lab laid over it.
// A line of the lab is known by the word at its end: `-- @name`.
"use strict";
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { DebugClient } = require("@vscode/debugadapter-testsupport");

const ROOT = path.resolve(__dirname, "../..");
const PROGRAM = path.join(ROOT, "build/release/riposte");
const RULES = "scripts/rules/lab.lua";
const TESTS = "tests/lab_test.lua";
const THREAD = { threadId: 1 };
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120000);

function makeGame(t) {
  const game = fs.mkdtempSync(path.join(os.tmpdir(), "riposte debug "));
  for (const folder of ["fixture/content", "fixture/scripts"]) {
    fs.cpSync(path.join(ROOT, folder), path.join(game, path.basename(folder)), { recursive: true });
  }
  fs.cpSync(path.join(ROOT, "fixture/lab"), game, { recursive: true });
  t.after(() => fs.rmSync(game, { recursive: true }));
  return game;
}

function riposte(...words) {
  return execFileSync(PROGRAM, words.map(String), { encoding: "utf8" });
}

class Editor {
  constructor(t, game = makeGame(t), env = process.env) {
    this.game = game;
    this.output = "";
    this.events = [];
    this.client = new DebugClient(PROGRAM, "debug", "riposte", { env });
    this.client.on("output", (event) => (this.output += event.body.output));
    for (const kind of ["initialized", "stopped", "breakpoint", "exited", "terminated"]) {
      this.client.on(kind, (event) => {
        this.events.push(event);
        this.wake?.();
      });
    }
    // A wait that nothing will end is a failure.
    const patience = setTimeout(() => {
      this.events.push({ event: "terminated" });
      this.wake?.();
    }, PATIENCE_MS);
    t.after(() => {
      clearTimeout(patience);
      this.client._adapterProcess?.kill("SIGKILL");
    });
  }

  async ask(command, given) {
    return (await this.client.send(command, given)).body;
  }

  // The next event of a kind. The game's end in place of a stop is a failure.
  async event(kind) {
    for (;;) {
      const index = this.events.findIndex((event) => event.event === kind);
      if (index >= 0) {
        return this.events.splice(index, 1)[0].body;
      }
      assert(!this.events.some((event) => event.event === "terminated"), this.output.slice(0, 900));
      await new Promise((resolve) => (this.wake = resolve));
    }
  }

  async open(given = {}, request = "launch") {
    await this.client.start();
    this.capabilities = (await this.client.initializeRequest()).body;
    await this.ask(request, { game: this.game, headless: true, ...given });
    await this.event("initialized");
    return this;
  }

  read(file = RULES) {
    return fs.readFileSync(path.join(this.game, file), "utf8");
  }

  edit(from, to, file = RULES) {
    assert(this.read(file).includes(from), from);
    fs.writeFileSync(path.join(this.game, file), this.read(file).replace(from, to));
  }

  line(mark, file = RULES) {
    const line = this.read(file).split("\n").findIndex((text) => text.endsWith(`@${mark}`)) + 1;
    assert(line, mark);
    return line;
  }

  // Each is a mark, or a breakpoint with a `mark` or a `line`.
  async breakAt(breakpoints, file = RULES) {
    const source = { path: path.join(this.game, file) };
    breakpoints = breakpoints.map((given) => (typeof given === "string" ? { mark: given } : given))
      .map(({ mark, ...rest }) => ({ line: mark && this.line(mark, file), ...rest }));
    return (await this.ask("setBreakpoints", { source, breakpoints })).breakpoints;
  }

  // The stop, with its `frames`, and as `at` the mark on its line or else the top frame's name.
  async stopped() {
    const stop = await this.event("stopped");
    const frames = (await this.ask("stackTrace", THREAD)).stackFrames;
    const { source, line, name } = frames[0];
    const text = !source ? ""
      : source.sourceReference ? (await this.ask("source", source)).content
      : fs.readFileSync(source.path, "utf8");
    return { ...stop, frames, at: text.split("\n")[line - 1]?.match(/@(\w+)$/)?.[1] ?? name };
  }

  async go(command) {
    await this.ask(command, THREAD);
    return this.stopped();
  }

  async marks(...commands) {
    const marks = [];
    for (const command of commands) {
      marks.push((await this.go(command)).at);
    }
    return marks;
  }

  async runTo(mark, condition, file = RULES) {
    await this.breakAt([{ mark, condition }], file);
    const stop = await this.go(this.hasBegun ? "continue" : "configurationDone");
    this.hasBegun = true;
    await this.breakAt([], file);
    return stop;
  }

  async finish(command = "continue") {
    await this.ask(command, THREAD);
    const { exitCode } = await this.event("exited");
    assert.deepEqual(this.events.filter((event) => event.event === "stopped"), []);
    return exitCode;
  }

  async value(expression, frameId = 1, context = "watch") {
    return (await this.ask("evaluate", { expression, frameId, context })).result;
  }

  async children({ variablesReference }) {
    const { variables } = await this.ask("variables", { variablesReference });
    return Object.fromEntries(variables.map((variable) => [variable.name, variable]));
  }

  async scope(name, frameId = 1) {
    const { scopes } = await this.ask("scopes", { frameId });
    return this.children(scopes.find((scope) => scope.name === name));
  }

  async offer(expression, name) {
    const { variablesReference } = await this.ask("evaluate", { expression, frameId: 1 });
    return this.ask("dataBreakpointInfo", { variablesReference, name });
  }

  async watch(expression, name) {
    const { dataId } = await this.offer(expression, name);
    const { breakpoints } = await this.ask("setDataBreakpoints", { breakpoints: [{ dataId }] });
    assert(breakpoints[0].verified, breakpoints[0].message);
    return dataId;
  }
}

const launch = (t, given) => new Editor(t).open(given);

module.exports = { Editor, PROGRAM, RULES, TESTS, launch, makeGame, riposte };
