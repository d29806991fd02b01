// A user of the page in Chromium, which CHROMIUM names if it is not on the path.
// SHISAN_SHOTS names a folder for a screenshot of each state that is inspected.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import axe from "axe-core";
import { chromium } from "playwright-core";

export const SCREENS = {
  desktop: { viewport: { width: 1280, height: 800 }, colorScheme: "light" },
  phone: { viewport: { width: 360, height: 740 }, colorScheme: "dark", hasTouch: true, isMobile: true },
};
const PATIENCE = 60_000;

export const launch = () =>
  chromium.launch({ executablePath: process.env.CHROMIUM ?? String(execFileSync("which", ["chromium"])).trim() });

export class Visitor {
  errors = [];

  /** The engine is off unless a test wants it, which spares the others its load. */
  static async arrive(browser, address, screen, options = {}) {
    const context = await browser.newContext({ ...SCREENS[screen], serviceWorkers: "block", ...options });
    context.setDefaultTimeout(PATIENCE);
    await context.addInitScript(() => {
      if (location.protocol === "http:") localStorage["shisan-settings-1"] ??= '{"analyses":false,"reviewTime":"50"}';
    });
    return new Visitor(await context.newPage(), screen).go(address);
  }

  constructor(page, screen) {
    Object.assign(this, { page, screen });
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
    page.on("pageerror", (error) => this.errors.push(error.stack));
  }

  async go(address) {
    await this.page.goto(address);
    return this.settle();
  }

  async settle() {
    await this.page.waitForSelector("body:not(.loading, .waiting) #main[aria-busy=false]");
    return this;
  }

  async reload() {
    await this.page.evaluate(async () => (await import("./core/session.js")).saved());
    await this.page.reload();
    await this.settle();
  }

  async press(selector) {
    await this.page[this.screen === "phone" ? "tap" : "click"](selector);
    await this.settle();
  }

  async key(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  /** Where a point is on the screen. */
  locate(point) {
    return this.page.evaluate((point) => {
      const board = document.getElementById("board");
      board.scrollIntoView({ block: "nearest" });
      const rows = Math.floor(board.viewBox.baseVal.height);
      const spot = new DOMPoint(point.charCodeAt(0) - 97, rows - point.slice(1));
      return spot.matrixTransform(board.getScreenCTM()).toJSON();
    }, point);
  }

  /** In a game a finger must tap twice. */
  async pick(points) {
    for (const point of points.split(" ")) {
      const { x, y } = await this.locate(point);
      const taps = this.screen === "phone" ? 1 + Number(await this.page.isVisible("#play-panel")) : 0;
      for (let tap = 0; tap < taps; tap++) await this.page.touchscreen.tap(x, y);
      if (taps === 0) await this.page.mouse.click(x, y);
      await this.settle();
    }
  }

  async start(fields) {
    await this.press("#new");
    for (const [name, value] of Object.entries(fields)) {
      const field = this.page.locator(`#new-form [name=${name}]`);
      await (typeof value === "number" ? field.fill(String(value)) : field.selectOption(value));
    }
    await this.press("#new-form .primary");
    await this.page.waitForSelector("#new-dialog", { state: "hidden" });
  }

  /** Pastes text, or drops it as a file of this name. */
  async give(text, name) {
    await this.page.evaluate(
      ([text, name]) => {
        const data = new DataTransfer();
        data.items.add(...(name ? [new File([text], name)] : [text, "text/plain"]));
        const options = { bubbles: true, clipboardData: data, dataTransfer: data };
        document.body.dispatchEvent(name ? new DragEvent("drop", options) : new ClipboardEvent("paste", options));
      },
      [text, name],
    );
    await this.settle();
  }

  async choose(files) {
    await this.page.setInputFiles("#open-picker", files);
    await this.settle();
  }

  async download(selector) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(selector)]);
    return readFileSync(await download.path());
  }

  async saveAs(format) {
    await this.press("#save");
    return this.download(`#formats [value=${format}]`);
  }

  /** Waits for a visible element with this text. */
  async sees(selector, text) {
    const found = this.page.locator(selector).filter({ hasText: text }).first();
    await found.waitFor().catch(async () => {
      const texts = await this.page.locator(`${selector}, #notice-text`).allTextContents();
      assert.fail(`${selector} should show ${text}: ${JSON.stringify([...texts, ...this.errors])}`);
    });
  }

  /** Waits for so many elements. */
  async counts(selector, count) {
    const found = this.page.locator(selector);
    if (count > 0) await found.nth(count - 1).waitFor({ state: "attached" });
    await found.nth(count).waitFor({ state: "detached" });
  }

  /** The moves of the list, as `h8 i9`. */
  async moves() {
    return (await this.page.locator("#moves .move").allTextContents()).map((it) => it.split(" ").at(-1)).join(" ");
  }

  /** The state fits the screen's width, and axe finds nothing serious in it. */
  async inspect(state) {
    const { page, screen } = this;
    const folder = process.env.SHISAN_SHOTS;
    if (folder) await page.screenshot({ path: join(folder, `${state}-${screen}.png`), fullPage: true });
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= page.viewportSize().width, state);
    if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
    // The board is one labelled picture, whose hundreds of shapes would take most of the time.
    const audit = () => window.axe.run({ exclude: ["svg > *"] }, { resultTypes: ["violations"], preload: false });
    const serious = (await page.evaluate(audit)).violations.filter(({ impact }) => /serious|critical/.test(impact));
    assert.deepEqual(serious.map(({ id, nodes }) => `${state}: ${id} in ${nodes.map((it) => it.target)}`), []);
  }

  async leave() {
    await this.page.context().close();
    assert.deepEqual(this.errors, []);
  }
}
