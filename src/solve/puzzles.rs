//! The solver on composed renju puzzles.

use super::tests::{checked, without};
use super::{SolveLimits, Verdict, Victory, check};
use crate::board::testing::corpus;
use crate::board::{Colour, Point, Position, Rule, Size};

/// About a second's worth of nodes.
const LIMITS: SolveLimits = SolveLimits { time: None, nodes: Some(2_000_000), memory: 1 << 28 };
/// The number of places at which each proof is cut.
const CUTS: usize = 4;

/// Solves the puzzles of one kind, and returns how many are won, of how many.
fn solve_all(victory: Victory, kind_name: &str) -> (usize, usize) {
    let table = std::fs::read_to_string(corpus().join("puzzles/puzzles.tsv")).unwrap();
    let rows = table.lines().map(|row| row.split('\t').collect::<Vec<_>>());
    let (mut wins, mut puzzles) = (0, 0);
    for row in rows.filter(|row| row[6] == kind_name) {
        let mut position = Position::new(Rule::Renju, Size::default());
        for (stones, colour) in [(row[3], Colour::Black), (row[4], Colour::White)] {
            for (x, y) in stones.split_whitespace().map(|it| it.split_once(',').unwrap()) {
                let point = Point::new(x.parse().unwrap(), y.parse().unwrap()).unwrap();
                position.place(point, colour).unwrap();
            }
        }
        position.set_side_to_move(if row[5] == "black" { Colour::Black } else { Colour::White });
        let solution = checked(&position, victory, &LIMITS);
        puzzles += 1;
        wins += usize::from(solution.verdict == Verdict::Win);
        let Some(proof) = solution.proof else {
            println!("{}: {:?}", row[0], solution.verdict);
            continue;
        };
        for cut in (1..=proof.moves()).rev().step_by(proof.moves().div_ceil(CUTS)) {
            assert!(check(&position, &without(&proof, cut)).is_err(), "{}: {cut}", row[0]);
        }
    }
    println!("{wins} of {puzzles}");
    (wins, puzzles)
}

#[test]
#[ignore = "needs SHISAN_CORPUS"]
fn every_vcf_is_proved() {
    assert_eq!(solve_all(Victory::Vcf, "vcf"), (430, 430));
}

#[test]
#[ignore = "needs SHISAN_CORPUS"]
fn nine_vcts_in_ten_are_proved() {
    let (wins, puzzles) = solve_all(Victory::Vct, "vct");
    assert!(puzzles > 0 && wins * 10 >= puzzles * 9);
}
