//! Adds games to a file, each in one write.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::files::open_alone;
use crate::dataset::{Dataset, SelfPlayGame, SelfPlaySettings, encode_game};
use crate::disk::unwritable;

pub(super) struct GameWriter {
    path: PathBuf,
    file: File,
}

impl GameWriter {
    /// Creates the file or goes on with it, and returns the games that it already has.
    pub(super) fn open(
        path: &Path,
        settings: SelfPlaySettings,
    ) -> Result<(Self, Vec<SelfPlayGame>)> {
        let mut writer = Self { path: path.into(), file: open_alone(path)? };
        let (mut bytes, header) = (Vec::new(), settings.header());
        writer.file.read_to_end(&mut bytes).with_context(|| unwritable(path))?;
        let before_zeros = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        if header.starts_with(&bytes[..before_zeros]) {
            writer.replace_tail(0, &header)?;
            return Ok((writer, Vec::new()));
        }
        let name = path.display();
        let old = Dataset::from_bytes(&bytes).with_context(|| format!("cannot add to {name}"))?;
        let SelfPlaySettings { rule, size, nodes, seed, weights, branches } = old.settings;
        let branches = if branches { "with" } else { "without" };
        ensure!(
            old.settings == settings,
            "{name} was made with other settings: {rule}, {size}, {nodes} nodes, seed {seed}, weights {weights:08x}, {branches} branches"
        );
        writer.replace_tail(old.whole_bytes as u64, &[])?;
        Ok((writer, old.games))
    }

    fn replace_tail(&mut self, from: u64, tail: &[u8]) -> Result<()> {
        let mut write = || {
            self.file.set_len(from)?;
            self.file.seek(SeekFrom::End(0))?;
            self.file.write_all(tail)
        };
        write().with_context(|| unwritable(&self.path))
    }

    pub(super) fn append(&mut self, game: &SelfPlayGame) -> Result<()> {
        self.file.write_all(&encode_game(game)).with_context(|| unwritable(&self.path))
    }

    /// Waits until the games would outlast a power cut.
    pub(super) fn finish(self) -> Result<()> {
        self.file.sync_all().with_context(|| unwritable(&self.path))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::dataset::tests::example;

    #[test]
    fn a_torn_file_resumes_after_its_last_whole_game() {
        let folder = tempfile::tempdir().unwrap();
        let (path, (settings, games, whole)) = (folder.path().join("games"), example());
        for (length, kept) in [(whole.len() - 1, 2), (whole.len() - 9, 2), (20, 0), (0, 0)] {
            for zeros in [0, 1, 500] {
                fs::write(&path, [&whole[..length], &vec![0; zeros]].concat()).unwrap();
                let (mut writer, old) = GameWriter::open(&path, settings).unwrap();
                assert_eq!(old, games[..kept]);
                games[kept..].iter().for_each(|game| writer.append(game).unwrap());
                writer.finish().unwrap();
                assert_eq!(fs::read(&path).unwrap(), whole);
            }
        }
        assert!(GameWriter::open(&path, SelfPlaySettings { seed: 8, ..settings }).is_err());
    }
}
