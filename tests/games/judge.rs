use serde_json::json;

use crate::{assert_refused, corpus, json, table};

#[test]
fn tic_tac_toe_is_won_drawn_or_pending_in_every_notation() {
    let cases = [
        ("a1 a2 b1 b2 c1", "black"),
        ("1. a1a2 2. B1 B2\r\n3. c3 c2", "white"),
        ("2,2 1,1", "pending"),
        ("XOX\nXOO\nOXX\n", "draw"),
        ("xxx/xoo/xoo", "black"),
    ];
    for (input, result) in cases {
        assert_eq!(json("judge --game mnk", input)["result"], result, "{input}");
    }
    let judged = json("judge --game mnk --zero-based", "[[0,0],[2,0],[1,1],[2,1],[2,2]]");
    assert_eq!(judged["line"], json!([[0, 0], [1, 1], [2, 2]]));
}

#[test]
fn the_winner_among_three_is_named() {
    let judged =
        json("judge --game mnk --size 100 --win 2 --players Ann,Bob,Cy a1 c1 cv9 a3 c3 cu9", "");
    assert_eq!((&judged["result"], &judged["winner"]), (&json!("win"), &json!("Cy")));
}

#[test]
fn broken_input_is_explained() {
    let cases = [
        ("--game mnk", "a1\nb1 a1", "line 2, move 3: a1 is occupied"),
        ("--game mnk", "a1 a2 b1 b2 c1 c2", "after the end"),
        ("--game mnk -", "", "no game"),
        ("--game mnk", "0,0", "--zero-based"),
        ("--game mnk", "XXX/OOO/...", "cannot arise"),
        ("--game mnk", "XX./.../...", "in turn"),
        ("--game mnk", "shisan-game 2\n", "version 2"),
        ("--game mnk --size 101", "a1", "from 1 to 100"),
        ("--game mnk --rule renju", "a1", "--rule is for --game gomoku"),
        ("--size 3", "a1", "from 5 to 26"),
        ("--game reversi", "a1", "flips nothing"),
        ("--game reversi --position XO", "", "64 squares"),
        ("--game go", "(;SZ[5];B[ba];W[ee];B[ab];W[aa])", "move 4: a5 is suicide"),
        ("--game go", "(;SZ[21])", "from 5 to 19"),
    ];
    for (arguments, input, cause) in cases {
        assert_refused(&format!("judge {arguments}"), input, cause);
    }
}

#[test]
fn a_reversi_move_shows_its_lines() {
    let position = format!("-OX-----O-------O-------X{}X", "-".repeat(39));
    let ask = |next| json(&format!("judge --game reversi --position {position} --move {next}"), "");
    assert_eq!(ask("a1")["move"], json!({ "legal": true, "lines": [[[1, 0]], [[0, 1], [0, 2]]] }));
    assert_eq!(ask("h8")["move"]["legal"], false);
}

#[test]
fn a_reversi_pass_need_not_be_written() {
    let position = format!("XO------XO{}X", "-".repeat(54));
    let judged = json(&format!("judge --game reversi --position {position} c1c2"), "");
    assert_eq!((&judged["result"], &judged["discs"]), (&json!("black"), &json!([6, 0])));
}

#[test]
fn go_replays_with_set_up_captures_and_komi() {
    let sgf = "(;GM[1]SZ[5]KM[0.5]AB[ba:be]AW[aa];W[ee];B[ab](;W[];B[tt])(;W[dd]))";
    let judged = json("judge --game go", sgf);
    assert_eq!((&judged["captures"], &judged["area"]), (&json!([1, 0]), &json!([10, 1])));
    assert_eq!(judged["result"], "black");
    assert_eq!(json("judge --game go --komi 9", sgf)["result"], "draw");
}

#[test]
#[ignore = "needs SHISAN_CORPUS"]
fn real_go_games_replay_with_their_captures() {
    let games = table("go/index.tsv");
    assert!(!games.is_empty());
    for row in games {
        let sgf = std::fs::read_to_string(corpus().join("go").join(&row[0])).unwrap();
        let judged = json("judge --game go", &sgf);
        let counts = [&judged["moves"], &judged["captures"][0], &judged["captures"][1]];
        assert_eq!(counts.map(ToString::to_string), row[2..5], "{}", row[0]);
    }
}
