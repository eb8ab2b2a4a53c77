// Step back, reverse continue and data breakpoints.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { TESTS, launch } = require("./editor");

test("steps back retrace steps forward, across ticks and a level load", async (t) => {
  const editor = await launch(t);
  const where = async ({ frames: [frame] }) =>
    `${frame.source.name}:${frame.line} at ${await editor.value("world.tick")}`;
  const path = [await where(await editor.runTo("load"))];
  while (!path.at(-1).endsWith(" at 101")) {
    const stop = await editor.go("stepIn");
    if (stop.frames.length === 2) {
      path.push(await where(stop));
    }
  }
  assert(path.includes(`lab.lua:${editor.line("visit")} at 100`));
  const retraced = [path.at(-1)];
  while (retraced.length < path.length) {
    retraced.unshift(await where(await editor.go("stepBack")));
  }
  assert.deepEqual(retraced, path);
});

test("a step back goes over a call, out of a function, and to a task's last line", async (t) => {
  const editor = await launch(t);
  await editor.runTo("log");
  assert.deepEqual(await editor.marks("stepBack"), ["score"]);
  assert.equal(await editor.value("self.score"), "0");
  assert.deepEqual(await editor.marks("stepIn", "stepBack", "stepBack"),
    ["double", "score", "twenty"]);
  await editor.runTo("woke");
  assert.deepEqual(await editor.marks("stepBack"), ["wait"]);
  assert.equal(await editor.value("world.tick"), "0");
});

test("reverse continue finds each earlier stop, and then the start", async (t) => {
  const editor = await launch(t);
  await editor.runTo("update", "world.tick == 130");
  await editor.breakAt([{ mark: "score", condition: "tick % 40 == 0" }]);
  for (const tick of ["120", "80", "40"]) {
    assert.equal((await editor.go("reverseContinue")).at, "score");
    assert.equal(await editor.value("tick"), tick);
  }
  assert.equal((await editor.go("reverseContinue")).reason, "entry");
  await editor.go("continue");
  assert.equal(await editor.value("tick"), "40");
});

test("a table's field is followed both ways, to the line that writes it", async (t) => {
  const editor = await launch(t);
  await editor.runTo("update", "world.tick == 55");
  await editor.watch("self", "score");
  const back = await editor.go("reverseContinue");
  assert.deepEqual([back.reason, back.at], ["data breakpoint", "score"]);
  assert.equal(back.text, "score of Rules Lab changes from 50 to 90 on this line.");
  assert.deepEqual(await editor.marks("reverseContinue", "reverseContinue"), ["score", "start"]);
  assert.match((await editor.go("continue")).text, /from 0 to 50/);
  assert.match((await editor.go("continue")).text, /from 50 to 90/);
  assert.match((await editor.go("continue")).text, /from 90 to 130/);
  assert.equal(await editor.value("tick"), "60");
});

test("a table is followed back to where it was made", async (t) => {
  const editor = await launch(t);
  await editor.runTo("update", "world.tick == 95");
  await editor.watch("self.bag", "coins");
  assert.deepEqual(await editor.marks("reverseContinue", "reverseContinue"), ["coins", "bag"]);
  assert.equal((await editor.go("reverseContinue")).reason, "entry");
  assert.deepEqual(await editor.marks("continue", "continue"), ["bag", "coins"]);
});

test("an actor's field lands on the line that changed it, or names the phase", async (t) => {
  const editor = await launch(t);
  await editor.runTo("update", "world.tick == 49");
  await editor.watch("me", "position");
  const fall = await editor.go("reverseContinue");
  assert.equal(fall.at, "tick 48: movement");
  assert.match(fall.text, /^position of actor 1 \(hero\) .* in the runtime, during movement/);
  assert.equal((await editor.go("continue")).at, "tick 49: movement");
  await editor.watch("me", "health");
  assert.equal((await editor.go("reverseContinue")).at, "damage");
  assert.equal(await editor.value("me.health == me.max_health"), "true");
});

test("progress is followed across a level load", async (t) => {
  const editor = await launch(t);
  await editor.runTo("update", "world.tick == 110");
  await editor.watch("world.progress", "visits");
  assert.match((await editor.go("reverseContinue")).text, /visits changes from 1 to 2 on this/);
  assert.match((await editor.go("reverseContinue")).text, /visits changes from nil to 1 on this/);
});

test("what cannot be watched says why", async (t) => {
  const editor = await launch(t);
  await editor.runTo("log");
  for (const [holder, name] of [["me.position", "x"], ["me", "input"], ["{ a = 1 }", "a"]]) {
    const { dataId, description } = await editor.offer(holder, name);
    assert.equal(dataId, null);
    assert.match(description, /never changes|Only a field|a copy/);
  }
  const { dataId } = await editor.ask("dataBreakpointInfo", { name: "self.score", frameId: 1 });
  const { breakpoints } = await editor.ask("setDataBreakpoints", { breakpoints: [
    { dataId }, { dataId, accessType: "read" }, { dataId, condition: "x" }, { dataId: "{" }, {}] });
  assert.deepEqual(breakpoints.map((one) => one.verified), [true, false, false, false, false]);
});

test("a failed check leads back to the line that wrote the value", async (t) => {
  const editor = await launch(t, { test: "fails" });
  await editor.go("configurationDone");
  assert.deepEqual(await editor.marks("stepBack", "stepBack"), ["check", "idle"]);
  await editor.watch("hero", "health");
  assert.equal((await editor.go("reverseContinue")).at, "wound");
  editor.edit("= 60", "= 61", TESTS);
  await editor.stopped();
  assert.equal(await editor.finish(), 0);
});
