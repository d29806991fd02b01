//! A match's report as one page. Names and engines' words reach it only as JSON, and its script
//! sets them as text, never as markup.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;

use super::columns::{Table, or_dash};
use super::log::{LoggedGame, LoggedMove, Winner};
use super::readout::Readout;
use super::summary::Standing;
use super::{MatchScore, MatchSettings, SprtState, Summary, folder, tables};
use crate::disk;
use crate::standalone::{STYLES, with_drawing};

/// As `page.js` reads it.
#[derive(Serialize)]
struct Page<'a> {
    title: String,
    heading: String,
    tables: [Table; 3],
    remarks: String,
    sprt: Option<PageSprt<'a>>,
    width: usize,
    height: usize,
    games: Vec<PageGame>,
}

#[derive(Serialize)]
struct PageSprt<'a> {
    #[serde(flatten)]
    state: SprtState,
    sentence: String,
    course: &'a [f64],
}

#[derive(Serialize)]
struct PageGame {
    number: usize,
    black: String,
    white: String,
    result: Winner,
    reason: String,
    forfeited: bool,
    moves: Vec<PageMove>,
}

/// Column, row, milliseconds and depth. A long match has a million, so they have no keys.
#[derive(Serialize)]
struct PageMove(u8, u8, Option<u32>, Option<u32>);

impl From<LoggedGame> for PageGame {
    fn from(game: LoggedGame) -> Self {
        let LoggedGame { number, black, white, result, cause, reason, moves, .. } = game;
        let page_move = |LoggedMove { point, ms, messages }| {
            let (ms, depth) = (ms.map(|ms| ms.round() as u32), Readout::of_lines(&messages).depth);
            PageMove(point.x() as u8, point.y() as u8, ms, depth)
        };
        let moves = moves.into_iter().map(page_move).collect();
        Self { number, black, white, result, reason, forfeited: cause.is_forfeit(), moves }
    }
}

/// Refuses a path that cannot be written, or that the match needs.
pub(crate) fn check_path(path: &Path, folders: &[PathBuf]) -> Result<()> {
    let vital: Vec<_> = folders.iter().flat_map(|it| folder::vital_files(it)).collect();
    disk::check_output(path, vital.iter().map(PathBuf::as_path))
}

/// Writes the summary, with the games of `folders`, as a page that needs no other file.
pub(crate) fn write(
    path: &Path,
    settings: &MatchSettings,
    summary: &Summary,
    folders: &[PathBuf],
) -> Result<()> {
    let mut games = BTreeMap::new();
    for folder in folders {
        folder::read_log(folder, |game| {
            games.insert(game.number, PageGame::from(game));
            Ok(())
        })?;
    }
    let mut remarks = String::new();
    tables::remarks(&mut remarks, summary)?;
    let Summary { engines, sprt_course: course, .. } = summary;
    let page = Page {
        title: engines.iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join(" – "),
        heading: tables::heading(settings, summary),
        tables: [score_table(engines), tables::cross_table(engines), tables::usage_table(engines)],
        remarks,
        sprt: summary.sprt.map(|state| PageSprt { state, sentence: state.to_string(), course }),
        width: settings.size.width(),
        height: settings.size.height(),
        games: games.into_values().collect(),
    };
    let html = format!(
        include_str!("page.html"),
        style = [STYLES, include_str!("page.css")].concat(),
        script = with_drawing(include_str!("page.js")),
        // Without a `<`, no text can close the element that holds it.
        report = serde_json::to_string(&page)?.replace('<', "\\u003c"),
    );
    disk::replace(path, html.as_bytes())
}

fn score_table(engines: &[Standing]) -> Table {
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    let cells = |score: &MatchScore| {
        let low = score.elo_low.unwrap_or(f64::NEG_INFINITY);
        let high = score.elo_high.unwrap_or(f64::INFINITY);
        [
            Some(tables::tally(score)),
            score.share().map(percent),
            score.elo.map(|elo| format!("{elo:+.1}")),
            score.elo.map(|_| format!("{low:+.1} to {high:+.1}")),
            tables::normalised_elo(score),
            score.los.map(percent),
        ]
        .map(or_dash)
    };
    let mut table = Table::new(["Games", "Score", "Elo", "95% interval", "Normalised Elo", "LOS"]);
    for standing in engines {
        table.add(&standing.name, cells(&standing.score));
        for (left_out, rest) in standing.narrower_scores() {
            table.add(&format!("… without {left_out}"), cells(rest));
        }
    }
    table
}
