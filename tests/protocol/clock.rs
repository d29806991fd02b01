//! Games that fill the board, under a match clock and a manager that loses time on every move.

use std::time::{Duration, Instant};

use shisan::{Point, Position, Rule, Size};

use crate::brain::{Brain, ENDLESS, QUIET, point, setting};

const LOST_A_MOVE: Duration = Duration::from_millis(5);

/// What is left on both clocks, if the game fills the board. No flag may fall in any game.
fn play_out(mut position: Position, clock: Duration) -> Option<[Duration; 2]> {
    let start = format!("START {}; INFO rule {}", position.size().width(), position.rule().code());
    let mut brains = [(); 2].map(|()| Brain::launch());
    for brain in &mut brains {
        assert_eq!(brain.ask(&format!("{start}; INFO timeout_match {}", clock.as_millis())), "OK");
    }
    let mut clocks = [clock; 2];
    while position.outcome().is_none() {
        let (count, us) = (position.stones().len(), position.side_to_move());
        let stones = position.stones().iter();
        let stones =
            stones.map(|&(point, colour)| format!("{point},{}", 2 - u8::from(colour == us)));
        let (left, board) = (&mut clocks[count % 2], stones.collect::<Vec<_>>().join("; "));
        let request = format!("INFO time_left {}; BOARD; {board}; DONE", left.as_millis());
        let asked = Instant::now();
        let (x, y) = point(&brains[count % 2].ask(&request));
        let taken = asked.elapsed() + LOST_A_MOVE;
        *left = left.checked_sub(taken).unwrap_or_else(|| panic!("a flag fell at {count} stones"));
        position.play(Point::new(x, y).unwrap()).unwrap();
    }
    (position.stones().len() == position.size().width().pow(2)).then_some(clocks)
}

/// Stones in opposite corners of a caro board, from which games are often drawn.
fn opening(number: usize) -> Position {
    let mut position = Position::new(Rule::Caro, Size::default());
    for (x, y) in [(number % 3, 0), (14 - number / 3 % 3, 14), (0, 14 - number / 9 % 3)] {
        position.play(Point::new(x, y).unwrap()).unwrap();
    }
    position
}

#[test]
#[ignore = "plays on the wall clock"]
fn a_full_board_takes_most_of_the_clock_and_never_all() {
    let wanted = setting("SHISAN_CLOCK_GAMES").unwrap_or(1) as usize;
    for clock in [2, 5].map(Duration::from_secs) {
        let games = (0..30 * wanted).filter_map(|number| play_out(opening(number), clock));
        let left: Vec<_> = games.take(wanted).flatten().collect();
        println!("left of {clock:?}: {left:.0?}");
        assert_eq!(left.len(), 2 * wanted, "too few games filled the board");
        assert!(left.iter().all(|&left| left <= clock / 3));
    }
}

#[test]
fn the_overhead_is_reserved_for_every_move_to_come() {
    let mut brain = Brain::ready();
    let clock = "INFO max_depth 3; INFO time_left 1000000";
    for (overhead, depth) in [(1000, "3"), (10_000, "1")] {
        point(&brain.ask(&format!("{ENDLESS}; {clock}; INFO move_overhead {overhead}; {QUIET}")));
        assert_eq!(brain.reported("depth"), depth);
    }
}
