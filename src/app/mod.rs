//! What the analysis board asks of the library: one JSON request, and JSON replies.
//!
//! A request is `{"version": 1, "ask": {NAME: ARGUMENTS}}`. Any number of `{"progress": …}` answer
//! it, and then one `{"result": …}` or `{"error": MESSAGE}`. The page keeps the games, so each
//! request brings its own, and several can run at once.

mod book;
mod engines;
mod files;
#[cfg(test)]
mod fuzz;
mod line;
mod proof;
mod thinking;
mod tree;
mod view;

use std::sync::RwLock;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use self::engines::Engines;
use self::line::Line;
use self::tree::FlatTree;
use crate::analysis::Level;
use crate::board::{Rule, Size};
use crate::opening::OpeningRule;
use crate::record::{InputFormat, ReadOptions};
use crate::search::Control;

const VERSION: u32 = 1;

#[derive(Deserialize)]
struct Envelope<T> {
    version: u32,
    ask: T,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Hello {},
    New(tree::NewGame),
    View { line: FlatTree },
    Read(files::Reading),
    ReadGiven {},
    Tree { sgf: String },
    Write(files::Writing),
    OpenBook { name: String, data: String },
    CloseBook {},
    Analyse(thinking::Analysis),
    Choose(thinking::Choice),
    Review(thinking::Review),
    Prove(proof::Search),
    FollowProof { line: FlatTree, proof: String },
}

/// A file that the page opens as it starts.
struct GivenFile {
    name: String,
    bytes: Vec<u8>,
    /// Tells a reload from a new start.
    stamp: u64,
}

/// Answers the page's requests.
pub struct App {
    engines: Engines,
    book: RwLock<Option<book::OpenBook>>,
    given: Option<GivenFile>,
}

impl App {
    /// An app whose searches have so many threads, and so many bytes each.
    #[must_use]
    pub fn new(threads: usize, memory: usize) -> Self {
        Self { engines: Engines::new(threads, memory), book: RwLock::default(), given: None }
    }

    pub(crate) fn give_file(&mut self, name: String, bytes: Vec<u8>, stamp: u64) {
        self.given = Some(GivenFile { name, bytes, stamp });
    }

    /// Gives `reply` each answer to `request`. Long work ends early once `control` is stopped.
    pub fn answer(&self, request: &str, control: &Control, reply: &mut dyn FnMut(String)) {
        let mut tell = |progress: Value| reply(json!({ "progress": progress }).to_string());
        let (key, value) = match parse(request).and_then(|it| self.run(it, control, &mut tell)) {
            Ok(result) => ("result", result),
            Err(error) => ("error", format!("{error:#}").into()),
        };
        reply(format!(r#"{{"{key}":{value}}}"#));
    }

    fn run(
        &self,
        request: Request,
        control: &Control,
        tell: &mut dyn FnMut(Value),
    ) -> Result<Value> {
        let engines = &self.engines;
        match request {
            Request::Hello {} => Ok(self.hello()),
            Request::New(game) => Ok(json!(game.tree()?)),
            Request::View { line } => {
                let line = Line::new(&line)?;
                Ok(view::of(&line, &self.look_up(&line.position)))
            }
            Request::Read(reading) => reading.run(),
            Request::ReadGiven {} => {
                let file = self.given.as_ref().context("no file was named at the start")?;
                files::games(&file.bytes, &ReadOptions::default())
            }
            Request::Tree { sgf } => Ok(json!(FlatTree::from_sgf(&sgf)?)),
            Request::Write(writing) => writing.run(),
            Request::OpenBook { name, data } => {
                self.open_book(name, &files::bytes(&data)?[..]).map(|()| Value::Null)
            }
            Request::CloseBook {} => {
                self.close_book();
                Ok(Value::Null)
            }
            Request::Analyse(analysis) => engines.lend(|it| analysis.run(it, control, tell)),
            Request::Choose(choice) => engines.lend(|it| choice.run(it, control)),
            Request::Review(review) => engines.lend(|it| review.run(it, control, tell)),
            Request::Prove(search) => search.run(engines.memory, control),
            Request::FollowProof { line, proof } => proof::follow(&line, &proof),
        }
    }

    /// What there is to choose from.
    fn hello(&self) -> Value {
        let opening = |rule: OpeningRule| json!({ "name": rule.to_string(), "usualRule": rule.usual_rule().to_string() });
        let given = |it: &GivenFile| json!({ "name": it.name, "stamp": it.stamp.to_string() });
        json!({
            "rules": Rule::ALL.map(|rule| rule.to_string()),
            "openingRules": OpeningRule::ALL.map(opening),
            "sides": [Size::MIN_SIDE, Size::MAX_SIDE],
            "levels": u8::from(Level::FULL),
            "formats": InputFormat::names().collect::<Vec<_>>(),
            "maxFileMib": files::MAX_MIB,
            "threads": self.engines.threads,
            "given": self.given.as_ref().map(given),
            "hasBook": self.has_book(),
        })
    }
}

fn parse(request: &str) -> Result<Request> {
    let broken = "the request is not understood";
    let Envelope::<serde::de::IgnoredAny> { version, .. } =
        serde_json::from_str(request).context(broken)?;
    ensure!(
        version == VERSION,
        "the request is of version {version}, but this program speaks version {VERSION}"
    );
    Ok(serde_json::from_str::<Envelope<Request>>(request).context(broken)?.ask)
}
