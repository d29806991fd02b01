//! A block of lines that changes while a search runs.

use std::io::{self, IsTerminal, Write};

use ratatui::crossterm::cursor::MoveToPreviousLine;
use ratatui::crossterm::queue;
use ratatui::crossterm::terminal::{self, Clear, ClearType};

#[derive(Default)]
pub(crate) struct Live {
    /// The lines on the terminal that the next block replaces.
    shown: u16,
}

impl Live {
    /// Redraws the block on a terminal. A pipe gets its first two lines as one.
    pub(crate) fn update(&mut self, block: &[String]) -> io::Result<()> {
        let mut out = io::stdout().lock();
        if !out.is_terminal() {
            return super::print(block[..block.len().min(2)].join("  "));
        }
        self.erase(&mut out)?;
        // A line that wraps, or scrolls away, could not be erased.
        let (columns, rows) =
            terminal::size().ok().filter(|it| it.0 > 0 && it.1 > 0).unwrap_or((80, 24));
        for line in block.iter().take(usize::from(rows) - 1) {
            super::print(format_args!("{line:.0$}", usize::from(columns) - 1))?;
            self.shown += 1;
        }
        out.flush()
    }

    /// Prints the whole of the last block.
    pub(crate) fn finish(mut self, block: &[String]) -> io::Result<()> {
        self.erase(&mut io::stdout())?;
        block.iter().try_for_each(super::print)
    }

    fn erase(&mut self, out: &mut impl Write) -> io::Result<()> {
        match std::mem::take(&mut self.shown) {
            0 => Ok(()),
            lines => queue!(out, MoveToPreviousLine(lines), Clear(ClearType::FromCursorDown)),
        }
    }
}
