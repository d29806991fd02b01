//! The `INFO` keys, and the values that they have been given.

use std::error::Error;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::ops::RangeBounds;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::clock::{ManagerClock, TimeLimit, UNLIMITED};
use super::dialect::Dialect;
use super::display::{Detail, MessageFormat};
use super::game::Rules;
use super::parser::parse;
use super::refusal::{Refusal, excerpt};
use crate::analysis::Level;
use crate::board::{Position, Rule};
use crate::search::{DEFAULT_MEMORY, Engine, Limits, MAX_THREADS};

const MAX_WEIGHTS_FILE: u64 = 64 << 20;
/// The bit of a rule code that makes the game continuous.
const CONTINUOUS: u32 = 2;

/// One `INFO` line.
#[derive(Debug)]
pub(super) enum Setting {
    Time(TimeLimit),
    RuleCode(u32),
    MaxMemory(Option<u64>),
    TableBytes(Option<u64>),
    Threads(usize),
    MaxNodes(Option<u64>),
    MaxDepth(Option<u32>),
    Level(Level),
    Seed(u64),
    Pondering(bool),
    Detail(Detail),
    MessageFormat(MessageFormat),
    Weights(PathBuf),
    Parameter(String, i32),
}

impl Setting {
    /// `None` for a key that means nothing to this engine.
    pub(super) fn parse(key: &str, value: &str) -> Result<Option<Self>, Refusal> {
        let time = |least| {
            let millis = number(value, least.., "a time in milliseconds")?;
            Ok::<_, Refusal>(Duration::from_millis(millis.max(0) as u64).min(UNLIMITED))
        };
        let limit = |least| {
            let count = number(value, least.., "a limit, or 0 for none")?;
            Ok::<_, Refusal>((count > 0).then_some(count as u64))
        };
        Ok(Some(match key {
            "timeout_turn" if value == "-1" => Self::Time(TimeLimit::Turn(UNLIMITED)),
            "timeout_match" if value == "-1" => Self::Time(TimeLimit::Match(Duration::ZERO)),
            "timeout_turn" => Self::Time(TimeLimit::Turn(time(0)?)),
            "timeout_match" => Self::Time(TimeLimit::Match(time(0)?)),
            "time_left" => Self::Time(TimeLimit::Left(time(i64::MIN)?)),
            "time_increment" => Self::Time(TimeLimit::Increment(time(0)?)),
            "move_overhead" => Self::Time(TimeLimit::Overhead(time(0)?)),
            "rule" => Self::RuleCode(rule_code(value)?),
            "max_memory" => Self::MaxMemory(limit(0)?),
            "hash_size" => Self::TableBytes(limit(0)?.map(|size| size.saturating_mul(1024))),
            "thread_num" => {
                Self::Threads(number(value, 1..=MAX_THREADS as i64, "1 to 256 threads")? as usize)
            }
            "max_node" => Self::MaxNodes(limit(-1)?),
            "max_depth" => Self::MaxDepth(limit(-1)?.and_then(|depth| depth.try_into().ok())),
            "strength" => {
                Self::Level(Level::from_strength(number(value, 0..=100, "0 to 100")? as u32))
            }
            "seed" => Self::Seed(parse(value, "a whole number from 0")?),
            "pondering" => Self::Pondering(number(value, 0..=1, "0 or 1")? == 1),
            "show_detail" => {
                let bits = number(value, 0..=3, "0 to 3")?;
                Self::Detail(Detail { realtime: bits & 1 != 0, variations: bits & 2 != 0 })
            }
            "message_format" => Self::MessageFormat(value.parse()?),
            "weights" => Self::Weights(value.into()),
            "parameter" => {
                let (name, value) =
                    value.split_once('=').ok_or_else(|| Refusal::syntax("NAME=VALUE", value))?;
                Self::Parameter(excerpt(name.trim()), parse(value.trim(), "a whole number")?)
            }
            _ => return Ok(None),
        }))
    }
}

fn number(
    text: &str,
    range: impl RangeBounds<i64>,
    expected: &'static str,
) -> Result<i64, Refusal> {
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| Refusal::syntax(expected, text))
}

