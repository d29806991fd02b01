//! The board as the protocol sees it: stones that have owners and no colours.

use super::command::Pair;
use super::dialect::Dialect;
use super::refusal::Refusal;
use crate::board::{Colour, Outcome, Point, Position, Rule, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Engine,
    Opponent,
    /// A dead stone.
    Nobody,
}

impl Owner {
    const fn other(self) -> Self {
        match self {
            Self::Engine => Self::Opponent,
            Self::Opponent => Self::Engine,
            Self::Nobody => Self::Nobody,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rules {
    pub(super) rule: Rule,
    /// Whether a five or a foul only kills its stones.
    pub(super) is_continuous: bool,
}

#[derive(Clone, Debug)]
pub(super) struct ManagedGame {
    size: Size,
    stones: Vec<(Point, Owner)>,
    /// Whether the last stone was the engine's answer.
    has_answered: bool,
}

impl ManagedGame {
    pub(super) const fn new(size: Size) -> Self {
        Self { size, stones: Vec::new(), has_answered: false }
    }

    pub(super) fn with_stones(
        size: Size,
        stones: impl IntoIterator<Item = (Pair, Owner)>,
        dialect: Dialect,
    ) -> Result<Self, Refusal> {
        let mut game = Self::new(size);
        stones.into_iter().try_for_each(|(pair, owner)| game.add(pair, owner, dialect))?;
        Ok(game)
    }

    pub(super) const fn size(&self) -> Size {
        self.size
    }

    pub(super) const fn stone_count(&self) -> usize {
        self.stones.len()
    }

    /// Oldest first.
    pub(super) fn points(&self) -> Vec<Point> {
        self.stones.iter().map(|&(point, _)| point).collect()
    }

    pub(super) fn add(
        &mut self,
        pair: Pair,
        owner: Owner,
        dialect: Dialect,
    ) -> Result<(), Refusal> {
        let point = dialect.point(pair, self.size)?;
        if self.index_of(point).is_some() {
            return Err(Refusal::Occupied(pair));
        }
        self.stones.push((point, owner));
        self.has_answered = false;
        Ok(())
    }

    pub(super) fn remove(&mut self, pair: Pair, dialect: Dialect) -> Result<(), Refusal> {
        let index = self.index_of(dialect.point(pair, self.size)?).ok_or(Refusal::Vacant(pair))?;
        self.stones.remove(index);
        self.has_answered = false;
        Ok(())
    }

    /// Adds the engine's move. If it gives several, it plays them for each side in turn.
    pub(super) fn answer(&mut self, points: &[Point]) {
        for &point in points {
            self.take_turn();
            self.stones.push((point, Owner::Engine));
            self.mark_answered();
        }
    }

    /// Notes that the last stone was the engine's answer, so that the opponent is to move.
    pub(super) const fn mark_answered(&mut self) {
        self.has_answered = true;
    }

    /// Lets the engine go on for the other side if it has just moved.
    pub(super) fn take_turn(&mut self) {
        if std::mem::take(&mut self.has_answered) {
            self.swap_sides();
        }
    }

    fn swap_sides(&mut self) {
        for (_, owner) in &mut self.stones {
            *owner = owner.other();
        }
    }

    fn index_of(&self, point: Point) -> Option<usize> {
        self.stones.iter().position(|&(other, _)| other == point)
    }

    /// The position, with the engine to move unless it has just answered.
    pub(super) fn position(&self, rules: Rules) -> Position {
        let own = self.engine_colour(rules.rule);
        let mut stones = self.stones.clone();
        let mut position = self.replay(&[], rules.rule, own);
        for count in 1..=stones.len() {
            let (point, owner) = stones[count - 1];
            put(&mut position, point, owner, own);
            if rules.is_continuous
                && owner != Owner::Nobody
                && let Some(dead) = dying_stones(&position, point)
            {
                for stone in stones.iter_mut().filter(|(point, _)| dead.contains(point)) {
                    stone.1 = Owner::Nobody;
                }
                position = self.replay(&stones[..count], rules.rule, own);
            }
        }
        position.set_side_to_move(if self.has_answered { !own } else { own });
        position
    }

    fn replay(&self, stones: &[(Point, Owner)], rule: Rule, own: Colour) -> Position {
        let mut position = Position::new(rule, self.size);
        for &(point, owner) in stones {
            put(&mut position, point, owner, own);
        }
        position
    }

    /// Only renju promises that the stones come in the order of play.
    fn engine_colour(&self, rule: Rule) -> Colour {
        let is_black = match self.stones.first() {
            Some(&(_, first)) if rule == Rule::Renju && first != Owner::Nobody => {
                first == Owner::Engine
            }
            _ => self.stones.len().is_multiple_of(2) != self.has_answered,
        };
        if is_black { Colour::Black } else { Colour::White }
    }
}

fn put(position: &mut Position, point: Point, owner: Owner, own: Colour) {
    let placed = match owner {
        Owner::Engine => position.place(point, own),
        Owner::Opponent => position.place(point, !own),
        Owner::Nobody => position.place_dead(point),
    };
    debug_assert_eq!(placed, Ok(()), "a game holds each point of its board at most once");
}

/// The stones that die in a continuous game now that `last` has been played.
fn dying_stones(position: &Position, last: Point) -> Option<Vec<Point>> {
    let is_foul = || matches!(position.outcome(), Some(Outcome::Foul(_)));
    position.winning_row().or_else(|| is_foul().then(|| vec![last]))
}
