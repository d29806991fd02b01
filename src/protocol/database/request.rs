//! Yixin-Board's commands for the database, as they are written.

use std::path::PathBuf;

use crate::protocol::command::Pair;
use crate::protocol::parser::{Parser, expect_nothing, parse};
use crate::protocol::refusal::Refusal;
use crate::text::TextLine;

/// More than a position can hold.
const MAX_COMMENT: usize = 1 << 16;

#[derive(Debug)]
pub(in crate::protocol) enum Request {
    Use(bool),
    ReadOnly(bool),
    Open(PathBuf),
    /// The same by `INFO`, which never gets an `ERROR`.
    Setting(PathBuf),
    Save,
    Merge(PathBuf),
    Import(PathBuf),
    Export(PathBuf),
    /// About the position after these moves.
    Query(Query, Vec<Pair>),
    Edit(Edit, Vec<Pair>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::protocol) enum Query {
    Moves,
    MovesAndComment,
    Comment,
    Assessment,
}

#[derive(Debug)]
pub(in crate::protocol) enum Edit {
    Assess {
        label: Option<i8>,
        value: Option<i16>,
        depth: Option<i16>,
    },
    Comment(String),
    BoardText(Pair, String),
    /// Whether the last move is always to be played.
    Prefer(bool),
    Delete,
    Prune {
        filter: Filter,
        is_recursive: bool,
    },
}

/// The moves to delete.
#[derive(Clone, Copy, Debug)]
pub(in crate::protocol) enum Filter {
    All,
    Wins,
    Losses,
    Decided,
    Undecided,
    DecidedInUnknown,
    DecidedWithin(i32),
}

impl Request {
    /// Whether it comes unasked, so that one `MESSAGE` must do for all if there is no database.
    pub(super) const fn is_routine(&self) -> bool {
        matches!(self, Self::Query(Query::Moves | Query::MovesAndComment, _))
    }

    /// `None` for an `INFO` key that is not about the database.
    pub(in crate::protocol) fn of_info(key: &str, value: &str) -> Option<Result<Self, Refusal>> {
        let switch = || match value {
            "0" | "1" => Ok(value == "1"),
            _ => Err(Refusal::syntax("0 or 1", value)),
        };
        Some(match key {
            "usedatabase" => switch().map(Self::Use),
            "database_readonly" => switch().map(Self::ReadOnly),
            "database" if value.is_empty() => Err(Refusal::syntax("a path", value)),
            "database" => Ok(Self::Setting(value.into())),
            _ => return None,
        })
    }
}

impl<I: Iterator<Item = TextLine>> Parser<I> {
    /// `None` for a word that is no such command.
    pub(in crate::protocol) fn database_request(
        &mut self,
        word: &str,
        rest: &str,
    ) -> Option<Result<Request, Refusal>> {
        let bare = |edit| expect_nothing(rest).map(|()| edit);
        Some(match word {
            "yxsetdatabase" => self.path(rest).map(Request::Open),
            "yxsavedatabase" => expect_nothing(rest).map(|()| Request::Save),
            "yxdbmerge" => self.path(rest).map(Request::Merge),
            "yxlibtodb" => self.path(rest).map(Request::Import),
            "yxdbtolib" => self.path(rest).map(Request::Export),
            "yxquerydatabaseall" => self.query(Query::Moves, rest),
            "yxquerydatabaseallt" => self.query(Query::MovesAndComment, rest),
            "yxquerydatabasetext" => self.query(Query::Comment, rest),
            "yxquerydatabaseone" => self.query(Query::Assessment, rest),
            "yxedittvddatabase" => self.edit(assessment(rest)),
            "yxeditlabeldatabase" => self.edit(board_text(rest)),
            "yxsetbestmovedatabase" => self.edit(bare(Edit::Prefer(true))),
            "yxclearbestmovedatabase" => self.edit(bare(Edit::Prefer(false))),
            "yxdeletedatabaseone" => self.edit(bare(Edit::Delete)),
            "yxdeletedatabaseall" => self.edit(pruning(&rest.to_ascii_lowercase())),
            _ => return None,
        })
    }

