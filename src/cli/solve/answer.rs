//! What `solve` says of a position of Gomoku.

use std::time::Duration;

use crate::board::{Position, Size};
use crate::cli::input::{Place, coordinates};
use crate::games::Picture;
use crate::record::{Origin, Record};
use crate::solve::{FirstMoves, Solution, Verdict, Victory};
use crate::text::count;

/// More undecided moves than this are only counted.
const MOST_NAMED: usize = 20;

pub(super) struct Answer {
    pub(super) victory: Victory,
    pub(super) solution: Solution,
    pub(super) seeks_shortest: bool,
    pub(super) first_moves: Option<FirstMoves>,
    pub(super) time: Duration,
}

#[derive(serde::Serialize)]
pub(super) struct Json<'a> {
    #[serde(flatten)]
    place: &'a Place,
    result: &'static str,
    line: Vec<[usize; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shortest: Option<bool>,
    #[serde(flatten)]
    first_moves: Option<FirstMovesJson>,
    nodes: u64,
    ms: f64,
}

#[derive(serde::Serialize)]
struct FirstMovesJson {
    winning_moves: Vec<[usize; 2]>,
    undecided_moves: Vec<[usize; 2]>,
    unique: Option<bool>,
}

impl Answer {
    fn nodes(&self) -> u64 {
        self.solution.nodes + self.first_moves.as_ref().map_or(0, |moves| moves.nodes)
    }

    pub(super) fn json<'a>(&self, place: &'a Place) -> Json<'a> {
        Json {
            place,
            result: match self.solution.verdict {
                Verdict::Win => "win",
                Verdict::NoWin => "no-win",
                Verdict::Unknown => "unknown",
            },
            line: coordinates(&self.solution.line),
            shortest: self.seeks_shortest.then_some(self.solution.is_shortest),
            first_moves: self.first_moves.as_ref().map(|moves| FirstMovesJson {
                winning_moves: coordinates(&moves.winning),
                undecided_moves: coordinates(&moves.undecided),
                unique: moves.is_unique(),
            }),
            nodes: self.nodes(),
            ms: self.time.as_micros() as f64 / 1000.0,
        }
    }

    pub(super) fn for_people(&self, place: &Place, record: &Record, origin: Origin) -> String {
        let position = record.position();
        let first_move = self.solution.line.get(..1).unwrap_or_default();
        let board = Picture::of_position(&position, origin, first_move);
        let sentences = self.sentences(&position, origin).join("\n");
        let nodes = count(self.nodes() as usize, "node", "nodes");
        format!("{}\n{board}{sentences}\n{nodes} in {:.1?}", place.heading(record), self.time)
    }

    fn sentences(&self, position: &Position, origin: Origin) -> Vec<String> {
        let (Solution { line, is_shortest, .. }, size) = (&self.solution, position.size());
        let kind = if self.victory == Victory::Vcf { "VCF" } else { "VCT" };
        let win = format!("{kind} for {}", position.side_to_move());
        let mut sentences = match self.solution.verdict {
            Verdict::Win => vec![format!("A {win}: {}", origin.names(size, line))],
            Verdict::NoWin => return vec![format!("There is no {win}.")],
            Verdict::Unknown => {
                return vec![format!("Unknown: no {win} was found within the limit.")];
            }
        };
        if *is_shortest {
            sentences.push(format!("It is the shortest {kind}, against the longest defence."));
        } else if self.seeks_shortest {
            sentences.push("Unproven: the limit left open whether it is the shortest.".to_owned());
        }
        sentences.extend(self.first_moves.iter().flat_map(|it| first_moves(it, size, origin)));
        sentences
    }
}

fn first_moves(moves: &FirstMoves, size: Size, origin: Origin) -> Vec<String> {
    let uniqueness = match moves.is_unique() {
        Some(true) => "The solution is unique.",
        Some(false) => "The solution is not unique.",
        None => "The solution may be unique.",
    };
    let winning = origin.names(size, &moves.winning);
    let mut sentences = vec![format!("Winning first moves: {winning}. {uniqueness}")];
    let undecided = match moves.undecided.len() {
        0 => return sentences,
        1..=MOST_NAMED => origin.names(size, &moves.undecided),
        many => format!("{many} other moves"),
    };
    sentences.push(format!("Unproven: the limit left {undecided} undecided."));
    sentences
}
