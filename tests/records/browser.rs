//! The review page in a browser.

use std::fs;

use crate::chromium::rendered;
use crate::{MISSED_FIVE, folder_with, piped, run_in};

/// Presses keys, and replaces the page with a line for what it showed after each.
const VISITOR: &str = r##"<script type="module">
const text = (id) => document.getElementById(id).textContent;
const count = (selector) => document.querySelectorAll(selector).length;
const seen = [text("heading"), `markup ${count("b, img")}`];
for (const key of ["Home", "ArrowRight", "End", "ArrowLeft", "b", "ArrowLeft", "ArrowDown"]) {
  document.dispatchEvent(new KeyboardEvent("keydown", { key }));
  const stones = `${count("#board .stone")} stones, ${count('#board .stone[cx="11"]')} on l`;
  seen.push(`${key}: ${text("move").split(" (")[0]} | ${stones} | ${text("better")}${text("comment")}`);
}
seen.push(text("move").split(")")[1]);
seen.push(`graph ${document.querySelector(".curve").points.length}`);
Object.assign(document.getElementById("choice"), { selectedIndex: 1 }).dispatchEvent(new Event("change"));
seen.push(`${text("heading")} | ${count("#board .stone")} stones`);
document.body.textContent = `\n${seen.join("\n")}\n`;
</script>"##;

#[test]
#[ignore = "needs Chromium"]
fn the_keys_step_through_a_game_whose_names_and_comments_stay_text() {
    let game = piped("convert --to sgf", MISSED_FIVE).out;
    let game = game.replace(";B[hh]", "PB[</script><b>x];B[hh]C[<img src=x>]");
    let folder = folder_with(&[("games", &format!("{game}(;AB[aa][bb])"))]);
    assert!(run_in(&folder, "analyze games --nodes 500 --html page.html").succeeded);
    let page = folder.path().join("page.html");
    fs::write(&page, fs::read_to_string(&page).unwrap() + VISITOR).unwrap();

    let dom = rendered(folder.path(), &page);
    for line in [
        "games: freestyle 15x15, </script><b>x (black) against ? (white)\nmarkup 0",
        "Home: Start | 0 stones, 0 on l | \n",
        "ArrowRight: 1. black h8",
        "<img src=x>\nEnd: 10. white l8 | 10 stones, 1 on l | \n",
        "ArrowLeft: 9. black o15: missed win | 9 stones, 0 on l | Better (win in 1): l8",
        "b: 9. black o15: missed win | 9 stones, 1 on l",
        "ArrowLeft: 8. white a5",
        "ArrowDown: 9. black o15",
        ", estimate\ngraph 11",
        "games, game 2: freestyle 15x15 | 2 stones",
    ] {
        assert!(dom.contains(line), "{line} in {}", dom.rsplit("<body>").next().unwrap());
    }
}
