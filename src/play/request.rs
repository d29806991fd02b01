//! What a player can ask for, by key or by typing.

use std::path::PathBuf;

use anyhow::{bail, ensure};

use crate::analysis::Level;
use crate::board::{Colour, Rule};
use crate::games::{Game, Move, Player, Sides};
use crate::opening::{Action, OpeningRule};

pub(super) const HELP: &str = "Type a move such as b2, or: pass, undo, redo, hint, resign, restart, \
    save FILE, load FILE, level 1-10, colour black|white, rule NAME, opening NAME|free, size N, \
    help, quit.";

pub(super) enum Request {
    Play(Move),
    /// A step of an opening rule.
    Act(Action),
    Undo,
    Redo,
    Resign,
    Hint,
    Restart,
    Save(PathBuf),
    Load(PathBuf),
    Level(Level),
    Colour(Player),
    Rule(Rule),
    Opening(Option<OpeningRule>),
    Size(Sides),
    Help,
    Quit,
}

impl Request {
    pub(super) fn parse(line: &str, game: &Game) -> anyhow::Result<Self> {
        let line = line.trim();
        if let Some(action) = game.negotiation().and_then(|state| action(line, state.actor())) {
            return Ok(Self::Act(action));
        }
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let word = word.to_ascii_lowercase();
        let argument = |example: &str| {
            ensure!(!rest.is_empty(), "{word} needs a value, as in '{word} {example}'");
            Ok(rest.trim())
        };
        Ok(match word.as_str() {
            "undo" | "u" if rest.is_empty() => Self::Undo,
            "redo" => Self::Redo,
            "resign" => Self::Resign,
            "hint" => Self::Hint,
            "restart" | "new" => Self::Restart,
            "save" => Self::Save(path(argument("game.sgf")?)),
            "load" => Self::Load(path(argument("game.sgf")?)),
            "level" => Self::Level(argument("5")?.parse()?),
            "colour" | "color" => Self::Colour(colour(argument("white")?)?),
            "rule" => Self::Rule(argument("renju")?.parse()?),
            "opening" if rest.trim().eq_ignore_ascii_case("free") => Self::Opening(None),
            "opening" => Self::Opening(Some(argument("soosorv8")?.parse()?)),
            "size" => Self::Size(argument("19")?.parse()?),
            "help" | "?" => Self::Help,
            "quit" | "exit" | "q" if rest.is_empty() => Self::Quit,
            _ => Self::Play(game.board.geometry().move_named(line).map_err(anyhow::Error::msg)?),
        })
    }
}

/// A step of an opening rule other than a stone, for the player who holds `colour`.
fn action(line: &str, colour: Colour) -> Option<Action> {
    match line.to_ascii_lowercase().as_str() {
        "swap" => Some(Action::Take(!colour)),
        "stay" => Some(Action::Take(colour)),
        word => Action::parse(word.trim_start_matches("take "), |_| Err(())).ok(),
    }
}

pub(crate) fn colour(text: &str) -> anyhow::Result<Player> {
    match text.to_ascii_lowercase().as_str() {
        "black" | "b" | "x" | "first" => Ok(0),
        "white" | "w" | "o" | "second" => Ok(1),
        _ => bail!("the colours are black, who moves first, and white"),
    }
}

/// No shell has seen the text, so `~` is expanded here.
fn path(text: &str) -> PathBuf {
    let in_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| text.into())
}
