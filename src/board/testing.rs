//! Positions for tests: drawn as diagrams, or random.

use std::path::PathBuf;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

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

/// `count` seeded positions of many sizes, each with a crowd of stones somewhere on the board
/// and no five point for either side.
pub(crate) fn random_positions(rule: Rule, count: u64) -> impl Iterator<Item = Position> {
    (0..count).map(move |seed| {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let size = Size::new(rng.random_range(5..=26), rng.random_range(5..=26)).unwrap();
        let [columns, rows] = [size.width(), size.height()].map(|side| {
            let span = side.min(9);
            let first = rng.random_range(0..=side - span);
            first..first + span
        });
        let black_share = rng.random_range(0.4..0.7);
        let mut position = Position::new(rule, size);
        for _ in 0..rng.random_range(5..60) {
            let point =
                Point::wrapping(rng.random_range(columns.clone()), rng.random_range(rows.clone()));
            let colour = if rng.random_bool(black_share) { Colour::Black } else { Colour::White };
            if rng.random_bool(0.02) {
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

/// The folder of public test data, for the ignored tests.
pub(crate) fn corpus() -> PathBuf {
    std::env::var_os("SHISAN_CORPUS").expect("SHISAN_CORPUS names the folder of test data").into()
}
