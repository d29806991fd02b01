use std::cell::RefCell;

use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::board::testing::corpus;
use crate::board::testing::seeded;
use crate::games::solver::minimax;
use crate::games::{Solver, played};

/// A pass counts as a ply, and a finished game as a leaf.
fn perft(game: &Reversi, depth: u32) -> u64 {
    if depth == 0 || game.outcome().is_some() {
        return 1;
    }
    game.legal_moves().into_iter().map(|next| perft(&game.after(next), depth - 1)).sum()
}

/// The flipped lines, found square by square.
fn walked_lines(game: &Reversi, cell: Cell) -> Vec<Vec<Cell>> {
    let ways = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (dx, dy))).filter(|&it| it != (0, 0));
    let line = |way| {
        let (mut line, mut at) = (Vec::new(), game.geometry().step(cell, way)?);
        while game.stone(at)? != game.mover {
            line.push(at);
            at = game.geometry().step(at, way)?;
        }
        line.sort_unstable();
        Some(line).filter(|line| !line.is_empty())
    };
    ways.filter_map(line).collect()
}

#[test]
fn the_opening_has_its_known_counts() {
    let start = Reversi::default();
    assert_eq!(played(start, "f5 d6").discs(), [3, 3]);
    assert_eq!([1, 2, 3, 6].map(|depth| perft(&start, depth)), [4, 12, 56, 8200]);
}

#[test]
fn bitboards_agree_with_a_walk_on_any_position() {
    let agrees = seeded(500).run(&(any::<[u64; 4]>(), 0..2usize), |([a, b, c, d], mover)| {
        let game = Reversi { ours: a & b, theirs: !(a & b) & (c | d), mover };
        prop_assert_eq!(game.to_string().parse(), Ok(game));
        for cell in cells(game.empty()) {
            let lines = walked_lines(&game, cell);
            prop_assert_eq!(game.check(Move::Place(cell)).is_ok(), !lines.is_empty());
            prop_assert_eq!(game.lines(cell), lines);
        }
        Ok(())
    });
    agrees.unwrap();
}

#[test]
fn empty_squares_go_to_the_winner_of_the_shortest_game() {
    let game = played(Reversi::default(), "e6 f4 e3 f6 g5 d6 e7 f5 c5");
    assert_eq!((game.outcome(), game.discs()), (Some(GameOutcome::Win(0)), [13, 0]));
    assert_eq!(game.final_score(), -64);
}

#[test]
fn the_solver_agrees_with_minimax() {
    let solver = RefCell::new(Solver::new(&|| false));
    let agrees = seeded(30).run(&prop::collection::vec(any::<Index>(), 64), |picks| {
        let (mut game, mut solver) = (Reversi::default(), solver.borrow_mut());
        for pick in picks {
            if game.outcome().is_none() && game.empty().count_ones() > 8 {
                game.play(*pick.get(&game.legal_moves()));
            }
        }
        prop_assume!(game.outcome().is_none() && game.empty().count_ones() == 8);
        let score = minimax(&game, Reversi::final_score);
        prop_assert_eq!(solver.score(&game), Some(score), "{}", game);
        let best = solver.best_move(&game, score).unwrap();
        prop_assert_eq!(-minimax(&game.after(best), Reversi::final_score), score, "{}", game);
        Ok(())
    });
    agrees.unwrap();
}

#[test]
#[ignore = "needs SHISAN_CORPUS"]
fn perft_matches_the_published_counts() {
    let table = std::fs::read_to_string(corpus().join("othello/perft.tsv")).unwrap();
    let published =
        table.lines().skip(1).map(|row| row.split('\t').nth(1).unwrap().parse().unwrap());
    let counted: Vec<_> = (1..=10).map(|depth| perft(&Reversi::default(), depth)).collect();
    assert_eq!(counted, published.take(10).collect::<Vec<u64>>());
}
