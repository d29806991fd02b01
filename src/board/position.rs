use super::line::LineView;
use super::threats::{SavedThreats, Threats};
use super::{Colour, Direction, Foul, Grid, Point, Rule, Size, Threat, zobrist};
use crate::simd::{Portable, Simd};

/// A board under a rule, with the stones in the order in which they were placed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    rule: Rule,
    size: Size,
    grid: Grid,
    threats: Threats,
    stones: Vec<(Point, Colour)>,
    side_to_move: Colour,
    /// The number of points that hold no dead stone.
    capacity: usize,
    key: u64,
}

/// Why a stone cannot go on a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The point lies outside the board.
    #[error("the point is off the board")]
    OffBoard,
    /// The point already holds a stone.
    #[error("the point is occupied")]
    Occupied,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// This colour made a winning row.
    Five(Colour),
    /// Black made a forbidden move, so White wins.
    Foul(Foul),
    /// The board is full.
    Draw,
}

impl Outcome {
    /// The winner, unless the game is drawn.
    #[must_use]
    pub const fn winner(self) -> Option<Colour> {
        match self {
            Self::Five(colour) => Some(colour),
            Self::Foul(_) => Some(Colour::White),
            Self::Draw => None,
        }
    }
}

impl Position {
    /// An empty board with Black to move.
    #[must_use]
    pub fn new(rule: Rule, size: Size) -> Self {
        Self {
            rule,
            size,
            grid: Grid::new(size),
            threats: Threats::new(rule),
            stones: Vec::new(),
            side_to_move: Colour::Black,
            capacity: size.area(),
            key: zobrist::empty_board(rule, size),
        }
    }

    /// The rule of the game.
    #[must_use]
    #[inline(always)]
    pub const fn rule(&self) -> Rule {
        self.rule
    }

    /// The size of the board.
    #[must_use]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The colour of the next stone.
    #[must_use]
    #[inline(always)]
    pub const fn side_to_move(&self) -> Colour {
        self.side_to_move
    }

    /// The stones, oldest first.
    #[must_use]
    #[inline(always)]
    pub fn stones(&self) -> &[(Point, Colour)] {
        &self.stones
    }

    /// The colour of the stone on `point`, if it holds one.
    #[must_use]
    pub fn stone(&self, point: Point) -> Option<Colour> {
        self.grid.stone(point)
    }

    /// Whether `point` is on the board and free.
    #[must_use]
    #[inline(always)]
    pub fn is_empty(&self, point: Point) -> bool {
        self.grid.is_empty(point)
    }

    /// Plays a stone for the side to move. A foul can be played: see [`Self::outcome`].
    ///
    /// # Errors
    /// If the point is occupied or off the board. The position is then unchanged.
    pub fn play(&mut self, point: Point) -> Result<(), MoveError> {
        self.place(point, self.side_to_move)
    }

    /// Places a stone of either colour, and gives the move to the other.
    ///
    /// # Errors
    /// As for [`Self::play`].
    pub fn place(&mut self, point: Point, colour: Colour) -> Result<(), MoveError> {
        self.check_empty(point)?;
        self.set_side_to_move(colour);
        self.make(Portable, point);
        Ok(())
    }

    /// Takes the last stone off, and gives the move to its colour.
    pub fn undo(&mut self) -> Option<Point> {
        let &(point, colour) = self.stones.last()?;
        self.set_side_to_move(!colour);
        self.unmake(Portable);
        Some(point)
    }

    /// Gives the move to `colour`.
    #[inline(always)]
    pub fn set_side_to_move(&mut self, colour: Colour) {
        if colour != self.side_to_move {
            self.pass();
        }
    }

