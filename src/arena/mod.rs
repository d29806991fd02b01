//! Engine matches: processes, games, schedules, folders and statistics.

mod announcements;
mod brain;
mod contest;
mod contestant;
mod digest;
mod export;
mod folder;
mod game;
mod log;
mod messages;
pub(crate) mod openings;
mod process;
mod runner;
mod schedule;
mod settings;
mod statistics;
mod summary;
mod tables;
pub(crate) mod text;

pub(crate) use contest::Match;
pub(crate) use contestant::{Contestant, OWN_ENGINE};
use digest::Digest;
use folder::Folder;
pub(crate) use folder::merge;
use log::LoggedGame;
pub(crate) use schedule::Shard;
pub(crate) use settings::MatchSettings;
use statistics::SprtState;
pub(crate) use statistics::{Hypothesis, MatchScore, Sprt};
pub(crate) use summary::Summary;

/// The version of a match folder's files and of the JSON summary.
const VERSION: u32 = 1;
