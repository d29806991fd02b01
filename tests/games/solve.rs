use serde_json::json;

use crate::{assert_refused, json, table};

#[test]
fn tic_tac_toe_is_a_draw() {
    let solved = json("solve --game mnk --size 3x3 --win 3 --count", "");
    assert_eq!(solved["result"], "draw");
    assert_eq!([&solved["positions"], &solved["games"]], [5478, 255_168]);
}

#[test]
fn only_the_centre_answers_a_corner() {
    let solved = json("solve --game mnk a1", "");
    let moves = solved["moves"].as_array().unwrap();
    let not_lost: Vec<_> = moves.iter().filter(|it| it["result"] != "loss").collect();
    assert_eq!((moves.len(), not_lost), (8, vec![&json!({ "move": "b2", "result": "draw" })]));
}

#[test]
fn the_empty_squares_go_to_the_winner() {
    let position = format!("-OX{}", "-".repeat(61));
    assert_eq!(json(&format!("solve --game reversi --position {position}X"), "")["score"], 64);
}

#[test]
fn what_is_out_of_reach_is_not_guessed() {
    assert_eq!(json("solve --game mnk --size 15 --win 5 --time 10ms", "")["result"], "unknown");
    assert_refused("solve --game mnk --size 9 --time 10ms --count", "", "too many to count");
    assert_refused("solve --game go", "", "too large to solve");
}

#[test]
#[ignore = "visits two million classes of positions"]
fn four_by_four_has_its_known_counts() {
    for (win, result, positions) in [(3, "win", 6_036_001), (4, "draw", 9_722_011)] {
        let solved = json(&format!("solve --game mnk --size 4 --win {win} --count"), "");
        assert_eq!((&solved["result"], &solved["positions"]), (&json!(result), &json!(positions)));
    }
}

#[test]
#[ignore = "needs SHISAN_CORPUS"]
fn the_first_ffo_endgames_have_their_published_scores() {
    for row in &table("othello/ffo.tsv")[..19] {
        let solved = json("solve --game reversi", &format!("{} {}", row[1], row[2]));
        assert_eq!(solved["score"].to_string(), row[4], "FFO {}", row[0]);
        assert!(row[5].to_lowercase().contains(solved["best"].as_str().unwrap()), "FFO {}", row[0]);
    }
}

#[test]
fn a_dead_draw_still_has_a_best_move() {
    assert_eq!(json("solve --game mnk --position XOX/XOO/OX.", "")["best"], "c1");
}
