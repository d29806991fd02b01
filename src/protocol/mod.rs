//! The Gomocup protocol and Yixin-Board's dialect of it, as `protocol.md` describes them.
//!
//! One thread turns lines into commands and puts them in the inbox. The other takes them out in
//! order, and carries them out in a session.

mod clock;
mod command;
mod dialect;
mod display;
mod exclusions;
mod game;
mod inbox;
mod opening;
mod output;
mod parser;
mod refusal;
mod rescue;
mod session;
mod settings;
mod thinking;
mod unsupported;

use std::io::{self, BufReader, Read, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::thread;

use inbox::Inbox;
use output::Output;
use parser::Parser;
use session::Session;

use crate::text;

/// More than any path needs.
const MAX_LINE: usize = 8192;

/// Speaks the protocol on stdin and stdout.
#[must_use]
pub fn main() -> ExitCode {
    rescue::silence_panics();
    #[cfg(unix)]
    thread::Builder::new().spawn(exit_when_stdout_closes).ok();
    serve(io::stdin(), &mut io::stdout()).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// Answers `input` until it ends, says `END`, or `output` closes.
fn serve(input: impl Read + Send + 'static, output: &mut dyn Write) -> io::Result<()> {
    let inbox = Arc::new(Inbox::default());
    let sender = Arc::clone(&inbox);
    thread::Builder::new().spawn(move || {
        let lines = text::lines(BufReader::new(input), MAX_LINE).map_while(Result::ok);
        Parser::new(lines.fuse()).for_each(|command| sender.push(command));
        sender.close();
    })?;
    Session::new(&inbox, Output::new(output)).run();
    Ok(())
}

/// A deep search can go for minutes without a write that would fail.
#[cfg(unix)]
fn exit_when_stdout_closes() {
    use rustix::event::{PollFd, PollFlags, poll};

    let stdout = io::stdout();
    let mut watched = [PollFd::new(&stdout, PollFlags::empty())];
    if rustix::io::retry_on_intr(|| poll(&mut watched, None)).is_ok()
        && watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
    {
        std::process::exit(0);
    }
}
