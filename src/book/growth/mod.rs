//! Growing a book where that matters most.
//!
//! One step searches a position without the moves that already have values, and stores the best
//! of the rest. So a leaf gets its first move, and any other position one more. All that decides
//! the next step is in the book, which is how a run resumes.

mod graph;

use std::num::NonZero;

use graph::Graph;

use super::{Assessment, Book, Site};
use crate::batch;
use crate::search::{Control, Engine, Limits};

#[derive(Clone, Copy)]
pub(crate) struct Plan {
    /// For each search.
    pub(crate) nodes: u64,
    /// How far from the root a move may lie.
    pub(crate) plies: usize,
    pub(crate) threads: Option<u16>,
}

pub(crate) struct Growth {
    plan: Plan,
    root: Site,
    graph: Graph,
}

impl Growth {
    pub(crate) fn new(root: Site, plan: Plan) -> Self {
        Self { plan, graph: Graph::new(root.clone()), root }
    }

    /// Must follow any change that others make to the book.
    pub(crate) fn reread(&mut self) {
        self.graph = Graph::new(self.root.clone());
    }

    /// Takes up to `most` steps at once, and gives their number. None means that nothing is left
    /// to search, or that `control` has stopped them.
    pub(crate) fn round(
        &mut self,
        book: &mut Book,
        most: usize,
        control: &Control,
    ) -> anyhow::Result<usize> {
        let Plan { nodes, plies, threads } = self.plan;
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        // Enough to keep the cores busy, and to make the choosing a small part of the work.
        let count = (4 * threads.map_or_else(cores, usize::from)).max(self.graph.len() / 1024);
        let steps = self.graph.most_useful(book, count.min(most), plies);
        let search = |step: &graph::Step| {
            let excluded = step.excluded.clone();
            let limits = Limits { nodes: Some(nodes), excluded, ..Limits::default() };
            let report = Engine::new().search_with(&step.position, &limits, control, |_| {});
            (!control.is_stopped()).then_some(report)
        };
        let mut taken = 0;
        batch::in_order(&steps, threads, search, |step, finished| {
            if let Some(report) = finished {
                self.graph.take_in(book, step, report.as_ref());
                taken += 1;
            }
            Ok(())
        })?;
        Ok(taken)
    }

    /// The best move from the root so far, and what the book says of it.
    pub(crate) fn best(&self, book: &Book) -> Option<(crate::board::Point, Assessment)> {
        let best = book.distinct_children(&self.root).into_iter().next()?;
        Some((best.point, best.entry.assessment))
    }
}
