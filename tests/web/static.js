// What only the static build does.

import assert from "node:assert/strict";

import { startStatic } from "./hosts.js";
import { Visitor } from "./visitor.js";

export default {
  async "the first visit transfers at most 4 MB, and the next needs no host"(browser, _, test) {
    const host = await startStatic();
    test.after(host.stop);
    const user = await Visitor.arrive(browser, host.address, "desktop", { serviceWorkers: "allow" });
    await user.pick("h8");
    await user.counts("#board .stone", 2);
    await user.page.evaluate(() => navigator.serviceWorker.ready);
    test.diagnostic(`${host.bytes} bytes`);
    assert.ok(host.bytes <= 4_000_000);
    host.stop();
    await user.reload();
    await user.press("#play-undo");
    await user.pick("g7");
    await user.counts("#board .stone", 2);
    await user.leave();
  },
};
