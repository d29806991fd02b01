//! The recent games of a rule, wherever they were played.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::folder::LearnFolder;
use crate::board::Rule;
use crate::dataset::Dataset;
use crate::eval::Weights;
use crate::train::files::{read, read_games};
use crate::train::lesson::Lesson;
use crate::train::progress::Listener;

/// The games that are added at a time, and by which a window may overflow.
const STEP: usize = 32;

/// Moves the inbox's files of `rule` among this generation's. One that does not read stays.
pub(super) fn take_in_shards(
    folder: &LearnFolder,
    rule: Rule,
    generation: u32,
    say: Listener,
) -> Result<()> {
    let examine = |bytes: &[u8]| {
        Ok((Dataset::from_bytes(bytes)?, folder.games_file(rule, generation, bytes)))
    };
    for path in visible_files(&folder.inbox())? {
        match read(&path, examine) {
            Ok((shard, home)) if Weights::family(shard.rule()) == rule => {
                fs::rename(&path, home)
                    .with_context(|| format!("cannot move {}", path.display()))?;
                say(&format_args!("{}: {} games taken in", path.display(), shard.games().len()));
            }
            Ok(_) => {}
            Err(error) => say(&format_args!("warning: {error:#}")),
        }
    }
    Ok(())
}

/// Adds the newest games in `folder`, each once, until there are `positions`.
pub(super) fn fill(
    lesson: &mut Lesson,
    folder: &Path,
    positions: usize,
    say: Listener,
) -> Result<()> {
    let mut seen = HashSet::new();
    for path in visible_files(folder)?.iter().rev() {
        let Ok(Dataset { settings, mut games, .. }) =
            read_games(path).inspect_err(|error| say(&format_args!("warning: {error:#}")))
        else {
            continue;
        };
        // The order in the file is the threads' doing.
        games.sort_by_key(|game| game.number);
        games.retain(|game| seen.insert((settings, game.number)));
        for games in games.rchunks(STEP) {
            lesson.add(settings, games);
            if lesson.positions >= positions {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// In the order of their names. Programs that copy files hide those that are not yet whole.
fn visible_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut entries = entries.with_context(|| format!("cannot read {}", folder.display()))?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(fs::DirEntry::file_name);
    Ok(entries.iter().map(fs::DirEntry::path).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dataset::tests::example;
    use crate::dataset::{SelfPlaySettings, encode_game};

    #[test]
    fn the_newest_games_come_first_and_each_counts_once() {
        let (folder, (settings, games, three)) = (tempfile::tempdir().unwrap(), example());
        let one = [SelfPlaySettings { seed: 8, ..settings }.header(), encode_game(&games[0])];
        let files = [&three[..], &three, b"damaged", &one.concat()];
        (0..)
            .zip(files)
            .for_each(|(age, it)| fs::write(folder.path().join(format!("{age}")), it).unwrap());
        for (positions, games) in [(1, 1), (1000, 4)] {
            let mut lesson = Lesson::new(0.0);
            fill(&mut lesson, folder.path(), positions, &|_| {}).unwrap();
            assert_eq!(lesson.games, games);
        }
    }
}
