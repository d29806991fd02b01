//! The finished generations, as they are stored and as a table.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::arena::MatchScore;
use crate::board::Rule;
use crate::disk::Versioned;

/// The version of the folder's layout and of its JSON files.
pub(super) const VERSION: u32 = 1;

pub(super) fn versioned<T>(content: T) -> Versioned<T> {
    Versioned { version: VERSION, content }
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Ledger {
    pub(super) generations: Vec<FinishedGeneration>,
}

impl Ledger {
    /// The rules with fewer than `most` generations, each with the number of its next one. The one
    /// that has waited longest is first.
    pub(super) fn due(&self, rules: &[Rule], most: u32) -> Vec<(Rule, u32)> {
        let last = |rule| self.generations.iter().rposition(|row| row.rule == rule);
        let next = |rule| last(rule).map_or(1, |last| self.generations[last].generation + 1);
        let mut due: Vec<_> = rules.iter().map(|&rule| (rule, next(rule))).collect();
        due.retain(|&(_, number)| number <= most);
        due.sort_by_key(|&(rule, _)| last(rule));
        due
    }
}

/// What a candidate learnt from, and its loss on the games that were held back.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Trained {
    pub(super) games: usize,
    pub(super) positions: usize,
    pub(super) value_loss: Option<f64>,
    pub(super) policy_loss: Option<f64>,
}

/// A finished generation.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct FinishedGeneration {
    #[serde(with = "crate::arena::stored")]
    pub(super) rule: Rule,
    pub(super) generation: u32,
    #[serde(flatten)]
    trained: Trained,
    wins: usize,
    losses: usize,
    draws: usize,
    elo: Option<f64>,
    elo_low: Option<f64>,
    elo_high: Option<f64>,
    pub(super) promoted: bool,
    core_hours: f64,
}

impl FinishedGeneration {
    pub(crate) const HEADING: &str = "Rule       Gen    Games  Positions  Value loss  Policy loss  \
        Elo (95%)            Promoted  Core-hours";

    pub(super) fn new(
        rule: Rule,
        generation: u32,
        trained: Trained,
        gate: &MatchScore,
        core_hours: f64,
    ) -> Self {
        let MatchScore { wins, losses, draws, elo, elo_low, elo_high, .. } = *gate;
        let promoted = wins >= losses;
        Self {
            rule,
            generation,
            trained,
            wins,
            losses,
            draws,
            elo,
            elo_low,
            elo_high,
            promoted,
            core_hours,
        }
    }
}

impl fmt::Display for FinishedGeneration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rule, generation, core_hours, .. } = self;
        let Trained { games, positions, value_loss, policy_loss } = self.trained;
        let [value, policy] = [(value_loss, 5), (policy_loss, 4)]
            .map(|(loss, digits)| loss.map_or("-".into(), |loss| format!("{loss:.digits$}")));
        let elo = format!(
            "{:+.0} ({:+.0} to {:+.0})",
            self.elo.unwrap_or_default(),
            self.elo_low.unwrap_or(f64::NEG_INFINITY),
            self.elo_high.unwrap_or(f64::INFINITY)
        );
        let promoted = if self.promoted { "yes" } else { "no" };
        write!(f, "{rule:9} {generation:4} {games:8} {positions:10} {value:>11} {policy:>12}  ")?;
        write!(f, "{elo:20} {promoted:8} {core_hours:11.3}")
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// A generation whose gate was one pair with these half points.
    pub(in crate::train::learn) fn row(
        rule: Rule,
        generation: u32,
        pair: [usize; 2],
    ) -> FinishedGeneration {
        FinishedGeneration::new(
            rule,
            generation,
            Trained::default(),
            &MatchScore::new([pair.to_vec()]),
            0.0,
        )
    }

    #[test]
    fn only_an_even_score_or_better_promotes() {
        let promotes = |pair| row(Rule::Renju, 1, pair).promoted;
        assert_eq!([[0, 1], [0, 2], [1, 2]].map(promotes), [false, true, true]);
    }

    #[test]
    fn the_rules_take_turns_until_each_has_enough() {
        let mut history = Ledger { generations: vec![row(Rule::Caro, 1, [1, 1])] };
        let mut turns = Vec::new();
        while let [(rule, number), ..] = history.due(&[Rule::Caro, Rule::Renju], 2)[..] {
            history.generations.push(row(rule, number, [1, 1]));
            turns.push((rule, number));
        }
        assert_eq!(turns, [(Rule::Renju, 1), (Rule::Caro, 2), (Rule::Renju, 2)]);
    }
}
