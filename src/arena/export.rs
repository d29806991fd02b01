//! A game as the files that other programs open.

use std::path::Path;
use std::time::Duration;

use super::{LoggedGame, MatchSettings};
use crate::disk;
use crate::record::{Record, RecordedResult, psq, sgf};

/// Writes `stem.psq` and `stem.sgf`.
pub(super) fn write(
    stem: &Path,
    settings: &MatchSettings,
    game: &LoggedGame,
) -> anyhow::Result<()> {
    let mut record = Record {
        rule: Some(settings.rule),
        black: Some(game.black.clone()),
        white: Some(game.white.clone()),
        title: Some(format!("Game {}", game.number)),
        result: Some(game.result.colour().map_or(RecordedResult::Draw, RecordedResult::Win)),
        termination: Some(game.reason.clone()),
        ..Record::new(settings.size)
    };
    for played in &game.moves {
        record.push(played.point, played.ms.map(|ms| Duration::from_secs_f64(ms / 1000.0)));
    }
    disk::replace(&stem.with_extension("sgf"), sgf::write(&record).as_bytes())?;
    if let Some(winner) = game.result.colour() {
        // The times do not show the length of the opening if no engine has moved.
        let first_mover_won = winner.index() == game.opening % 2;
        record.result = Some(RecordedResult::AfterOpening { first_mover_won });
    }
    disk::replace(&stem.with_extension("psq"), psq::write(&record)?.as_bytes())
}
