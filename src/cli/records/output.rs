//! Where results go.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, ensure};

use super::input::Input;
use super::source::Source;

/// A file, or standard output. An old file stays as it is until there is something to write.
pub(super) struct Output<'a> {
    path: Option<&'a Path>,
    file: Option<File>,
}

impl<'a> Output<'a> {
    /// Refuses, before any work is done, a path in no folder or one that is also an input.
    pub(super) fn new(path: Option<&'a Path>, input: &Input) -> anyhow::Result<Self> {
        let path = path.filter(|path| path.as_os_str() != "-");
        if let Some(path) = path {
            let name = path.display();
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
            ensure!(folder.is_none_or(Path::is_dir), "cannot write {name}: no such folder");
            ensure!(!path.is_dir(), "cannot write {name}: it is a folder");
            let is_output =
                |source: &Source| matches!(source, Source::File(it) if is_same_file(it, path));
            ensure!(
                !input.sources().iter().any(is_output),
                "{name} is an input, and would be lost"
            );
        }
        Ok(Self { path, file: None })
    }

    pub(super) fn write(&mut self, text: &str) -> anyhow::Result<()> {
        let Some(path) = self.path else { return Ok(io::stdout().write_all(text.as_bytes())?) };
        let file = self.file.take().map_or_else(|| File::create(path), Ok);
        file.and_then(|file| self.file.insert(file).write_all(text.as_bytes()))
            .with_context(|| format!("cannot write {}", path.display()))
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}
