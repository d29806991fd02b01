use std::fs;
use std::path::Path;

use crate::{assert_refused, assert_says, output};

/// Plays with the lines between the semicolons.
fn play_in(folder: &Path, arguments: &str, lines: &str) -> String {
    output(folder, format!("play {arguments}").trim(), &lines.replace(';', "\n"))
}

fn play(arguments: &str, lines: &str) -> String {
    play_in(Path::new("."), arguments, lines)
}

#[test]
fn a_bad_move_is_explained_and_asked_again() {
    assert_says(
        &play("--players 2", "h8;h8;z99;what;pass;H9"),
        &[
            "h8 is occupied",
            "White to move",
            "z99 is off the board",
            "not a point",
            "not allowed",
            "White plays h9",
        ],
    );
}

#[test]
fn the_winning_line_is_marked_and_can_be_undone() {
    assert_says(
        &play("--players Ann,Bob", "a1;a2;b1;b2;c1;c2;d1;d2;e1;e2;undo"),
        &["=X=X=X=X(X)", "Ann wins: 5 in a row from a1 to e1", "The game is over", "Ann to move"],
    );
}

#[test]
fn a_foul_is_marked_and_refused() {
    assert_says(
        &play("--rule renju --players 2", "f8;a1;g8;a3;h9;a5;h10;a7;h8"),
        &["X X !", "h8 is forbidden to Black: double three"],
    );
}

#[test]
fn undo_takes_back_the_reply_too_and_a_restart_loses_nothing() {
    assert_says(
        &play("--level 3 --seed 1", "h8;undo;undo;h8;restart;undo;h8"),
        &[
            "White plays",
            "nothing to undo",
            "Black plays h8",
            "previous game is back",
            "h8 is occupied",
        ],
    );
}

#[test]
fn the_computer_opens_for_black() {
    assert_says(&play("--colour white --level 3", ""), &["Black plays h8", "White to move"]);
}

#[test]
fn a_hint_finds_the_win() {
    assert_says(&play("--players 2", "a1;a2;b1;b2;c1;c2;d1;d2;hint"), &["Hint: e1"]);
    assert_says(&play("--game mnk --players 2", "a1;a2;b1;b2;hint"), &["Hint: c1"]);
}

#[test]
fn go_refuses_suicide_and_ko_with_the_reason() {
    assert_says(
        &play("--game go --size 5 --players 2", "a2;b2;b1;a1;c1;e5;a1;b1;pass;pass"),
        &["a1 is suicide", "White: 1 captured", "b1 retakes the ko", "White wins: by area"],
    );
}

#[test]
fn every_game_comes_back_from_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let games = [
        ("--rule renju --size 9x11 --players 2", "", "e5;e6;a1", "White to move"),
        ("--game mnk --size 60x4 --players Ann:@,Bob,Cy", "", "bh4;a1", "Cy to move"),
        ("--game mnk --position X../.O./... --players 2", "", "a1", "O to move"),
        ("--game reversi --players 2", "", "f5;d6;c3", "White to move"),
        (
            "--game go --size 7 --komi 2 --players 2",
            " --game go",
            "a1;a2;pass;b1;c3",
            "White to move",
        ),
    ];
    for (number, (arguments, game, moves, status)) in games.into_iter().enumerate() {
        let saved = play_in(folder.path(), arguments, &format!("{moves};save {number}.game"));
        let loaded = play_in(folder.path(), &format!("--load {number}.game{game}"), "");
        let (title, board) = loaded.split_once('\n').unwrap();
        assert_says(&saved, &[title, board.split_once('\n').unwrap().1, "Saved"]);
        assert_says(&loaded, &[status]);
    }
}

#[test]
fn a_file_is_replaced_only_on_a_second_request() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notes");
    fs::write(&path, "precious").unwrap();
    let text = play_in(folder.path(), "--players 2", "h8;save notes;load notes;load nowhere;h8");
    assert_says(
        &text,
        &["notes exists", "cannot load notes", "cannot load nowhere", "h8 is occupied"],
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
    play_in(folder.path(), "--players 2", "h8;save notes;save notes");
    assert_says(&fs::read_to_string(&path).unwrap(), &["B[hh]"]);
}

#[test]
fn impossible_choices_are_refused() {
    assert_refused("play --level 11", "", "from 1 to 10");
    assert_refused("play --game go --players 3", "", "two players");
    assert_refused("play --game mnk --players 7", "", "one to six");
    assert_refused("play --game mnk --players Ann:X,Bob:X", "", "another player");
    assert_refused("play --win 4", "", "--win is for --game mnk");
}

#[test]
fn undoing_a_load_gives_back_the_side_too() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("other"), "h8").unwrap();
    let text = play_in(folder.path(), "--level 1 --seed 1", "a1;load other;undo;a2");
    assert_says(&text, &["The previous game is back", "Black plays a2"]);
}

