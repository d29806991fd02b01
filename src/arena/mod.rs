//! Engine matches: processes, games, schedules, folders and statistics.

mod announcements;
mod brain;
mod digest;
mod export;
mod folder;
mod game;
mod log;
mod messages;
mod process;
mod runner;
mod schedule;
mod settings;
mod statistics;
mod summary;
mod text;

pub(crate) use digest::Digest;
pub(crate) use folder::{Folder, merge};
pub(crate) use log::Game;
pub(crate) use runner::{Runner, check_commands};
pub(crate) use schedule::Shard;
pub(crate) use settings::{Opening, Player, Settings};
pub(crate) use statistics::{Score, Sprt, SprtState, Verdict};
pub(crate) use summary::{Standing, Summary};

/// The version of a match folder's files and of the JSON summary.
const VERSION: u32 = 1;
