//! A profile, for people to read.

use std::fmt;

use super::Profile;
use super::figures::{EngineProfile, Measures};
use crate::arena::columns::{Table, megabytes, milliseconds, or_dash, whole};
use crate::arena::statistics::Spread;
use crate::text::count;

fn ratio(value: f64) -> String {
    format!("{value:.2}")
}

impl Profile {
    /// A row for each engine, and one for each ratio.
    fn add_rows(
        &self,
        table: &mut Table,
        title: &str,
        own: impl Fn(&EngineProfile) -> Vec<String>,
        ratios: impl Fn(&EngineProfile) -> Vec<String>,
    ) {
        table.add(title, [""; 0]);
        for engine in &self.engines {
            table.add(&format!("  {}", engine.name), own(engine));
        }
        for engine in &self.engines[1..] {
            table.add(&format!("  {} / {}", self.engines[0].name, engine.name), ratios(engine));
        }
    }

    fn table(&self) -> Table {
        let mut table = Table::new(["Median", "Middle half", "Positions"]);
        let mut add = |title: &str, pick: fn(&Measures) -> Option<Spread>, show| {
            let own = |it: &EngineProfile| cells(pick(&it.own), show);
            let ratios = |it: &EngineProfile| {
                cells(it.ratios.as_ref().and_then(|it| pick(&it.measures)), ratio)
            };
            self.add_rows(&mut table, title, own, ratios);
        };
        add("Nodes a second", |it| it.nodes_per_second, whole as fn(f64) -> String);
        add("Depth", |it| it.depth, |depth| format!("{depth:.1}"));
        if let Some(depth) = self.timed_depth {
            add(&format!("Time to depth {depth}"), |it| it.ms_to_depth, milliseconds);
        }
        if self.threads > 1 {
            add(&format!("Speed of {} threads to 1", self.threads), |it| it.scaling, ratio);
        }
        self.add_rows(
            &mut table,
            "Peak memory",
            |it| vec![or_dash(it.peak_memory.map(megabytes))],
            |it| vec![or_dash(it.ratios.as_ref().and_then(|it| it.peak_memory).map(ratio))],
        );
        table
    }
}

fn cells(spread: Option<Spread>, show: fn(f64) -> String) -> Vec<String> {
    let Some(Spread { median, low, high, count }) = spread else { return vec![or_dash(None)] };
    vec![show(median), format!("{} to {}", show(low), show(high)), count.to_string()]
}

/// Why an engine's rows are empty.
fn silence(measures: &Measures, timed_depth: Option<u32>) -> Option<String> {
    let Measures { nodes_per_second, depth, ms_to_depth, .. } = measures;
    Some(match (nodes_per_second, depth, ms_to_depth, timed_depth) {
        (None, None, ..) => "nothing. `MESSAGE depth 9 nodes 12345` before a move would do".into(),
        (None, ..) => "no nodes".into(),
        (_, None, ..) => "no depth".into(),
        (.., None, Some(depth)) => format!("no depth of {depth} in the course of a search"),
        (.., None, None) => "only the last depth of a search".into(),
        _ => return None,
    })
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let positions = count(self.positions, "position", "positions");
        writeln!(f, "{} on {}: {positions}\n\n{}", self.rule, self.size, self.table())?;
        for EngineProfile { name, own, failures, .. } in &self.engines {
            if let Some(first) = failures.first() {
                let searches = count(failures.len(), "search", "searches");
                writeln!(f, "warning: {name} failed in {searches}, left out here. It {first}")?;
            }
            if let Some(silence) = silence(own, self.timed_depth) {
                writeln!(f, "{name} reports {silence}")?;
            }
        }
        Ok(())
    }
}
