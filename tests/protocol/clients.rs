//! What pygomo-lib and the clients modelled on Gomocalc send and expect.

use crate::brain::{Brain, ENDLESS, QUIET, point};

const DOUBLE_THREE: &str = "YXBOARD 3,5,1 0,0,2 4,5,1 0,9,2 5,3,1 9,0,2 5,4,1 9,9,2 DONE";
const QUIET_LINE: &str = "YXBOARD 3,2,1 9,9,2 11,3,1 4,11,2 DONE";

#[test]
fn stop_ends_a_search() {
    let replies = Brain::ready().replies(&format!("{ENDLESS}; {QUIET}; STOP; STOP"));
    assert_eq!(replies.len(), 1);
    point(&replies[0]);
}

#[test]
fn the_uci_format_ranks_each_line_and_counts_rows_from_the_top() {
    let mut brain = Brain::ready();
    let script = format!("INFO MESSAGE_FORMAT uci; INFO MAX_DEPTH 3; {QUIET_LINE}; YXNBEST 3");
    let (x, y) = point(&brain.ask(&script));
    for (line, rank) in brain.chatter.iter().rev().zip(["1", "2", "3"]) {
        let words: Vec<_> = line.split(' ').collect();
        let keys: Vec<_> = words[1..].iter().step_by(2).take(7).copied().collect();
        assert_eq!(keys, ["depth", "multipv", "ev", "n", "n/ms", "tm", "pv"], "{line}");
        assert!(words[2].starts_with("3-") && words[4] == rank, "{line}");
    }
    assert_eq!(brain.reported("pv"), format!("{}{}", char::from(b'a' + x as u8), y + 1));
}

#[test]
fn a_board_on_one_line_leaves_the_next_command_alone() {
    let mut brain = Brain::ready();
    assert_eq!(brain.ask("BOARD 0,1,1 1,1,1 2, 1, 1 3,1,1 done"), "4,1");
    assert_eq!(brain.replies("YXBOARD DONE; YXSHOWFORBID"), ["FORBID ."]);
    let replies = brain.replies("YXBOARD 1,1,1 2,2 DONE; RESTART");
    assert!(replies[0].starts_with("ERROR ") && replies[1..] == ["OK"], "{replies:?}");
}

#[test]
fn gomocalc_numbers_the_rules_in_its_own_way() {
    for (code, fouls) in [(2, "FORBID 0505."), (4, "FORBID 0505."), (5, "FORBID .")] {
        let script = format!("INFO RULE {code}; {DOUBLE_THREE}; YXSHOWFORBID");
        assert_eq!(Brain::ready().ask(&script), fouls);
    }
}

#[test]
fn gomocalc_analyses_without_a_clock_and_gets_the_node_count() {
    let mut brain = Brain::ready();
    let limits = "INFO TIMEOUT_TURN -1; INFO TIMEOUT_MATCH -1; INFO TIME_LEFT 1; INFO MAX_NODE 0";
    brain.ask(&format!("{limits}; INFO MAX_DEPTH 8; INFO SHOW_DETAIL 2; {QUIET_LINE}; YXNBEST 1"));
    assert_eq!(brain.reported("depth"), "8");
    assert!(brain.chatter.contains(&format!("INFO TOTALNODES {}", brain.reported("nodes"))));
}
