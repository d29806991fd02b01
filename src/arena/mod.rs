//! Any engine at work: matches with their folders and statistics, profiles, and the check.

mod announcements;
mod brain;
pub(crate) mod check;
mod columns;
mod contest;
mod contestant;
mod digest;
mod export;
mod folder;
mod game;
mod log;
mod messages;
pub(crate) mod openings;
pub(crate) mod page;
mod process;
pub(crate) mod profile;
mod readout;
mod runner;
mod schedule;
mod settings;
mod statistics;
pub(crate) mod stored;
mod summary;
mod tables;
mod text;
mod usage;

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

/// The version of a match folder's files and of the JSON that is printed.
const VERSION: u32 = 1;
