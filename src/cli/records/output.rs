//! Where results go.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, anyhow};

use super::input::Input;
use super::source::Source;
use crate::disk;

/// A file, or standard output. An old file stays as it is until there is something to write.
pub(super) struct Output<'a> {
    path: Option<&'a Path>,
    file: Option<File>,
}

impl<'a> Output<'a> {
    pub(super) fn new(path: Option<&'a Path>, input: &Input) -> anyhow::Result<Self> {
        let path = path.filter(|path| path.as_os_str() != "-");
        if let Some(path) = path {
            let sources = input.sources();
            let files = sources.iter().filter_map(|source| match source {
                Source::File(file) => Some(file.as_path()),
                _ => None,
            });
            disk::check_output(path, files)?;
        }
        Ok(Self { path, file: None })
    }

    pub(super) fn write(&mut self, text: &str) -> anyhow::Result<()> {
        let Some(path) = self.path else { return Ok(io::stdout().write_all(text.as_bytes())?) };
        let file = self.file.take().map_or_else(|| File::create(path), Ok);
        file.and_then(|file| self.file.insert(file).write_all(text.as_bytes()))
            .with_context(|| format!("cannot write {}", path.display()))
    }

    /// A closed pipe ends a command in silence, but not if it leaves this file unfinished.
    pub(super) fn unfinished(&self, error: anyhow::Error) -> anyhow::Error {
        match self.path {
            Some(path) if error.is::<io::Error>() => {
                anyhow!("{error:#}, so {} is unfinished", path.display())
            }
            _ => error,
        }
    }
}
