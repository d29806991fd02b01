//! The rows that people type above their moves.

use super::lines::DataLine;

/// Whether a line is words, a date or an underline. A mistyped move must not pass for one.
pub(super) fn is_title(line: DataLine) -> bool {
    let is_name = |pair: &&[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
    let names = line.text.as_bytes().windows(2).filter(is_name).count();
    let other_letters = line.text.chars().filter(|it| it.is_alphabetic()).count() - names;
    let is_words = other_letters >= (3 * names).max(2) && names < 3;
    let is_date_or_underline = other_letters + names == 0
        && line.text.len() > "10.10".len()
        && !line.text.contains([',', ';', ' ', '\t']);
    (is_words || is_date_or_underline) && !line.is_spoilt_move()
}
