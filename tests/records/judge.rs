use serde_json::json;

use crate::{FIVE, finish, folder_with, piped, run_in, shisan};

fn ruling(rule: &str, game: &str) -> String {
    let json = piped(&format!("judge --json --rule {rule}"), game).json().remove(0);
    format!("{} {} {}", json["result"], json["reason"], json["ended_at"]).replace('"', "")
}

#[test]
fn typed_moves_are_one_game() {
    let expected = json!({
        "file": "<moves>", "game": 1, "result": "black", "reason": "five", "moves": 9, "ended_at": 9,
        "opening": "D6 Ugetsu",
    });
    for moves in [FIVE.to_owned(), FIVE.replace(' ', "").to_uppercase()] {
        assert_eq!(
            run_in(".", &format!("judge --json {moves}")).json(),
            std::slice::from_ref(&expected)
        );
    }
}

#[test]
fn judge_and_analyze_name_the_opening() {
    for command in ["judge", "analyze --nodes 100", "analyze --review --nodes 100"] {
        assert!(piped(command, "h8 g7 i7 a1").out.contains("The opening is I7 Hogetsu."));
        let lines = piped(&format!("{command} --json"), "h8g8g7\nh8h10i9").json();
        assert_eq!(
            [&lines[0]["opening"], &lines[1]["opening"]],
            [&json!("D4 Kagetsu"), &json!(null)]
        );
    }
}

#[test]
fn an_empty_argument_is_the_empty_board() {
    assert_eq!(finish(shisan().args(["judge", "--json", ""])).json()[0]["moves"], 0);
}

#[test]
fn a_tree_is_judged_by_its_main_line_unless_all_are_asked_for() {
    let tree = "(;B[hh](;W[aa])(;W[bb];B[cc]))";
    assert!(piped("judge", tree).out.ends_with("--variations judges every line.\n"));
    let lines = piped("judge --json --variations", tree).json();
    assert_eq!(lines.iter().map(|line| &line["moves"]).collect::<Vec<_>>(), [2, 3]);
}

#[test]
fn the_rule_decides() {
    let overline = "a8 a1 b8 c1 c8 e1 e8 g1 f8 i1 d8";
    assert_eq!(ruling("freestyle", overline), "black five 11");
    assert_eq!(ruling("1", overline), "pending unfinished null");
    assert_eq!(ruling("Renju", overline), "white foul 11");
    let capped = "b8 a8 c8 g8 d8 a1 e8 c1 f8 e1";
    assert_eq!(ruling("standard", capped), "black five 9");
    assert_eq!(ruling("caro", capped), "pending unfinished null");
}

#[test]
fn a_set_up_a_full_board_and_an_illegal_move_end_a_game() {
    assert_eq!(ruling("0", "(;AW[aa:ea]AB[hh])"), "white five 0");
    let full = "(;SZ[5]AB[aa:ee]AW[aa][bc][ce][db][ed][cc];AE[aa];W[aa])";
    assert_eq!(ruling("0", full), "draw full-board 1");
    assert_eq!(ruling("0", "Piskvorky 15x15, 0:0, 0\n8,8\n8,8\n"), "black illegal-move 2");
}

#[test]
fn people_see_the_board_the_row_and_what_the_file_records() {
    let game =
        "(;SZ[5]PB[A\x1b]PW[B]RE[W+T];B[ae];W[ad];B[be];W[bd];B[ce];W[cd];B[de];W[dd];B[ee];W[aa])";
    let expected = "\
<stdin>: freestyle 5x5, A\u{fffd} (black) against B (white)
  5  .  .  .  .  .
  4  .  .  .  .  .
  3  .  .  .  .  .
  2  O  O  O  O  .
  1 [X][X][X][X][X]
     a  b  c  d  e
A win for black at move 9, with a1 b1 c1 d1 e1.
The file goes on for 1 more move.
The file records: white wins.
";
    assert_eq!(piped("judge", game).out, expected);
    assert!(piped("judge --top-left", game).out.contains("with a5 b5 c5 d5 e5"));
}

#[test]
fn a_block_that_would_be_a_foul_is_named() {
    let out = piped("judge --rule renju", "g8 d4 i8 e5 h7 f6 h9 a15 c3 g7").out;
    assert!(out.ends_with("Black must block at h8, which is a foul: double three.\n"), "{out}");
}

#[test]
fn broken_files_are_named_and_the_others_still_run() {
    let folder = folder_with(&[("won", FIVE), ("zero", "8,8\n0,1\n"), ("h8", "a1 a2 a3")]);
    let run = run_in(&folder, "judge --json zero missing.psq won h8");
    let games: Vec<_> =
        run.json().iter().map(|it| format!("{} {}", it["file"], it["moves"])).collect();
    assert_eq!(games, ["\"won\" 9", "\"h8\" 3"]);
    assert!(!run.succeeded);
    assert!(run.errors.starts_with("error: zero: line 2: '0,1' holds a 0"), "{}", run.errors);
    assert!(run.errors.contains("error: missing.psq: no such file"));
    assert!(run_in(&folder, "judge --zero-based zero").succeeded);
}

#[test]
fn input_above_the_limit_is_refused() {
    let folder = folder_with(&[]);
    std::fs::File::create(folder.path().join("huge")).unwrap().set_len((256 << 20) + 1).unwrap();
    let run = run_in(&folder, "judge huge");
    assert_eq!(run.errors, "error: huge: the input is larger than the limit of 256 MiB\n");
}

#[test]
fn a_board_that_judge_draws_reads_back() {
    assert_eq!(piped("judge --json", &piped("judge", FIVE).out).json()[0]["result"], "black");
}
