//! The choices that are made before the first move.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, bail, ensure};
use ratatui::text::Span;

use super::board::Board;
use super::files;
use crate::board::{Position, Rule, Size, SizeError};
use crate::games::{Go, Mnk, Reversi};
use crate::text::printable;

const SYMBOLS: [char; 6] = ['X', 'O', 'A', 'B', 'C', 'D'];
const KOMI: f64 = 7.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Kind {
    /// Five in a row, under any --rule
    #[default]
    Gomoku,
    /// Any number in a row on any board; tic-tac-toe by default
    Mnk,
    /// Also called Othello
    #[value(alias = "othello")]
    Reversi,
    /// With positional superko and area scoring
    Go,
}

/// The width and height of a board, before a game has accepted them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::cli) struct Sides(pub(super) usize, pub(super) usize);

#[derive(Clone, Debug)]
pub(super) struct Person {
    pub(super) name: String,
    pub(super) symbol: char,
}

#[derive(Clone, Debug, Default, clap::Args)]
pub(super) struct Setup {
    /// The game
    #[arg(long = "game", id = "game", value_name = "GAME", value_enum, default_value_t)]
    pub(super) kind: Kind,
    /// mnk: the stones in a row that win [default: the shorter side, but at most 5]
    #[arg(long, value_name = "K")]
    pub(super) win: Option<usize>,
    /// The people who play, as a number or as Ann:X,Bob:O. mnk takes up to six
    #[arg(long, value_name = "NAME[:SYMBOL],...")]
    pub(super) players: Option<String>,
    /// go: the points that White gets for moving second [default: the file's, or 7.5]
    #[arg(long, allow_negative_numbers = true)]
    pub(super) komi: Option<f64>,
    /// Where to start. reversi: 64 of X, O and -, then X or O to move. mnk: rows, as XO./.X./...
    #[arg(long, allow_hyphen_values = true)]
    pub(super) position: Option<String>,
    #[arg(skip)]
    pub(super) size: Option<Sides>,
    #[arg(skip)]
    pub(super) rule: Option<Rule>,
}

impl Setup {
    /// Refuses a choice that means nothing in this game.
    pub(super) fn check(&self) -> anyhow::Result<()> {
        let choices = [
            ("--rule", self.rule.is_some(), &[Kind::Gomoku][..]),
            ("--win", self.win.is_some(), &[Kind::Mnk]),
            ("--komi", self.komi.is_some(), &[Kind::Go]),
            ("--position", self.position.is_some(), &[Kind::Mnk, Kind::Reversi]),
        ];
        for (flag, is_given, kinds) in choices {
            let games: Vec<_> = kinds.iter().map(Kind::to_string).collect();
            ensure!(
                !is_given || kinds.contains(&self.kind),
                "{flag} is for --game {}",
                games.join(" or ")
            );
        }
        Ok(())
    }

    /// The position before the first move.
    pub(super) fn start(&self) -> anyhow::Result<Board> {
        self.check()?;
        let people = self.people()?;
        Ok(match self.kind {
            Kind::Gomoku => {
                let size = self.size.map(Size::try_from).transpose()?.unwrap_or_default();
                Board::Gomoku(Box::new(Position::new(self.rule.unwrap_or_default(), size)))
            }
            Kind::Mnk => Board::Mnk(match &self.position {
                Some(rows) => files::diagram::read(rows, self, &people)?,
                None => self.empty_mnk(self.size.unwrap_or(Sides(3, 3)), people.len())?,
            }),
            Kind::Reversi => {
                ensure!(self.size.is_none_or(|it| it == Sides(8, 8)), "a Reversi board is 8x8");
                let position = self.position.as_deref().map(Reversi::from_str).transpose();
                Board::Reversi(position.map_err(anyhow::Error::msg)?.unwrap_or_default())
            }
            Kind::Go => Board::Go(Box::new(self.empty_go()?)),
        })
    }

    pub(super) fn empty_mnk(
        &self,
        Sides(width, height): Sides,
        players: usize,
    ) -> anyhow::Result<Mnk> {
        let win = self.win.unwrap_or(width.min(height).min(5));
        Mnk::new(width, height, win, players).map_err(anyhow::Error::msg)
    }

    pub(super) fn empty_go(&self) -> anyhow::Result<Go> {
        let Sides(width, height) = self.size.unwrap_or(Sides(9, 9));
        Go::new(width, height, self.komi.unwrap_or(KOMI)).map_err(anyhow::Error::msg)
    }

    /// The entries of `--players`, which are empty if it gives only their number.
    pub(super) fn entries(&self) -> Vec<&str> {
        let list = self.players.as_deref().unwrap_or_default();
        match list.parse::<u8>() {
            Ok(count) => vec![""; count.into()],
            Err(_) => list.split(',').collect(),
        }
    }

    /// Whether the computer takes the other side.
    pub(super) fn is_solo(&self) -> bool {
        self.entries().len() == 1
    }

    /// At least two players, in the order of play.
    pub(super) fn people(&self) -> anyhow::Result<Vec<Person>> {
        let mut entries = self.entries();
        ensure!((1..=SYMBOLS.len()).contains(&entries.len()), "--players takes one to six people");
        ensure!(self.kind == Kind::Mnk || entries.len() <= 2, "{} is for two players", self.kind);
        entries.resize(entries.len().max(2), "");
        let split = |entry| str::split_once(entry, ':').unwrap_or((entry, ""));
        let entries: Vec<_> =
            entries.into_iter().map(split).map(|it| (it.0.trim(), it.1.trim())).collect();
        let mut spare =
            SYMBOLS.into_iter().filter(|&it| entries.iter().all(|entry| entry.1 != it.to_string()));
        let mut people: Vec<Person> = Vec::new();
        for (player, &(name, symbol)) in entries.iter().enumerate() {
            let symbol = if symbol.is_empty() { spare.next() } else { own_symbol(symbol) };
            let symbol =
                symbol.context("a symbol is one narrow character, other than . - / and #")?;
            let name = match (name, self.kind) {
                ("", Kind::Mnk) => symbol.to_string(),
                ("", _) => if player == 0 { "Black" } else { "White" }.to_owned(),
                _ => printable(name),
            };
            if people.iter().any(|other| other.symbol == symbol || other.name == name) {
                bail!("{name} ({symbol}) has the name or the symbol of another player");
            }
            people.push(Person { name, symbol });
        }
        Ok(people)
    }
}

fn own_symbol(text: &str) -> Option<char> {
    let symbol: char = text.parse().ok()?;
    (Span::raw(text).width() == 1 && !symbol.is_control() && !".-/#".contains(symbol))
        .then_some(symbol)
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Sides {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let (width, height) = text.split_once(['x', 'X', '×', ':']).unwrap_or((text, text));
        let sides = width.trim().parse().ok().zip(height.trim().parse().ok());
        let error = || format!("'{}' is not a board size such as 15 or 20x15", printable(text));
        sides.map(|(width, height)| Self(width, height)).with_context(error)
    }
}

impl TryFrom<Sides> for Size {
    type Error = SizeError;

    fn try_from(Sides(width, height): Sides) -> Result<Self, SizeError> {
        Self::new(width, height)
    }
}
