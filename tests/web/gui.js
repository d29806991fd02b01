// What only `shisan gui` does.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";

import { PROGRAM, ROOT, startGui } from "./hosts.js";
import { Visitor } from "./visitor.js";

const status = (address, options, body) =>
  new Promise((resolve, reject) => {
    request(address, options, (response) => resolve(response.resume().statusCode)).on("error", reject).end(body);
  });

/** Whether a process uses the processor at all, on Linux. */
async function isBusy(pid) {
  const ticks = () => readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15).join();
  const before = ticks();
  await setTimeout(500);
  return ticks() !== before;
}

export default {
  async "only its own page is served, and no other file"(_, { address }) {
    const { host, port } = new URL(address);
    const ask = (headers) => status(`${address}app`, { method: "POST", headers }, '{"version":1,"ask":{"hello":{}}}');
    assert.equal(await ask({ origin: `http://${host}` }), 200);
    assert.equal(await ask({ host: `localhost:${port}` }), 200);
    for (const origin of ["http://example.com", "null", "http://127.0.0.1:1"]) assert.equal(await ask({ origin }), 403);
    for (const host of [`example.com:${port}`, "127.0.0.1:1"]) assert.equal(await ask({ host }), 403);
    assert.equal(await status(address, { headers: { host: "example.com" } }), 403);
    for (const path of ["/../Cargo.toml", "/%2e%2e/Cargo.toml", `/${ROOT}/Cargo.toml`]) {
      assert.equal(await status(address, { path }), 404, path);
    }
    assert.equal(await ask({ "content-length": 2 ** 30 }), 413);
  },

  async "a missing file and a port in use are named"(_, { address }) {
    const failure = (...args) => spawnSync(PROGRAM, ["gui", "--no-open", ...args], { encoding: "utf8", timeout: 30_000 });
    assert.match(failure("--port", new URL(address).port).stderr, /cannot listen on port \d+ \(--port/);
    assert.match(failure("--port", "0", "absent.sgf").stderr, /absent\.sgf/);
    assert.match(failure("--port", "0", "--book", join(ROOT, "Cargo.toml")).stderr, /Cargo\.toml: .*no book/);
  },

  async "its file opens once, and a closed tab stops its search"(browser, _, test) {
    const gui = await startGui(join(ROOT, "tests/records/kinds/gomocalc-link.txt"));
    test.after(gui.stop);
    const user = await Visitor.arrive(browser, gui.address, "desktop");
    await user.sees("#title", "gomocalc-link.txt");
    await user.give("h8 i9");
    await user.reload();
    assert.equal(await user.moves(), "h8 i9");
    await user.press("#analyse-switch");
    await user.counts(".line", 3);
    if (!existsSync("/proc/self/stat")) return user.leave();
    assert.ok(await isBusy(gui.pid));
    await user.leave();
    for (let looks = 0; await isBusy(gui.pid); looks++) assert.ok(looks < 20, "the search goes on");
  },
};
