//! How a long step tells of its progress, and learns that it should stop.

use std::fmt::Display;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::console;

/// Takes the lines that a step has to say.
pub(super) type Listener<'a> = &'a dyn Fn(&dyn Display);
/// Asked before each game.
pub(super) type GoOn<'a> = &'a (dyn Fn() -> bool + Sync);

const BETWEEN_LINES: Duration = Duration::from_secs(60);

/// A bar on a terminal, and elsewhere a line now and then.
pub(super) struct Progress {
    bar: ProgressBar,
    last_line: Instant,
}

impl Progress {
    pub(super) fn of_games(games: usize) -> Self {
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} games, {msg}, {eta} left");
        let bar = ProgressBar::new(games as u64).with_style(style.expect("the template is right"));
        Self { bar: bar.with_finish(ProgressFinish::AndClear), last_line: Instant::now() }
    }

    pub(super) fn count_game(&mut self, message: impl Display) {
        self.bar.set_message(message.to_string());
        self.bar.inc(1);
        if self.bar.is_hidden() && self.last_line.elapsed() >= BETWEEN_LINES {
            self.last_line = Instant::now();
            let (played, games) = (self.bar.position(), self.bar.length().unwrap_or_default());
            console::note(format_args!("{played}/{games} games, {message}"));
        }
    }
}
