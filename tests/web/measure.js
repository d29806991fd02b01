// Times the page: node tests/web/measure.js, on Linux. It sets no targets, as a busy machine would miss them.

import { readFileSync, readdirSync } from "node:fs";
import { setTimeout } from "node:timers/promises";

import { SITE, startHost } from "./hosts.js";
import { collection, largeTree } from "./samples.js";
import { Visitor, launch } from "./visitor.js";

const [browser, host] = await Promise.all([launch(), startHost()]);
const user = await Visitor.arrive(browser, host.address, "desktop");

async function report(name, runs, measure) {
  const times = [];
  for (let run = 0; run < runs; run++) times.push(Math.round(await measure(run)));
  times.sort((a, b) => a - b);
  console.log(`${name}: median ${times[runs >> 1]} ms, longest ${times.at(-1)} ms, of ${runs}`);
}

/** From a press to the frame that shows its position. */
const press = (id) =>
  user.page.evaluate(async (id) => {
    const [start, main] = [performance.now(), document.getElementById("main")];
    const shown = new Promise((resolve) => {
      new MutationObserver(() => main.ariaBusy === "false" && resolve()).observe(main, { attributes: true });
    });
    document.getElementById(id).click();
    await shown;
    await new Promise(requestAnimationFrame);
    return performance.now() - start;
  }, id);

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

function isSearching(pid) {
  try {
    return readdirSync(`/proc/${pid}/task`).some((it) => / R /.test(readFileSync(`/proc/${pid}/task/${it}/stat`, "utf8")));
  } catch {
    return true;
  }
}

/** Until the worker has returned, or no thread of the server runs. */
async function stop() {
  await user.page.evaluate(async () => {
    const [{ ask }, { currentLine }] = await Promise.all([import("./core/engine.js"), import("./core/session.js")]);
    const control = new AbortController();
    const search = ask("analyse", { line: currentLine(), lines: 3, excluded: [] }, control.signal).catch(() => {});
    window.stopSearch = () => (control.abort(), search.then(() => {}));
  });
  await setTimeout(500);
  return timed(async () => {
    await user.page.evaluate(() => window.stopSearch());
    while (!SITE && isSearching(host.pid)) await setTimeout(2);
  });
}

await user.give("h8 i9 j8 i8 i7 g9");
await report("stopping", 10, stop);
await user.press("#analyse-switch");
await report("a step while the engine thinks", 20, (run) => setTimeout(250).then(() => press(run % 2 ? "next" : "back")));
await user.press("#analyse-switch");

await report("opening 111,111 nodes", 1, () => timed(() => user.give(largeTree(), "tree.sgf")));
await report("a step in them", 20, (run) => press(run % 10 < 5 ? "next" : "back"));
await report("opening 10,000 games", 1, () => timed(() => user.give(collection(10_000), "games.sgf")));
await user.key("Escape");
await report("the next game", 20, () => press("game-after"));

await user.leave();
await Promise.all([browser.close(), host.stop()]);
