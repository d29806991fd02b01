//! Lines to bytes.

use std::fmt::Display;
use std::io::Write;

pub(super) struct Output<'a> {
    writer: &'a mut dyn Write,
    is_closed: bool,
}

impl<'a> Output<'a> {
    pub(super) fn new(writer: &'a mut dyn Write) -> Self {
        Self { writer, is_closed: false }
    }

    /// Whether a write has failed.
    pub(super) const fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Sends printable ASCII in one write: some managers choke on other bytes, or on half a line.
    pub(super) fn line(&mut self, text: impl Display) {
        let mut line = text.to_string().replace(|it| !matches!(it, ' '..='~'), "?");
        line.push('\n');
        let written = self.writer.write_all(line.as_bytes()).and_then(|()| self.writer.flush());
        self.is_closed |= written.is_err();
    }

    pub(super) fn message(&mut self, text: impl Display) {
        self.line(format_args!("MESSAGE {text}"));
    }
}
