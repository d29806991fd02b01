//! Play without a screen: a typed move or command on each line.

use std::io::{self, BufRead, Read, Write};
use std::time::Duration;

use super::command::HELP;
use super::session::Session;
use crate::cli::games::picture::Picture;

const MAX_LINE: u64 = 4096;

pub(super) fn run(session: &mut Session) -> anyhow::Result<()> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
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
        let Some(line) = next_line(&mut input)? else { break };
        session.obey_line(&line);
    }
    Ok(())
}

/// The next line that is not blank, cut off if it is absurdly long.
fn next_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    loop {
        let mut bytes = Vec::new();
        if input.take(MAX_LINE).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        if bytes.len() as u64 == MAX_LINE && !bytes.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        let line = String::from_utf8_lossy(&bytes).replace('\u{feff}', "");
        if !line.trim().is_empty() {
            return Ok(Some(line));
        }
    }
}
