import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { PROGRAM, ROOT } from "./hosts.js";
import { collection } from "./samples.js";
import { Visitor } from "./visitor.js";

const MARKUP = "<img src=x onerror=alert(1)>";

export default {
  async "opening can be undone, names stay text, and a bad file is explained"(user) {
    await user.give("h8 i9");
    await user.give(`(;GN[${MARKUP}]PB[${MARKUP}];B[aa]C[${MARKUP}]LB[bb:<i>])`, `${MARKUP}.sgf`);
    await user.sees("#black-name", MARKUP);
    await user.counts("img[src=x]", 0);
    await user.press("#notice-undo");
    assert.equal(await user.moves(), "h8 i9");
    await user.give("8,8\n8,8", "bad.txt");
    await user.sees("#notice", "bad.txt: line 2: move 2, '8,8', is on an occupied point");
    assert.equal(await user.moves(), "h8 i9");
    await user.inspect("error");
    await user.reload();
    await user.press("#open");
    await user.sees("#recent", MARKUP);
    await user.inspect("open");
    await user.press("#recent .row");
    await user.sees("#title", MARKUP);
  },

  async "what is saved, and a link, open as the same game"(user) {
    await user.give("(;RU[renju];B[hh];W[ig](;B[jf])(;B[gg]))");
    await user.key("End");
    for (const format of ["lib", "sgf", "psq"]) {
      await user.choose({ name: `game.${format}`, mimeType: "text/plain", buffer: await user.saveAs(format) });
      await user.sees("#title", `game.${format}`);
      await user.counts("#children .chip", format === "psq" ? 0 : 2);
      await user.key("End");
      assert.equal(await user.moves(), "h8 i9 j10");
    }
    const picture = await user.saveAs("png");
    assert.deepEqual([String(picture.subarray(1, 4)), picture.readUInt32BE(16)], ["PNG", 1148]);
    assert.ok(picture.length > 10_000);

    await user.give("(;SZ[9:7]RU[caro]AB[aa]AW[bb]PL[W];W[cc])");
    await user.press("#save");
    await user.inspect("save");
    const link = await user.page.inputValue("#link");
    assert.ok(link.endsWith("#v=1&rule=caro&size=9x7&setup=Ba7Wb6&first=W&moves=Wc5"), link);
    await user.key("Escape");
    await user.give("h8");
    await user.page.goto("about:blank");
    await user.go(link);
    await user.sees("#facts", "Caro · 9×7");
    await user.counts("#board .stone", 3);
    await user.give(link.replace("v=1", "v=2"));
    await user.sees("#notice", "of version 2");
  },

  async "a collection is searched and walked, past a broken game"(user) {
    await user.give(`(;B[hh])(;B[hh];W[hh];B[aa])${collection(120)}`, "games.sgf");
    await user.sees("#games-range", "1–50 of 122");
    await user.sees("#games :disabled", "occupied");
    await user.inspect("collection");
    await user.key("Escape");
    await user.press("#game-after");
    await user.sees("#game-list", "Game 3 of 122");
    await user.reload();
    await user.press("#game-list");
    await user.page.fill("#games-filter", "player 117");
    await user.press("#games .row:has-text('Player 117')");
    await user.sees("#black-name", "Player 117");
    await user.counts("#board .stone", 40);
    await user.choose(join(ROOT, "tests/records/kinds/renlib-shift-jis.lib"));
    await user.sees("#title", "renlib-shift-jis.lib");
  },

  async "a book shows its moves and values"(user) {
    const folder = mkdtempSync(join(tmpdir(), "shisan-"));
    const input = "(;B[hh]LB[ig:59%][hg:L8](;W[ig]C[Indirect])(;W[hg]))";
    execFileSync(PROGRAM, ["book", "import", join(folder, "my.db"), "-"], { input, stdio: "pipe" });
    await user.give("h8");
    await user.choose(join(folder, "my.db"));
    await user.reload();
    rmSync(folder, { recursive: true });
    await user.counts("#board .mark.book", 8);
    await user.inspect("book");
    await user.press("#book-moves .row:has-text('i9 59%')");
    await user.sees("#book-comment", "Indirect");
    await user.press("#book-close");
    await user.page.waitForSelector("#book", { state: "hidden" });
  },

  async "two tabs on the same work both keep theirs"(user) {
    await user.give("h8");
    await user.reload();
    const second = await new Visitor(await user.page.context().newPage(), user.screen).go(user.page.url());
    await second.pick("a1");
    await second.reload();
    await user.pick("o15");
    await user.reload();
    await second.reload();
    assert.deepEqual([await user.moves(), await second.moves(), second.errors], ["h8 o15", "h8 a1", []]);
  },
};
