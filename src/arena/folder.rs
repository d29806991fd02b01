//! A match on disk. A game counts once its line in the log is complete, and not before.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::schedule::Schedule;
use super::{Digest, LoggedGame, MatchSettings, VERSION, export};
use crate::{disk, text};

const SETTINGS: &str = "match.json";
const LOG: &str = "games.jsonl";
const RECORDS: &str = "games";
/// Where matches go that are given no folder.
const USUAL_PARENT: &str = "matches";

/// Finished games by their numbers.
pub(crate) type Digests = BTreeMap<usize, Digest>;

/// A folder that this process alone is adding games to.
pub(crate) struct Folder {
    pub path: PathBuf,
    log: File,
    /// Its lock is held. A lock on the log would keep readers out on Windows.
    _lock: File,
    pub games: Digests,
}

impl Folder {
    /// The settings of the match in `path`, if it holds one.
    pub(crate) fn settings(path: &Path) -> anyhow::Result<Option<MatchSettings>> {
        let file = path.join(SETTINGS);
        let read = || match fs::read(&file) {
            Err(error) if error.kind() == ErrorKind::NotFound => anyhow::Ok(None),
            bytes => Ok(Some(disk::parse_versioned::<MatchSettings>(&bytes?, VERSION)?)),
        };
        read().with_context(|| format!("cannot read {}", file.display()))
    }

    /// The folder of the longest match that can go on as `settings`, or else one that they name.
    pub(super) fn usual_path(settings: &MatchSettings) -> anyhow::Result<PathBuf> {
        let id = crc32fast::hash(&serde_json::to_vec(settings)?);
        let folders = fs::read_dir(USUAL_PARENT).into_iter().flatten().flatten();
        let fitting = folders.filter_map(|folder| {
            let stored = Self::settings(&folder.path()).ok()??;
            // Any other name was given with `--out`.
            let name = folder.file_name().into_string().ok()?;
            let is_id = name.len() == 8 && u32::from_str_radix(&name, 16).is_ok();
            (is_id && stored.obstacle(settings).is_none()).then_some((stored.games, name))
        });
        let name = fitting.max().map_or_else(|| format!("{id:08x}"), |(_, name)| name);
        Ok(Path::new(USUAL_PARENT).join(name))
    }

    /// Starts a match in `path`, or goes on with the one that is there.
    pub(crate) fn open(path: &Path, settings: &MatchSettings) -> anyhow::Result<Self> {
        let shown = path.display();
        let unwritable = || format!("cannot write to {shown}");
        fs::create_dir_all(path.join(RECORDS)).with_context(unwritable)?;
        let lock = File::create(path.join(".lock")).with_context(unwritable)?;
        ensure!(disk::try_to_hold(&lock), "another match is running in {shown}");

        let stored = Self::settings(path)?;
        if let Some(obstacle) = stored.as_ref().and_then(|stored| stored.obstacle(settings)) {
            bail!(
                "{shown} holds a match with different settings ({obstacle}): \
                 repeat its command to resume it, or choose another --out"
            );
        }
        let has_stray_log = stored.is_none() && path.join(LOG).exists();
        ensure!(!has_stray_log, "{shown} has a {LOG} but no {SETTINGS}");

        disk::remove_drafts(&path.join(RECORDS));
        let mut games = Digests::new();
        let complete = read_log(path, |game| insert(&mut games, settings, &game))?;
        if stored.is_none_or(|stored| stored.difference(settings).is_some()) {
            let json = disk::Versioned { version: VERSION, content: settings };
            let json = serde_json::to_string_pretty(&json)? + "\n";
            disk::replace(&path.join(SETTINGS), json.as_bytes())?;
        }
        let open_log = || {
            let mut options = File::options();
            options.create(true).write(true).open(path.join(LOG))?.set_len(complete)?;
            options.append(true).open(path.join(LOG))
        };
        let log = open_log().with_context(unwritable)?;
        Ok(Self { path: path.to_owned(), log, _lock: lock, games })
    }

    pub(super) fn add(
        &mut self,
        settings: &MatchSettings,
        game: &LoggedGame,
    ) -> anyhow::Result<()> {
        let stem = self.path.join(RECORDS).join(format!("{:05}", game.number));
        let mut save = || {
            export::write(&stem, settings, game)?;
            anyhow::Ok(self.log.write_all((text::json(game)? + "\n").as_bytes())?)
        };
        save().with_context(|| format!("cannot save a game in {}", self.path.display()))?;
        insert(&mut self.games, settings, game)
    }
}

/// Reads the folders of one match: its shards, or the whole of it.
pub(crate) fn merge(paths: &[PathBuf]) -> anyhow::Result<(MatchSettings, Digests)> {
    let read = |path: &PathBuf| {
        let missing = || format!("{} holds no match: it has no {SETTINGS}", path.display());
        anyhow::Ok(Folder::settings(path)?.with_context(missing)?.common_to_shards())
    };
    let first = paths.first().context("no folder was given")?;
    let (settings, mut games) = (read(first)?, Digests::new());
    for path in paths {
        if let Some(difference) = settings.difference(&read(path)?) {
            let [first, path] = [first, path].map(|it| it.display());
            bail!("{first} and {path} hold matches with different settings ({difference})");
        }
        read_log(path, |game| insert(&mut games, &settings, &game))?;
    }
    Ok((settings, games))
}

/// The files without which a folder is no match.
pub(super) fn vital_files(folder: &Path) -> [PathBuf; 2] {
    [SETTINGS, LOG].map(|name| folder.join(name))
}

/// Visits a folder's games, and gives the length of the log without a last line that was cut off.
pub(super) fn read_log(
    folder: &Path,
    mut visit: impl FnMut(LoggedGame) -> anyhow::Result<()>,
) -> anyhow::Result<u64> {
    let path = folder.join(LOG);
    let unreadable = || format!("cannot read {}", path.display());
    let mut reader = match File::open(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(0),
        file => BufReader::new(file.with_context(unreadable)?),
    };
    let (mut line, mut complete) = (Vec::new(), 0);
    for number in 1.. {
        line.clear();
        reader.read_until(b'\n', &mut line).with_context(unreadable)?;
        if !line.ends_with(b"\n") {
            break;
        }
        complete += line.len() as u64;
        if !line.trim_ascii().is_empty() {
            disk::parse_versioned(&line, VERSION)
                .and_then(&mut visit)
                .with_context(|| format!("line {number} of {}", path.display()))?;
        }
    }
    Ok(complete)
}

fn insert(games: &mut Digests, settings: &MatchSettings, game: &LoggedGame) -> anyhow::Result<()> {
    let (schedule, number) = (Schedule::new(settings), game.number);
    ensure!((1..=schedule.len()).contains(&number), "the match has no game {number}");
    let [a, b] = schedule.fixture(number).engines;
    let has_names = |engines: &[usize; 2]| {
        engines.map(|engine| &settings.engines[engine].name) == [&game.black, &game.white]
    };
    let engines = [[a, b], [b, a]].into_iter().find(has_names);
    let engines = engines.with_context(|| format!("game {number} has the wrong engines"))?;
    let digest = Digest::new(game, engines);
    let earlier = games.entry(number).or_insert_with(|| digest.clone());
    let is_same = earlier.is_same_game(&digest);
    ensure!(is_same, "game {number} was played twice, differently: do shards overlap?");
    Ok(())
}
