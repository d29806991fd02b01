//! A game as the files that other programs open.

use std::fs;
use std::path::Path;
use std::time::Duration;

use super::{Game, Settings};
use crate::record::{Record, Verdict, psq, sgf};

/// Writes `stem.psq` and `stem.sgf`.
pub(super) fn write(stem: &Path, settings: &Settings, game: &Game) -> anyhow::Result<()> {
    let mut record = Record {
        rule: Some(settings.rule),
        black: Some(game.black.clone()),
        white: Some(game.white.clone()),
        title: Some(format!("Game {}", game.number)),
        verdict: Some(game.result.colour().map_or(Verdict::Draw, Verdict::Win)),
        termination: Some(game.reason.clone()),
        ..Record::new(settings.size)
    };
    for played in &game.moves {
        record.push(played.point, played.ms.map(|ms| Duration::from_secs_f64(ms / 1000.0)));
    }
    fs::write(stem.with_extension("sgf"), sgf::write(&record))?;
    if let Some(winner) = game.result.colour() {
        // The times do not show the length of the opening if no engine has moved.
        let first_mover_won = winner.index() == game.opening % 2;
        record.verdict = Some(Verdict::AfterOpening { first_mover_won });
    }
    Ok(fs::write(stem.with_extension("psq"), psq::write(&record)?)?)
}
