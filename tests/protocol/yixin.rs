//! Yixin-Board's dialect and its commands.

use crate::brain::{Brain, QUIET, board, point, stones};

const DOUBLE_THREE: &str = "yxboard; 3,5,1; 0,0,2; 4,5,1; 0,9,2; 5,3,1; 9,0,2; 5,4,1; 9,9,2; done";
const OVERLINE: &str = "yxboard; 2,0,1; 2,1,1; 2,2,1; 2,4,1; 2,5,1; done";

#[test]
fn the_greeting_gives_the_ranges_of_the_settings() {
    let remarks = Brain::launch().remarks("yxshowinfo");
    assert!(remarks[0].starts_with("MESSAGE INFO MAX_THREAD_NUM "));
    assert!(remarks[1].starts_with("MESSAGE INFO MAX_HASH_SIZE "));
}

#[test]
fn rows_come_first() {
    let mut brain = Brain::yixin();
    let script = "start 20 6; board; 5,15,1; 5,16,1; 5,17,1; 5,19,1; done";
    assert_eq!(brain.replies(script), ["OK", "5,18"]);
    assert_eq!(brain.reported("pv"), "s1");
}

#[test]
fn rule_2_is_renju_in_this_dialect_only() {
    let script = format!("INFO rule 2; {DOUBLE_THREE}; yxshowforbid; INFO rule 1; yxshowforbid");
    assert_eq!(Brain::yixin().replies(&script), ["FORBID 0505.", "FORBID ."]);
    assert_eq!(Brain::ready().replies(&script), ["FORBID .", "FORBID ."]);
}

#[test]
fn fouls_go_out_in_the_order_in_which_points_came_in() {
    for mut brain in [Brain::ready(), Brain::yixin()] {
        assert_eq!(brain.ask(&format!("INFO rule 4; {OVERLINE}; yxshowforbid")), "FORBID 0203.");
    }
}

#[test]
fn a_three_is_no_three_if_its_straight_four_would_make_five() {
    let drawing = ". . . . . . . . . .
                   . . . . X . . . . .
                   . . . . X . . . . .
                   . . . . X . . . . .
                   . . . . X . . . . .
                   . . . X . . X . . .
                   . . . . . X . . . .
                   . . . . . X . . . .";
    let script = format!("INFO rule 4; yxboard; {}; yxshowforbid", stones('X', drawing));
    let fouls = Brain::ready().ask(&script);
    assert!(fouls.starts_with("FORBID ") && !fouls.contains("0505"), "{fouls}");
}

#[test]
fn a_move_stays_excluded_until_it_is_restored() {
    let mut brain = Brain::ready();
    let win = board("X X X X");
    for restore in ["yxblockreset", "yxblockundo; 4,0; done"] {
        assert_ne!(point(&brain.ask(&format!("yxblock; 4,0; done; {win}"))), (4, 0));
        assert_ne!(point(&brain.replies(&format!("START 15; {win}"))[1]), (4, 0));
        assert_eq!(brain.ask(&format!("{restore}; {win}")), "4,0");
    }
}

#[test]
fn a_path_excludes_its_last_move_in_its_own_position_only() {
    let path = "0,0; 9,9; 1,0; 9,11; 2,0; 11,9; 3,0; 13,13; 4,0; done";
    let stones = "0,0,1; 9,9,2; 1,0,1; 9,11,2; 2,0,1; 11,9,2; 3,0,1";
    let [there, elsewhere] = ["13,13", "13,12"].map(|it| format!("board; {stones}; {it},2; done"));
    let mut brain = Brain::ready();
    for restore in ["yxblockpathreset", &format!("yxblockpathundo; {path}")] {
        assert_ne!(point(&brain.ask(&format!("yxblockpath; {path}; {there}"))), (4, 0));
        assert_eq!(brain.ask(&elsewhere), "4,0");
        assert_eq!(brain.ask(&format!("{restore}; {there}")), "4,0");
    }
}

#[test]
fn there_is_a_move_even_if_all_are_excluded() {
    let all: Vec<_> = (0..25).map(|index| format!("{},{}", index % 5, index / 5)).collect();
    point(
        &Brain::ready().replies(&format!("START 5; yxblock; {}; done; BEGIN", all.join("; ")))[1],
    );
}

#[test]
fn several_lines_are_shown_live_and_one_move_is_played() {
    let mut brain = Brain::yixin();
    let replies = brain.replies(&format!("info show_detail 3; yx{QUIET}; yxnbest 3"));
    assert_eq!(replies.len(), 1);
    let best = format!("MESSAGE REALTIME BEST {}", replies[0]);
    let line = format!("INFO BESTLINE {}", replies[0]);
    for start in [&best, &line, "INFO NUMPV 3", "INFO PV 2", "INFO PV DONE", "MESSAGE line 3 "] {
        assert!(brain.chatter.iter().any(|it| it.starts_with(start)), "{start}");
    }
}

#[test]
fn a_second_analysis_is_for_the_other_side() {
    let mut brain = Brain::ready();
    brain.ask(&format!("yxboard; {}; yxnbest 1", stones('X', ". . X X X . .")));
    brain.ask("yxnbest 1");
    assert_eq!(brain.reported("eval"), "-M2");
}

#[test]
fn the_defences_are_the_moves_that_do_not_lose() {
    let mut brain = Brain::ready();
    let script = format!("yxboard; {}; yxsearchdefend", stones('X', "O O . O O"));
    assert_eq!(brain.ask(&script), "2,0");
    assert_eq!(brain.chatter.last().unwrap(), "MESSAGE defences c15");
}

#[test]
fn a_balance_is_one_move_or_two() {
    let mut brain = Brain::yixin();
    for (request, count) in [("yxbalanceone 0", 1), ("yxbalancetwo -50", 2)] {
        assert_eq!(
            brain.ask(&format!("yx{QUIET}; {request}")).split(' ').map(point).count(),
            count
        );
    }
}

#[test]
fn clearing_the_table_makes_a_search_repeat() {
    let mut brain = Brain::yixin();
    let nodes = [(); 2].map(|()| {
        brain.ask(&format!("INFO hash_size 1024; INFO max_depth 5; yxhashclear; {QUIET}"));
        brain.reported("nodes").to_owned()
    });
    assert_eq!(nodes[0], nodes[1]);
}

#[test]
fn what_the_engine_lacks_gets_one_message_and_its_lines_are_consumed() {
    let mut brain = Brain::yixin();
    for (request, lack) in [
        ("yxquerydatabaseall; 7,7; 8,8; done", "no database"),
        ("yxedittvddatabase 2 -1 30 0; 7,7; done", "no database"),
        ("yxdbtotxt; END", "shisan book"),
        ("yxdbcheck", "as it loads"),
        ("yxhashload; table.bin", "in a file"),
        ("yxdraw", "to its end"),
    ] {
        let remarks = brain.remarks(request);
        assert!(remarks.len() == 1 && remarks[0].contains(lack), "{remarks:?}");
    }
    assert_eq!(brain.remarks("yxquerydatabaseall; 7,7; done"), [""; 0]);
}
