//! Saved games on disk.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use crate::disk;
use crate::games::files::{self, GameFile};
use crate::games::{Game, GameKind, Setup};
use crate::record::ReadOptions;

/// The first game of a file.
pub(crate) fn load(path: &Path, setup: &Setup) -> anyhow::Result<Game> {
    let read = || {
        let (bytes, options) = (disk::read(path)?, ReadOptions::default());
        GameFile::new(&bytes, &options).games(setup).next().context("it holds no game")?
    };
    read().with_context(|| format!("cannot load {}", path.display()))
}

/// Remembers which file may be replaced.
#[derive(Default)]
pub(super) struct Saver {
    pub(super) last_named: Option<PathBuf>,
    /// Whether it was named for the present game.
    pub(super) may_replace: bool,
}

impl Saver {
    /// Saves the game, and says how to continue it. Replacing a file takes two requests.
    pub(super) fn save(&mut self, game: &Game, path: &Path) -> anyhow::Result<String> {
        let name = path.display();
        let is_confirmed = self.may_replace && self.last_named.as_deref() == Some(path);
        (self.last_named, self.may_replace) = (Some(path.into()), true);
        if !is_confirmed && path.is_file() {
            bail!("{name} exists: save again to replace it");
        }
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        disk::replace(path, &files::write(game, &extension)?)?;
        let flag = match (game.setup.kind, game.setup.rule) {
            (GameKind::Go, _) => " --game go".to_owned(),
            (_, Some(rule)) => format!(" --rule {rule}"),
            _ => String::new(),
        };
        let is_in_file = matches!(game.setup.kind, GameKind::Mnk | GameKind::Reversi);
        let players = if is_in_file || game.setup.is_solo() { "" } else { " --players 2" };
        Ok(format!("Saved. To continue later: shisan play{flag}{players} --load {name}"))
    }
}
