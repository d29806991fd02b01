//! What Yixin-Board can send and this engine lacks.

/// The lines that follow a command and belong to it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Sequel {
    Nothing,
    Path,
}

/// What follows `word`, and why it is ignored. `None` if Yixin-Board never sends it.
pub(super) fn look_up(word: &str) -> Option<(Sequel, &'static str)> {
    Some(match word.strip_prefix("yx")? {
        "dbtopos" | "dbtotxt" | "dbtotxtall" | "txttodb" | "dbsplit" => {
            (Sequel::Path, "Shisan exchanges whole databases, RenLib and SGF; try shisan book")
        }
        "dbcheck" | "dbfix" => (Sequel::Nothing, "Shisan checks a database as it loads it"),
        "hashdump" | "hashload" => (Sequel::Path, "Shisan does not keep its table in a file"),
        "showhashusage" | "printfeature" => (Sequel::Nothing, "Shisan has no such report"),
        "forbid" => (Sequel::Nothing, "Shisan has only the fouls of renju; try block"),
        "draw" | "resign" => (Sequel::Nothing, "Shisan plays every game to its end"),
        _ => return None,
    })
}
