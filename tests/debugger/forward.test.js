// Breakpoints, stepping forward, errors, and looking at values.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { TESTS, launch, riposte } = require("./editor");

test("a breakpoint stops in the game's start, and steps go in, over and out", async (t) => {
  const editor = await launch(t);
  const first = await editor.runTo("start");
  assert.deepEqual([first.reason, first.at], ["breakpoint", "start"]);
  assert.deepEqual(first.frames.map((frame) => frame.name),
    ["Lab:start", "tick 0: the start of the game"]);
  await editor.runTo("score");
  assert.deepEqual(await editor.marks("stepIn", "next", "stepOut"), ["double", "doubled", "log"]);
  await editor.runTo("score");
  assert.deepEqual(await editor.marks("next"), ["log"]);
  assert.equal(await editor.value("tick, self.score"), "40, 90");
});

test("a step goes from a timer to the next hook, and over a task's wait", async (t) => {
  const editor = await launch(t);
  await editor.runTo("wait");
  assert.deepEqual(await editor.marks("next"), ["woke"]);
  assert.equal(await editor.value("world.tick"), "30");
  assert.deepEqual(await editor.marks("stepOut"), ["update"]);
  await editor.runTo("timer");
  assert.deepEqual(await editor.marks("stepOut"), ["update"]);
  assert.equal(await editor.value("world.tick"), "106");
});

test("a breakpoint moves to a line that runs, or says why it cannot be set", async (t) => {
  const editor = await launch(t);
  const [header, top, far, counted] = await editor.breakAt(
    ["header", "top", { line: 9999 }, { mark: "log", hitCondition: "3" }]);
  assert.deepEqual([header.verified, header.line], [true, editor.line("update")]);
  assert.deepEqual([top.verified, far.verified, counted.verified], [false, false, false]);
  assert.match(top.message, /only inside a function/);
  assert.match((await editor.breakAt([{ line: 1 }], "../other.lua"))[0].message, /not a script/);
});

test("conditions choose a stop, a failing one says so, and log points do not stop", async (t) => {
  const editor = await launch(t, { ticks: 65 });
  await editor.breakAt([
    { mark: "score", logMessage: "tick {tick} gives { {tick + BONUS} } {nothing}" },
    { mark: "twenty", condition: "tick == 33" },
    { mark: "bag", condition: "self.missing.field" },
  ]);
  await editor.go("configurationDone");
  assert.equal(await editor.value("tick"), "33");
  assert.match((await editor.go("continue")).text, /condition failed: .*missing/);
  assert.equal(await editor.finish(), 0);
  assert.match(editor.output, /tick 20 gives \{ 30 \} <.*nothing.*>\nscore\s+50\n/);
  assert.equal(editor.output.match(/gives/g).length, 3);
});