    /// `yxedittextdatabase`, which begins on `line`. The comment can run over several, and the
    /// first move follows its closing quote at once.
    pub(in crate::protocol) fn comment_request(
        &mut self,
        line: &TextLine,
    ) -> Result<Request, Refusal> {
        let Some(quote) = line.raw.iter().position(|&byte| byte == b'"') else {
            return self.edit(Err(Refusal::syntax("a comment in quotes", &line.text)));
        };
        let first = line.raw[quote + 1..].to_vec();
        let mut bytes = first.into_iter();
        let (mut comment, mut is_escaped) = (Vec::new(), false);
        loop {
            match bytes.next() {
                None => bytes = self.piece().ok_or(Refusal::Unfinished)?.raw.into_iter(),
                Some(b'"') if !is_escaped => break,
                Some(b'\\') if !is_escaped => is_escaped = true,
                Some(byte) => {
                    comment.extend((comment.len() <= MAX_COMMENT && byte != b'\r').then_some(byte));
                    is_escaped = false;
                }
            }
        }
        self.unread(bytes.collect());
        let comment = String::from_utf8(comment).map_err(|_| Refusal::NotUtf8);
        self.edit(comment.map(Edit::Comment))
    }

    fn query(&mut self, query: Query, rest: &str) -> Result<Request, Refusal> {
        Ok(Request::Query(query, self.points(rest)?))
    }

    fn edit(&mut self, edit: Result<Edit, Refusal>) -> Result<Request, Refusal> {
        let moves = self.points("");
        Ok(Request::Edit(edit?, moves?))
    }

    /// On the next line, unless it is on this one.
    fn path(&mut self, rest: &str) -> Result<PathBuf, Refusal> {
        if !rest.is_empty() {
            return Ok(rest.into());
        }
        match self.line() {
            None => Err(Refusal::syntax("a path", "")),
            Some(line) if line.is_cut => Err(Refusal::LongLine),
            Some(line) if str::from_utf8(&line.raw).is_err() => Err(Refusal::NotUtf8),
            Some(line) => Ok(line.text.into()),
        }
    }
}

fn assessment(text: &str) -> Result<Edit, Refusal> {
    let [mask, label, value, depth] = text.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err(Refusal::syntax("a mask, a label, a value and a depth", text));
    };
    let mask: u8 = parse(mask, "a mask from 0 to 7")?;
    Ok(Edit::Assess {
        label: (mask & 1 != 0).then_some(parse(label, "a label as a number")?),
        value: (mask & 2 != 0).then_some(parse(value, "a value from -32768 to 32767")?),
        depth: (mask & 4 != 0).then_some(parse(depth, "a depth")?),
    })
}

fn board_text(text: &str) -> Result<Edit, Refusal> {
    let (point, words) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    Ok(Edit::BoardText(point.parse()?, words.to_owned()))
}

fn pruning(text: &str) -> Result<Edit, Refusal> {
    let (word, plies) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let name = word.strip_suffix("recursive");
    let filter = match (name.unwrap_or(word), plies.trim()) {
        ("", "") => Filter::All,
        ("w", "") => Filter::Wins,
        ("l", "") => Filter::Losses,
        ("wl", "") => Filter::Decided,
        ("nonwl", "") => Filter::Undecided,
        ("wlnostep", "") => Filter::DecidedInUnknown,
        ("wlinstep", plies) => Filter::DecidedWithin(parse(plies, "a number of plies")?),
        _ => return Err(Refusal::syntax("w, l, wl, nonwl, wlnostep or wlinstep N", text)),
    };
    Ok(Edit::Prune { filter, is_recursive: name.is_some() })
}
