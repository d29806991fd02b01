import assert from "node:assert/strict";

import { MISSED_FIVE, THREATS } from "./samples.js";

const firstMoves = (user) => user.page.locator(".line b").allTextContents();

export default {
  async "analysis shows lines, previews them, and leaves out excluded moves"(user) {
    await user.give("h8 i9 j8 i8 i7 g9");
    await user.press("#analyse-switch");
    await user.counts("#board .mark:is(.best, .candidate)", 3);
    await user.sees("#analyse-summary", /Depth ([6-9]|\d\d)/);
    await user.press("#analyse-switch");
    await user.inspect("analysis");
    const [best] = await firstMoves(user);
    await user.press(".line");
    await user.page.waitForSelector("#board .ghost");
    await user.inspect("preview");

    await user.press("#analyse-exclude");
    await user.pick(best.trim());
    await user.counts("#board .excluded", 1);
    await user.press("#analyse-switch");
    await user.counts(".line", 3);
    await user.press("#analyse-switch");
    const others = await firstMoves(user);
    assert.ok(!others.includes(best), `${best} among ${others}`);
    await user.press("#lines .icon");
    await user.counts("#board .stone", 7);
    assert.equal((await user.moves()).split(" ")[6], others[0].trim());
  },

  async "the editor sets up a position, which the engine sees won"(user) {
    await user.start({ seat: "" });
    await user.press("#analyse-edit");
    await user.press("#edit-panel [value=white][type=radio]");
    await user.pick("d4 e4 f4 a1 a1 g4");
    await user.page.selectOption("#edit-panel [name=first]", "white");
    await user.reload();
    await user.inspect("editor");
    await user.press("#edit-done");
    await user.sees("#notice", "set up");
    await user.counts("#board .stone.white", 4);
    await user.press("#analyse-switch");
    await user.sees(".line", /Win in 1 [ch]4/);
  },

  async "variations and comments are kept, and a deletion is undone"(user) {
    await user.start({ seat: "" });
    await user.pick("h8 i9 j10");
    await user.key("ArrowLeft", "ArrowLeft");
    await user.pick("h9 g7");
    await user.page.fill("#comment", "<b>斜月</b> ]");
    await user.press("#back");
    await user.reload();
    assert.equal(await user.moves(), "h8 h9 g7");
    await user.inspect("variations");
    await user.key("ArrowUp");
    assert.equal(await user.moves(), "h8 i9 j10");
    await user.press("#siblings :text('h9')");
    await user.press("#promote");
    await user.press("#remove");
    assert.equal(await user.moves(), "h8 i9 j10");
    await user.press("#notice-undo");
    await user.press(".move:has-text('g7')");
    assert.equal(await user.page.inputValue("#comment"), "<b>斜月</b> ]");
    const sgf = String(await user.saveAs("sgf")).replaceAll("\n", "");
    assert.ok(sgf.endsWith(";B[hh](;W[hg];B[gi]C[<b>斜月</b> \\]])(;W[ig];B[jf]))"), sgf);
  },

  async "a review finds a missed win, and its line can be kept"(user) {
    await user.give(MISSED_FIVE);
    await user.press("#review-tab");
    await user.page.selectOption("[data-setting=reviewTime]", "5000");
    await user.press("#review-start");
    await user.page.waitForSelector("#review-progress");
    await user.press("#review-start");
    await user.sees("#review-start", "Review the game");
    await user.page.selectOption("[data-setting=reviewTime]", "50");
    await user.press("#review-start");
    await user.press("#faults .row:has-text('9. o15')");
    await user.reload();
    await user.sees("#faults [aria-pressed=true]", "Missed win");
    await user.sees("#better-line", "(Win in 1): l8");
    assert.equal(await user.page.$eval("#graph .curve", (curve) => curve.points.length), 11);
    await user.inspect("review");
    await user.press("#better-keep");
    await user.sees("#status", "Black wins: five in a row");
  },

  async "a proof beats whatever defence is tried"(user) {
    await user.give(THREATS);
    await user.press("#prove-tab");
    await user.page.selectOption("[data-setting=proofKind]", "vcf");
    await user.press("#prove-start");
    await user.sees("#prove-advice", "Black has no win by continuous fours");
    await user.page.selectOption("[data-setting=proofKind]", "vct");
    await user.press("#prove-start");
    await user.sees("#proof-claim", "Black wins");
    await user.reload();
    assert.match(String(await user.download("#proof-save")), /XP\[1\]/);
    for (const idle of [["o15", "m15", "k15", "o13", "o11", "m13"], []]) {
      await user.press("#proof-try");
      for (let stones = 11; !(await user.page.textContent("#status")).includes("wins"); stones += 2) {
        await user.sees("#prove-advice", "Try any move for White");
        if (stones === 11 && idle.length > 0) await user.inspect("proof");
        const listed = await user.page.locator("#defences button").allTextContents();
        await user.pick(idle.shift() ?? listed.at(-1) ?? "c13");
        await user.counts("#board .stone", stones);
      }
      await user.sees("#status", "Black wins: five in a row");
    }
  },
};
