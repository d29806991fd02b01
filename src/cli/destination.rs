//! Where a subcommand writes the file that it makes.

use std::path::Path;

use super::input::Input;
use crate::console;
use crate::disk::{self, Replacement};

/// A file, or standard output. An old file stays unless something is written and finished.
pub(super) struct Destination<'a> {
    path: Option<&'a Path>,
    replacement: Option<Replacement>,
}

impl<'a> Destination<'a> {
    pub(super) fn new(path: Option<&'a Path>, input: &Input) -> anyhow::Result<Self> {
        let path = path.filter(|path| path.as_os_str() != "-");
        if let Some(path) = path {
            disk::check_output(path, input.paths())?;
            console::outlast_reader();
        }
        Ok(Self { path, replacement: None })
    }

    pub(super) fn write(&mut self, text: &str) -> anyhow::Result<()> {
        if self.path.is_some() {
            return self.write_binary(text.as_bytes());
        }
        Ok(console::print_file(text)?)
    }

    pub(super) fn write_binary(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        let Some(path) = self.path else { return Ok(console::print_binary(bytes)?) };
        let replacement = self.replacement.take().map_or_else(|| Replacement::begin(path), Ok)?;
        self.replacement.insert(replacement).write(bytes)
    }

    pub(super) fn finish(self) -> anyhow::Result<()> {
        self.replacement.map_or(Ok(()), Replacement::commit)
    }
}
