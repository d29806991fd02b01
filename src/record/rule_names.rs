//! The names by which files call the rules.

use super::error::quote;
use super::{ReadError, ReadOptions};
use crate::board::Rule;

/// How the names of renju begin. Most are its opening rules, as `RenjuNet` lists them.
const RENJU: [&str; 19] = [
    "renju",
    "rif",
    "classic",
    "taraguchi",
    "sakata",
    "tarannikov",
    "yamaguchi",
    "jonsson",
    "rejection",
    "experimental",
    "soosyrv",
    "soosõrv",
    "soosorv",
    "lianhuan",
    "yamasyrv",
    "swap5free",
    "swapgomokutaraguchi",
    "连珠",
    "連珠",
];

/// The rule of a file that calls it `name` on `line`. The user's choice comes first.
pub(super) fn read(name: &str, line: usize, options: &ReadOptions) -> Result<Rule, ReadError> {
    options.rule.or_else(|| known(name)).or(options.fallback_rule).ok_or_else(|| {
        let cause = format!("the rule {} is not known: name one with --rule", quote(name));
        ReadError::at(line, cause)
    })
}

pub(crate) fn known(name: &str) -> Option<Rule> {
    if let Ok(rule) = name.trim().parse() {
        return Some(rule);
    }
    let name: String = name.to_lowercase().chars().filter(|it| it.is_alphanumeric()).collect();
    // KataGomo runs its settings together, and may call freestyle by a rule of Go.
    if let Some((_, settings)) = name.split_once("basicrule") {
        let rules = [Rule::Freestyle, Rule::Standard, Rule::Renju];
        return rules.into_iter().find(|rule| settings.starts_with(&rule.to_string()));
    }
    match name.strip_prefix("super").unwrap_or(&name) {
        "chinese" | "freestyle" | "gomoku" | "gomokufreestyle" | "freestylegomoku" => {
            Some(Rule::Freestyle)
        }
        // Tournaments of Gomoku need exactly five.
        name if name.starts_with("gomoku") || name == "standardgomoku" => Some(Rule::Standard),
        name => {
            let rest = RENJU.iter().find_map(|start| name.strip_prefix(start))?;
            (!rest.contains("gomoku")).then_some(Rule::Renju)
        }
    }
}
