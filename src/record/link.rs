//! The links of Gomocalc and `RenjuPortal`, which hold their moves. Nothing is fetched.

use super::error::quote;
use super::lines::{DataLine, fields, hex_pairs};
use super::title::is_title;
use super::{ReadError, ReadOptions, Record, pos};
use crate::board::Rule;

const GOMOCALC: &str = "gomocalc.com/";
const PORTAL: &str = "renjuportal.com/";

pub(super) fn is_address(text: &str) -> bool {
    text.starts_with("http://") || text.starts_with("https://")
}

pub(super) fn has_link(line: DataLine) -> bool {
    let text = line.text.to_ascii_lowercase();
    text.contains(GOMOCALC) || text.contains(PORTAL)
}

pub(super) fn unknown(line: DataLine) -> ReadError {
    let found = quote(line.text);
    ReadError::at(
        line.number,
        format!("expected a link of Gomocalc or RenjuPortal, found {found}; nothing is fetched"),
    )
}

/// A game for each link of a line. The words around them are skipped, but no moves are.
pub(super) fn read(line: DataLine, options: &ReadOptions) -> Vec<Result<Record, ReadError>> {
    if !has_link(line) && !is_address(line.text) && is_title(line) {
        return Vec::new();
    }
    let read_word = |word: &str| {
        // A sentence or brackets can end right after a link.
        let word = word.trim_end_matches(['.', ')', '>', ']', '\'', '!', '。']);
        let at = |text| DataLine { text, ..line };
        if let Some((_, path)) = word.split_once(GOMOCALC) {
            Some(read_gomocalc(at(path), options))
        } else if let Some((_, path)) = word.split_once(PORTAL) {
            Some(read_portal(at(path)))
        } else {
            (is_address(word) || pos::moves(at(word)) > 0 && pos::is_all_moves(word))
                .then(|| Err(unknown(at(word))))
        }
    };
    let games: Vec<_> = fields(&line.text.to_ascii_lowercase()).filter_map(read_word).collect();
    if games.is_empty() { vec![Err(unknown(line))] } else { games }
}

fn no_moves(path: DataLine) -> ReadError {
    ReadError::at(path.number, format!("the link holds no moves in {}", quote(path.text)))
}

/// `#/h8i9j10`
fn read_gomocalc(path: DataLine, options: &ReadOptions) -> Result<Record, ReadError> {
    let (_, route) = path.text.split_once("#/").ok_or_else(|| no_moves(path))?;
    let text = route.split('?').next().unwrap_or(route).trim_end_matches('/');
    pos::read_standard(DataLine { text, ..path }, options)
}

/// `board?mvs=7786`, from zero at the top left.
fn read_portal(path: DataLine) -> Result<Record, ReadError> {
    let mut parameters = path.text.split(['?', '&', '#']).filter_map(|it| it.split_once('='));
    let (_, moves) =
        parameters.find(|it| matches!(it.0, "mv" | "mvs")).ok_or_else(|| no_moves(path))?;
    let mut record = Record { rule: Some(Rule::Renju), ..Record::default() };
    for pair in hex_pairs(moves) {
        let (name, [x, y]) = pair.map_err(|rest| {
            let cause = format!("expected two hex digits for a move, found {}", quote(rest));
            ReadError::at(path.number, cause)
        })?;
        record.push_checked(record.size.point(x, y), name, path.number)?;
    }
    Ok(record)
}