#[test]
fn what_a_game_cannot_do_is_refused() {
    assert_says(&play("--game mnk --size 6 --players 3", "hint"), &["Hints are for two players"]);
    let folder = tempfile::tempdir().unwrap();
    play_in(folder.path(), "--game go --players 2", "c3;save go.sgf");
    assert_says(&play_in(folder.path(), "", "load go.sgf"), &["use --game go"]);
}

#[test]
fn the_computer_opens_renju_in_the_centre_at_any_level() {
    for seed in 0..3 {
        let text = play(&format!("--rule renju --colour white --level 1 --seed {seed}"), "");
        assert_says(&text, &["Black plays h8"]);
    }
}

#[test]
fn two_people_open_by_a_rule_and_their_names_follow_a_swap() {
    let lines = "h8;h10;h9;i9;swap;j10;9;2;stay;i8;g9;a1;g9;pass;a1";
    assert_says(
        &play("--opening-rule soosorv8 --players Ann,Bob", lines),
        &[
            "h10 is not allowed: move 2 must be within the central 3x3",
            "The opening is D4 Kagetsu",
            "Bob takes black",
            "Ann plays j10",
            "from 1 to 8",
            "Bob offers g9",
            "not among the offers",
            "Ann keeps g9",
            "so early",
            "Ann plays a1",
            "Bob to move",
        ],
    );
}

#[test]
fn the_computer_takes_its_steps_and_an_undo_goes_back_to_the_last_choice() {
    assert_says(
        &play("--opening-rule swap2 --level 5 --seed 1", "h8;a1;i8;undo;redo"),
        &["The computer takes black", "White to move", "place move 3", "White to move"],
    );
}

#[test]
fn a_saved_game_goes_on_in_the_middle_of_its_opening() {
    let folder = tempfile::tempdir().unwrap();
    let lines = "h8;h9;i9;white;j10;i8;save game.sgf";
    play_in(folder.path(), "--opening-rule rif --players 2", lines);
    let text = play_in(folder.path(), "--load game.sgf --players 2", "g9");
    assert_says(&text, &["offer fifth move 2 of 2", "keep one of 2"]);
}

#[test]
fn renju_allows_a_pass_after_three_moves_and_two_make_a_draw() {
    let folder = tempfile::tempdir().unwrap();
    let lines = "h8;h9;pass;i9;pass;a1;save game.sgf;pass;pass";
    assert_says(
        &play_in(folder.path(), "--rule renju --players 2", lines),
        &["so early", "White passes", "Black plays a1", "A draw: both players have passed"],
    );
    let text = play_in(folder.path(), "--load game.sgf --players 2", "undo;undo");
    assert_says(&text, &["White to move", "Black to move", "White to move"]);
}

#[test]
fn redo_replays_what_was_undone_until_another_move_is_made() {
    assert_says(
        &play("--players 2", "h8;i9;undo;undo;redo;h8;redo;i9;undo;a1;redo"),
        &["h8 is occupied", "i9 is occupied", "White plays a1", "nothing to redo"],
    );
}

#[test]
fn a_resignation_is_saved_and_can_be_undone() {
    let folder = tempfile::tempdir().unwrap();
    let text = play_in(folder.path(), "--players Ann,Bob", "h8;resign;i9;save game.sgf;undo;i9");
    assert_says(&text, &["Ann wins: Bob resigns", "The game is over", "Bob plays i9"]);
    assert_says(&fs::read_to_string(folder.path().join("game.sgf")).unwrap(), &["RE[B+"]);
}

#[test]
fn the_clock_is_shown_and_whoever_runs_out_loses() {
    assert_says(&play("--players 2 --clock 10h", ""), &["White: 600:00"]);
    assert_says(&play("--players 2 --clock 1ns", "h8"), &["White wins: Black has run out of time"]);
    assert_refused("play --game mnk --players 3 --clock 1m", "", "two players");
}

#[test]
fn a_lone_name_goes_with_the_person() {
    let text = play("--players Ann --colour white --level 3", "resign");
    assert_says(&text, &["Black plays h8", "Ann to move", "Black wins: Ann resigns"]);
}

#[test]
fn an_opening_rule_of_renju_brings_renju_after_another_one_too() {
    assert_says(&play("--players 2 --opening-rule swap2", "opening rif"), &["renju, 15x15, rif"]);
}

#[test]
fn a_loaded_game_of_go_has_its_own_komi_and_is_saved_with_a_resignation() {
    let folder = tempfile::tempdir().unwrap();
    for (name, komi) in [("a", "0.5"), ("b", "6.5")] {
        fs::write(folder.path().join(name), format!("(;GM[1]SZ[5]KM[{komi}])")).unwrap();
    }
    play_in(folder.path(), "--game go --players 2", "load a;load b;resign;save c");
    assert_says(&fs::read_to_string(folder.path().join("c")).unwrap(), &["KM[6.5]", "RE[W+R]"]);
}

#[test]
fn a_set_up_with_a_five_is_not_played_on() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("won"), "(;AB[aa:ea][hh]AW[ac:dc][jj][kk])").unwrap();
    assert_says(&play_in(folder.path(), "--players 2", "load won"), &["over in its set-up"]);
}
