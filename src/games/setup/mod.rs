//! The choices that are made before the first move.

mod diagram;

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, bail, ensure};
use unicode_width::UnicodeWidthStr;

use super::any_board::AnyBoard;
use crate::board::{Position, Rule, Size, SizeError};
use crate::games::{Go, Mnk, Player, Reversi};
use crate::text::printable;

const SYMBOLS: [char; 6] = ['X', 'O', 'A', 'B', 'C', 'D'];
const KOMI: f64 = 7.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "tools", derive(clap::ValueEnum))]
pub(crate) enum GameKind {
    /// Five in a row, under any --rule
    #[default]
    Gomoku,
    /// Any number in a row on any board; tic-tac-toe by default
    Mnk,
    /// Also called Othello
    #[cfg_attr(feature = "tools", value(alias = "othello"))]
    Reversi,
    /// With positional superko and area scoring
    Go,
}

/// The width and height of a board, before a game has accepted them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sides(pub(crate) usize, pub(crate) usize);

#[derive(Clone, Debug)]
pub(crate) struct Person {
    pub(crate) name: String,
    pub(crate) symbol: char,
}

/// The choices as the flags and a saved game's header spell them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Setup {
    pub(crate) kind: GameKind,
    /// The stones in a row that win.
    pub(crate) win: Option<usize>,
    /// A number, or `Ann:X,Bob:O`.
    pub(crate) players: Option<String>,
    pub(crate) komi: Option<f64>,
    /// A diagram to start from.
    pub(crate) position: Option<String>,
    pub(crate) size: Option<Sides>,
    pub(crate) rule: Option<Rule>,
}

impl Setup {
    /// Refuses a choice that means nothing in this game.
    pub(crate) fn check(&self) -> anyhow::Result<()> {
        let choices = [
            ("--rule", self.rule.is_some(), &[GameKind::Gomoku][..]),
            ("--win", self.win.is_some(), &[GameKind::Mnk]),
            ("--komi", self.komi.is_some(), &[GameKind::Go]),
            ("--position", self.position.is_some(), &[GameKind::Mnk, GameKind::Reversi]),
        ];
        for (flag, is_given, kinds) in choices {
            let games: Vec<_> = kinds.iter().map(GameKind::to_string).collect();
            ensure!(
                !is_given || kinds.contains(&self.kind),
                "{flag} is for --game {}",
                games.join(" or ")
            );
        }
        Ok(())
    }

    /// The position before the first move.
    pub(crate) fn start(&self) -> anyhow::Result<AnyBoard> {
        self.check()?;
        let people = self.people()?;
        Ok(match self.kind {
            GameKind::Gomoku => {
                let size = self.size.map(Size::try_from).transpose()?.unwrap_or_default();
                AnyBoard::Gomoku(Box::new(Position::new(self.rule.unwrap_or_default(), size)))
            }
            GameKind::Mnk => AnyBoard::Mnk(match &self.position {
                Some(rows) => diagram::read(rows, self, &people)?,
                None => self.empty_mnk(self.size.unwrap_or(Sides(3, 3)), people.len())?,
            }),
            GameKind::Reversi => {
                ensure!(self.size.is_none_or(|it| it == Sides(8, 8)), "a Reversi board is 8x8");
                let position = self.position.as_deref().map(Reversi::from_str).transpose();
                AnyBoard::Reversi(position.map_err(anyhow::Error::msg)?.unwrap_or_default())
            }
            GameKind::Go => AnyBoard::Go(Box::new(self.empty_go()?)),
        })
    }

    pub(crate) fn empty_mnk(
        &self,
        Sides(width, height): Sides,
        players: usize,
    ) -> anyhow::Result<Mnk> {
        let win = self.win.unwrap_or(width.min(height).min(5));
        Mnk::new(width, height, win, players).map_err(anyhow::Error::msg)
    }

    pub(crate) fn empty_go(&self) -> anyhow::Result<Go> {
        let Sides(width, height) = self.size.unwrap_or(Sides(9, 9));
        Go::new(width, height, self.komi.unwrap_or(KOMI)).map_err(anyhow::Error::msg)
    }

    /// The entries of `--players`, which are empty if it gives only their number.
    pub(crate) fn entries(&self) -> Vec<&str> {
        let list = self.players.as_deref().unwrap_or_default();
        match list.parse::<u8>() {
            Ok(count) => vec![""; count.into()],
            Err(_) => list.split(',').collect(),
        }
    }

    /// Whether the computer takes the other side.
    pub(crate) fn is_solo(&self) -> bool {
        self.entries().len() == 1
    }

    /// At least two players, in the order of play.
    pub(crate) fn people(&self) -> anyhow::Result<Vec<Person>> {
        let mut entries = self.entries();
        ensure!((1..=SYMBOLS.len()).contains(&entries.len()), "--players takes one to six people");
        ensure!(
            self.kind == GameKind::Mnk || entries.len() <= 2,
            "{} is for two players",
            self.kind
        );
        entries.resize(entries.len().max(2), "");
        let entries: Vec<_> = entries.into_iter().map(name_and_symbol).collect();
        let mut spare =
            SYMBOLS.into_iter().filter(|&it| entries.iter().all(|entry| entry.1 != it.to_string()));
        let mut people: Vec<Person> = Vec::new();
        for (player, &(name, symbol)) in entries.iter().enumerate() {
            let symbol = if symbol.is_empty() { spare.next() } else { own_symbol(symbol) };
            let symbol =
                symbol.context("a symbol is one narrow character, other than . - / and #")?;
            let name =
                if name.is_empty() { self.usual_name(player, symbol) } else { printable(name) };
            if people.iter().any(|other| other.symbol == symbol || other.name == name) {
                bail!("{name} ({symbol}) has the name or the symbol of another player");
            }
            people.push(Person { name, symbol });
        }
        Ok(people)
    }

    /// Gives the name of someone who plays alone, if they have one, to `person`.
    pub(crate) fn name_lone_player(&self, people: &mut [Person], person: Player) {
        let (name, _) = name_and_symbol(self.entries()[0]);
        if !name.is_empty() {
            people[person].name = printable(name);
            people[1 - person].name = self.usual_name(1 - person, people[1 - person].symbol);
        }
    }

    fn usual_name(&self, player: Player, symbol: char) -> String {
        match self.kind {
            GameKind::Mnk => symbol.to_string(),
            _ => if player == 0 { "Black" } else { "White" }.to_owned(),
        }
    }
}

/// The parts of an entry such as `Ann:X`. Either may be empty.
fn name_and_symbol(entry: &str) -> (&str, &str) {
    let (name, symbol) = entry.split_once(':').unwrap_or((entry, ""));
    (name.trim(), symbol.trim())
}

fn own_symbol(text: &str) -> Option<char> {
    let symbol: char = text.parse().ok()?;
    (text.width() == 1 && printable(text) == text && !".-/#".contains(symbol)).then_some(symbol)
}

impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for GameKind {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> anyhow::Result<Self> {
        Ok(match name.to_ascii_lowercase().as_str() {
            "gomoku" => Self::Gomoku,
            "mnk" => Self::Mnk,
            "reversi" | "othello" => Self::Reversi,
            "go" => Self::Go,
            _ => bail!("'{name}' is no known game"),
        })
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
