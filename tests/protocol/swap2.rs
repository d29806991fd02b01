//! The Swap2 opening, in both dialects.

use std::collections::BTreeSet;

use crate::brain::{Brain, point};

/// White is to move, and has two stones against an open three.
const FIVE_STONES: &str = "7,7; 0,0; 8,7; 14,0; 9,7";

/// What the search of the stones says: too even to choose, or whether White is better.
fn likes_white(brain: &Brain, may_add: bool) -> Option<bool> {
    let eval = brain.reported("eval");
    let is_even = may_add && eval.parse().is_ok_and(|it: i32| it.abs() <= 20);
    (!is_even).then(|| !eval.starts_with(['-', '0']))
}

#[test]
fn the_offer_is_three_stones_and_play_can_go_on_from_them() {
    let mut brain = Brain::ready();
    let offer = brain.ask("SWAP2BOARD; DONE");
    assert_eq!(offer.split(' ').map(point).collect::<BTreeSet<_>>().len(), 3);
    for stone in offer.split(' ') {
        assert_eq!(brain.ask(&format!("TURN {stone}")), format!("ERROR {stone} is occupied"));
    }
}

#[test]
fn the_engine_takes_the_side_that_its_search_prefers() {
    let mut brain = Brain::ready();
    for stones in ["7,7; 0,0; 8,8", "0,0; 7,7; 14,14", FIVE_STONES, "0,0; 7,7; 0,14; 8,8; 14,0"] {
        let reply = brain.ask(&format!("SWAP2BOARD; {stones}; DONE"));
        let likes_white = likes_white(&brain, stones.split("; ").count() == 3);
        if likes_white == Some(false) {
            assert_eq!(reply, "SWAP");
        } else {
            let new = reply
                .split(' ')
                .map(point)
                .filter(|&it| stones.split("; ").all(|old| point(old) != it));
            assert_eq!(new.count(), if likes_white.is_some() { 1 } else { 2 });
        }
    }
}

#[test]
fn after_a_swap_the_black_stones_are_the_engines() {
    let mut brain = Brain::ready();
    // With both ends of the three ruled out, White is lost.
    brain.send("yxblock; 5,7; 6,7; 10,7; 11,7; DONE");
    assert_eq!(brain.ask(&format!("SWAP2BOARD; {FIVE_STONES}; DONE")), "SWAP");
    brain.ask("yxblockreset; TURN 0,14");
    assert_eq!(brain.reported("eval"), "+M3");
}

#[test]
fn yixin_board_gets_its_offer_and_its_choices_as_messages() {
    let mut brain = Brain::yixin();
    let offer = brain.remarks("yxswap2step1");
    let moves: Vec<_> =
        offer.iter().filter_map(|it| it.strip_prefix("MESSAGE SWAP2 MOVE")).collect();
    assert_eq!(moves.iter().map(|it| &it[..1]).collect::<String>(), "123");

    let three = "yxboard; 7,7,2; 0,0,1; 8,8,2; done; yxswap2step2";
    let five = "yxboard; 0,0,2; 7,7,1; 0,14,2; 8,8,1; 14,0,2; done; yxswap2step3";
    for (script, step) in [(three, 1), (five, 2)] {
        brain.chatter = brain.remarks(script);
        let expected = match likes_white(&brain, step == 1) {
            Some(true) => format!("MESSAGE SWAP2 SWAP{step} NO"),
            Some(false) => format!("MESSAGE SWAP2 SWAP{step} YES"),
            None => "MESSAGE SWAP2 MOVE5 ".to_owned(),
        };
        assert!(brain.chatter.last().unwrap().starts_with(&expected), "{:?}", brain.chatter);
    }
}
