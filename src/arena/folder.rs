//! A match on disk. A game counts once its line in the log is complete, and not before.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::schedule::Schedule;
use super::{Digest, LoggedGame, MatchSettings, VERSION, export};
use crate::{disk, text};

const SETTINGS: &str = "match.json";
const LOG: &str = "games.jsonl";
const RECORDS: &str = "games";

/// Finished games by their numbers.
pub(crate) type Digests = BTreeMap<usize, Digest>;

/// A folder that this process alone is adding games to.
pub(crate) struct Folder {
    path: PathBuf,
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
            bytes => Ok(Some(parse::<MatchSettings>(&bytes?)?)),
        };
        read().with_context(|| format!("cannot read {}", file.display()))
    }

    /// Starts a match in `path`, or resumes the one that is there.
    pub(crate) fn open(path: &Path, settings: &MatchSettings) -> anyhow::Result<Self> {
        let shown = path.display();
        let unwritable = || format!("cannot write to {shown}");
        fs::create_dir_all(path.join(RECORDS)).with_context(unwritable)?;
        let lock = File::create(path.join(".lock")).with_context(unwritable)?;
        // Some network file systems have no locks, which is no reason to refuse them.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!("another match is running in {shown}");
        }

        if let Some(stored) = Self::settings(path)? {
            if let Some(difference) = stored.difference(settings) {
                bail!(
                    "{shown} holds a match with different settings ({difference}): \
                     repeat its command to resume it, or choose another --out"
                );
            }
        } else {
            ensure!(!path.join(LOG).exists(), "{shown} has a {LOG} but no {SETTINGS}");
            let json = disk::Versioned { version: VERSION, content: settings };
            let json = serde_json::to_string_pretty(&json)? + "\n";
            disk::replace(&path.join(SETTINGS), json.as_bytes())?;
        }

        let mut games = Digests::new();
        let complete = read_log(path, settings, &mut games)?;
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
        read_log(path, &settings, &mut games)?;
    }
    Ok((settings, games))
}

/// Adds a folder's games, and gives the length of the log without a last line that was cut off.
fn read_log(folder: &Path, settings: &MatchSettings, games: &mut Digests) -> anyhow::Result<u64> {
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
            parse(&line)
                .and_then(|game| insert(games, settings, &game))
                .with_context(|| format!("line {number} of {}", path.display()))?;
        }
    }
    Ok(complete)
}

fn parse<T: DeserializeOwned>(json: &[u8]) -> anyhow::Result<T> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
    let Header { version } = serde_json::from_slice(json)?;
    ensure!(version == VERSION, "it has version {version}, and this program reads {VERSION}");
    Ok(serde_json::from_slice(json)?)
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
    ensure!(*earlier == digest, "game {number} was played twice, differently: do shards overlap?");
    Ok(())
}
