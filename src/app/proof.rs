//! Finding a proof, and playing it out against the user. The page keeps it as SGF.

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::line::Line;
use super::thinking::milliseconds;
use super::tree::FlatTree;
use super::view::names;
use crate::search::Control;
use crate::solve::{Proof, SolveLimits, Verdict, Victory, check, prove_with};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Vcf,
    Vct,
}

#[derive(Deserialize)]
pub(super) struct Search {
    line: FlatTree,
    kind: Kind,
    /// In milliseconds.
    time: u32,
}

impl Search {
    pub(super) fn run(self, memory: usize, control: &Control) -> Result<Value> {
        let position = Line::unfinished(&self.line)?.position;
        let victory = match self.kind {
            Kind::Vcf => Victory::Vcf,
            Kind::Vct => Victory::Vct,
        };
        let limits = SolveLimits { time: Some(milliseconds(self.time)), nodes: None, memory };
        let solution = prove_with(&position, victory, &limits, control);
        if let Some(proof) = &solution.proof {
            check(&position, proof).context("the proof that was found has a gap")?;
        }
        Ok(json!({
            "verdict": match solution.verdict {
                Verdict::Win => "win",
                Verdict::NoWin => "none",
                Verdict::Unknown => "unknown",
            },
            "points": names(position.size(), &solution.line),
            "proof": solution.proof.map(|proof| proof.to_sgf(&position, None)),
        }))
    }
}

/// What the proof plays at the end of `line`, or the defences that it has a line for. Null if the
/// line has left the proof.
pub(super) fn follow(line: &FlatTree, proof: &str) -> Result<Value> {
    let (start, proof) = Proof::from_sgf(proof).next().context("the text holds no proof")??;
    let end = Line::unfinished(line)?.position;
    let next = proof.next_moves(&start, &end);
    Ok(json!(next.map(|points| names(end.size(), &points))))
}
