use rand::{Rng, SeedableRng};

use super::*;
use crate::board::testing::corpus;
use crate::games::solver::minimax;
use crate::games::{Random, Solver, played};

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
        let (mut line, mut at) = (Vec::new(), game.grid().step(cell, way)?);
        while game.stone(at)? != game.mover {
            line.push(at);
            at = game.grid().step(at, way)?;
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
    let mut rng = Random::seed_from_u64(1);
    for _ in 0..500 {
        let [a, b, c, d]: [u64; 4] = rng.random();
        let game =
            Reversi { ours: a & b, theirs: !(a & b) & (c | d), mover: rng.random_range(0..2) };
        assert_eq!(game.to_string().parse(), Ok(game));
        for cell in cells(game.empty()) {
            let lines = walked_lines(&game, cell);
            assert_eq!(game.check(Move::Place(cell)).is_ok(), !lines.is_empty());
            assert_eq!(game.lines(cell), lines);
        }
    }
}

#[test]
fn empty_squares_go_to_the_winner_of_the_shortest_game() {
    let game = played(Reversi::default(), "e6 f4 e3 f6 g5 d6 e7 f5 c5");
    assert_eq!((game.outcome(), game.discs()), (Some(Outcome::Win(0)), [13, 0]));
    assert_eq!(game.final_score(), -64);
}

#[test]
fn the_solver_agrees_with_minimax() {
    let (mut rng, mut solver) = (Random::seed_from_u64(2), Solver::new(&|| false));
    for _ in 0..30 {
        let mut game = Reversi::default();
        while game.outcome().is_none() && game.empty().count_ones() > 8 {
            game.play(game.playout_move(&mut rng));
        }
        let score = minimax(&game, Reversi::final_score);
        assert_eq!(solver.score(&game), Some(score), "{game}");
        let best = solver.best_move(&game, score).unwrap();
        assert_eq!(-minimax(&game.after(best), Reversi::final_score), score, "{game}");
    }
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
