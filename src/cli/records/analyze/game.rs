//! The review of one game.

use std::io::{self, Write};

use indicatif::ProgressBar;

use super::{Analyze, LineJson, MOVE_TIME, ScoreJson, describe};
use crate::analysis::review::{self, Fault, ReviewedMove};
use crate::board::Size;
use crate::cli::records::drawing::{Drawing, names};
use crate::cli::records::input::Game;
use crate::cli::records::summary;
use crate::record::{Origin, Ruling};

#[derive(serde::Serialize)]
struct Json<'a> {
    file: &'a str,
    game: usize,
    result: &'static str,
    review: Vec<MoveJson>,
}

#[derive(serde::Serialize)]
struct MoveJson {
    colour: String,
    point: [usize; 2],
    #[serde(flatten)]
    score: ScoreJson,
    fault: Option<String>,
    better: Option<LineJson>,
}

pub(super) fn review(command: &Analyze, game: &Game, ruling: &Ruling) -> Vec<ReviewedMove> {
    let legal_moves = ruling.position.stones().len() - game.record.setup.len();
    let progress = ProgressBar::new(legal_moves as u64);
    let (mut engine, limits) = (command.engine(), command.limits(MOVE_TIME));
    let mut moves =
        review::review(&mut engine, &ruling.position, legal_moves, &limits, || progress.inc(1));
    progress.finish_and_clear();
    // A tournament's opening, which takes no time, is no choice of the players.
    let opening =
        game.record.moves.iter().position(|it| it.time.is_some_and(|time| !time.is_zero()));
    for given in moves.iter_mut().take(opening.unwrap_or(0)) {
        given.fault.take_if(|fault| *fault == Fault::Mistake);
    }
    moves
}

pub(super) const fn fault_name(fault: Fault) -> &'static str {
    match fault {
        Fault::MissedWin => "missed win",
        Fault::LosingMove => "losing move",
        Fault::Mistake => "mistake",
    }
}

pub(super) fn print(
    command: &Analyze,
    game: &Game,
    ruling: &Ruling,
    moves: &[ReviewedMove],
) -> anyhow::Result<()> {
    let text = if command.json {
        let (result, review) =
            (summary::result_word(ruling), moves.iter().map(move_json).collect());
        serde_json::to_string(&Json { file: &game.file, game: game.number, result, review })?
    } else {
        for_people(ruling, moves, command.input.origin())
    };
    Ok(writeln!(io::stdout(), "{text}")?)
}

fn move_json(played: &ReviewedMove) -> MoveJson {
    MoveJson {
        colour: played.colour.to_string(),
        point: [played.point.x(), played.point.y()],
        score: played.score.into(),
        fault: played.fault.map(|fault| fault_name(fault).replace(' ', "-")),
        better: played.correction().map(|(_, line)| line.into()),
    }
}

fn for_people(ruling: &Ruling, moves: &[ReviewedMove], origin: Origin) -> String {
    let decisive = ruling.decisive_points();
    let board = Drawing::new(&ruling.position, origin).bracket(&decisive);
    let size = ruling.position.size();
    let faults: Vec<_> = moves
        .iter()
        .zip(1..)
        .filter_map(|(it, number)| fault_row(it, number, size, origin))
        .collect();
    let faults = if faults.is_empty() { "No mistake found.".to_owned() } else { faults.join("\n") };
    format!("{board}{}\n{faults}", summary::result(ruling, origin))
}

fn fault_row(played: &ReviewedMove, number: usize, size: Size, origin: Origin) -> Option<String> {
    let (fault, better) = played.correction()?;
    Some(format!(
        "{number:>3}. {} {:<3}  {} ({}). Better ({}): {}",
        played.colour,
        origin.name(size, played.point),
        fault_name(fault),
        describe(played.score),
        describe(better.score),
        names(&better.moves, size, origin),
    ))
}
