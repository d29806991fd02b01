use std::fmt;
use std::time::Duration;

use super::{ReadError, WriteError};
use crate::board::{Colour, Point, Position, Rule, Size};

/// One move of a [`Record`].
///
/// ```
/// # use shisan::record::{Document, ReadOptions};
/// # let read = |text: &str| Document::new(text.as_bytes(), &ReadOptions::default()).records().next();
/// let record = read("(;B[hh]C[250ms the centre])").unwrap()?;
/// assert_eq!(record.size().name(record.moves()[0].point), "h8");
/// assert_eq!(record.moves()[0].comment.as_deref(), Some("the centre"));
/// # Ok::<(), shisan::record::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RecordedMove {
    /// Where the stone went.
    pub point: Point,
    /// Who played it.
    pub colour: Colour,
    /// The thinking time. The moves of a given opening have none.
    pub time: Option<Duration>,
    /// What the file says of it.
    pub comment: Option<String>,
}

/// The result that a file states, whatever its moves show.
///
/// ```
/// # use shisan::record::{Document, ReadOptions};
/// # let read = |text: &str| Document::new(text.as_bytes(), &ReadOptions::default()).records().next();
/// use shisan::{Colour, record::RecordedResult};
///
/// assert_eq!(read("(;RE[W+R];B[hh])").unwrap()?.result, Some(RecordedResult::Win(Colour::White)));
/// # Ok::<(), shisan::record::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RecordedResult {
    /// This colour won.
    Win(Colour),
    /// Neither did.
    Draw,
    /// The Gomocup judge's way to name the winner. Its files do not say where the opening ends.
    AfterOpening {
        /// Whether the winner made the first move after the opening.
        first_mover_won: bool,
    },
    /// Anything else, in the file's words.
    Other(String),
}

impl RecordedResult {
    /// Reads `1-0`, `0-1` or `1/2-1/2`.
    pub(super) fn from_score(score: &str) -> Option<Self> {
        match score {
            "1-0" => Some(Self::Win(Colour::Black)),
            "0-1" => Some(Self::Win(Colour::White)),
            "1/2-1/2" | "½-½" | "0.5-0.5" => Some(Self::Draw),
            _ => None,
        }
    }

    /// Reads `black`, `white` or `draw`.
    pub(super) fn from_winner(word: &str) -> Option<Self> {
        let results = [
            ("black", Self::Win(Colour::Black)),
            ("white", Self::Win(Colour::White)),
            ("draw", Self::Draw),
        ];
        results.into_iter().find(|it| it.0.eq_ignore_ascii_case(word)).map(|it| it.1)
    }
}

impl fmt::Display for RecordedResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(colour) => write!(f, "{colour} wins"),
            Self::Draw => f.write_str("a draw"),
            Self::AfterOpening { first_mover_won } => {
                let order = if *first_mover_won { "first" } else { "second" };
                write!(f, "a win for the player who moved {order} after the opening")
            }
            Self::Other(text) => f.write_str(text),
        }
    }
}

/// One line of play. Every stone is on the board, and only the last move may repeat a point:
/// tournament files keep the illegal move that lost a game.
///
/// ```
/// # use shisan::record::{Document, ReadOptions};
/// # let read = |text: &str| Document::new(text.as_bytes(), &ReadOptions::default()).records().next();
/// let record = read("(;SZ[9]RU[renju]PB[Ann]AB[aa];W[ee];B[ed])").unwrap()?;
/// assert_eq!((record.size().width(), record.black.as_deref()), (9, Some("Ann")));
/// assert_eq!((record.setup().len(), record.moves().len()), (1, 2));
/// # Ok::<(), shisan::record::ReadError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub(crate) size: Size,
    pub(crate) setup: Vec<(Point, Colour)>,
    pub(crate) moves: Vec<RecordedMove>,
    /// Who moves after the last move, if the file says.
    pub(crate) to_move: Option<Colour>,
    /// The rule, if the file names one.
    pub rule: Option<Rule>,
    /// Black's name.
    pub black: Option<String>,
    /// White's name.
    pub white: Option<String>,
    /// The name of the game.
    pub title: Option<String>,
    /// The tournament.
    pub event: Option<String>,
    /// The date, in the file's words.
    pub date: Option<String>,
    /// What the file says of the whole game.
    pub comment: Option<String>,
    /// The result that the file states.
    pub result: Option<RecordedResult>,
    /// How the game ended, in the file's words.
    pub termination: Option<String>,
}

