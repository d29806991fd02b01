//! Game files to the page and from it. Their bytes travel as Base64.

use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde::Deserialize;
use serde_json::{Value, json};

use super::line::Line;
use super::tree::FlatTree;
use crate::record::{
    Document, Encoding, Format, Library, ReadError, ReadOptions, Record, RecordedResult, sgf,
};

/// The largest file. The page holds all of its games.
pub(super) const MAX_MIB: usize = 64;

pub(super) fn bytes(data: &str) -> Result<Vec<u8>> {
    BASE64_STANDARD.decode(data).context("the file's data is not Base64")
}

/// A file, and what `judge` takes as `--rule`, `--size`, `--from` and `--encoding`.
#[derive(Deserialize)]
pub(super) struct Reading {
    data: String,
    rule: Option<String>,
    size: Option<String>,
    format: Option<String>,
    encoding: Option<String>,
}

impl Reading {
    pub(super) fn run(self) -> Result<Value> {
        let options = ReadOptions {
            rule: self.rule.map(|it| it.parse()).transpose()?,
            size: self.size.map(|it| it.parse()).transpose()?,
            format: self.format.map(|it| it.parse()).transpose()?,
            encoding: self.encoding.map(|it| it.parse()).transpose()?,
            ..ReadOptions::default()
        };
        games(&bytes(&self.data)?, &options)
    }
}

/// Each game as a row of a list, with its SGF. A broken one has its error, unless all are broken.
pub(super) fn games(bytes: &[u8], options: &ReadOptions) -> Result<Value> {
    ensure!(bytes.len() <= MAX_MIB << 20, "the file is larger than the limit of {MAX_MIB} MiB");
    let document = Document::new(bytes, options);
    let games = document.records_and_trees().map(|game| game.map(|(it, tree)| row(&it, tree)));
    let games: Vec<_> = games.collect();
    if let Some(Err(first)) = games.first().filter(|_| games.iter().all(Result::is_err)) {
        return Err(first.clone().into());
    }
    let broken = |error: ReadError| json!({ "error": error.to_string() });
    Ok(games.into_iter().map(|game| game.unwrap_or_else(broken)).collect())
}

fn row(record: &Record, tree: Option<Rc<sgf::Tree>>) -> Value {
    let sgf = if let Some(tree) = tree {
        sgf::rewrite(Rc::unwrap_or_clone(tree), record.size, record.rule)
    } else {
        record.write(Format::Sgf).expect("SGF holds any game")
    };
    let result = match record.result {
        Some(RecordedResult::Win(colour)) => Some(colour.to_string()),
        Some(RecordedResult::Draw) => Some("draw".to_owned()),
        _ => None,
    };
    let about = [&record.title, &record.event, &record.date].into_iter().flatten();
    json!({
        "black": record.black,
        "white": record.white,
        "about": about.map(String::as_str).collect::<Vec<_>>().join(", "),
        "result": result,
        "moves": record.moves.len(),
        "sgf": sgf,
    })
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Extension {
    Sgf,
    Psq,
    Pos,
    Lib,
}

#[derive(Deserialize)]
pub(super) struct Writing {
    tree: FlatTree,
    format: Extension,
}

impl Writing {
    /// psq and pos hold the main line alone.
    pub(super) fn run(mut self) -> Result<Value> {
        if !matches!(self.format, Extension::Sgf) {
            self.tree.opening = None;
        }
        let line = || Line::new(&self.tree);
        let bytes = match self.format {
            Extension::Sgf => self.tree.to_tree()?.to_string().into_bytes(),
            Extension::Psq => line()?.record.write(Format::Psq)?.into_bytes(),
            Extension::Pos => line()?.record.write(Format::Pos)?.into_bytes(),
            Extension::Lib => {
                let (Line { record, tree, .. }, mut library) = (line()?, Library::new());
                library.add(&record, Some(&tree))?;
                library.into_bytes(Encoding::UTF_8)?
            }
        };
        Ok(BASE64_STANDARD.encode(bytes).into())
    }
}