test("locals, upvalues, self, actors, vectors and the world can be read", async (t) => {
  const editor = await launch(t);
  await editor.runTo("coins");
  const locals = await editor.scope("Locals");
  assert.deepEqual(Object.keys(locals), ["self", "tick"]);
  assert.match(locals.self.value, /^Rules Lab \{ bag = /);
  const bag = await editor.children((await editor.children(locals.self)).bag);
  assert.equal((await editor.children(bag.items))["[2]"].value, '"rope"');
  const upvalues = await editor.scope("Upvalues");
  assert.equal(upvalues.BONUS.value, "10");
  assert.equal(upvalues.double.value,
    `function scripts/rules/lab.lua:${editor.line("double") - 1}`);
  const world = await editor.scope("World");
  assert.equal(world.tick.value, "70");
  const hero = await editor.children((await editor.children(world.actors))["actor 1 (hero)"]);
  assert.equal(hero.health.value, await editor.value("me.max_health - 7"));
  assert.deepEqual(Object.keys(await editor.children(hero.position)), ["x", "y", "z", "(length)"]);
  assert(Object.keys(hero).some((name) => name.startsWith("(State ")));

  const expression = "(function() local t = {} for i = 1, 250 do t[i] = -i end return t end)()";
  const groups = await editor.children(await editor.ask("evaluate", { expression, frameId: 1 }));
  assert.deepEqual(Object.keys(groups), ["[1] to [100]", "[101] to [200]", "[201] to [250]"]);
  assert.equal((await editor.children(groups["[201] to [250]"]))["[250]"].value, "-250");
});

test("looking, and expressions that write, change no hash", async (t) => {
  const editor = await launch(t, { ticks: 150, bot: 3 });
  await editor.breakAt([
    { mark: "update", condition: "math.random() > 2 or world.emit('noise') and false" },
    { mark: "twenty", condition: "self.counted.anything < 0 or me.brain or me.position.z > 1e6" },
    { mark: "log", logMessage: "{me:damage({ amount = 1 })} {tostring({})}" },
    "coins",
  ]);
  await editor.go("configurationDone");
  await editor.children((await editor.scope("World")).actors);
  await editor.value("self.bag.coins = 99; world.spawn('hero'); me:remove()", 1, "repl");
  assert.equal(await editor.value("self.bag.coins, #world.actors(), self.counted.x"), "3, 1, 1");
  await assert.rejects(editor.value("(function() return 1 + nil end)()"), /arithmetic/);
  await assert.rejects(editor.value("('x'):rep(1e9)"), /memory/);
  await assert.rejects(editor.value("self.score = 1", 1, "hover"), /expected|near/);
  await editor.marks("stepBack", "next", "next");
  await editor.finish();
  const plain = riposte("play", editor.game, "--headless", "--speed", "max", "--bot", 3,
    "--ticks", 150);
  assert.match(plain, /tick 150 hash/);
  assert.deepEqual(editor.output.match(/^(score|tick).*/gm), plain.trim().split("\n"));
});

test("an error stops with its frames alive, and one that is caught does not", async (t) => {
  const editor = await launch(t, { ticks: 30 });
  editor.edit("amount * 2", "pcall(error, 'caught') or amount * nil");
  const stop = await editor.go("configurationDone");
  assert.deepEqual([stop.reason, stop.at], ["exception", "double"]);
  assert.match((await editor.ask("exceptionInfo", { threadId: 1 })).description, /arithmetic/);
  assert.equal(await editor.value("amount"), "20");
  assert.equal(await editor.value("self.score", stop.frames[1].id), "0");
  assert.deepEqual(await editor.marks("stepBack", "stepBack"), ["double", "score"]);
  assert.equal((await editor.go("continue")).reason, "exception");
  assert.equal(await editor.finish(), 1);
});

test("an error in the game's start can be stepped back from", async (t) => {
  const editor = await launch(t, { ticks: 30 });
  editor.edit("visits or 0", "visits or nil");
  assert.equal((await editor.go("configurationDone")).at, "visit");
  assert.equal((await editor.marks("stepBack", "stepBack", "stepBack"))[2], "start");
});

test("a fix that is saved in the game's start starts it again", async (t) => {
  const editor = await launch(t);
  editor.edit("visits or 0", "visits or nil");
  await editor.go("configurationDone");
  await editor.breakAt(["update"]);
  editor.edit("visits or nil", "visits or 5");
  assert.equal((await editor.stopped()).at, "update");
  assert.equal(await editor.value("world.tick, world.progress.visits"), "1, 6");
});

test("an endless loop can be paused", async (t) => {
  const editor = await launch(t, { ticks: 30 });
  editor.edit("local twice = amount * 2", "local twice = 0 while amount do twice = twice + 1 end");
  await editor.runTo("score");
  await editor.ask("continue", { threadId: 1 });
  assert.equal((await editor.go("pause")).at, "double");
  assert.equal(await editor.value("twice > 0"), "true");
});

test("an error that no script can catch stops at the last line before it", async (t) => {
  const editor = await launch(t, { ticks: 30 });
  editor.edit("amount * 2", "('x'):rep(amount * 5e7)");
  const stop = await editor.go("configurationDone");
  assert.deepEqual([stop.reason, stop.at], ["exception", "double"]);
  assert.match(stop.text, /out of script memory/);
  assert.equal(await editor.value("amount"), "20");
  assert.equal(await editor.finish(), 1);
});

test("a test is stepped over its ticks, and stops at a check that fails", async (t) => {
  const editor = await launch(t, { test: "lab_test" });
  const inside = await editor.runTo("score");
  assert.equal(inside.frames[1].line, editor.line("step", TESTS));
  await editor.breakAt(["step"], TESTS);
  assert.deepEqual(await editor.marks("reverseContinue", "next"), ["step", "after"]);
  await assert.rejects(editor.value("t:step(1)"), /debugger cannot/);
  const failure = await editor.go("continue");
  assert.deepEqual([failure.reason, failure.at], ["exception", "check"]);
  assert.match(failure.text, /got 60, want 61/);
  assert.equal(await editor.value("hero.health"), "60");
  assert.equal(await editor.finish(), 1);
  assert.match(editor.output, /PASS .*passes\nFAIL .*fails\n[^]*1 passed, 1 failed/);
  assert.equal(editor.output.match(/score/g).length, 1);
});

test("errors need not stop, and a filter that matches nothing fails", async (t) => {
  const editor = await launch(t, { test: "fails" });
  await editor.ask("setExceptionBreakpoints", { filters: [] });
  assert.equal(await editor.finish("configurationDone"), 1);
  const other = await launch(t, { test: "no such test" });
  assert.equal(await other.finish("configurationDone"), 1);
  assert.match(other.output, /no such test/);
});
