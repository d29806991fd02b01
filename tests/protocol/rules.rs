//! The rule codes.

use crate::brain::{Brain, board, point, stones};

fn under(code: u32) -> Brain {
    let mut brain = Brain::ready();
    brain.send(&format!("INFO rule {code}"));
    brain
}

/// The engine can make six, and must otherwise block at 4,2.
const SIX_OR_BLOCK: &str = "X X . X X X\n\nO O O O";

#[test]
fn each_rule_judges_six_afresh_in_one_process() {
    let mut brain = Brain::ready();
    for (code, best) in [(0, "2,0"), (1, "4,2"), (8, "2,0"), (4, "4,2"), (0, "2,0"), (9, "4,2")] {
        assert_eq!(
            brain.ask(&format!("INFO rule {code}; {}", board(SIX_OR_BLOCK))),
            best,
            "{code}"
        );
    }
}

#[test]
fn in_renju_the_first_stone_says_who_is_black() {
    assert_eq!(under(4).ask(&format!("BOARD; {}", stones('O', SIX_OR_BLOCK))), "2,0");
}

#[test]
fn black_loses_to_a_four_sooner_than_foul() {
    let drawing = "X X X . X X
                   . . . O
                   . . . O
                   . . . O
                   . . . O
                   . . . X";
    assert_ne!(point(&under(4).ask(&board(drawing))), (3, 0));
    assert_eq!(under(1).ask(&board(drawing)), "3,0");
}

#[test]
fn white_makes_a_four_that_black_may_not_block() {
    let drawing = "O O O . O O
                   . . . X
                   . . . X
                   . . . .
                   . . . X
                   . . . O";
    let mut brain = under(4);
    assert_eq!(brain.ask(&format!("BOARD; {}", stones('O', drawing))), "3,3");
    assert_eq!(brain.ask("TURN 9,9"), "3,0");
}

#[test]
fn in_caro_two_stones_cap_a_five_and_the_edge_does_not() {
    for code in [8, 9] {
        let mut brain = under(code);
        assert_eq!(brain.ask(&board("X X . X X O\n\nO O O O")), "2,0");
        assert!(["4,2", "5,2"].contains(&&*brain.ask(&board("O X X . X X O\n\nO O O O .\n"))));
    }
}

#[test]
fn dead_stones_count_for_nobody_and_take_up_their_points() {
    let drawing = "X X X X #
                   # # # # .
                   O O O O .";
    assert_eq!(under(2).ask(&board(drawing)), "4,2");
}

#[test]
fn a_five_dies_in_a_continuous_game() {
    let mut brain = under(2);
    let drawing = "X X X X .
                   X . . . .
                   X . . . .
                   X . . . .
                   . . O O O . O";
    let setup = format!("yxboard; {}; PLAY 4,0; TURN 14,14", stones('X', drawing));
    assert_eq!(brain.replies(&setup), ["4,0", "5,4"]);
}
