//! Lines to bytes.

use std::fmt::Display;
use std::io::Write;

use super::leaving::Valve;
use crate::text::printable;

pub(super) struct Output<'a> {
    writer: &'a mut dyn Write,
    valve: &'a Valve,
    is_closed: bool,
}

impl<'a> Output<'a> {
    pub(super) fn new(writer: &'a mut dyn Write, valve: &'a Valve) -> Self {
        Self { writer, valve, is_closed: false }
    }

    /// Whether a write has failed, or was not let out.
    pub(super) const fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Sends printable ASCII in one write: some managers choke on other bytes, or on half a line.
    pub(super) fn line(&mut self, text: impl Display) {
        self.lines(&text.to_string().replace(|it| !matches!(it, ' '..='~'), "?"));
    }

    /// For the texts and paths of a database, which only a manager that knows UTF-8 asks for.
    pub(super) fn text_message(&mut self, text: impl Display) {
        self.lines(&printable(&format!("MESSAGE {text}")));
    }

    /// Sends text that has been made safe.
    pub(super) fn lines(&mut self, text: &str) {
        let line = [text, "\n"].concat();
        let write = || self.writer.write_all(line.as_bytes()).and_then(|()| self.writer.flush());
        self.is_closed |= !matches!(self.valve.pass(write), Some(Ok(())));
    }

    pub(super) fn message(&mut self, text: impl Display) {
        self.line(format_args!("MESSAGE {text}"));
    }
}
