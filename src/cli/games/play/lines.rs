//! Play without a screen: a typed move or command on each line.

use std::io::{self, Write};
use std::time::Duration;

use super::command::HELP;
use super::session::Session;
use crate::cli::games::picture::Picture;
use crate::text;

const MAX_LINE: usize = 4096;

pub(super) fn run(session: &mut Session) -> anyhow::Result<()> {
    let (mut input, mut output) = (text::lines(io::stdin().lock(), MAX_LINE), io::stdout().lock());
    writeln!(output, "{}\n{HELP}", session.game.board.title())?;
    let (mut shown_board, mut shown_thought) = (String::new(), Vec::new());
    while !session.has_quit {
        session.listen(Duration::MAX)?;
        for message in session.messages.drain(..) {
            writeln!(output, "{message}")?;
        }
        if session.thought != shown_thought && !session.thought.is_empty() {
            writeln!(output, "({})", session.thought.join("; "))?;
        }
        shown_thought.clone_from(&session.thought);
        let board = Picture::new(&session.game, session.hint).to_string();
        if board != shown_board {
            write!(output, "{board}")?;
            session.game.tallies().map_or(Ok(()), |tallies| writeln!(output, "{tallies}"))?;
            shown_board = board;
        }
        writeln!(output, "{}", session.game.status())?;
        let Some(line) = input.next().transpose()? else { break };
        session.obey_line(&line.text);
    }
    Ok(())
}
