//! What the check demands, and how an engine met it.

use std::fmt;

use serde::Serialize;

use crate::arena::VERSION;
use crate::text::count;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Force {
    /// The protocol or the tournament demands it.
    Requirement,
    /// An engine may do otherwise, though it will not work everywhere.
    Advice,
}

pub(super) const PISKVORK: &str = "Piskvork";
pub(super) const JUDGE: &str = "the Gomocup judge";
pub(super) const CLI: &str = "c-gomoku-cli";
pub(super) const QPISKVORK: &str = "qpiskvork";
pub(super) const YIXIN: &str = "Yixin-Board";
pub(super) const EVERY_MANAGER: &[&str] = &[PISKVORK, JUDGE, CLI, QPISKVORK, YIXIN];

/// The managers that a failure would break.
pub(super) type Managers = &'static [&'static str];

#[derive(Clone, Debug, Serialize)]
pub(super) struct Demand {
    #[serde(rename = "case")]
    pub name: String,
    #[serde(rename = "demand")]
    pub words: String,
    #[serde(rename = "kind")]
    pub force: Force,
    pub breaks: Managers,
}

impl Force {
    pub(super) fn demand(self, name: &str, words: &str, breaks: Managers) -> Demand {
        Demand { name: name.to_owned(), words: words.to_owned(), force: self, breaks }
    }
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "result", rename_all = "snake_case")]
pub(super) enum Mark {
    Passed,
    Failed { reason: String, exchange: Vec<String> },
    Skipped { reason: String },
}

#[derive(Debug, Serialize)]
pub(crate) struct Finding {
    #[serde(flatten)]
    pub(super) demand: Demand,
    #[serde(flatten)]
    pub(super) mark: Mark,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Demand { name, words, force, breaks } = &self.demand;
        let (reason, exchange) = match &self.mark {
            Mark::Passed => return write!(f, "ok      {name}: {words}"),
            Mark::Skipped { reason } => return write!(f, "skipped {name}: it {reason}"),
            Mark::Failed { reason, exchange } => (reason, exchange),
        };
        let label = if *force == Force::Requirement { "FAILED" } else { "advice" };
        writeln!(f, "{label}  {name}: {words}\n        It {reason}.")?;
        if !breaks.is_empty() {
            writeln!(f, "        This breaks {}.", breaks.join(", "))?;
        }
        exchange.iter().try_for_each(|line| writeln!(f, "          {line}"))
    }
}

/// This is also the JSON that `--json` prints.
#[derive(Serialize)]
pub(crate) struct CheckReport {
    version: u32,
    engine: String,
    /// Whether it meets every requirement.
    pub(crate) passed: bool,
    cases: Vec<Finding>,
}

impl CheckReport {
    pub(super) fn new(engine: String, cases: Vec<Finding>) -> Self {
        let passed = failures(&cases, Force::Requirement) == 0;
        Self { version: VERSION, engine, passed, cases }
    }
}

fn failures(cases: &[Finding], force: Force) -> usize {
    let failed = cases.iter().filter(|it| matches!(it.mark, Mark::Failed { .. }));
    failed.filter(|it| it.demand.force == force).count()
}

impl fmt::Display for CheckReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let passed = self.cases.iter().filter(|it| matches!(it.mark, Mark::Passed)).count();
        let [required, advised] =
            [Force::Requirement, Force::Advice].map(|force| failures(&self.cases, force));
        write!(
            f,
            "{}: {passed} of {} cases passed, {} failed, {} of advice",
            self.engine,
            self.cases.len(),
            count(required, "requirement", "requirements"),
            count(advised, "piece", "pieces"),
        )
    }
}
