//! A person at the board, on a screen or line by line.

mod clock;
mod history;
mod lines;
mod opponent;
mod request;
mod saving;
mod screen;
mod sitting;
mod terminal;
mod turns;

use std::io::{self, IsTerminal};

pub(crate) use clock::GameClock;
pub(crate) use opponent::Opponent;
pub(crate) use request::colour;
pub(crate) use saving::load;
pub(crate) use sitting::Sitting;

/// Plays until the person leaves: on a screen, if there is one and lines are not wanted.
pub(crate) fn run(mut sitting: Sitting, wants_lines: bool) -> anyhow::Result<()> {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    if wants_lines || is_dumb || !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        lines::run(&mut sitting)
    } else {
        terminal::run(&mut sitting)
    }
}
