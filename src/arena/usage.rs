//! The time, depth, nodes and memory of an engine in a match.

use serde::Serialize;

use super::log::{Extremes, LoggedGame, LoggedMove};
use super::readout::Readout;
use super::statistics::Spread;
use crate::board::Colour;

/// Under an opening rule, either engine may have placed any of the first stones.
const NEGOTIATED_STONES: usize = 5;

/// Of one engine in one game.
#[derive(Clone, Debug, Default)]
pub(super) struct Spending {
    moves: usize,
    ms: f64,
    longest_ms: Option<f64>,
    depths: Vec<u32>,
    /// The time of the moves whose speed is known, and the nodes of that time.
    counted_seconds: f64,
    nodes: f64,
    extremes: Extremes,
}

impl Spending {
    pub(super) fn new(game: &LoggedGame, colour: Colour) -> Self {
        let mut spending = Self { extremes: game.extremes[colour.index()], ..Self::default() };
        let first = if game.choices.is_some() { NEGOTIATED_STONES } else { 0 };
        let moves = game.moves.iter().enumerate().skip(first);
        moves.filter(|(ply, _)| ply % 2 == colour.index()).for_each(|(_, it)| spending.add(it));
        spending
    }

    fn add(&mut self, played: &LoggedMove) {
        let Some(ms) = played.ms else { return };
        let readout = Readout::of_lines(&played.messages);
        self.moves += 1;
        self.ms += ms;
        self.longest_ms = Some(self.longest_ms.map_or(ms, |longest| longest.max(ms)));
        self.depths.extend(readout.depth);
        if let Some(speed) = readout.nodes_per_second(ms) {
            self.counted_seconds += ms / 1e3;
            self.nodes += speed * ms / 1e3;
        }
    }
}

/// Of one engine in all its games. What is not known is `None`.
#[derive(Debug, Serialize)]
pub(crate) struct Usage {
    moves: usize,
    pub ms_per_move: Option<f64>,
    pub longest_move_ms: Option<f64>,
    pub least_time_left_ms: Option<i64>,
    /// The median, since proven wins come with any depth.
    pub depth: Option<f64>,
    pub nodes_per_second: Option<f64>,
    pub peak_memory: Option<u64>,
}

impl Usage {
    pub(super) fn new(games: &[&Spending]) -> Self {
        let total = |part: fn(&Spending) -> f64| games.iter().map(|it| part(it)).sum::<f64>();
        let quotient = |sum: f64, count: f64| (count > 0.0).then(|| sum / count);
        let moves = games.iter().map(|it| it.moves).sum();
        let depths = games.iter().flat_map(|it| &it.depths).map(|&depth| f64::from(depth));
        Self {
            moves,
            ms_per_move: quotient(total(|it| it.ms), moves as f64),
            longest_move_ms: games.iter().filter_map(|it| it.longest_ms).reduce(f64::max),
            least_time_left_ms: games.iter().filter_map(|it| it.extremes.least_time_left_ms).min(),
            depth: Spread::of(depths).map(|spread| spread.median),
            nodes_per_second: quotient(total(|it| it.nodes), total(|it| it.counted_seconds)),
            peak_memory: games.iter().filter_map(|it| it.extremes.peak_memory).max(),
        }
    }
}
