//! The Gomocup protocol and Yixin-Board's dialect of it, as `protocol.md` describes them.
//!
//! One thread turns lines into commands and puts them in the inbox. The other takes them out in
//! order, and carries them out in a session.

mod balance;
mod clock;
mod command;
mod database;
mod dialect;
mod display;
mod exclusions;
mod game;
mod inbox;
mod leaving;
mod opening;
mod output;
mod parser;
mod refusal;
mod rescue;
mod session;
mod settings;
mod soosorv;
mod swap2;
mod thinking;
mod unsupported;

use std::io::{self, BufReader, Read, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::thread;

use command::Command;
use inbox::Inbox;
use leaving::Valve;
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
    thread::Builder::new().spawn(leaving::exit_when_stdout_closes).ok();
    serve(io::stdin(), &mut io::stdout()).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// Answers `input` until it ends, says `END`, or `output` closes.
fn serve(input: impl Read + Send + 'static, output: &mut dyn Write) -> io::Result<()> {
    let inbox = Arc::new(Inbox::default());
    let valve = Arc::new(Valve::default());
    let (sender, watched) = (Arc::clone(&inbox), Arc::clone(&valve));
    thread::Builder::new().spawn(move || listen(input, &sender, &watched))?;
    Session::new(&inbox, Output::new(output, &valve)).run();
    Ok(())
}

fn listen(input: impl Read, inbox: &Inbox, valve: &Valve) {
    let pieces = text::pieces(BufReader::new(Announced(input, inbox)), MAX_LINE, b"\n");
    let mut has_ended = false;
    for command in Parser::new(pieces.map_while(Result::ok).fuse()) {
        has_ended = matches!(command, Command::End);
        // A manager reads nothing after `END`. A script sends it with the request, and does.
        if has_ended && inbox.input_came_during_search() {
            valve.shut();
        }
        inbox.push(command);
    }
    inbox.close();
    if has_ended {
        valve.exit_when_a_write_stalls();
    }
}

/// A stream that tells the inbox of each piece that arrives.
struct Announced<'a, R>(R, &'a Inbox);

impl<R: Read> Read for Announced<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|_| self.1.note_input())
    }
}
