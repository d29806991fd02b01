mod game;
mod live;
mod page;
mod position;

use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use super::input::{Game, Input, complain};
use super::output::Output;
use super::{drawing, summary};
use crate::record::Ruling;
use crate::search::{Engine, Limits, Score, Variation};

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
pub(in crate::cli) struct Analyze {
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

impl Analyze {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let mut output = Output::new(self.html.as_deref(), &self.input)?;
        let (mut pages, mut failure) = (Vec::new(), None);
        let mut printer = summary::Printer::default();
        let code = self.input.for_each(|mut game| {
            if let Some(after) = self.after {
                let moves = game.record.moves.len();
                if after > moves {
                    let cause =
                        format!("--after {after} is past its {}", summary::count(moves, "move"));
                    failure = Some(complain(&game.label(), &cause));
                    return Ok(());
                }
                game.record.truncate(after);
            }
            let ruling = Ruling::of(&game.record, game.rule());
            if !self.json {
                printer.paragraph(&summary::heading(&game))?;
            }
            if !self.is_game(&game, &ruling) {
                return position::analyze(&self, &game, &ruling);
            }
            let moves = game::review(&self, &game, &ruling);
            if self.html.is_some() {
                pages.push(page::Page::new(&game, &ruling, &moves, self.input.origin()));
            }
            game::print(&self, &game, &ruling, &moves)
        });
        let code = code.map_err(|error| output.unfinished(error))?;
        if !pages.is_empty() {
            output.write(&page::html(&pages)?)?;
        }
        Ok(failure.unwrap_or(code))
    }

    fn is_game(&self, Game { record, .. }: &Game, ruling: &Ruling) -> bool {
        let was_played =
            ruling.ending.is_some() || record.verdict.is_some() || record.black.is_some();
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

/// `64%`, `win in 5` or `loss in 4`. Only a forced result is certain.
fn describe(score: Score) -> String {
    match score.mate_plies() {
        Some(plies @ 0..) => format!("win in {plies}"),
        Some(plies) => format!("loss in {}", -plies),
        None => format!("{:.0}%", (100.0 * score.win_rate()).clamp(1.0, 99.0)),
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
        Self { score: line.score.into(), line: drawing::coordinates(&line.moves) }
    }
}
