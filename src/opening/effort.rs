//! Many small searches that share the limits of one move.

use std::time::Duration;

use web_time::Instant;

use crate::analysis::Level;
use crate::board::{Point, Position};
use crate::search::{Control, Engine, Limits, MOVES_TO_GO, Report};

/// The most nodes of a candidate's first search. Each further one has twice as many.
const FIRST_NODES: u64 = 256;
const MAX_SEARCHES: i64 = 16;
/// The loss that one doubling of the nodes makes up for.
const WORTH_OF_A_SEARCH: i64 = 6;

pub(crate) struct Effort<'a> {
    engine: &'a mut Engine,
    control: &'a Control,
    started: Instant,
    /// For all the searches, from `started`.
    time: Option<Duration>,
    nodes_left: u64,
    depth: Option<u32>,
    /// Whether a search since the last look has ended for want of nodes or time.
    wants_more: bool,
}

/// What a search has made of a candidate.
pub(super) struct Appraisal<T> {
    /// How far it falls short, as a score.
    pub(super) loss: i64,
    pub(super) finding: T,
}

struct Entrant<C, T> {
    candidate: C,
    appraisal: Option<Appraisal<T>>,
    searches: i64,
    /// Whether more nodes would not change the appraisal.
    is_settled: bool,
}

impl<'a> Effort<'a> {
    pub(crate) fn new(engine: &'a mut Engine, limits: &Limits, control: &'a Control) -> Self {
        let by_clock = limits.time_left.map(|left| left / MOVES_TO_GO);
        let time = limits.move_time.into_iter().chain(by_clock).min();
        Self {
            engine,
            control,
            started: limits.started.unwrap_or_else(Instant::now),
            time: time.map(|time| time.saturating_sub(limits.overhead)),
            nodes_left: limits.nodes.unwrap_or(u64::MAX),
            depth: limits.depth,
            wants_more: false,
        }
    }

    /// Below full strength, each level has half the nodes of the next.
    pub(crate) fn at_level(mut self, level: Level) -> Self {
        if level < Level::FULL {
            self.nodes_left = self.nodes_left.min(1000 << u8::from(level));
        }
        self
    }

    /// Runs `work` on one of so many equal parts of what is left.
    pub(super) fn share<T>(&mut self, parts: u32, work: impl FnOnce(&mut Self) -> T) -> T {
        let (time, spent) = (self.time, self.started.elapsed());
        let kept_nodes = self.nodes_left - self.nodes_left / u64::from(parts);
        self.time = time.map(|time| spent + time.saturating_sub(spent) / parts);
        self.nodes_left -= kept_nodes;
        let result = work(self);
        (self.time, self.nodes_left) = (time, self.nodes_left + kept_nodes);
        result
    }

    /// One search of at most `nodes` nodes.
    pub(super) fn search(&mut self, query: Query, nodes: u64) -> Option<Report> {
        self.search_with(query, nodes, |_| {})
    }

    pub(super) fn search_with(
        &mut self,
        Query { position, lines, excluded }: Query,
        nodes: u64,
        listener: impl FnMut(&Report),
    ) -> Option<Report> {
        let limits = Limits {
            move_time: self.time,
            started: Some(self.started),
            nodes: Some(nodes.min(self.nodes_left)),
            depth: self.depth,
            lines,
            excluded,
            ..Limits::default()
        };
        let report = self.engine.search_with(position, &limits, self.control, listener)?;
        self.nodes_left = self.nodes_left.saturating_sub(report.nodes);
        let is_proven = report.lines.iter().all(|line| line.score.is_proven());
        self.wants_more |= !is_proven && self.depth.is_none_or(|depth| report.depth < depth);
        Some(report)
    }

    fn is_spent(&self) -> bool {
        let is_late = self.time.is_some_and(|time| {
            self.started.elapsed() + Duration::from_millis(1) >= time.mul_f64(0.9)
        });
        is_late || self.nodes_left == 0 || self.control.is_stopped()
    }

    /// The candidate of least loss. Each is appraised with a few nodes, as far as the limits
    /// allow, and those that stay near the best with ever more.
    pub(super) fn narrow<C, T>(
        &mut self,
        candidates: Vec<C>,
        mut appraise: impl FnMut(&mut Self, &C, u64) -> Option<Appraisal<T>>,
    ) -> Option<(C, Appraisal<T>)> {
        let fair_share = self.nodes_left / (2 * candidates.len().max(1) as u64);
        let first_nodes = fair_share.clamp(FIRST_NODES / 4, FIRST_NODES);
        let enter =
            |candidate| Entrant { candidate, appraisal: None, searches: 0, is_settled: false };
        let mut entrants: Vec<Entrant<C, T>> = candidates.into_iter().map(enter).collect();
        let rank = |it: &Entrant<C, T>, worth: i64| {
            it.appraisal.as_ref().map(|appraisal| appraisal.loss + worth * it.searches)
        };
        let best = loop {
            let next =
                (0..entrants.len()).min_by_key(|&it| rank(&entrants[it], WORTH_OF_A_SEARCH))?;
            let entrant = &mut entrants[next];
            if entrant.is_settled {
                break next;
            }
            self.wants_more = false;
            let Some(appraisal) =
                appraise(self, &entrant.candidate, first_nodes << entrant.searches)
            else {
                entrants.remove(next);
                continue;
            };
            if self.is_spent() {
                // A search that was cut short knows less than the one before it.
                entrant.appraisal.get_or_insert(appraisal);
                let ranks = entrants.iter().map(|it| rank(it, -WORTH_OF_A_SEARCH));
                break ranks.zip(0..).filter(|it| it.0.is_some()).min()?.1;
            }
            entrant.appraisal = Some(appraisal);
            entrant.searches += 1;
            entrant.is_settled = entrant.searches == MAX_SEARCHES || !self.wants_more;
        };
        let Entrant { candidate, appraisal, .. } = entrants.swap_remove(best);
        Some((candidate, appraisal?))
    }
}

/// What to search.
pub(super) struct Query<'a> {
    pub(super) position: &'a Position,
    pub(super) lines: usize,
    pub(super) excluded: Vec<Point>,
}

impl<'a> Query<'a> {
    pub(super) const fn best_move(position: &'a Position) -> Self {
        Self { position, lines: 1, excluded: Vec::new() }
    }
}
