//! Sloppy input is understood, and wrong input is refused without harm.

use crate::brain::{Brain, board, point};

#[test]
fn case_spaces_blank_lines_and_a_byte_order_mark_are_forgiven() {
    let mut brain = Brain::launch();
    brain.write(b"\xef\xbb\xbfStart\t9\n\n info  MAX_DEPTH  1 \r\n");
    assert_eq!(brain.replies("board; 0 , 0, 1; ; 1,0,1; 2,0,1;  3,0 ,1 ; Done"), ["OK", "4,0"]);
}

#[test]
fn keys_that_mean_nothing_get_no_line_at_all() {
    let mut brain = Brain::ready();
    brain.write(b"INFO folder D:\\J\xfcrgen's games\nINFO evaluate 1,2\nINFO\nINFO new 1 2\n");
    assert_eq!(brain.remarks(&format!("INFO folder {}", "x".repeat(99_999))), [""; 0]);
}

#[test]
fn a_bad_value_gets_a_message_and_the_old_one_stays() {
    let mut brain = Brain::ready();
    brain.send("INFO rule 1");
    for (setting, cause) in [
        ("rule 12", "'12'"),
        ("rule", "''"),
        ("timeout_turn -5", "'-5'"),
        ("max_node many", "'many'"),
        ("thread_num 0", "1 to 256"),
        ("strength 101", "0 to 100"),
        ("parameter nonsense=1", "nonsense"),
        ("parameter aspiration=-1", "must be from"),
        ("parameter aspiration", "NAME=VALUE"),
        ("weights no such file", "no such file"),
        (concat!("weights ", env!("CARGO_MANIFEST_PATH")), "weights"),
    ] {
        let remarks = brain.remarks(&format!("INFO {setting}"));
        let is_told = |it: &String| it.contains("is unchanged") && it.contains(cause);
        assert!(remarks.len() == 1 && is_told(&remarks[0]), "{remarks:?}");
    }
    assert_eq!(brain.ask(&board("X X . X X X\n\nO O O O")), "4,2");
}

#[test]
fn good_weights_and_parameters_are_taken_in_silence() {
    let weights = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/renju.weights");
    let script = format!("INFO weights {weights}; INFO parameter aspiration=20");
    assert_eq!(Brain::ready().remarks(&script), [""; 0]);
}

#[test]
fn strange_lines_get_one_short_printable_answer() {
    let mut brain = Brain::ready();
    brain.write(b"JUMP\x07\xff 3\n");
    assert_eq!(brain.reply(), "UNKNOWN command 'jump??'");
    assert_eq!(brain.replies(&"y".repeat(3_000_000)), ["ERROR the line is longer than 8192 bytes"]);
    assert!(brain.ask(&"y".repeat(5000)).len() < 80);
    point(&brain.ask("BEGIN"));
}

#[test]
fn nothing_is_played_before_start() {
    let mut brain = Brain::launch();
    for request in
        ["BEGIN", "TURN 1,1", "BOARD; 1,1,2; DONE", "RESTART", "TAKEBACK 1,1", "yxnbest 2"]
    {
        assert_eq!(brain.replies(request), ["ERROR there is no board yet: send START first"]);
    }
}

#[test]
fn a_refusal_names_its_cause_and_leaves_the_game_as_it_was() {
    let mut brain = Brain::ready();
    brain.send("yxboard; 0,0,1; 1,0,1; 2,0,1; 3,0,1; DONE");
    let too_many = format!("BOARD; {}DONE", "1,1,1; ".repeat(700));
    for (request, cause) in [
        ("START 4", "5 to 26"),
        ("START 27", "5 to 26"),
        ("START", "5 to 26"),
        ("RECTSTART 15,wide", "wide"),
        ("BEGIN", "not empty"),
        ("RESTART 20", "'20'"),
        ("TURN 1,0", "1,0 is occupied"),
        ("TURN 2,15", "off the 15x15 board"),
        ("TURN -3,4", "'-3,4'"),
        ("TURN 8", "'8'"),
        ("PLAY 0,0", "occupied"),
        ("TAKEBACK 6,6", "holds no stone"),
        ("BOARD; 5,5,1; 5,5,2; 40,1,1; DONE", "5,5 is occupied"),
        ("BOARD; 5,5,4; what; DONE", "'5,5,4'"),
        (&too_many, "more points"),
        ("SWAP2BOARD; 5,5; DONE", "0, 3 or 5"),
        ("yxswap2step2", "needs 3 stones"),
        ("yxblock; 4,0; 20,20; DONE", "20,20 is off"),
    ] {
        let replies = brain.replies(request);
        let is_told = |it: &String| it.starts_with("ERROR ") && it.contains(cause);
        assert!(replies.len() == 1 && is_told(&replies[0]), "{request}: {replies:?}");
    }
    assert_eq!(brain.ask("TURN 9,9"), "4,0");
}