fn rule_code(text: &str) -> Result<u32, Refusal> {
    let code = text.parse().ok().filter(|&code| gomocup_rules(code).is_some());
    code.ok_or_else(|| Refusal::syntax("0, 1, 4, 8 or 9, plus 2 for a continuous game", text))
}

fn gomocup_rules(code: u32) -> Option<Rules> {
    // The code is a set of flags, and that for exactly five adds nothing to renju.
    let rule = match code & !CONTINUOUS {
        5 => Rule::Renju,
        code => Rule::from_code(code)?,
    };
    Some(Rules { rule, is_continuous: code & CONTINUOUS != 0 })
}

/// Everything that outlasts a game.
#[derive(Debug, Default)]
pub(super) struct Settings {
    pub(super) dialect: Dialect,
    pub(super) clock: ManagerClock,
    pub(super) detail: Detail,
    pub(super) message_format: MessageFormat,
    pub(super) ponders: bool,
    level: Option<Level>,
    seed: Option<u64>,
    rule_code: u32,
    max_memory: Option<u64>,
    table_bytes: Option<u64>,
    max_nodes: Option<u64>,
    max_depth: Option<u32>,
}

impl Settings {
    /// Gives the text for a `MESSAGE` if nothing could be changed.
    pub(super) fn apply(&mut self, setting: Setting, engine: &mut Engine) -> Result<(), String> {
        match setting {
            Setting::Time(limit) => self.clock.set(limit),
            Setting::RuleCode(code) => self.rule_code = code,
            Setting::MaxMemory(bytes) => self.max_memory = bytes,
            Setting::TableBytes(bytes) => self.table_bytes = bytes,
            Setting::Threads(threads) => engine.set_threads(threads),
            Setting::MaxNodes(nodes) => self.max_nodes = nodes,
            Setting::MaxDepth(depth) => self.max_depth = depth,
            Setting::Level(level) => self.level = Some(level),
            Setting::Seed(seed) => self.seed = Some(seed),
            Setting::Pondering(ponders) => self.ponders = ponders,
            Setting::Detail(detail) => self.detail = detail,
            Setting::MessageFormat(format) => self.message_format = format,
            Setting::Weights(path) => load_weights(engine, &path)
                .map_err(|error| format!("weights is unchanged: {}: {error}", path.display()))?,
            Setting::Parameter(name, value) => engine
                .set_parameter(&name, value)
                .map_err(|error| format!("parameter is unchanged: {error}"))?,
        }
        let or_unlimited =
            |bytes: Option<u64>| bytes.and_then(|it| it.try_into().ok()).unwrap_or(usize::MAX);
        let is_limited = self.max_memory.or(self.table_bytes).is_some();
        engine.set_memory(if is_limited { or_unlimited(self.max_memory) } else { DEFAULT_MEMORY });
        engine.max_table_bytes = or_unlimited(self.table_bytes);
        Ok(())
    }

    pub(super) fn rules(&self) -> Rules {
        let rule = match (self.dialect, self.rule_code) {
            (Dialect::Yixin | Dialect::Gomocalc, 2) => Rule::Renju,
            (Dialect::Gomocalc, 5) => Rule::Freestyle,
            (_, code) => return gomocup_rules(code).unwrap_or_default(),
        };
        Rules { rule, is_continuous: false }
    }

    pub(super) fn level(&self) -> Level {
        self.level.unwrap_or(Level::FULL)
    }

    /// The chance in weak play and in openings. With a seed or a node limit it repeats.
    pub(super) fn dice(&self, position: &Position) -> ChaCha8Rng {
        let fresh = || RandomState::new().hash_one(());
        ChaCha8Rng::seed_from_u64(
            position.key() ^ self.seed.or(self.max_nodes).unwrap_or_else(fresh),
        )
    }

    pub(super) fn limits(&self) -> Limits {
        Limits {
            move_time: Some(self.clock.turn),
            time_left: self.clock.left(),
            increment: self.clock.increment,
            overhead: self.clock.overhead(),
            nodes: self.max_nodes,
            depth: self.max_depth,
            ..Limits::default()
        }
    }
}

fn load_weights(engine: &mut Engine, path: &Path) -> Result<(), Box<dyn Error>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() || metadata.len() > MAX_WEIGHTS_FILE {
        return Err("not a file of weights".into());
    }
    Ok(engine.load_weights(&fs::read(path)?)?)
}
