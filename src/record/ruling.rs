//! Who won, from the moves alone.

use super::Record;
use crate::board::referee::Referee;
use crate::board::{Colour, Foul, Point, Position, Threat};

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Five {
        winner: Colour,
        row: Vec<Point>,
    },
    Foul {
        foul: Foul,
        point: Point,
    },
    /// A move on an occupied point.
    IllegalMove {
        loser: Colour,
        point: Point,
    },
    FullBoard,
}

impl Ending {
    pub(crate) fn winner(&self) -> Option<Colour> {
        match *self {
            Self::Five { winner, .. } => Some(winner),
            Self::Foul { .. } => Some(Colour::White),
            Self::IllegalMove { loser, .. } => Some(!loser),
            Self::FullBoard => None,
        }
    }

    /// The stones that decided the game.
    pub(crate) fn points(&self) -> &[Point] {
        match self {
            Self::Five { row, .. } => row,
            Self::Foul { point, .. } | Self::IllegalMove { point, .. } => {
                std::slice::from_ref(point)
            }
            Self::FullBoard => &[],
        }
    }
}

/// A game replayed up to its end, or to its last move.
pub(crate) struct Ruling {
    pub(crate) ending: Option<Ending>,
    /// The moves that count. A record can go on after the end.
    pub(crate) moves: usize,
    pub(crate) position: Position,
}

impl Ruling {
    pub(crate) fn of(record: &Record) -> Self {
        let mut position = record.position_after(0);
        let mut ending = ending_of_setup(&position);
        let mut moves = 0;
        while let (None, Some(next)) = (&ending, record.moves.get(moves)) {
            moves += 1;
            ending = play(&mut position, next.point, next.colour);
        }
        if ending.is_none() {
            position.set_side_to_move(record.side_to_move());
        }
        Self { ending, moves, position }
    }

    /// The stones that ended the game, or else the last move.
    pub(crate) fn decisive_points(&self) -> Vec<Point> {
        let last_move = self.position.stones().last().filter(|_| self.moves > 0);
        let last_move = || last_move.iter().map(|&&(point, _)| point).collect();
        self.ending.as_ref().map_or_else(last_move, |ending| ending.points().to_vec())
    }

    /// The point of a white four that Black must block and may not. The Gomocup judge ends a
    /// record there, without the foul.
    pub(crate) fn forbidden_block(&self) -> Option<(Point, Foul)> {
        let position = &self.position;
        let must_block = self.ending.is_none()
            && position.side_to_move() == Colour::Black
            && !position.has_threat(Colour::Black, Threat::Five);
        let mut blocks = position.threat_points(Colour::White, Threat::Five);
        blocks.find_map(|point| Some((point, position.foul(point)?))).filter(|_| must_block)
    }
}

/// `Position::outcome` would tell a foul too, but only by copying the board and undoing the move.
fn play(position: &mut Position, point: Point, colour: Colour) -> Option<Ending> {
    let may_foul = position.rule().has_fouls(colour) && position.is_empty(point);
    let foul = may_foul.then(|| position.foul(point)).flatten();
    if position.place(point, colour).is_err() {
        return Some(Ending::IllegalMove { loser: colour, point });
    }
    let five = position.winning_row().map(|row| Ending::Five { winner: colour, row });
    let foul = foul.map(|foul| Ending::Foul { foul, point });
    five.or(foul).or(position.is_full().then_some(Ending::FullBoard))
}

/// Set-up stones have no order, so any of them can be in a five and none is a foul.
fn ending_of_setup(position: &Position) -> Option<Ending> {
    position.stones().first()?;
    let (referee, stones) = (Referee::new(position), position.stones());
    let Some(&last) = stones.iter().find(|&&(point, colour)| referee.wins(point, colour)) else {
        return position.is_full().then_some(Ending::FullBoard);
    };
    let mut reordered = Position::new(position.rule(), position.size());
    for &(point, colour) in stones.iter().filter(|&&stone| stone != last) {
        reordered.place(point, colour).ok()?;
    }
    play(&mut reordered, last.0, last.1)
}
