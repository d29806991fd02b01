// Runs the browser tests: node tests/web/all.js. They share one Chromium, which is slow to start.

import { after, test } from "node:test";

import files from "./files.js";
import gui from "./gui.js";
import { SITE, startHost } from "./hosts.js";
import playing from "./playing.js";
import staticBuild from "./static.js";
import studying from "./studying.js";
import { SCREENS, Visitor, launch } from "./visitor.js";

const [browser, host] = await Promise.all([launch(), startHost()]);
after(() => Promise.all([browser.close(), host.stop()]));

for (const screen of Object.keys(SCREENS)) {
  for (const [name, visit] of Object.entries({ ...playing, ...studying, ...files })) {
    test(`${screen}: ${name}`, async () => {
      const user = await Visitor.arrive(browser, host.address, screen);
      try {
        await visit(user);
      } finally {
        await user.leave();
      }
    });
  }
}

for (const [name, run] of Object.entries(SITE ? staticBuild : gui)) test(name, (context) => run(browser, host, context));
