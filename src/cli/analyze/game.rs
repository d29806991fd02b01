//! The review of one game.

use std::io;

use indicatif::ProgressBar;

use super::{Arguments, LineJson, MOVE_TIME, ScoreJson};
use crate::analysis::{LEGEND, ReviewedMove, review_record};
use crate::board::Size;
use crate::cli::input::Place;
use crate::console;
use crate::games::Picture;
use crate::opening::OpeningName;
use crate::record::{Origin, Record, Ruling};
use crate::search::{Control, Engine};

#[derive(serde::Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    place: &'a Place,
    result: &'static str,
    opening: Option<OpeningName>,
    review: Vec<MoveJson>,
}

#[derive(serde::Serialize)]
struct MoveJson {
    colour: String,
    point: [usize; 2],
    #[serde(flatten)]
    score: ScoreJson,
    fault: Option<String>,
    proven: bool,
    better: Option<LineJson>,
}

pub(super) fn review(
    arguments: &Arguments,
    engine: &mut Engine,
    record: &Record,
    ruling: &Ruling,
) -> Vec<ReviewedMove> {
    let progress = ProgressBar::no_length();
    let limits = arguments.limits(MOVE_TIME);
    let moves = review_record(engine, record, ruling, &limits, &Control::default(), |all| {
        progress.set_length(all as u64);
        progress.inc(1);
    });
    progress.finish_and_clear();
    moves
}

pub(super) fn print(
    arguments: &Arguments,
    place: &Place,
    ruling: &Ruling,
    moves: &[ReviewedMove],
) -> io::Result<()> {
    if !arguments.json {
        return console::print(for_people(ruling, moves, arguments.input.origin()));
    }
    let review = moves.iter().map(move_json).collect();
    let opening = OpeningName::of(&ruling.position);
    console::print_json(&Json { place, result: ruling.result_name(), opening, review })
}

fn move_json(played: &ReviewedMove) -> MoveJson {
    MoveJson {
        colour: played.colour.to_string(),
        point: [played.point.x(), played.point.y()],
        score: played.score.into(),
        fault: played.fault.map(|fault| fault.to_string().replace(' ', "-")),
        proven: played.is_proven(),
        better: played.correction().map(|(_, line)| line.into()),
    }
}

fn for_people(ruling: &Ruling, moves: &[ReviewedMove], origin: Origin) -> String {
    let board = Picture::of_ruling(ruling, origin);
    let size = ruling.position.size();
    let faults: Vec<_> = moves
        .iter()
        .zip(1..)
        .filter_map(|(it, number)| fault_row(it, number, size, origin))
        .collect();
    let last = if faults.is_empty() { "No mistake found." } else { LEGEND };
    format!("{board}{}\n{}{last}", ruling.sentence(origin), faults.concat())
}

fn fault_row(played: &ReviewedMove, number: usize, size: Size, origin: Origin) -> Option<String> {
    let (remark, point) = (played.remark(size, origin)?, origin.name(size, played.point));
    Some(format!("{number:>3}. {} {point:<3}  {remark}\n", played.colour))
}
