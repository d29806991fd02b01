//! `OPENING`, and Yixin-Board's steps of Soosõrv's rule.

use crate::brain::{Brain, point};

/// h8 h9 i9 j10, as rows and columns.
const FOUR: &str = "7,7; 6,7; 6,8; 5,9";

#[test]
fn the_engine_plays_both_seats_of_every_rule_that_it_lists() {
    let mut brain = Brain::ready();
    let rules = brain.ask("OPENING");
    assert_eq!(rules.split(' ').count(), 10, "{rules}");
    for rule in rules.split(' ').skip(1) {
        let mut request = format!("OPENING {rule}");
        let last_reply = loop {
            let reply = brain.ask(&request);
            let Some(actions) = reply.strip_prefix("OPENING") else { break reply };
            request += actions;
        };
        assert_eq!(last_reply, "ERROR the opening is over: send BOARD", "{request}");
    }
}

#[test]
fn a_bad_opening_gets_an_error_that_names_the_cause() {
    let mut brain = Brain::ready();
    for (request, cause) in [
        ("OPENING sakata", "no opening rule 'sakata'"),
        ("OPENING rif 7 , 7 7,5", "7,5 is not allowed: move 2 must be within the central 3x3"),
        ("OPENING rif 7,7 black", "black is not allowed: the step is to place move 2"),
        ("OPENING swap1 20,1", "20,1 is off"),
        ("OPENING swap1 h8", "'h8'"),
        ("OPENING rif 7,7 7,6 7,8 white 7,9 6,8 8,7", "symmetric"),
        ("yxsoosorvstep2; 7,7; done", "needs 3 stones, not 1"),
        (&format!("yxsoosorvstep4 9; {FOUR}; done"), "from 1 to 8"),
        (&format!("yxsoosorvstep5; {FOUR}; done"), "a number of fifth moves"),
        (&format!("yxsoosorvstep6; {FOUR}; 7,7; done"), "occupied"),
        ("START 7; OPENING pro", "at least 9x9"),
    ] {
        let reply = brain.replies(request).pop().unwrap();
        assert!(reply.starts_with("ERROR ") && reply.contains(cause), "{request}: {reply}");
    }
}

fn soosorv(brain: &mut Brain, script: &str) -> Vec<String> {
    let remarks = brain.remarks(&format!("INFO rule 2; yxsoosorvstep{script}"));
    remarks.iter().filter_map(|it| Some(it.strip_prefix("MESSAGE SOOSORV ")?.to_owned())).collect()
}

#[test]
fn yixin_board_gets_an_opening_a_swap_and_a_fourth_move() {
    let mut brain = Brain::yixin();
    let moves = soosorv(&mut brain, "1");
    assert_eq!((moves.len(), moves[0].as_str()), (3, "MOVE1 7 7"));
    let block: Vec<_> = moves.iter().map(|it| it[6..].replace(' ', ",")).collect();
    let block = block.join("; ");
    let swap = soosorv(&mut brain, &format!("2; {block}; done"));
    assert!(swap == ["SWAP1 YES"] || swap == ["SWAP1 NO"], "{swap:?}");
    let fourth = soosorv(&mut brain, &format!("3; {block}; done")).concat();
    let ["MOVE4", row, column, count] = fourth.split(' ').collect::<Vec<_>>()[..] else {
        panic!("{fourth}")
    };
    assert_eq!(soosorv(&mut brain, &format!("4 {count}; {block}; {row},{column}; done")).len(), 1);
}

#[test]
fn black_stays_after_a_useless_fourth_move_and_white_keeps_the_useless_offer() {
    let mut brain = Brain::yixin();
    assert_eq!(soosorv(&mut brain, "4 1; 7,7; 6,7; 6,8; 0,0; done"), ["SWAP2 NO"]);
    assert_eq!(soosorv(&mut brain, &format!("6; {FOUR}; 7,8; 0,1; 6,6; done")), ["MOVE5C 0 1"]);
}

#[test]
fn symmetric_offers_count_as_one() {
    let (mut brain, four) = (Brain::yixin(), "7,7; 6,7; 8,7; 9,7");
    let lines = soosorv(&mut brain, &format!("5 8; {four}; done"));
    assert_eq!([&lines[0], &lines[9]], ["MOVE5 REFRESH", "MOVE5 DONE"]);
    let offers = lines[1..9].iter().map(|it| point(&it[6..].replace(' ', ",")));
    let folded = offers.map(|(row, column)| (row.min(15 - row), column.min(14 - column)));
    assert_eq!(folded.collect::<std::collections::BTreeSet<_>>().len(), 8);

    let remarks = brain.remarks(&format!("yxsoosorvstep6; {four}; 7,6; 8,8; done"));
    assert_eq!(remarks[0], "MESSAGE i7 is symmetric to an earlier offer");
    assert_eq!(remarks.last().unwrap(), "MESSAGE SOOSORV MOVE5C 7 6");
}
