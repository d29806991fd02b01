mod game;
mod position;

use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use super::destination::Destination;
use super::input::{Input, coordinates};
use crate::analysis::annotated_sgf;
use crate::analysis::page::{self, Page};
use crate::board::Rule;
use crate::console::{self, Paragraphs, complain};
use crate::opening::OpeningName;
use crate::record::{Record, Ruling};
use crate::search::{Engine, Limits, Score, Variation};
use crate::train::files::weights_for;

const POSITION_TIME: Duration = Duration::from_secs(5);
const MOVE_TIME: Duration = Duration::from_millis(500);

/// Find the best moves of a position, or the mistakes of a game
///
/// Input that has ended, or names its players or its result, is reviewed as a game. Any other is
/// a position.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  shisan analyze --rule renju h8 i9 j10\n  shisan analyze game.psq --html review.html"
)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Review every move, even of input that looks like a position
    #[arg(long)]
    review: bool,
    /// Analyse the position after this many moves, even of a game
    #[arg(long, value_name = "MOVES", conflicts_with_all = ["review", "html", "sgf"])]
    after: Option<usize>,
    /// Review, and write a page on which to step through the games
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Review, and write the games with comments, and with the better lines as variations
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// The weights of the network [default: the embedded ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// The time for each search [default: 5s for a position, 500ms for each move of a game]
    #[arg(long, value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// The depth of each search, in place of the default time
    #[arg(long)]
    depth: Option<NonZeroU32>,
    /// The nodes of each search, in place of the default time
    #[arg(long)]
    nodes: Option<NonZeroU64>,
    /// The number of best moves to show for a position
    #[arg(long, default_value = "3")]
    lines: NonZeroUsize,
    /// The threads of each search [default: all cores, or 1 with --depth or --nodes]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
    /// Print one line of JSON for each game or position
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let [html, sgf] = [&self.html, &self.sgf].map(|it| std::path::absolute(it.as_ref()?).ok());
        let is_one_file = html.is_some() && html == sgf;
        anyhow::ensure!(!is_one_file, "--html and --sgf name the same file");
        let mut html = Destination::new(self.html.as_deref(), &self.input)?;
        let mut sgf = Destination::new(self.sgf.as_deref(), &self.input)?;
        let (mut pages, mut paragraphs) = (Vec::new(), Paragraphs::default());
        let origin = self.input.origin();
        self.input.for_each(|place, mut record, tree| {
            if !place.cut(&mut record, self.after) {
                return Ok(());
            }
            let (ruling, heading) = (Ruling::of(&record), place.heading(&record));
            let engine = self.engine(ruling.position.rule());
            let Ok(engine) = &mut engine.map_err(|it| complain(&place.label(), format!("{it:#}")))
            else {
                return Ok(());
            };
            if !self.json && !self.prints_file() {
                paragraphs.print(&heading)?;
                let opening = OpeningName::of(&ruling.position).map(OpeningName::sentence);
                opening.map_or(Ok(()), console::print)?;
            }
            if !self.is_game(&record, &ruling) {
                return Ok(position::analyze(&self, engine, &place, &ruling)?);
            }
            let moves = game::review(&self, engine, &record, &ruling);
            if self.html.is_some() {
                pages.push(Page::new(heading, &record, &ruling, &moves, origin));
            }
            if self.sgf.is_some() {
                sgf.write(&annotated_sgf(&record, tree.map(Rc::unwrap_or_clone), &moves, origin))?;
            }
            if self.prints_file() {
                Ok(())
            } else {
                Ok(game::print(&self, &place, &ruling, &moves)?)
            }
        })?;
        sgf.finish()?;
        if !pages.is_empty() {
            html.write(&page::html(&pages)?)?;
        }
        html.finish()
    }

    /// Then nothing else goes to standard output.
    fn prints_file(&self) -> bool {
        self.sgf.iter().chain(&self.html).any(|path| path.as_os_str() == "-")
    }

    fn is_game(&self, record: &Record, ruling: &Ruling) -> bool {
        let was_played =
            ruling.ending.is_some() || record.result.is_some() || record.black.is_some();
        let looks_like_game = was_played && !record.moves.is_empty();
        let is_written = self.html.is_some() || self.sgf.is_some();
        self.review || is_written || (self.after.is_none() && looks_like_game)
    }

    /// Whether the work of a search is fixed, so that one thread repeats it exactly.
    const fn counts_work(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some()
    }

    fn engine(&self, rule: Rule) -> anyhow::Result<Engine> {
        let cores = std::thread::available_parallelism().ok().filter(|_| !self.counts_work());
        let mut engine = Engine::new();
        engine.set_threads(self.threads.or(cores).map_or(1, NonZeroUsize::get));
        if let Some(path) = &self.weights {
            engine.set_weights(weights_for(rule, Some(path))?);
        }
        Ok(engine)
    }

    fn limits(&self, default_time: Duration) -> Limits {
        Limits {
            move_time: self.time.or((!self.counts_work()).then_some(default_time)),
            depth: self.depth.map(NonZeroU32::get),
            nodes: self.nodes.map(NonZeroU64::get),
            lines: self.lines.get(),
            ..Limits::default()
        }
    }
}

#[derive(serde::Serialize)]
struct ScoreJson {
    win_rate: f64,
    mate: Option<i32>,
}

impl From<Score> for ScoreJson {
    fn from(score: Score) -> Self {
        Self { win_rate: (score.win_rate() * 1e4).round() / 1e4, mate: score.mate_plies() }
    }
}

#[derive(serde::Serialize)]
struct LineJson {
    #[serde(flatten)]
    score: ScoreJson,
    line: Vec<[usize; 2]>,
}

impl From<&Variation> for LineJson {
    fn from(line: &Variation) -> Self {
        Self { score: line.score.into(), line: coordinates(&line.moves) }
    }
}
