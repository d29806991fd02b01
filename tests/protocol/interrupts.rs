//! Input that arrives during a search, and the ways in which a session ends.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::brain::{Brain, ENDLESS, PROGRAM, QUIET, point};

fn thinking() -> Brain {
    let mut brain = Brain::ready();
    brain.send(&format!("{ENDLESS}; {QUIET}"));
    brain.await_search();
    brain
}

#[test]
fn a_stop_or_a_short_limit_gets_exactly_one_move() {
    for interrupt in [
        "yxstop; yxstop",
        "INFO timeout_turn 0",
        "INFO timeout_turn 20",
        "INFO time_left 50",
        "INFO timeout_turn 1999999999; INFO evaluate 3,3; yxquerydatabaseall; done; yxstop",
    ] {
        let replies = thinking().replies(interrupt);
        assert_eq!(replies.len(), 1, "{interrupt}");
        point(&replies[0]);
    }
}

#[test]
fn a_stop_that_arrives_with_the_request_still_stops_it() {
    point(&Brain::ready().ask(&format!("{ENDLESS}; {QUIET}; yxstop")));
}

#[test]
fn a_stop_belongs_to_the_request_just_before_it() {
    for mut brain in [Brain::ready(), Brain::yixin()] {
        brain.send(&format!(
            "{ENDLESS}; INFO max_depth 7; {QUIET}; INFO max_depth 0; {QUIET}; yxstop"
        ));
        point(&brain.reply());
        assert_eq!(brain.reported("depth"), "7");
        point(&brain.reply());
    }
}

#[test]
fn a_stop_waits_behind_another_command() {
    let mut brain = Brain::ready();
    point(&brain.ask(&format!("{ENDLESS}; INFO max_depth 7; {QUIET}; RESTART; yxstop")));
    assert_eq!(brain.reported("depth"), "7");
}

#[test]
fn the_undo_of_yixin_board_stops_a_search() {
    let undo = "start 15 15; yxboard; done; yxshowforbid; yxstop";
    let replies = Brain::yixin().replies(&format!("{ENDLESS}; {QUIET}; {undo}"));
    point(&replies[0]);
    assert_eq!(replies[1..], ["OK", "FORBID ."]);
}

#[test]
fn a_stop_with_no_search_does_nothing_now_or_later() {
    let mut brain = Brain::ready();
    assert_eq!(brain.remarks(&format!("{ENDLESS}; INFO max_depth 5; yxstop")), [""; 0]);
    brain.ask(QUIET);
    assert_eq!(brain.reported("depth"), "5");
}

#[test]
fn end_stops_the_search_unanswered_and_is_the_last_command() {
    let mut brain = thinking();
    brain.send("END; ABOUT");
    assert_eq!(brain.last_replies(), [""; 0]);
}

#[test]
fn a_script_that_closes_with_end_gets_its_move() {
    let mut brain = Brain::ready();
    brain.send(&format!("{ENDLESS}; {QUIET}; END"));
    point(&brain.last_replies().concat());
}

#[cfg(unix)]
#[test]
fn end_does_not_wait_for_a_full_pipe() {
    let mut process =
        Command::new(PROGRAM).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(process.stdin.as_ref().unwrap(), "{}END", "ABOUT\n".repeat(5000)).unwrap();
    assert!(eventually(|| process.try_wait().unwrap().is_some()));
}

#[test]
fn end_is_heard_inside_a_block() {
    let mut brain = Brain::ready();
    brain.send("BOARD; 1,1,1; END");
    assert_eq!(brain.last_replies(), [""; 0]);
}

#[test]
fn a_script_is_answered_in_full_after_stdin_closes() {
    let mut brain = Brain::ready();
    brain.send(&format!("{ENDLESS}; INFO max_depth 6; INFO pondering 1; BEGIN; RESTART; TURN 1,1"));
    brain.write(b"BOARD\n1,1,1");
    brain.process.stdin = None;
    let replies = brain.last_replies();
    assert_eq!(replies.len(), 4);
    assert_eq!([&replies[1], &replies[3]], ["OK", "ERROR the input ended before DONE"]);
}

#[test]
fn pondering_is_silent_and_gives_way_to_a_command_or_the_end_of_input() {
    let mut brain = Brain::ready();
    point(&brain.ask(&format!("INFO pondering 1; {QUIET}")));
    assert_eq!(brain.remarks("INFO time_left 100000"), [""; 0]);
    point(&brain.ask(QUIET));
    brain.process.stdin = None;
    assert_eq!(brain.last_replies(), [""; 0]);
}

#[cfg(target_os = "linux")]
#[test]
fn pondering_fills_the_table() {
    let mut brain = Brain::ready();
    point(&brain.ask(&format!("INFO pondering 1; {QUIET}")));
    assert!(eventually(|| brain.kilobytes("VmRSS") > 64 << 10));
}

#[cfg(unix)]
#[test]
fn an_idle_engine_leaves_when_nobody_listens() {
    let mut process =
        Command::new(PROGRAM).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    process.stdout = None;
    assert!(eventually(|| process.try_wait().unwrap().is_some()));
}

#[cfg(unix)]
fn eventually(mut holds: impl FnMut() -> bool) -> bool {
    (0..6000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        holds()
    })
}

#[test]
fn the_engine_leaves_when_nobody_listens() {
    let mut process =
        Command::new(PROGRAM).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut stdin = process.stdin.take().unwrap();
    writeln!(stdin, "{}", format!("START 15; {ENDLESS}; {QUIET}").replace("; ", "\n")).unwrap();
    let first = BufReader::new(process.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap(), "OK");
    assert!(process.wait().unwrap().success());
}
