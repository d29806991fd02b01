//! The page of a review. Text from a file reaches it only as JSON, and its script sets that as
//! text, never as markup.

use super::{LEGEND, ReviewedMove, outlook};
use crate::board::{Colour, Point, Size};
use crate::record::{Ending, Origin, Record, Ruling};
use crate::search::Score;
use crate::standalone::{STYLES, with_drawing};

/// One game, as `page.js` reads it.
#[derive(serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Page {
    heading: String,
    result: String,
    comment: Option<String>,
    width: usize,
    /// The number of each row, from the top.
    rows: Vec<usize>,
    setup: Vec<Stone>,
    moves: Vec<PageMove>,
    /// Black's win rate after each number of moves.
    win_rates: Vec<f64>,
    decisive: Vec<[usize; 2]>,
}

#[derive(serde::Serialize)]
struct Stone {
    x: usize,
    y: usize,
    colour: String,
    name: String,
}

#[derive(serde::Serialize)]
#[serde(rename_all = "camelCase")]
struct PageMove {
    stone: Stone,
    score: String,
    comment: Option<String>,
    correction: Option<Correction>,
}

#[derive(serde::Serialize)]
struct Correction {
    fault: String,
    certainty: &'static str,
    score: String,
    line: Vec<Stone>,
}

impl Stone {
    fn new(point: Point, colour: Colour, size: Size, origin: Origin) -> Self {
        let (colour, name) = (colour.to_string(), origin.name(size, point));
        Self { x: point.x(), y: point.y(), colour, name }
    }
}

impl Page {
    pub(crate) fn new(
        heading: String,
        record: &Record,
        ruling: &Ruling,
        moves: &[ReviewedMove],
        origin: Origin,
    ) -> Self {
        let size = record.size;
        let stone = |(point, colour)| Stone::new(point, colour, size, origin);
        let page_moves = moves.iter().zip(&record.moves).map(|(reviewed, played)| {
            let colours = [played.colour, !played.colour].into_iter().cycle();
            PageMove {
                stone: stone((played.point, played.colour)),
                score: outlook(reviewed.score),
                comment: played.comment.clone(),
                correction: reviewed.correction().map(|(fault, better)| Correction {
                    fault: fault.to_string(),
                    certainty: reviewed.certainty(),
                    score: outlook(better.score),
                    line: better.moves.iter().copied().zip(colours).map(stone).collect(),
                }),
            }
        });
        let start = moves.first().map_or(0.5, |first| for_black(first.best_score(), first.colour));
        let win_rates = moves.iter().map(|it| for_black(it.score, it.colour));
        let decisive = ruling.ending.iter().flat_map(Ending::points);
        Self {
            heading,
            result: ruling.sentence(origin),
            comment: record.comment.clone(),
            width: size.width(),
            rows: (0..size.height()).map(|y| origin.row(size, y)).collect(),
            setup: record.setup.iter().copied().map(stone).collect(),
            moves: page_moves.collect(),
            win_rates: [start].into_iter().chain(win_rates).collect(),
            decisive: decisive.map(|point| [point.x(), point.y()]).collect(),
        }
    }
}

fn for_black(score: Score, colour: Colour) -> f64 {
    if colour == Colour::Black { score } else { -score }.win_rate()
}

/// The whole page, which needs no other file.
pub(crate) fn html(pages: &[Page]) -> serde_json::Result<String> {
    // Without a `<`, no text can close the element that holds it.
    let games = serde_json::to_string(pages)?.replace('<', "\\u003c");
    Ok(format!(
        include_str!("page.html"),
        style = STYLES,
        script = with_drawing(include_str!("page.js")),
        legend = LEGEND,
        games = games,
    ))
}
