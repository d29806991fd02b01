use std::sync::atomic::Ordering::Relaxed;

use super::claims::Claims;
use super::clock::Clock;
use super::parameters::{ParameterError, Parameters};
use super::score::win_in;
use super::table::Storage;
use super::threads::{self, MAX_THREADS};
use super::worker::{Shared, Tally, Worker, Workspace};
use super::{Control, Limits, Report, Sampling, Score, Variation};
use crate::board::{Point, Position};
use crate::eval::{Weights, WeightsError};
use crate::simd::{CodePath, dispatch};

pub(crate) const DEFAULT_MEMORY: usize = 256 << 20;
/// The program, its weights and its stacks.
const RESERVED_MEMORY: usize = 10 << 20;
const MIN_TABLE: usize = 64 << 10;
/// The table for each node that a search may visit: enough for the searches of several moves.
const TABLE_BYTES_PER_NODE: f64 = 32.0;
const NODES_PER_SECOND: f64 = 2e6;

/// A searcher, with what it remembers from earlier searches.
///
/// On one thread, and under a node or depth limit, the same calls always give the same results.
pub struct Engine {
    storage: Storage,
    /// The size last asked of `storage`, which may have got less.
    table_bytes: usize,
    workspaces: Vec<Workspace>,
    threads: usize,
    memory: usize,
    /// A limit on the table alone.
    pub(crate) max_table_bytes: usize,
    loaded_weights: Vec<Weights>,
    pub(crate) parameters: Parameters,
    pub(crate) sampling: Sampling,
    pub(crate) code_path: CodePath,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { threads, memory, .. } = self;
        f.debug_struct("Engine")
            .field("threads", threads)
            .field("memory", memory)
            .finish_non_exhaustive()
    }
}

impl Engine {
    /// An engine with one thread and a limit of 256 MB. It takes no memory until it searches.
    #[must_use]
    pub fn new() -> Self {
        Self {
            storage: Storage::default(),
            table_bytes: 0,
            workspaces: Vec::new(),
            threads: 1,
            memory: DEFAULT_MEMORY,
            max_table_bytes: usize::MAX,
            loaded_weights: Vec::new(),
            parameters: Parameters::default(),
            sampling: Sampling::default(),
            code_path: CodePath::detect(),
        }
    }

