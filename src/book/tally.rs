//! The results of the games that reached a position. The format has no field for them, so they are
//! the last line of the comment, where other programs show and keep them.

use std::fmt;

use super::{Book, LongText, Site, Unfit};
use crate::board::Colour;
use crate::record::{Record, RecordedResult, Ruling};

const TITLE: &str = "Games: ";

/// Black's wins, White's wins and draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally(pub(crate) [u32; 3]);

/// Why a game cannot go into the book.
#[derive(Debug, thiserror::Error)]
pub(crate) enum GameError {
    #[error(transparent)]
    Unfit(#[from] Unfit),
    #[error(transparent)]
    LongText(#[from] LongText),
}

impl Tally {
    pub(crate) fn games(self) -> u64 {
        self.0.into_iter().map(u64::from).sum()
    }

    /// A comment without its tally, and that tally.
    pub(super) fn split(comment: &str) -> (&str, Self) {
        let (prose, last) = comment.rsplit_once('\n').unwrap_or(("", comment));
        let parse = |line: &str| {
            let words = line.strip_prefix(TITLE)?.split([' ', ',']);
            let numbers: Vec<u32> = words.filter_map(|word| word.parse().ok()).collect();
            Some(Self(numbers.try_into().ok()?)).filter(|it| it.comment("") == line)
        };
        parse(last).map_or((comment, Self::default()), |tally| (prose, tally))
    }

    /// The inverse of [`Self::split`].
    pub(super) fn comment(self, prose: &str) -> String {
        match (prose, self.games()) {
            (_, 0) => prose.to_owned(),
            ("", _) => format!("{TITLE}{self}"),
            _ => format!("{prose}\n{TITLE}{self}"),
        }
    }

    /// With what `later` has more than `earlier`.
    pub(super) fn plus_gain(self, earlier: Self, later: Self) -> Self {
        Self(
            [0, 1, 2]
                .map(|it| self.0[it].saturating_add(later.0[it].saturating_sub(earlier.0[it]))),
        )
    }

    /// By the moves, or else by what the file says.
    fn of_game(record: &Record, ruling: &Ruling) -> Option<Self> {
        let winner = match (&ruling.ending, &record.result) {
            (Some(ending), _) => ending.winner(),
            (None, Some(RecordedResult::Win(winner))) => Some(*winner),
            (None, Some(RecordedResult::Draw)) => None,
            (None, _) => ruling.forbidden_block().map(|_| Some(Colour::White))?,
        };
        let mut tally = Self::default();
        tally.0[winner.map_or(2, Colour::index)] = 1;
        Some(tally)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [black, white, drawn] = self.0;
        write!(f, "black {black}, white {white}, drawn {drawn}")
    }
}

impl Book {
    /// Counts a game in each of its positions of up to `stones` stones, and up to any pass. Says
    /// whether it has a result to count.
    pub(crate) fn count(&mut self, record: &Record, stones: usize) -> Result<bool, GameError> {
        let mut site = Site::of(&record.position_after(0))?;
        let ruling = Ruling::of(record);
        let Some(result) = Tally::of_game(record, &ruling) else { return Ok(false) };
        let mut moves = record.moves[..ruling.moves].iter();
        while site.stone_count() <= stones {
            self.edit(&site, |entry| {
                let tally = entry.tally().plus_gain(Tally::default(), result);
                entry.comment = tally.comment(entry.prose());
            })?;
            let next = moves.next().filter(|it| it.colour == site.side_to_move());
            let Some(next) = next.filter(|it| site.is_empty(it.point)) else { break };
            site = site.after(next.point);
        }
        Ok(true)
    }
}
