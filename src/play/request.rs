//! What a player can ask for, by key or by typing.

use std::path::PathBuf;

use anyhow::{bail, ensure};

use crate::analysis::Level;
use crate::board::Rule;
use crate::games::{Geometry, Move, Player, Sides};

pub(super) const HELP: &str = "Type a move such as b2, or: pass, undo, hint, restart, save FILE, \
    load FILE, level 1-10, colour black|white, rule NAME, size N, help, quit.";

pub(super) enum Request {
    Play(Move),
    Undo,
    Hint,
    Restart,
    Save(PathBuf),
    Load(PathBuf),
    Level(Level),
    Colour(Player),
    Rule(Rule),
    Size(Sides),
    Help,
    Quit,
}

impl Request {
    pub(super) fn parse(line: &str, geometry: Geometry) -> anyhow::Result<Self> {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let word = word.to_ascii_lowercase();
        let argument = |example: &str| {
            ensure!(!rest.is_empty(), "{word} needs a value, as in '{word} {example}'");
            Ok(rest.trim())
        };
        Ok(match word.as_str() {
            "undo" | "u" if rest.is_empty() => Self::Undo,
            "hint" => Self::Hint,
            "restart" | "new" => Self::Restart,
            "save" => Self::Save(path(argument("game.sgf")?)),
            "load" => Self::Load(path(argument("game.sgf")?)),
            "level" => Self::Level(argument("5")?.parse()?),
            "colour" | "color" => Self::Colour(colour(argument("white")?)?),
            "rule" => Self::Rule(argument("renju")?.parse()?),
            "size" => Self::Size(argument("19")?.parse()?),
            "help" | "?" => Self::Help,
            "quit" | "exit" | "q" if rest.is_empty() => Self::Quit,
            _ => Self::Play(geometry.move_named(line).map_err(anyhow::Error::msg)?),
        })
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
