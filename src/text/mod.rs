//! Text from outside: reading it by the line, and showing it safely.

mod lines;

pub(crate) use lines::{TextLine, lines, pieces};

/// Whether a character can drive a terminal, or reorder the text around it.
fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text as one line that cannot drive a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_whitespace, " ").replace(is_control, "\u{fffd}")
}

/// The first `length` characters, printable, and `...` for any others.
pub(crate) fn excerpt(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}

/// One line of JSON that cannot drive a terminal, and still holds the same value.
#[cfg(feature = "tools")]
pub(crate) fn json(value: &impl serde::Serialize) -> serde_json::Result<String> {
    use std::fmt::Write;

    let mut line = String::new();
    for character in serde_json::to_string(value)?.chars() {
        if is_control(character) {
            _ = write!(line, "\\u{:04x}", u32::from(character));
        } else {
            line.push(character);
        }
    }
    Ok(line)
}

/// Without the spaces around commas, so that each `x,y` is one word.
pub(crate) fn pack_commas(text: &str) -> String {
    text.split(',').map(str::trim).collect::<Vec<_>>().join(",")
}

/// `1 move` or `2 moves`.
pub(crate) fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOSTILE: &str = "a\x1b[2J\u{9b}\u{202e}\u{2066}\n黑";

    #[test]
    fn control_characters_are_replaced() {
        assert_eq!(printable(HOSTILE), "a\u{fffd}[2J\u{fffd}\u{fffd}\u{fffd} 黑");
        assert_eq!(excerpt(HOSTILE, 2), "a\u{fffd}...");
    }

    #[cfg(feature = "tools")]
    #[test]
    fn json_escapes_them() {
        let line = json(&HOSTILE).unwrap();
        assert_eq!(line, r#""a\u001b[2J\u009b\u202e\u2066\n黑""#);
        assert_eq!(serde_json::from_str::<String>(&line).unwrap(), HOSTILE);
    }
}
