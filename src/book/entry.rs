//! All that the book has on one position.

use std::collections::BTreeMap;

use super::{Assessment, Tally};
use crate::board::Point;

const BOARD_TEXTS: &str = "@BTXT@";
/// Stands between the board texts and the comment.
const COMMENT: char = '\x08';
const MAX_TEXT: usize = u16::MAX as usize - Assessment::BYTES;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) assessment: Assessment,
    pub(crate) comment: String,
    /// The words that a GUI shows on the points of moves, by [`super::Site::spot`].
    pub(crate) board_texts: BTreeMap<Point, String>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the texts of a position are longer than the limit of {MAX_TEXT} bytes")]
pub(crate) struct LongText;

impl Entry {
    pub(super) fn from_bytes(bytes: &[u8]) -> Self {
        let text = String::from_utf8_lossy(bytes.get(Assessment::BYTES..).unwrap_or_default());
        let text = text.replace('\0', "");
        let (lines, comment) = match text.strip_prefix(BOARD_TEXTS) {
            Some(rest) => rest.split_once(COMMENT).unwrap_or((rest, "")),
            None => ("", text.as_str()),
        };
        let board_text = |line: &str| Some((spot(line.as_bytes())?, line[2..].to_owned()));
        let board_texts = lines.lines().filter_map(board_text).collect();
        Self { assessment: Assessment::from_bytes(bytes), comment: comment.into(), board_texts }
    }

    pub(super) fn to_bytes(&self) -> Result<Box<[u8]>, LongText> {
        let line =
            |(&spot, text)| String::from_iter(digits(spot).map(char::from)) + String::as_str(text);
        let mut text = self.board_texts.iter().map(line).collect::<Vec<_>>().join("\n");
        let comment = self.comment.replace('\0', "");
        if !text.is_empty() || comment.starts_with(BOARD_TEXTS) {
            text.insert_str(0, BOARD_TEXTS);
            text.extend((!comment.is_empty()).then_some(COMMENT));
        }
        text += &comment;
        let bytes = [&self.assessment.to_bytes(), text.as_bytes()].concat();
        if text.len() > MAX_TEXT { Err(LongText) } else { Ok(bytes.into()) }
    }

    /// Changes the points in the text of a record, whatever its encoding.
    pub(super) fn move_board_texts(text: &mut [u8], to: impl Fn(Point) -> Option<Point>) {
        if text.starts_with(BOARD_TEXTS.as_bytes()) {
            let end = text.iter().position(|&byte| byte == COMMENT as u8).unwrap_or(text.len());
            for line in text[BOARD_TEXTS.len()..end].split_mut(|&byte| byte == b'\n') {
                if let Some(point) = spot(line).and_then(&to) {
                    line[..2].copy_from_slice(&digits(point));
                }
            }
        }
    }

    /// A board text is one word.
    pub(super) fn set_board_text(&mut self, spot: Point, text: &str) {
        match text.trim().replace(|it: char| it.is_whitespace() || it.is_control(), "_") {
            word if word.is_empty() => self.board_texts.remove(&spot),
            word => self.board_texts.insert(spot, word),
        };
    }

    pub(crate) fn tally(&self) -> Tally {
        Tally::split(&self.comment).1
    }

    /// The comment, without the tally.
    pub(crate) fn prose(&self) -> &str {
        Tally::split(&self.comment).0
    }
}

/// The point with which the line of a board text begins.
fn spot(line: &[u8]) -> Option<Point> {
    let [x, y] = line.first_chunk()?.map(|digit| char::from(digit).to_digit(36));
    Point::new(x? as usize, y? as usize)
}

fn digits(spot: Point) -> [u8; 2] {
    [spot.x() as u8, spot.y() as u8].map(|it| if it < 10 { b'0' + it } else { b'A' + it - 10 })
}
