//! What Yixin-Board can send and this engine lacks.

/// The lines that follow a command and belong to it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Sequel {
    Nothing,
    Path,
    Block,
}

const NO_DATABASE: &str = "Shisan has no database";

/// Whether `word` comes unasked with every move, so that one `MESSAGE` must do for all.
pub(super) fn is_routine(word: &str) -> bool {
    matches!(word, "yxquerydatabaseall" | "yxquerydatabaseallt")
}

/// What follows `word`, and why it is ignored. `None` if Yixin-Board never sends it.
pub(super) fn look_up(word: &str) -> Option<(Sequel, &'static str)> {
    Some(match word.strip_prefix("yx")? {
        "querydatabaseall"
        | "querydatabaseallt"
        | "querydatabaseone"
        | "querydatabasetext"
        | "deletedatabaseall"
        | "deletedatabaseone"
        | "editlabeldatabase"
        | "edittextdatabase"
        | "edittvddatabase"
        | "setbestmovedatabase"
        | "clearbestmovedatabase" => (Sequel::Block, NO_DATABASE),
        "setdatabase" | "dbtopos" | "dbtotxt" | "dbtotxtall" | "txttodb" | "dbtolib"
        | "libtodb" | "dbmerge" | "dbsplit" => (Sequel::Path, NO_DATABASE),
        "savedatabase" | "dbcheck" | "dbfix" => (Sequel::Nothing, NO_DATABASE),
        "hashdump" | "hashload" => (Sequel::Path, "Shisan does not keep its table in a file"),
        "showhashusage" | "printfeature" => (Sequel::Nothing, "Shisan has no such report"),
        "forbid" => (Sequel::Nothing, "Shisan has only the fouls of renju; try block"),
        "draw" | "resign" => (Sequel::Nothing, "Shisan plays every game to its end"),
        _ => return None,
    })
}
