//! Positions for tests: drawn as diagrams, or random.

use std::path::PathBuf;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::{Colour, Point, Position, Rule, Size, Threat};

/// A 15×15 position with Black to move, and its points marked `*`, row by row.
///
/// `X` is black, `O` white, `#` dead and `.` empty. The drawing starts at the top left corner.
pub(crate) fn diagram(rule: Rule, drawing: &str) -> (Position, Vec<Point>) {
    let mut position = Position::new(rule, Size::default());
    let mut marked = Vec::new();
    for (y, row) in drawing.trim().lines().enumerate() {
        for (x, cell) in row.split_whitespace().enumerate() {
            let point = Point::wrapping(x, y);
            match cell {
                "X" => position.place(point, Colour::Black).unwrap(),
                "O" => position.place(point, Colour::White).unwrap(),
                "#" => position.place_dead(point).unwrap(),
                "*" => marked.push(point),
                other => assert_eq!(other, "."),
            }
        }
    }
    position.set_side_to_move(Colour::Black);
    (position, marked)
}

/// A runner that tries the same `cases` every time.
pub(crate) fn seeded(cases: u32) -> TestRunner {
    let rng_seed = RngSeed::Fixed(1);
    TestRunner::new(Config { cases, rng_seed, failure_persistence: None, ..Config::default() })
}

/// Positions of many sizes, each with a crowd of stones somewhere on the board and no five point
/// for either side. They shrink to fewer stones on a smaller board.
pub(crate) fn positions(rule: Rule) -> impl Strategy<Value = Position> {
    let place = || any::<[Index; 2]>();
    // Each stone's roll, in percent, makes it black, white or dead.
    let crowd = (place(), 40..70, vec((place(), 0..100), 0..65));
    ([5..=26usize, 5..=26], crowd).prop_map(move |(sides, (corner, black_share, stones))| {
        let mut position = Position::new(rule, Size::new(sides[0], sides[1]).unwrap());
        for (offset, roll) in stones {
            let [x, y] = [0, 1].map(|axis| {
                let span = sides[axis].min(9);
                corner[axis].index(sides[axis] - span + 1) + offset[axis].index(span)
            });
            let point = Point::wrapping(x, y);
            let colour = if roll < black_share { Colour::Black } else { Colour::White };
            if roll >= 98 {
                position.place_dead(point).ok();
            } else if position.place(point, colour).is_ok()
                && position.has_threat(colour, Threat::Five)
            {
                position.undo();
            }
        }
        position
    })
}

/// The first `count` of the [`positions`], for tests too slow to shrink.
pub(crate) fn random_positions(rule: Rule, count: u64) -> impl Iterator<Item = Position> {
    let (strategy, mut runner) = (positions(rule), seeded(0));
    (0..count).map(move |_| strategy.new_tree(&mut runner).unwrap().current())
}

/// The folder of public test data, for the ignored tests.
pub(crate) fn corpus() -> PathBuf {
    std::env::var_os("SHISAN_CORPUS").expect("SHISAN_CORPUS names the folder of test data").into()
}