impl Record {
    /// The game that led to `position`: its stones, as moves.
    ///
    /// ```
    /// use shisan::record::{Format, Record};
    /// use shisan::{Position, Rule, Size};
    ///
    /// let mut position = Position::new(Rule::Renju, Size::default());
    /// position.play(position.size().point_named("h8").unwrap())?;
    /// let mut record = Record::from_game(&position);
    /// record.black = Some("Ann".to_owned());
    /// assert!(record.write(Format::Sgf)?.contains("PB[Ann]"));
    /// assert_eq!(record.position(), position);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn from_game(position: &Position) -> Self {
        Self::from_game_with_setup(position, 0)
    }

    /// Like [`Self::from_game`], but the first `setup` stones stood before the first move.
    ///
    /// ```
    /// # let mut game = shisan::Position::new(Default::default(), Default::default());
    /// # for name in ["h8", "i9", "j10"] {
    /// #     game.play(game.size().point_named(name).unwrap()).unwrap();
    /// # }
    /// let record = shisan::record::Record::from_game_with_setup(&game, 2);
    /// assert_eq!((record.setup().len(), record.moves().len()), (2, 1));
    /// ```
    #[must_use]
    pub fn from_game_with_setup(position: &Position, setup: usize) -> Self {
        let played = |&(point, colour)| RecordedMove { point, colour, time: None, comment: None };
        let moves = position.stones().iter().skip(setup).map(played).collect();
        let mut setup: Vec<_> = position.stones().iter().take(setup).copied().collect();
        // As SGF lists them, so that the record is read back as it was.
        setup.sort_by_key(|stone| stone.1.index());
        let rule = Some(position.rule());
        let record = Self { setup, moves, rule, ..Self::new(position.size()) };
        let to_move = Some(position.side_to_move()).filter(|&it| it != record.side_to_move());
        Self { to_move, ..record }
    }

    /// The board.
    #[must_use]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The stones that stand before the first move.
    #[must_use]
    pub fn setup(&self) -> &[(Point, Colour)] {
        &self.setup
    }

    /// The moves, without passes.
    #[must_use]
    pub fn moves(&self) -> &[RecordedMove] {
        &self.moves
    }

    pub(crate) fn new(size: Size) -> Self {
        Self { size, ..Self::default() }
    }

    /// The stones of `position` as a set-up.
    pub(crate) fn from_position(position: &Position) -> Self {
        Self {
            rule: Some(position.rule()),
            setup: position.stones().to_vec(),
            to_move: Some(position.side_to_move()),
            ..Self::new(position.size())
        }
    }

    /// Who plays the next move. After a set-up that is Black, unless Black has more stones.
    pub(crate) fn side_to_move(&self) -> Colour {
        self.to_move.or_else(|| Some(!self.moves.last()?.colour)).unwrap_or_else(|| {
            let black = self.setup.iter().filter(|stone| stone.1 == Colour::Black).count();
            if 2 * black > self.setup.len() { Colour::White } else { Colour::Black }
        })
    }

    /// Adds a move of the side to move, unchecked.
    pub(crate) fn push(&mut self, point: Point, time: Option<Duration>) -> &mut RecordedMove {
        let (colour, index) = (self.side_to_move(), self.moves.len());
        self.to_move = None;
        self.moves.push(RecordedMove { point, colour, time, comment: None });
        &mut self.moves[index]
    }

    /// For a file whose first player held White.
    pub(super) fn swap_players(&mut self) {
        std::mem::swap(&mut self.black, &mut self.white);
        if let Some(RecordedResult::Win(winner)) = &mut self.result {
            *winner = !*winner;
        }
    }

    pub(super) fn pass(&mut self) {
        self.to_move = Some(!self.side_to_move());
    }

    /// Keeps the first `moves` moves, and gives the turn to the player of the next.
    pub(crate) fn truncate(&mut self, moves: usize) {
        self.to_move = self.moves.get(moves).map(|next| next.colour).or(self.to_move);
        self.moves.truncate(moves);
    }

    /// The position after the first `moves` moves, with the player of the next one to move.
    /// Without a [`Self::rule`], it is of freestyle.
    ///
    /// ```
    /// # use shisan::record::{Document, ReadOptions};
    /// # let read = |text: &str| Document::new(text.as_bytes(), &ReadOptions::default()).records().next();
    /// let record = read("h8 i9 j10").unwrap()?;
    /// assert_eq!(record.position_after(1).stones().len(), 1);
    /// assert_eq!(record.position_after(3), record.position());
    /// # Ok::<(), shisan::record::ReadError>(())
    /// ```
    #[must_use]
    pub fn position_after(&self, moves: usize) -> Position {
        let mut position = Position::new(self.rule.unwrap_or_default(), self.size);
        for (point, colour) in self.stones().take(self.setup.len().saturating_add(moves)) {
            // An illegal last move leaves the board as it was.
            position.place(point, colour).ok();
        }
        let next = self.moves.get(moves).map_or_else(|| self.side_to_move(), |next| next.colour);
        position.set_side_to_move(next);
        position
    }

    /// The position after the last move.
    #[must_use]
    pub fn position(&self) -> Position {
        self.position_after(self.moves.len())
    }

    fn stones(&self) -> impl Iterator<Item = (Point, Colour)> {
        self.setup.iter().copied().chain(self.moves.iter().map(|it| (it.point, it.colour)))
    }

    /// Every stone as a move, Black first and in turn, for the formats that store no colours.
    pub(super) fn alternating(&self) -> Result<Vec<(Point, Option<Duration>)>, WriteError> {
        let mut setup = Colour::BOTH.map(|it| self.setup.iter().filter(move |(_, of)| *of == it));
        let mut stones = Vec::new();
        for turn in 0..self.setup.len() {
            stones.push((setup[turn % 2].next().ok_or(WriteError)?.0, None));
        }
        for played in &self.moves {
            if played.colour.index() != stones.len() % 2 {
                return Err(WriteError);
            }
            stones.push((played.point, played.time));
        }
        if self.side_to_move().index() == stones.len() % 2 { Ok(stones) } else { Err(WriteError) }
    }

    fn occupies(&self, point: Point) -> bool {
        self.stones().any(|stone| stone.0 == point)
    }

    /// Adds the last move of a game if it repeats a point, and says whether it does.
    pub(super) fn push_illegal(&mut self, point: Option<Point>, time: Option<Duration>) -> bool {
        let repeated = point.filter(|&point| self.occupies(point));
        repeated.map(|point| self.push(point, time)).is_some()
    }

    /// Whether the last move is on an occupied point.
    pub(crate) fn ends_illegally(&self) -> bool {
        let count = |point| self.stones().filter(|stone| stone.0 == point).count();
        self.moves.last().is_some_and(|last| count(last.point) > 1)
    }

    /// Adds a move that a reader found on `line`, where it is spelled `name`.
    pub(super) fn push_checked(
        &mut self,
        point: Option<Point>,
        name: &str,
        line: usize,
    ) -> Result<(), ReadError> {
        let (number, size) = (self.moves.len() + 1, self.size);
        let cause = match point {
            None => {
                format!("is off the {size} board (--size sets the board of a file that names none)")
            }
            Some(point) if self.occupies(point) => "is on an occupied point".to_owned(),
            Some(point) => {
                self.push(point, None);
                return Ok(());
            }
        };
        Err(ReadError::at(line, format!("move {number}, {}, {cause}", super::error::quote(name))))
    }
}