    /// Sets the number of threads, from 1 to 256. Fewer run if the memory limit demands it, and
    /// only one in WebAssembly.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads.clamp(1, MAX_THREADS);
    }

    /// Limits the memory of a process that holds one engine. The table takes as much of it as
    /// the searches can use, and less if the system refuses that. A limit under 14 MB is not met.
    pub fn set_memory(&mut self, bytes: usize) {
        self.memory = bytes;
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.storage = Storage::default();
        self.table_bytes = 0;
        self.workspaces.iter_mut().for_each(Workspace::forget);
    }

    /// Replaces the weights of the rule that the file was trained for.
    ///
    /// # Errors
    /// If `file` is not a whole file of weights. The engine is then unchanged.
    pub fn load_weights(&mut self, file: &[u8]) -> Result<(), WeightsError> {
        self.set_weights(Weights::from_bytes(file)?);
        Ok(())
    }

    pub(crate) fn set_weights(&mut self, weights: Weights) {
        self.loaded_weights.retain(|old| old.rule() != weights.rule());
        self.loaded_weights.push(weights);
        self.clear();
    }

    pub(crate) fn set_parameter(&mut self, name: &str, value: i32) -> Result<(), ParameterError> {
        self.parameters.set(name, value)
    }

    /// Finds the best move for the side to move.
    ///
    /// Gives `None` if every point is occupied or excluded, and a foul only if nothing else is left.
    /// Once a five stands on the board there is nothing to search, and the move scores zero.
    pub fn search(&mut self, position: &Position, limits: &Limits) -> Option<Report> {
        self.search_with(position, limits, &Control::default(), |_| {})
    }

    /// Like [`Self::search`], but obeys `control`, and tells `listener` of each iteration.
    pub fn search_with(
        &mut self,
        position: &Position,
        limits: &Limits,
        control: &Control,
        mut listener: impl FnMut(&Report),
    ) -> Option<Report> {
        let mut tell = |report: &Report| listener(&report.clone().calibrated());
        self.raw_search_with(position, limits, control, &mut tell).map(Report::calibrated)
    }

    /// Like [`Self::search`], but the scores are on the network's own scale.
    pub(crate) fn raw_search(&mut self, position: &Position, limits: &Limits) -> Option<Report> {
        self.raw_search_with(position, limits, &Control::default(), &mut |_| {})
    }

    pub(crate) fn raw_search_with(
        &mut self,
        root: &Position,
        limits: &Limits,
        control: &Control,
        listener: &mut dyn FnMut(&Report),
    ) -> Option<Report> {
        if root.five_on_board().is_some() {
            return unsearched(root, limits, Score::default());
        }
        self.prepared(root, limits, control, |path, shared, workspaces| {
            let forced_foul = || unsearched(root, limits, Score(-win_in(2)));
            let mut report =
                threads::search(path, shared, workspaces, listener).or_else(forced_foul)?;
            report.nodes = shared.progress.nodes.load(Relaxed);
            report.time = shared.clock.elapsed();
            Some(report)
        })
    }

    /// A few positions from the tree of the last search, each as the moves from its root.
    pub(crate) fn glimpses(&self) -> impl Iterator<Item = &[Point]> {
        self.workspaces.iter().flat_map(|space| space.glimpses.iter())
    }

    /// The number of moves near the stones that let the opponent win by continuous fours.
    pub(crate) fn count_moves_that_allow_vcf(&mut self, root: &Position) -> usize {
        let limits = Limits { depth: Some(1), ..Limits::default() };
        self.prepared(root, &limits, &Control::default(), |path, shared, workspaces| {
            dispatch!(path, simd => {
                Worker::new(simd, shared, &mut workspaces[0]).count_moves_that_allow_vcf()
            })
        })
    }

    /// Runs `work` with the memory and the weights for a search of `root`.
    pub(super) fn prepared<R>(
        &mut self,
        root: &Position,
        limits: &Limits,
        control: &Control,
        work: impl FnOnce(CodePath, &Shared, &mut [Workspace]) -> R,
    ) -> R {
        let clock = Clock::start(root, limits, control);
        self.take_memory(limits, &clock);
        let embedded = Weights::embedded(root.rule());
        let loaded = self.loaded_weights.iter().find(|weights| weights.plays(root.rule()));
        let shared = Shared {
            root,
            limits,
            clock,
            table: self.storage.table(),
            weights: loaded.unwrap_or(&embedded),
            parameters: self.parameters,
            sampling: self.sampling,
            progress: Tally::default(),
            claims: (self.workspaces.len() > 1).then(Claims::new),
        };
        work(self.code_path, &shared, &mut self.workspaces)
    }

    /// A table no larger than the search can fill stays in the caches and needs few pages.
    fn take_memory(&mut self, limits: &Limits, clock: &Clock) {
        let available = self.memory.saturating_sub(RESERVED_MEMORY);
        let threads = self.threads.min(available / 2 / Workspace::BYTES).max(1);
        self.workspaces.resize_with(threads, Workspace::new);

        let left = available.saturating_sub(threads * Workspace::BYTES);
        let most = left.min(self.max_table_bytes).max(MIN_TABLE);
        let by_time =
            clock.budget().map(|it| it.deadline.as_secs_f64() * NODES_PER_SECOND * threads as f64);
        let by_depth = limits.depth.map(|depth| 2f64.powi(depth.min(64) as i32 + 7));
        let bounds = [by_time, by_depth, limits.nodes.map(|nodes| nodes as f64)];
        let nodes = bounds.into_iter().flatten().fold(f64::MAX, f64::min);
        let wanted = ((nodes * TABLE_BYTES_PER_NODE) as usize).clamp(MIN_TABLE, most);
        if self.table_bytes > most || self.table_bytes < wanted - wanted / 3 {
            self.storage.resize(wanted);
            self.table_bytes = wanted;
        }
    }
}

fn unsearched(root: &Position, limits: &Limits, score: Score) -> Option<Report> {
    let lines = vec![Variation { score, moves: vec![root.plain_move(&limits.excluded)?] }];
    Some(Report { depth: 1, seldepth: 1, nodes: 0, time: std::time::Duration::ZERO, lines })
}
