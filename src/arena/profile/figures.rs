//! What the searches of a profile add up to. This is also the JSON that `--json` prints.

use serde::Serialize;

use super::ProfileSettings;
use super::searcher::{Run, Sample};
use crate::arena::statistics::Spread;
use crate::arena::{VERSION, stored};
use crate::board::{Rule, Size};

#[derive(Serialize)]
pub(crate) struct Profile {
    version: u32,
    #[serde(with = "stored")]
    pub(super) rule: Rule,
    #[serde(with = "stored")]
    pub(super) size: Size,
    pub(super) positions: usize,
    pub(super) threads: u32,
    pub(super) timed_depth: Option<u32>,
    pub(super) engines: Vec<EngineProfile>,
}

#[derive(Serialize)]
pub(super) struct EngineProfile {
    pub name: String,
    #[serde(flatten)]
    pub own: Measures,
    pub peak_memory: Option<u64>,
    /// The first engine's figures over this one's, position by position.
    pub ratios: Option<Ratios>,
    /// Why searches gave no move. They are left out.
    pub failures: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct Ratios {
    #[serde(flatten)]
    pub measures: Measures,
    pub peak_memory: Option<f64>,
}

#[derive(Serialize)]
pub(super) struct Measures<T = Option<Spread>> {
    pub nodes_per_second: T,
    pub depth: T,
    pub ms_to_depth: T,
    /// The nodes a second on all threads over those on one.
    pub scaling: T,
}

/// A figure for each position, where there is one.
type Series = Vec<Option<f64>>;

impl Measures<Series> {
    fn new(single: &Run, threaded: Option<&Run>, timed_depth: Option<u32>) -> Self {
        let speeds = |run: &Run| run.samples.iter().map(|it| it.nodes_per_second).collect();
        let nodes_per_second: Series = speeds(single);
        Self {
            depth: single.samples.iter().map(Sample::depth).collect(),
            ms_to_depth: single.samples.iter().map(|it| it.ms_to(timed_depth?)).collect(),
            scaling: quotients(&threaded.map(speeds).unwrap_or_default(), &nodes_per_second),
            nodes_per_second,
        }
    }

    fn over(&self, other: &Self) -> Self {
        Self {
            nodes_per_second: quotients(&self.nodes_per_second, &other.nodes_per_second),
            depth: quotients(&self.depth, &other.depth),
            ms_to_depth: quotients(&self.ms_to_depth, &other.ms_to_depth),
            scaling: quotients(&self.scaling, &other.scaling),
        }
    }

    fn spreads(&self) -> Measures {
        let [nodes_per_second, depth, ms_to_depth, scaling] =
            [&self.nodes_per_second, &self.depth, &self.ms_to_depth, &self.scaling]
                .map(|series| Spread::of(series.iter().flatten().copied()));
        Measures { nodes_per_second, depth, ms_to_depth, scaling }
    }
}

fn quotients(above: &Series, below: &Series) -> Series {
    above.iter().zip(below).map(|(&above, &below)| Some(above? / below?)).collect()
}

impl Sample {
    fn depth(&self) -> Option<f64> {
        self.depths.last().map(|&(depth, _)| depth.into())
    }

    /// Whether it told of its depths on the way, and not just of the last.
    fn shows_progress(&self) -> bool {
        self.depths.windows(2).any(|pair| pair[0].0 < pair[1].0)
    }

    fn ms_to(&self, depth: u32) -> Option<f64> {
        let reached = self.depths.iter().find(|it| it.0 >= depth);
        reached.filter(|_| self.shows_progress()).map(|&(_, ms)| ms)
    }
}

/// A depth that each engine passes in three positions of four. The last depth of a search may be
/// unfinished.
fn common_depth(runs: &[Run]) -> Option<u32> {
    let usual = runs.iter().filter_map(|run| {
        Spread::of(run.samples.iter().filter(|it| it.shows_progress()).filter_map(Sample::depth))
    });
    usual.map(|depths| (depths.low as u32 - 1).max(1)).min()
}

impl Profile {
    /// `runs` are the engines' on one thread, and then any on more.
    pub(super) fn new(settings: &ProfileSettings, runs: &[Run]) -> Self {
        let (single, threaded) = runs.split_at(settings.engines.len());
        let timed_depth = settings.depth.or_else(|| common_depth(single));
        let series = |engine| Measures::new(&single[engine], threaded.get(engine), timed_depth);
        let profile = |engine: usize| {
            let run = &single[engine];
            let memories = single[0].peak_memory.zip(run.peak_memory);
            let both_runs = [run].into_iter().chain(threaded.get(engine));
            EngineProfile {
                name: settings.engines[engine].name.clone(),
                own: series(engine).spreads(),
                peak_memory: run.peak_memory,
                ratios: (engine > 0).then(|| Ratios {
                    measures: series(0).over(&series(engine)).spreads(),
                    peak_memory: memories.map(|(first, own)| first as f64 / own as f64),
                }),
                failures: both_runs.flat_map(|run| run.failures.clone()).collect(),
            }
        };
        Self {
            version: VERSION,
            rule: settings.rule,
            size: settings.size,
            positions: single[0].samples.len(),
            threads: settings.threads,
            timed_depth,
            engines: (0..single.len()).map(profile).collect(),
        }
    }

    /// Whether an engine gave no move in any position.
    pub(crate) fn has_failed(&self) -> bool {
        let searches = self.positions * self.threads.min(2) as usize;
        self.engines.iter().any(|engine| engine.failures.len() == searches)
    }
}
