//! Opening the files of training, with errors that name them.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::board::Rule;
use crate::dataset::Dataset;
use crate::disk::{self, unwritable};
use crate::eval::Weights;

pub(super) fn read<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    let read = || parse(&fs::read(path)?);
    read().with_context(|| format!("cannot read {}", path.display()))
}

pub(super) fn read_games(path: &Path) -> Result<Dataset> {
    read(path, |bytes| Ok(Dataset::from_bytes(bytes)?))
}

pub(super) fn read_weights(path: &Path) -> Result<Weights> {
    read(path, |bytes| Ok(Weights::from_bytes(bytes)?))
}

/// The weights in a file, which must play `rule`, or else the embedded ones.
pub(crate) fn weights_for(rule: Rule, path: Option<&Path>) -> Result<Weights> {
    let Some(path) = path else { return Ok(Weights::embedded(rule)) };
    let weights = read_weights(path)?;
    let (path, trained) = (path.display(), weights.rule());
    ensure!(weights.plays(rule), "{path} holds weights for {trained}, not for {rule}");
    Ok(weights)
}

/// Reads an object whose `version` must be `known`. `None` if there is no such file.
pub(super) fn read_json<T: DeserializeOwned>(path: &Path, known: u32) -> Result<Option<T>> {
    path.exists().then(|| read(path, |json| disk::parse_versioned(json, known))).transpose()
}

pub(super) fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    disk::replace(path, &serde_json::to_vec_pretty(value)?)
}

pub(super) fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))
}

/// Opens or creates a file that only this process may write, for as long as it lives.
pub(super) fn open_alone(path: &Path) -> Result<File> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
    let file = file.with_context(|| unwritable(path))?;
    ensure!(disk::try_to_hold(&file), "another process is writing {}", path.display());
    Ok(file)
}
