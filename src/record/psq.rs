//! Piskvork's `.psq`: a header, one-based `x,y,ms` lines and a footer.

use super::{Record, Verdict, WriteError};
use crate::board::Rule;

/// Writes a game as the Gomocup judge does. The leading moves without a time are its opening.
pub(crate) fn write(record: &Record) -> Result<String, WriteError> {
    let stones = record.alternating()?;
    let mut lines = vec![format!("Piskvorky {}, 11:11, 0", record.size)];
    lines.extend(stones.iter().map(|(point, time)| {
        format!("{},{},{}", point.x() + 1, point.y() + 1, time.unwrap_or_default().as_millis())
    }));
    if record.black.is_some() || record.white.is_some() {
        let names = [&record.black, &record.white].map(|name| name.as_deref().unwrap_or("?"));
        lines.extend(names.map(|name| name.replace(char::is_control, " ")));
    }
    lines.push("-1".to_owned());
    let opening = stones.iter().position(|(_, time)| time.is_some()).unwrap_or(0);
    let result = match record.verdict {
        Some(Verdict::Draw) => 0,
        Some(Verdict::Win(colour)) => 1 + i8::from(colour.index() != opening % 2),
        Some(Verdict::AfterOpening { first_mover_won }) => 2 - i8::from(first_mover_won),
        Some(Verdict::Other(_)) | None => -1,
    };
    if result >= 0 || record.rule.is_some() {
        lines.push(format!("{result},{}", league(record.rule)));
    }
    Ok(lines.join("\n") + "\n")
}

fn league(rule: Option<Rule>) -> String {
    let mut name = rule.map_or("unknown".to_owned(), |rule| rule.to_string());
    name[..1].make_ascii_uppercase();
    name
}
