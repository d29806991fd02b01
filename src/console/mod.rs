//! Standard output and standard error. Nothing that passes here can drive a terminal, or panic.

mod live;

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub(crate) use live::Live;

use crate::text::{self, printable};

static HAS_FAILED: AtomicBool = AtomicBool::new(false);
static OUTLASTS_READER: AtomicBool = AtomicBool::new(false);

/// Prints lines of a result. A closed pipe is an error, except after [`outlast_reader`].
pub(crate) fn print(lines: impl Display) -> io::Result<()> {
    write(safe(lines))
}

/// Prints the content of a file, which a pipe gets exactly as it is.
pub(crate) fn print_file(text: &str) -> io::Result<()> {
    if io::stdout().is_terminal() { print(text) } else { write(text) }
}

/// Prints a file that is no text, but not to a terminal.
pub(crate) fn print_binary(bytes: &[u8]) -> io::Result<()> {
    if io::stdout().is_terminal() {
        return Err(io::Error::other("the output is binary: name a file for it"));
    }
    write(bytes)?;
    io::stdout().flush()
}

/// Prints a value as one line of JSON.
pub(crate) fn print_json(value: &impl serde::Serialize) -> io::Result<()> {
    write(text::json(value)? + "\n")
}

/// Writes lines to standard error. Work is never lost because that is full or closed.
pub(crate) fn note(lines: impl Display) {
    _ = io::stderr().write_all(safe(lines).as_bytes());
}

/// Reports the fault of one input. The others still run, but the program has failed.
pub(crate) fn complain(input: &str, cause: impl Display) {
    report_error(format_args!("{input}: {cause:#}"));
}

/// Says why the program has failed, on one line.
pub(crate) fn report_error(cause: impl Display) {
    fail();
    note(printable(&format!("error: {cause:#}")));
}

/// Makes the exit code a failure, however the program ends.
pub(crate) fn fail() {
    HAS_FAILED.store(true, Relaxed);
}

pub(crate) fn has_failed() -> bool {
    HAS_FAILED.load(Relaxed)
}

/// For a command whose exit code or file is a result too: it goes on when its reader leaves.
pub(crate) fn outlast_reader() {
    OUTLASTS_READER.store(true, Relaxed);
}

/// Prints a blank line between one paragraph and the next.
#[derive(Default)]
pub(crate) struct Paragraphs {
    gap: &'static str,
}

impl Paragraphs {
    pub(crate) fn print(&mut self, lines: impl Display) -> io::Result<()> {
        print(format_args!("{}{lines}", std::mem::replace(&mut self.gap, "\n")))
    }
}

fn write(bytes: impl AsRef<[u8]>) -> io::Result<()> {
    match io::stdout().write_all(bytes.as_ref()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe && OUTLASTS_READER.load(Relaxed) => {
            Ok(())
        }
        written => written,
    }
}

fn safe(lines: impl Display) -> String {
    lines.to_string().lines().map(|line| printable(line) + "\n").collect()
}
