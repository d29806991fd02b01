import assert from "node:assert/strict";

import { FOUL_AHEAD } from "./samples.js";

export default {
  async "a first visit is a game, with hints, undo and resigning"(user) {
    await user.pick("h8");
    await user.counts("#board .stone", 2);
    await user.press("#play-hint");
    await user.sees("#play-advice", /Hint: [a-o]\d/);
    await user.counts("#board .mark.best", 1);
    await user.inspect("play");
    await user.press("#play-resign");
    await user.sees("#status", "White wins: resignation");
    await user.press("#play-undo");
    await user.counts("#board .stone", 0);
    await user.press("#play-swap");
    await user.counts("#board .stone", 1);
    await user.sees("#white-name", "You");
  },

  async "an opening rule leads to play, and the clock ends it"(user) {
    await user.press("#new");
    await user.inspect("new");
    await user.key("Escape");
    await user.page.selectOption("[data-setting=level]", "1");
    await user.start({ opening: "swap1", seat: "1", width: 9, minutes: 5 });
    await user.sees("#facts", "Freestyle · 9×9 · Swap after the first move");
    await user.sees("#status", "White may swap colours");
    await user.inspect("swap");
    await user.press("#choices :text('Take Black')");
    await user.counts("#board .stone", 2);
    await user.sees("#black-name", "You");
    await user.sees("#black-clock", /^4:5\d/);
    await user.reload();
    await user.sees("#black-clock", /^4:[0-5]\d/);
    await user.counts("#board .stone", 2);

    await user.start({ opening: "", seat: "0", minutes: 0.02, increment: 0 });
    await user.pick("e5");
    await user.sees("#status", "out of time");
  },

  async "the library enforces an opening rule and names the opening"(user) {
    await user.start({ opening: "rif", seat: "" });
    await user.pick("a1");
    await user.sees("#notice", "does not allow a1");
    await user.pick("h8 h9 i9");
    await user.press("#choices :text('Take White')");
    await user.pick("g7 j10 g9");
    await user.sees("#facts", "Renju · 15×15 · RIF · D4 Kagetsu");
    await user.counts("#board .ghost", 2);
    await user.inspect("offers");
    await user.pick("g9");
    await user.sees("#status", "White to move");
    await user.counts("#board .stone", 5);
  },

  async "a foul is marked, refused in a game, and loses in analysis"(user) {
    await user.give(FOUL_AHEAD);
    await user.counts("#board .foul", 1);
    await user.press("#play-tab");
    await user.pick("h8");
    await user.sees("#notice", "h8 is a foul: double three");
    await user.press("#analyse-tab");
    await user.pick("h8");
    await user.sees("#status", "White wins: double three");
  },

  async "the keyboard alone plays, in Chinese too"(user) {
    await user.press("#settings");
    await user.page.selectOption("[data-setting=language]", "zh");
    await user.sees("#status", "轮到黑方");
    await user.inspect("settings");
    await user.key("Escape", "Tab", "ArrowUp");
    await user.sees("#spoken", "h9, 空点");
    await user.key("Enter");
    await user.counts("#board .stone", 2);
    assert.match(await user.moves(), /^h9 /);
    await user.inspect("chinese");
    await user.key("u");
    await user.counts("#board .stone", 0);
  },
};
