use anyhow::{Context, bail};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Shard, Sprt, text};
use crate::board::{Point, Position, Rule, Size};

/// Everything that decides the games of a match.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Settings {
    #[serde(with = "text")]
    pub rule: Rule,
    #[serde(with = "text")]
    pub size: Size,
    /// For each pairing.
    pub games: usize,
    pub gauntlet: bool,
    pub swap2: bool,
    pub draw_after: Option<usize>,
    pub sprt: Option<Sprt>,
    #[serde(with = "text")]
    pub shard: Shard,
    pub seed: Option<u64>,
    pub engines: Vec<Player>,
    pub openings_from_file: bool,
    pub openings: Vec<Opening>,
}

/// An engine and the conditions that it plays under.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Player {
    pub name: String,
    /// The program and its arguments.
    pub command: Vec<String>,
    /// Of the program file, to notice that it was rebuilt in mid-match.
    pub checksum: Option<u32>,
    pub turn_ms: Option<u64>,
    pub match_ms: Option<u64>,
    pub increment_ms: u64,
    pub tolerance_ms: u64,
    pub startup_ms: u64,
    pub pause_ms: u64,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    pub memory: Option<u64>,
    pub threads: Option<u32>,
    /// Each is a key, a space and a value.
    pub info: Vec<String>,
}

impl Player {
    /// `None` for a program that is not given by its path.
    pub(crate) fn checksum_of(command: &[String]) -> Option<u32> {
        std::fs::read(command.first()?).ok().map(|bytes| crc32fast::hash(&bytes))
    }
}

/// The stones that a game starts with, Black's first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Opening(pub Vec<Point>);

impl Opening {
    /// The position after the opening, if a game can go on from it.
    pub(crate) fn position(&self, rule: Rule, size: Size) -> anyhow::Result<Position> {
        let mut position = Position::new(rule, size);
        for (number, &point) in (1..).zip(&self.0) {
            position.play(point).with_context(|| format!("move {number}"))?;
            if position.outcome().is_some() {
                bail!("move {number} ends the game");
            }
        }
        Ok(position)
    }
}

impl From<Opening> for String {
    fn from(opening: Opening) -> Self {
        opening.0.iter().map(Point::to_string).collect::<Vec<_>>().join(" ")
    }
}

impl TryFrom<String> for Opening {
    type Error = String;

    fn try_from(line: String) -> Result<Self, String> {
        let pairs = if line.is_empty() { Some(Vec::new()) } else { text::coordinates(&line) };
        let points = pairs.and_then(|pairs| pairs.into_iter().map(text::point).collect());
        points.map(Self).ok_or_else(|| format!("'{line}' is not a list of points"))
    }
}

impl Settings {
    /// Describes the first setting that `other` has changed.
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        let [old, new] = [self, other].map(|it| serde_json::json!(it));
        difference("", &old, &new)
    }

    /// Without what may differ between the machines that share a match.
    pub(super) fn common_to_shards(mut self) -> Self {
        self.shard = Shard::default();
        for engine in &mut self.engines {
            engine.checksum = None;
            if let Some(program) = engine.command.first_mut() {
                *program = program.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
            }
        }
        self
    }
}

fn difference(name: &str, old: &Value, new: &Value) -> Option<String> {
    match (old, new) {
        _ if old == new => None,
        (Value::Object(old), Value::Object(new)) => {
            // Another rule or size brings other openings, and is the cause to name.
            let (openings, others): (Vec<_>, Vec<_>) = old.keys().partition(|it| *it == "openings");
            others.into_iter().chain(openings).find_map(|key| {
                difference(format!("{name} {key}").trim_start(), &old[key], new.get(key)?)
            })
        }
        _ if name == "openings" => Some("the openings differ".to_owned()),
        (Value::Array(old), Value::Array(new)) if name == "engines" => {
            let mut pairs = (1..).zip(old.iter().zip(new));
            pairs
                .find_map(|(number, (old, new))| difference(&format!("engine {number}"), old, new))
                .or_else(|| Some(format!("{} engines, not {}", old.len(), new.len())))
        }
        _ => Some(match name.strip_suffix(" checksum") {
            Some(engine) => format!("the program file of {engine} differs"),
            None => format!("{name} is {old}, not {new}"),
        }),
    }
}
