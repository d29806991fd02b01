use std::num::NonZeroU64;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;

use super::{Subject, finish, open_to_write, save};
use crate::book::{Growth, Plan, Site};
use crate::book_file::BookFile;
use crate::cli::EXIT_INTERRUPTED;
use crate::console::{self, note};
use crate::search::Control;
use crate::text::count;

const BETWEEN_SAVES: Duration = Duration::from_secs(30);
/// A large book is saved less often, so that this takes one part in so many of the time.
const WORK_PER_SAVE: u32 = 20;

/// Search where it is most useful below a position, until Ctrl-C or a limit
#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    subject: Subject,
    /// The size of each search
    #[arg(long, value_name = "N", default_value = "1000000")]
    nodes: NonZeroU64,
    /// Stop after this many searches
    #[arg(long, value_name = "N")]
    searches: Option<usize>,
    /// Stop after this time, such as 8h
    #[arg(long, value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// The most moves beyond the position
    #[arg(long, value_name = "N", default_value_t = 30)]
    plies: usize,
    /// Searches at a time [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl Arguments {
    pub(super) fn run(mut self) -> Result<ExitCode> {
        let mut file = open_to_write(&self.subject.book)?;
        let root = self.subject.only_position(&file.book)?;
        ensure!(root.outcome().is_none() && root.five_on_board().is_none(), "the game is over");
        let plan = Plan { nodes: self.nodes.get(), plies: self.plies, threads: self.threads };
        let mut growth = Growth::new(Site::of(&root)?, plan);
        let (started, control, before) = (Instant::now(), self.control()?, file.book.len());

        let origin = self.subject.input.origin();
        let status = |searches, growth: &Growth, file: &BookFile| {
            let best = growth.best(&file.book).map(|(point, assessment)| {
                format!(", best in the book {} {assessment}", origin.name(root.size(), point))
            });
            let (searches, positions) = (count(searches, "search", "searches"), file.book.len());
            format!("{searches}, {positions} positions{}", best.unwrap_or_default())
        };
        let (progress, mut next_save, mut searches) =
            (ProgressBar::new_spinner(), BETWEEN_SAVES, 0);
        progress.enable_steady_tick(Duration::from_millis(250));
        let most = self.searches.unwrap_or(usize::MAX);
        while let taken @ 1.. = growth.round(&mut file.book, most - searches, &control)? {
            searches += taken;
            progress.set_message(status(searches, &growth, &file));
            if let now = started.elapsed()
                && now >= next_save
            {
                if progress.suspend(|| save(&mut file))? {
                    growth.reread();
                }
                let saved = started.elapsed();
                next_save = saved + BETWEEN_SAVES.max(saved.saturating_sub(now) * WORK_PER_SAVE);
                if progress.is_hidden() {
                    note(progress.message());
                }
            }
        }
        progress.finish_and_clear();
        finish(&mut file, before)?;
        console::print(status(searches, &growth, &file) + ".")?;
        if control.is_stopped() && self.time.is_none_or(|time| started.elapsed() < time) {
            note("Interrupted. The same command goes on from here.");
            return Ok(ExitCode::from(EXIT_INTERRUPTED));
        }
        if !control.is_stopped() && searches < most {
            console::print("Nothing is left to search.")?;
        }
        Ok(ExitCode::SUCCESS)
    }

    /// Stops at a signal, or when the time is up.
    fn control(&self) -> Result<Arc<Control>> {
        let control = Arc::new(Control::default());
        let (on_signal, on_time) = (Arc::clone(&control), Arc::clone(&control));
        ctrlc::set_handler(move || on_signal.stop())?;
        if let Some(time) = self.time {
            std::thread::spawn(move || {
                std::thread::sleep(time);
                on_time.stop();
            });
        }
        Ok(control)
    }
}