    /// How the last stone ended the game, if it did.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        if let Some(&(point, colour)) = self.stones.last() {
            if self.winning_row().is_some() {
                return Some(Outcome::Five(colour));
            }
            if self.rule.has_fouls(colour) {
                let mut before = self.clone();
                before.undo();
                if let Some(foul) = before.foul(point) {
                    return Some(Outcome::Foul(foul));
                }
            }
        }
        self.is_full().then_some(Outcome::Draw)
    }

    /// The colour of a winning row anywhere on the board, in whatever order its stones came.
    pub(crate) fn five_on_board(&self) -> Option<Colour> {
        let lines = self.grid().lines();
        Colour::BOTH.into_iter().find(|&colour| {
            lines.iter().any(|line| line.view(self.rule(), colour).windows().five != 0)
        })
    }

    /// The winning row that the last stone made, if any.
    pub(crate) fn winning_row(&self) -> Option<Vec<Point>> {
        let &(point, colour) = self.stones.last()?;
        Direction::ALL.into_iter().find_map(|direction| {
            let line = self.grid.line(point, direction);
            let run = line.run(colour, point.place(direction));
            let wins = line.view(self.rule, colour).windows().five & run != 0;
            wins.then(|| point.along(direction, run).collect())
        })
    }

    /// Adds a dead stone of a continuous game. It acts as the edge of the board does.
    pub(crate) fn place_dead(&mut self, point: Point) -> Result<(), MoveError> {
        self.check_empty(point)?;
        self.grid.toggle_wall(point);
        self.threats.update(Portable, &self.grid, point);
        self.key ^= zobrist::dead_stone(point);
        self.capacity -= 1;
        Ok(())
    }

    pub(crate) fn check_empty(&self, point: Point) -> Result<(), MoveError> {
        match (self.size.contains(point), self.is_empty(point)) {
            (false, _) => Err(MoveError::OffBoard),
            (true, false) => Err(MoveError::Occupied),
            (true, true) => Ok(()),
        }
    }

    /// Makes room for every further stone, so that [`Self::make`] never allocates.
    pub(crate) fn reserve(&mut self) {
        self.stones.reserve(self.capacity - self.stones.len());
    }

    /// Plays on a point that is known to be empty.
    #[inline(always)]
    pub(crate) fn make<S: Simd>(&mut self, simd: S, point: Point) {
        debug_assert!(self.is_empty(point));
        self.stones.push((point, self.side_to_move));
        self.toggle(simd, point, self.side_to_move);
    }

    /// Reverses [`Self::make`].
    #[inline(always)]
    pub(crate) fn unmake<S: Simd>(&mut self, simd: S) {
        if let Some((point, colour)) = self.stones.pop() {
            debug_assert_ne!(colour, self.side_to_move);
            self.toggle(simd, point, colour);
        }
    }

    /// What [`Self::unmake_to`] needs to take back a move on `point`.
    #[inline(always)]
    pub(crate) fn save_threats(&self, point: Point) -> SavedThreats {
        self.threats.save(point)
    }

    /// Does what [`Self::unmake`] does, and faster.
    #[inline(always)]
    pub(crate) fn unmake_to(&mut self, saved: &SavedThreats) {
        if let Some((point, colour)) = self.stones.pop() {
            self.toggle_stone(point, colour);
            self.threats.restore(point, saved);
        }
    }

    #[inline(always)]
    fn toggle_stone(&mut self, point: Point, colour: Colour) {
        self.grid.toggle(point, colour);
        self.key ^= zobrist::stone(point, colour);
        self.pass();
    }

    #[inline(always)]
    fn toggle<S: Simd>(&mut self, simd: S, point: Point, colour: Colour) {
        simd.enter(
            #[inline(always)]
            || {
                self.toggle_stone(point, colour);
                self.threats.update(simd, &self.grid, point);
            },
        );
    }

    /// Gives the move to the other side. A second pass reverses it.
    #[inline(always)]
    pub(crate) fn pass(&mut self) {
        self.side_to_move = !self.side_to_move;
        self.key ^= zobrist::WHITE_TO_MOVE;
    }

    /// A hash of the rule, the size, the stones and the side to move.
    #[inline(always)]
    pub(crate) const fn key(&self) -> u64 {
        self.key
    }

    #[inline(always)]
    pub(crate) fn key_after(&self, point: Point) -> u64 {
        self.key ^ zobrist::stone(point, self.side_to_move) ^ zobrist::WHITE_TO_MOVE
    }

    #[inline(always)]
    pub(crate) fn empty_count(&self) -> usize {
        self.capacity - self.stones.len()
    }

    #[inline(always)]
    pub(crate) fn is_full(&self) -> bool {
        self.stones.len() == self.capacity
    }

    #[inline(always)]
    pub(crate) const fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The four lines through `point` as Black sees them, then as White does.
    #[inline(always)]
    pub(super) fn views<S: Simd>(&self, simd: S, point: Point) -> LineView<S::Masks> {
        self.threats.views(simd, &self.grid, point)
    }

    #[inline(always)]
    pub(crate) fn has_threat(&self, colour: Colour, threat: Threat) -> bool {
        self.threats.lines_with(colour, threat) != 0
    }

    /// The points where `colour` would make `threat`, each once for every line on which it
    /// would. Fouls are among them.
    #[inline(always)]
    pub(crate) fn threat_points(
        &self,
        colour: Colour,
        threat: Threat,
    ) -> impl Iterator<Item = Point> {
        self.threats.points(colour, threat)
    }

    /// A point where `colour` would win.
    #[inline(always)]
    pub(crate) fn five_point(&self, colour: Colour) -> Option<Point> {
        self.threat_points(colour, Threat::Five).next()
    }

    /// Stands for the lines on which each colour could make `threat`.
    #[inline(always)]
    pub(crate) fn threat_key(&self, threat: Threat) -> u32 {
        self.threats.key(threat)
    }

    /// The points on one line through `point` where `colour` would make `threat` along it.
    #[inline(always)]
    pub(crate) fn threats_along(
        &self,
        point: Point,
        direction: Direction,
        colour: Colour,
        threat: Threat,
    ) -> u32 {
        self.threats.on_line(point.line(direction), colour, threat)
    }

    /// The number of lines on which a stone of `colour` on `point` would make `threat`.
    #[inline(always)]
    pub(crate) fn count_lines(&self, point: Point, colour: Colour, threat: Threat) -> u32 {
        let mut count = 0;
        for direction in Direction::ALL {
            count +=
                self.threats_along(point, direction, colour, threat) >> point.place(direction) & 1;
        }
        count
    }
}
