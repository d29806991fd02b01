use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Contestant, Shard, Sprt, stored};
use crate::board::{Rule, Size};
use crate::opening::{Opening, OpeningRule};

/// Everything that decides the games of a match.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct MatchSettings {
    #[serde(with = "stored")]
    pub rule: Rule,
    #[serde(with = "stored")]
    pub size: Size,
    /// For each pairing.
    pub games: usize,
    pub gauntlet: bool,
    pub swap2: bool,
    /// Any but Swap2, which had its key before there were others.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening_rule: Option<OpeningRule>,
    pub draw_after: Option<usize>,
    pub sprt: Option<Sprt>,
    #[serde(with = "stored")]
    pub shard: Shard,
    pub seed: Option<u64>,
    pub engines: Vec<Contestant>,
    pub openings_from_file: bool,
    pub openings: Vec<Opening>,
}

impl MatchSettings {
    /// All against all, from our own openings.
    pub(crate) fn new(rule: Rule, size: Size, mut engines: Vec<Contestant>, games: usize) -> Self {
        Contestant::make_names_distinct(&mut engines);
        Self {
            rule,
            size,
            games,
            gauntlet: false,
            swap2: false,
            opening_rule: None,
            draw_after: None,
            sprt: None,
            shard: Shard::default(),
            seed: None,
            engines,
            openings_from_file: false,
            openings: Vec::new(),
        }
    }

    /// The rule by which the engines open, if they are given no openings.
    pub(super) fn opening_rule(&self) -> Option<OpeningRule> {
        self.opening_rule.or(self.swap2.then_some(OpeningRule::Swap2))
    }

    /// Describes what keeps this stored match from going on as `wanted`, which may be longer.
    pub(super) fn obstacle(&self, wanted: &Self) -> Option<String> {
        let mut grown = Self { games: self.games.max(wanted.games), ..self.clone() };
        if !self.openings_from_file {
            grown.openings.clone_from(&wanted.openings);
        }
        for (engine, wanted) in grown.engines.iter_mut().zip(&wanted.engines) {
            engine.script_checksum = engine.script_checksum.or(wanted.script_checksum);
        }
        // The single games of the last round would get other numbers.
        let is_stuck = wanted.games > self.games && self.games % 2 == 1 && self.engines.len() > 2;
        let stuck = || "a tournament cannot grow from an odd number of games".to_owned();
        grown.difference(wanted).or_else(|| is_stuck.then(stuck))
    }

    /// Describes the first setting that `other` has changed.
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        let [old, new] = [self, other].map(|it| serde_json::json!(it));
        difference("", &old, &new)
    }

    /// Without what may differ between the machines that share a match.
    pub(super) fn common_to_shards(mut self) -> Self {
        self.shard = Shard::default();
        for engine in &mut self.engines {
            (engine.checksum, engine.script_checksum) = (None, None);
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
            let keys = old.keys().chain(new.keys());
            let (openings, others): (Vec<_>, Vec<_>) = keys.partition(|it| *it == "openings");
            others.into_iter().chain(openings).find_map(|key| {
                let [old, new] = [old, new].map(|it| it.get(key).unwrap_or(&Value::Null));
                difference(format!("{name} {key}").trim_start(), old, new)
            })
        }
        _ if name == "openings" => Some("the openings differ".to_owned()),
        (Value::Array(old), Value::Array(new)) if name == "engines" => {
            let mut pairs = (1..).zip(old.iter().zip(new));
            pairs
                .find_map(|(number, (old, new))| difference(&format!("engine {number}"), old, new))
                .or_else(|| Some(format!("{} engines, not {}", old.len(), new.len())))
        }
        _ => Some(match name.rsplit_once(' ') {
            Some((engine, "checksum")) => format!("the program file of {engine} differs"),
            Some((engine, "script_checksum")) => format!("the script of {engine} differs"),
            _ => format!("{name} is {old}, not {new}"),
        }),
    }
}
