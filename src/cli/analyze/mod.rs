mod game;
mod position;

use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use super::destination::Destination;
use super::input::{Input, coordinates};
use crate::analysis::page::{self, Page};
use crate::console::{self, Paragraphs, complain};
use crate::opening::OpeningName;
use crate::record::{Record, Ruling};
use crate::search::{Engine, Limits, Score, Variation};
use crate::text::count;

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
    #[arg(long, value_name = "MOVES", conflicts_with_all = ["review", "html"])]
    after: Option<usize>,
    /// Review, and write a page on which to step through the games
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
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
        let mut output = Destination::new(self.html.as_deref(), &self.input)?;
        let (mut pages, mut paragraphs) = (Vec::new(), Paragraphs::default());
        self.input.for_each(|place, mut record, _| {
            if let Some(after) = self.after {
                if after > record.moves.len() {
                    let moves = count(record.moves.len(), "move", "moves");
                    complain(&place.label(), format!("--after {after} is past its {moves}"));
                    return Ok(());
                }
                record.truncate(after);
            }
            let (ruling, heading) = (Ruling::of(&record), place.heading(&record));
            if !self.json {
                paragraphs.print(&heading)?;
                let opening = OpeningName::of(&ruling.position).map(OpeningName::sentence);
                opening.map_or(Ok(()), console::print)?;
            }
            if !self.is_game(&record, &ruling) {
                return Ok(position::analyze(&self, &place, &ruling)?);
            }
            let moves = game::review(&self, &record, &ruling);
            if self.html.is_some() {
                pages.push(Page::new(heading, &record, &ruling, &moves, self.input.origin()));
            }
            Ok(game::print(&self, &place, &ruling, &moves)?)
        })?;
        if !pages.is_empty() {
            output.write(&page::html(&pages)?)?;
        }
        output.finish()
    }

    fn is_game(&self, record: &Record, ruling: &Ruling) -> bool {
        let was_played =
            ruling.ending.is_some() || record.result.is_some() || record.black.is_some();
        let looks_like_game = was_played && !record.moves.is_empty();
        self.review || self.html.is_some() || (self.after.is_none() && looks_like_game)
    }

    /// Whether the work of a search is fixed, so that one thread repeats it exactly.
    const fn counts_work(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some()
    }

    fn engine(&self) -> Engine {
        let cores = std::thread::available_parallelism().ok().filter(|_| !self.counts_work());
        let mut engine = Engine::new();
        engine.set_threads(self.threads.or(cores).map_or(1, NonZeroUsize::get));
        engine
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
