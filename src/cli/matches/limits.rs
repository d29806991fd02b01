//! The limits of the engines in a match, which can differ between them.

use anyhow::{Result, ensure};

use super::values::{Bytes, ForEngine, Millis, Seat};
use crate::arena::Contestant;

/// Without a time limit, a hang could not be told from a long search.
const TURN_MS_UNDER_SEARCH_LIMIT: u64 = 60_000;

#[derive(clap::Args)]
#[command(next_help_heading = "Engine options (a value such as 2:100ms is for engine 2 alone)")]
pub(super) struct LimitOptions {
    /// The time for a move [default: 200ms; 60s with --nodes or --depth; none with --match-time]
    #[arg(long, value_name = "TIME")]
    turn_time: Vec<ForEngine<Millis>>,
    /// The time for all of an engine's moves in a game
    #[arg(long, value_name = "TIME")]
    match_time: Vec<ForEngine<Millis>>,
    /// What the match clock gains with each move
    #[arg(long, value_name = "TIME")]
    increment: Vec<ForEngine<Millis>>,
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
}

impl LimitOptions {
    pub(super) fn apply(
        &self,
        players: Vec<Contestant>,
        default_turn_ms: u64,
    ) -> Result<Vec<Contestant>> {
        let seated = Seat::all_of(players.len()).zip(players);
        seated.map(|(seat, player)| self.limit(seat, player, default_turn_ms)).collect()
    }

    fn limit(&self, seat: Seat, usual: Contestant, default_turn_ms: u64) -> Result<Contestant> {
        let mut player = Contestant {
            turn_ms: seat.millis(&self.turn_time)?,
            match_ms: seat.millis(&self.match_time)?.filter(|&it| it > 0),
            increment_ms: seat.millis(&self.increment)?.unwrap_or(0),
            nodes: seat.last(&self.nodes)?.filter(|&it| it > 0),
            depth: seat.last(&self.depth)?.filter(|&it| it > 0),
            memory: seat.last(&self.memory)?.map(|it| it.0).filter(|&it| it > 0),
            threads: seat.last(&self.threads)?.filter(|&it| it > 0),
            ..usual
        };
        if player.match_ms.is_none() {
            ensure!(player.increment_ms == 0, "--increment needs --match-time");
            let is_limit = |it: &String| match it.split_once(' ') {
                Some(("max_node" | "max_depth", count)) => {
                    count.trim().parse().is_ok_and(|it: u64| it > 0)
                }
                _ => false,
            };
            let is_limited = player.nodes.is_some()
                || player.depth.is_some()
                || player.info.iter().any(is_limit);
            let default = if is_limited { TURN_MS_UNDER_SEARCH_LIMIT } else { default_turn_ms };
            player.turn_ms.get_or_insert(default);
        }
        Ok(player)
    }
}
