//! The engines on a command line, and the options that can differ between them.

use anyhow::{Result, ensure};

use super::values::{Bytes, ForEngine, Info, Millis, Seat};
use crate::arena::Contestant;
use crate::text::printable;

/// Without a time limit, a hang could not be told from a long search.
const TURN_MS_UNDER_SEARCH_LIMIT: u64 = 60_000;

#[derive(clap::Args)]
#[command(next_help_heading = "Engine options (a value such as 2:100ms is for engine 2 alone)")]
pub(super) struct EngineOptions {
    /// The time for a move [default: 200ms; 60s with --nodes or --depth; none with --match-time]
    #[arg(long, value_name = "TIME")]
    turn_time: Vec<ForEngine<Millis>>,
    /// The time for all of an engine's moves in a game
    #[arg(long, value_name = "TIME")]
    match_time: Vec<ForEngine<Millis>>,
    /// What the match clock gains with each move
    #[arg(long, value_name = "TIME")]
    increment: Vec<ForEngine<Millis>>,
    /// How far an engine may overstep either clock [default: 1s]
    #[arg(long, value_name = "TIME")]
    tolerance: Vec<ForEngine<Millis>>,
    /// The time to answer START, off the clock [default: 10s]
    #[arg(long, value_name = "TIME")]
    startup_time: Vec<ForEngine<Millis>>,
    /// The least time from an engine's move to its next command, for engines that miss a quick one
    #[arg(long, value_name = "TIME")]
    pause: Vec<ForEngine<Millis>>,
    /// The most nodes for a move
    #[arg(long, value_name = "N")]
    nodes: Vec<ForEngine<u64>>,
    /// The greatest search depth
    #[arg(long, value_name = "N")]
    depth: Vec<ForEngine<u32>>,
    /// The memory limit, such as 350MB. An engine that passes it loses the game
    #[arg(long, value_name = "SIZE")]
    memory: Vec<ForEngine<Bytes>>,
    /// The number of search threads
    #[arg(long, value_name = "N")]
    threads: Vec<ForEngine<u32>>,
    /// An INFO line to send at the start of each game: 'KEY VALUE' or KEY=VALUE. Can be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    info: Vec<ForEngine<Info>>,
    /// The name in reports and records [default: the program's file name]
    #[arg(long)]
    name: Vec<ForEngine<String>>,
}

impl EngineOptions {
    pub(super) fn players(
        &self,
        commands: &[String],
        default_turn_ms: u64,
    ) -> Result<Vec<Contestant>> {
        let seats = (1..).map(|number| Seat { number, engines: commands.len() });
        seats.zip(commands).map(|(seat, it)| self.player(seat, it, default_turn_ms)).collect()
    }

    fn player(&self, seat: Seat, command: &str, default_turn_ms: u64) -> Result<Contestant> {
        let usual = Contestant::new(command)?;
        let millis = |values| anyhow::Ok(seat.last(values)?.map(|it: Millis| it.0));
        let mut player = Contestant {
            name: seat.last(&self.name)?.map_or(usual.name, |name| printable(&name)),
            turn_ms: millis(&self.turn_time)?,
            match_ms: millis(&self.match_time)?.filter(|&it| it > 0),
            increment_ms: millis(&self.increment)?.unwrap_or(0),
            tolerance_ms: millis(&self.tolerance)?.unwrap_or(usual.tolerance_ms),
            startup_ms: millis(&self.startup_time)?.unwrap_or(usual.startup_ms),
            pause_ms: millis(&self.pause)?.unwrap_or(0),
            nodes: seat.last(&self.nodes)?.filter(|&it| it > 0),
            depth: seat.last(&self.depth)?.filter(|&it| it > 0),
            memory: seat.last(&self.memory)?.map(|it| it.0).filter(|&it| it > 0),
            threads: seat.last(&self.threads)?.filter(|&it| it > 0),
            info: seat.all(&self.info)?.into_iter().map(|it| it.0).collect(),
            ..usual
        };
        if player.match_ms.is_none() {
            ensure!(player.increment_ms == 0, "--increment needs --match-time");
            let is_limit =
                |it: &String| it.starts_with("max_node ") || it.starts_with("max_depth ");
            let is_limited = player.nodes.is_some()
                || player.depth.is_some()
                || player.info.iter().any(is_limit);
            let default = if is_limited { TURN_MS_UNDER_SEARCH_LIMIT } else { default_turn_ms };
            player.turn_ms.get_or_insert(default);
        }
        Ok(player)
    }
}
