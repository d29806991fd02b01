//! The engines on a command line, and how each is to be treated.

use anyhow::Result;

use super::values::{ForEngine, Info, Millis, Seat};
use crate::arena::Contestant;
use crate::text::printable;

#[derive(clap::Args)]
pub(in crate::cli) struct EngineOptions {
    /// How far an engine may overstep either clock [default: 1s]
    #[arg(long, value_name = "TIME")]
    tolerance: Vec<ForEngine<Millis>>,
    /// The time to answer START, off the clock [default: 10s]
    #[arg(long, value_name = "TIME")]
    startup_time: Vec<ForEngine<Millis>>,
    /// The least time from an engine's move to its next command, for engines that miss a quick one
    #[arg(long, value_name = "TIME")]
    pause: Vec<ForEngine<Millis>>,
    /// An INFO line to send at the start of each game: 'KEY VALUE' or KEY=VALUE. Can be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    info: Vec<ForEngine<Info>>,
    /// The name in reports and records [default: the program's file name]
    #[arg(long)]
    name: Vec<ForEngine<String>>,
}

impl EngineOptions {
    pub(in crate::cli) fn players(&self, commands: &[String]) -> Result<Vec<Contestant>> {
        Seat::all_of(commands.len()).zip(commands).map(|(seat, it)| self.player(seat, it)).collect()
    }

    fn player(&self, seat: Seat, command: &str) -> Result<Contestant> {
        let usual = Contestant::new(command)?;
        Ok(Contestant {
            name: seat.last(&self.name)?.map_or(usual.name, |name| printable(&name)),
            tolerance_ms: seat.millis(&self.tolerance)?.unwrap_or(usual.tolerance_ms),
            startup_ms: seat.millis(&self.startup_time)?.unwrap_or(usual.startup_ms),
            pause_ms: seat.millis(&self.pause)?.unwrap_or(0),
            info: seat.all(&self.info)?.into_iter().map(|it| it.0).collect(),
            ..usual
        })
    }
}
