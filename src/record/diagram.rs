//! Pasted boards: a row a line, with or without coordinates. `RenLib`'s Text Board adds the moves.

use std::iter::from_fn;

use super::lines::DataLine;
use super::{ReadError, ReadOptions, Record, pos};
use crate::board::{Colour, Rule, Size};

const EMPTY: &str = "._+*!·";
const CROSSES: &str = "Xx●";
const NOUGHTS: &str = "Oo○";
/// What can stand between the cells, as do the brackets of our own boards.
const FILLING: &str = "[]()|\",;";

/// Which stones are Black's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BlackSymbol {
    X,
    O,
    /// `X`, unless the letters are small: quintet's `o` is Black.
    Unknown,
}

/// The cells of a line that is a row of a board.
fn cells(line: DataLine<'_>) -> Option<impl Iterator<Item = char> + Clone> {
    // In source code the numbers of the rows are comments.
    let is_margin = |it: char| it.is_ascii_digit() || it.is_whitespace() || it == '"';
    let row = line.text.trim_start_matches("/*").trim_end_matches("*/").trim_matches(is_margin);
    let row = row.trim_start_matches("*/").trim_end_matches("/*").trim_matches(is_margin);
    let is_filling = |it: &char| it.is_whitespace() || FILLING.contains(*it);
    let cells = row.trim_end_matches("\\n").chars().filter(move |it| !is_filling(it));
    let is_cell = |it| [EMPTY, CROSSES, NOUGHTS].iter().any(|symbols| symbols.contains(it));
    (cells.clone().all(is_cell) && cells.clone().count() >= Size::MIN_SIDE).then_some(cells)
}

fn is_row(line: &DataLine) -> bool {
    cells(*line).is_some()
}

/// Whether there are two rows together. One can be an underline.
pub(super) fn is_in<'a>(lines: impl Iterator<Item = DataLine<'a>> + Clone) -> bool {
    lines.clone().zip(lines.skip(1)).any(|(line, next)| is_row(&line) && is_row(&next))
}

pub(super) fn read<'a>(
    lines: impl Iterator<Item = DataLine<'a>>,
    black: BlackSymbol,
    options: &ReadOptions,
) -> impl Iterator<Item = Result<Record, ReadError>> {
    let mut lines = lines.peekable();
    from_fn(move || {
        loop {
            let first = lines.find(is_row)?;
            let mut rows = vec![first];
            let width = cells(first)?.count();
            // A blank line after a whole board parts it from the next.
            let height = options.size.filter(|it| it.width() == width).map_or(width, Size::height);
            while let Some(row) = lines.next_if(|it| {
                is_row(it) && (rows.len() != height || it.number == rows[height - 1].number + 1)
            }) {
                rows.push(row);
            }
            if rows.len() == 1 && cells(first)?.all(|it| EMPTY.contains(it)) {
                continue;
            }
            let below: Vec<_> = from_fn(|| lines.next_if(|it| !is_row(it))).collect();
            let board = read_board(&rows, [width, height], black);
            return Some(board.and_then(|board| with_moves(board, &below)));
        }
    })
}

fn read_board(
    rows: &[DataLine],
    [width, height]: [usize; 2],
    black: BlackSymbol,
) -> Result<Record, ReadError> {
    let error = |cause: String| ReadError::at(rows[0].number, cause);
    let size = Size::new(width, height).map_err(|it| error(it.to_string()))?;
    if rows.len() != height {
        let rows = rows.len();
        return Err(error(format!(
            "the diagram has {rows} rows of {width} points; unless it is square, --size must name it"
        )));
    }
    let mut symbols = Vec::new();
    for &row in rows {
        let length = symbols.len();
        symbols.extend(cells(row).into_iter().flatten());
        if symbols.len() != length + width {
            let cause =
                format!("this row has {} points, and the first {width}", symbols.len() - length);
            return Err(ReadError::at(row.number, cause));
        }
    }
    let crosses = colour_of_crosses(&symbols, black).ok_or_else(|| {
        error(
            "this fits two formats: add --from diagram if x is Black, or --from quintet if o is"
                .into(),
        )
    })?;
    let stones = size.points().zip(symbols).filter(|(_, symbol)| !EMPTY.contains(*symbol));
    let stone = |(point, it)| (point, if CROSSES.contains(it) { crosses } else { !crosses });
    Ok(Record { setup: stones.map(stone).collect(), ..Record::new(size) })
}

fn colour_of_crosses(symbols: &[char], black: BlackSymbol) -> Option<Colour> {
    let count = |letter| symbols.iter().filter(|&&it| it == letter).count() as isize;
    let has_capitals = symbols.iter().any(|&it| !"xo".contains(it) && !EMPTY.contains(it));
    match (black, count('x') - count('o')) {
        (BlackSymbol::O, _) => Some(Colour::White),
        (BlackSymbol::X, _) | (_, 1) => Some(Colour::Black),
        _ if has_capitals || count('x') + count('o') == 0 => Some(Colour::Black),
        (_, -1) => Some(Colour::White),
        _ => None,
    }
}

/// The game that the numbered moves below a board give, which must lead to it.
fn with_moves(board: Record, below: &[DataLine]) -> Result<Record, ReadError> {
    let Some(start) = below.iter().position(|it| it.text.to_lowercase().contains("- text board -"))
    else {
        return Ok(board);
    };
    let is_moves = |line: &&DataLine| pos::number(**line).is_some() && pos::is_all_moves(line.text);
    let options = ReadOptions { size: Some(board.size), ..ReadOptions::default() };
    let mut game = pos::read_lines(below[start..].iter().filter(is_moves).copied(), &options)?;
    game.comment = below.get(start + 1).filter(|it| !is_moves(it)).map(|it| it.text.to_owned());
    let mut stones: Vec<_> = game.moves.iter().map(|it| (it.point, it.colour)).collect();
    stones.sort_by_key(|stone| stone.0);
    if stones.is_empty() {
        Ok(Record { rule: Some(Rule::Renju), ..board })
    } else if stones == board.setup {
        Ok(Record { rule: Some(Rule::Renju), ..game })
    } else {
        Err(ReadError::at(below[start].number, "the moves do not lead to the board above them"))
    }
}
