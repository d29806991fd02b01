//! Each limit ends a search that nothing else would end.

use crate::brain::{Brain, ENDLESS, QUIET, board, point};

fn searched_under(limits: &str) -> Brain {
    let mut brain = Brain::ready();
    point(&brain.ask(&format!("{ENDLESS}; {limits}; {QUIET}")));
    brain
}

#[test]
fn the_match_clock_cuts_a_long_turn_short() {
    searched_under("INFO timeout_match 300");
    searched_under("INFO timeout_match 2000000000; INFO time_left 300");
    assert_eq!(searched_under("INFO time_left -1").reported("depth"), "1");
}

#[test]
fn the_time_left_means_nothing_in_a_match_without_a_limit() {
    let brain = searched_under("INFO timeout_match 0; INFO time_left 0; INFO max_depth 4");
    assert_eq!(brain.reported("depth"), "4");
}

#[test]
fn depth_and_nodes_are_limited_on_any_number_of_threads() {
    for threads in [1, 3] {
        let threads = format!("INFO thread_num {threads}");
        assert_eq!(searched_under(&format!("{threads}; INFO max_depth 3")).reported("depth"), "3");
        let brain = searched_under(&format!("{threads}; INFO max_node 5000"));
        assert!(brain.reported("nodes").parse::<u32>().unwrap() < 10_000);
    }
}

#[test]
fn with_no_time_at_all_a_five_is_made_or_blocked() {
    let mut brain = searched_under("INFO timeout_turn 0");
    assert_eq!(brain.ask(&board("O O O O .\nX . X X X")), "1,1");
    assert_eq!(brain.ask(&board("O O O O .\nX . X . X")), "4,0");
}

#[cfg(target_os = "linux")]
#[test]
fn memory_stays_under_its_limit() {
    let brain = searched_under(
        "INFO max_memory 33554432; INFO thread_num 4; INFO max_depth 99; INFO timeout_turn 700",
    );
    let peak = brain.kilobytes("VmHWM");
    assert!(peak <= 32 * 1024, "{peak} KB");
}

#[cfg(target_os = "linux")]
#[test]
fn a_small_table_does_not_limit_the_threads() {
    let mut brain = Brain::ready();
    brain.send(&format!("{ENDLESS}; INFO hash_size 1024; INFO thread_num 12; {QUIET}"));
    brain.await_search();
    let threads = std::fs::read_dir(format!("/proc/{}/task", brain.process.id())).unwrap().count();
    assert!(threads >= 12, "{threads}");
}

#[test]
fn more_memory_than_there_is_does_no_harm() {
    let mut brain = Brain::ready();
    point(&brain.ask(&format!("{ENDLESS}; INFO max_memory 4000000000000000; {QUIET}; yxstop")));
}
