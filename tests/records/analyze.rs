use serde_json::json;

use crate::{FIVE, MISSED_FIVE, folder_with, piped, run_in};

const DOUBLE_THREE: &str = "g8 a1 i8 a3 h7 a5 h9 a15";

#[test]
fn a_position_shows_its_fouls_and_best_lines() {
    let json =
        piped("analyze --rule renju --depth 2 --lines 4 --json", DOUBLE_THREE).json().remove(0);
    assert_eq!((&json["to_move"], &json["fouls"]), (&json!("black"), &json!([[7, 7]])));
    let lines = json["lines"].as_array().unwrap();
    assert_eq!(lines.len(), 4);
    assert!(lines.iter().all(|line| line["line"][0] != json!([7, 7])));

    let out = piped("analyze --rule renju --depth 2", DOUBLE_THREE).out;
    for part in
        ["X  !  X", "Forbidden to black: h8 (double three).", "depth  1", "depth  2", "\n 3. "]
    {
        assert!(out.contains(part), "{part} in {out}");
    }
}

#[test]
fn a_game_is_reviewed_unless_one_of_its_positions_is_chosen() {
    let game = piped("analyze --nodes 500 --json", FIVE).json().remove(0);
    assert_eq!((&game["result"], &game["review"][8]["mate"]), (&json!("black"), &json!(1)));
    let position = piped("analyze --nodes 500 --json --after 8", FIVE).json().remove(0);
    assert_eq!(position["lines"][0]["mate"], 1);
    let over = piped("analyze --json --after 9", FIVE).json().remove(0);
    assert_eq!((&over["result"], &over["lines"]), (&json!("black"), &json!([])));
    assert!(run_in(".", "analyze --after 2 h8").errors.contains("past its 1 move"));
}

#[test]
fn a_review_names_a_missed_win_and_the_better_line() {
    let json = piped("analyze --review --nodes 500 --json", MISSED_FIVE).json().remove(0);
    assert_eq!(json["review"][8]["fault"], "missed-win");
    assert_eq!(json["review"][8]["better"], json!({"win_rate": 1.0, "mate": 1, "line": [[11, 7]]}));
    let out = piped("analyze --review --nodes 500", MISSED_FIVE).out;
    let row = out.lines().find(|line| line.starts_with("  9. black o15  missed win"));
    assert!(row.is_some_and(|row| row.ends_with("Better (win in 1): l8")), "{out}");
}

#[test]
fn the_page_holds_no_markup_from_the_file_and_needs_no_other() {
    let folder = folder_with(&[("game", "(;PB[</script><b>];B[hh]C[<!--<img src=x>])")]);
    assert!(run_in(&folder, "analyze game --depth 1 --html page.html").succeeded);
    let page = std::fs::read_to_string(folder.path().join("page.html")).unwrap();
    assert!(page.contains("\\u003c/script>\\u003cb>"));
    for markup in ["<b>", "<img", "<!--", "<link", "http:", "https:"] {
        assert!(!page.contains(markup), "{markup}");
    }
    assert!(run_in(&folder, "analyze game --html no/page.html").errors.contains("no such folder"));
}
