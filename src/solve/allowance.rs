use std::time::Duration;

use web_time::Instant;

use crate::search::Control;

/// The nodes between two looks at the clock.
const CLOCK_INTERVAL: u64 = 2048;

/// Counts nodes, and says when to give up.
pub(super) struct Allowance<'a> {
    nodes: u64,
    max_nodes: u64,
    deadline: Option<Instant>,
    control: Option<&'a Control>,
    next_check: u64,
    spent: bool,
}

impl<'a> Allowance<'a> {
    pub(super) fn new(
        time: Option<Duration>,
        max_nodes: Option<u64>,
        control: Option<&'a Control>,
    ) -> Self {
        Self {
            nodes: 0,
            max_nodes: max_nodes.unwrap_or(u64::MAX),
            deadline: time.and_then(|time| Instant::now().checked_add(time)),
            control,
            next_check: 0,
            spent: false,
        }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    #[inline(always)]
    pub(super) fn is_spent(&self) -> bool {
        self.spent
    }

    #[inline(always)]
    pub(super) fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes >= self.next_check {
            self.check();
        }
    }

    #[cold]
    fn check(&mut self) {
        self.next_check = self.max_nodes.min(self.nodes + CLOCK_INTERVAL);
        self.spent = self.nodes >= self.max_nodes
            || self.control.is_some_and(Control::is_stopped)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
    }

    /// At most `nodes` of what is left.
    pub(super) fn part(&self, nodes: u64) -> Self {
        let max_nodes = self.max_nodes.min(self.nodes.saturating_add(nodes));
        Self { max_nodes, next_check: 0, ..*self }
    }

    /// What is left once a [`Self::part`] has been used.
    pub(super) fn after(mut self, part: &Self) -> Self {
        self.nodes = part.nodes;
        self.check();
        self
    }

    /// Removes the limits. A win that has been found is always written out in full.
    pub(super) fn lift(&mut self) {
        *self = Self { nodes: self.nodes, ..Self::new(None, None, None) };
    }
}
