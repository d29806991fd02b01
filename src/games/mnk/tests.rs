use std::cell::RefCell;

use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::board::testing::seeded;
use crate::games::solver::minimax;
use crate::games::{Census, Solver, played};

fn board(width: usize, height: usize, win: usize) -> Mnk {
    Mnk::new(width, height, win, 2).unwrap()
}

#[test]
fn a_row_does_not_wrap_round_the_edge() {
    assert_eq!(played(board(4, 4, 3), "c4 a1 d4 b1 a3").outcome(), None);
}

#[test]
fn a_longer_row_wins_too() {
    let game = played(board(5, 5, 3), "a1 a5 b2 e1 d4 c5 e5 e3 c3");
    assert_eq!(game.outcome(), Some(GameOutcome::Win(0)));
    assert_eq!(game.winning_row(), [4, 8, 12, 16, 20]);
}

#[test]
fn the_third_player_can_win() {
    let game = played(Mnk::new(100, 100, 2, 3).unwrap(), "a1 c1 cv100 a3 c3 cu99");
    assert_eq!(game.outcome(), Some(GameOutcome::Win(2)));
}

#[test]
fn tic_tac_toe_has_its_known_counts() {
    let census = Census::take(&board(3, 3, 3), &|| false);
    assert_eq!(census, Some(Census { positions: 5478, games: Some(255_168) }));
}

#[test]
fn small_boards_have_their_known_values() {
    let known =
        [(1, 1, 1, 1), (3, 3, 3, 0), (4, 3, 3, 1), (4, 4, 3, 1), (4, 4, 4, 0), (3, 3, 9, 0)];
    for (width, height, win, score) in known {
        assert_eq!(Solver::new(&|| false).score(&board(width, height, win)), Some(score));
    }
    assert_eq!(Solver::new(&|| true).score(&board(5, 5, 4)), None);
}

#[test]
fn the_solver_agrees_with_minimax() {
    for (width, height, win) in [(3, 3, 3), (4, 3, 3), (4, 4, 4), (5, 4, 4), (1, 9, 2), (2, 6, 3)] {
        let solver = RefCell::new(Solver::new(&|| false));
        let picks = prop::collection::vec(any::<Index>(), width * height - 7);
        let agrees = seeded(40).run(&picks, |picks| {
            let (mut game, mut solver) = (board(width, height, win), solver.borrow_mut());
            for pick in picks {
                if game.outcome().is_none() {
                    game.play(*pick.get(&game.legal_moves()));
                }
            }
            let expected = minimax(&game, |end| -i32::from(end.winner.is_some()));
            prop_assert_eq!(solver.score(&game), Some(expected), "{:?}", game.stones);
            prop_assert_eq!(solver.best_move(&game, expected).is_some(), game.outcome().is_none());
            Ok(())
        });
        agrees.unwrap();
    }
}
