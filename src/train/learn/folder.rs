//! Where a run keeps what. Writing the history is the one step that ends a generation.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::history::{FinishedGeneration, Ledger, VERSION, versioned};
use crate::board::Rule;
use crate::disk;
use crate::eval::Weights;
use crate::train::files::{
    create_folder, open_alone, read_json, read_weights, weights_for, write_json,
};

const STATE: &str = "state.json";
const BEST: &str = "best";
const START: &str = "start";
const INBOX: &str = "inbox";

pub(super) struct LearnFolder {
    path: PathBuf,
    pub(super) history: Ledger,
    _lock: File,
}

impl LearnFolder {
    pub(super) fn open(path: &Path, rules: &[Rule], from: &[PathBuf]) -> Result<Self> {
        let given = read_starting_weights(from)?;
        create_folder(path)?;
        let lock = open_alone(&path.join("lock"))?;
        let history = read_json(&path.join(STATE), VERSION)?.unwrap_or_default();
        let folder = Self { path: path.into(), history, _lock: lock };
        for part in ["", BEST, START, INBOX] {
            create_folder(&path.join(part))?;
        }
        for part in ["", BEST, START] {
            disk::remove_drafts(&path.join(part));
        }
        folder.save_history()?;
        for (file, weights) in &given {
            folder.adopt(weights)?;
            ensure!(
                folder.starting_weights(weights.rule())?.to_bytes() == weights.to_bytes(),
                "{} began {} from other weights than {}",
                path.display(),
                weights.rule(),
                file.display()
            );
        }
        for &rule in rules {
            folder.adopt(&Weights::embedded(rule))?;
            create_folder(&folder.games(rule))?;
        }
        folder.settle()?;
        Ok(folder)
    }

    /// Starts a rule from these weights, unless it has begun already.
    fn adopt(&self, weights: &Weights) -> Result<()> {
        let [start, best] = [START, BEST].map(|part| self.weights_file(part, weights.rule()));
        if !start.exists() {
            disk::replace(&start, &weights.to_bytes())?;
        }
        if !best.exists() {
            disk::replace(&best, &self.starting_weights(weights.rule())?.to_bytes())?;
        }
        Ok(())
    }

    pub(super) fn finish(&mut self, row: FinishedGeneration) -> Result<()> {
        self.history.generations.push(row);
        self.save_history()?;
        self.settle()
    }

    fn save_history(&self) -> Result<()> {
        write_json(&self.path.join(STATE), &versioned(&self.history))
    }

    /// Acts on the last generation's verdict. Doing so twice does no harm.
    fn settle(&self) -> Result<()> {
        let Some(&FinishedGeneration { rule, generation, promoted, .. }) =
            self.history.generations.last()
        else {
            return Ok(());
        };
        let (work, candidate) = (self.work(rule, generation), self.candidate(rule, generation));
        if promoted && candidate.exists() {
            disk::replace(&self.weights_file(BEST, rule), &read_weights(&candidate)?.to_bytes())?;
        }
        if work.exists() {
            fs::remove_dir_all(&work)
                .with_context(|| format!("cannot remove {}", work.display()))?;
        }
        Ok(())
    }

    fn weights_file(&self, part: &str, rule: Rule) -> PathBuf {
        self.path.join(part).join(format!("{rule}.weights"))
    }

    pub(super) fn best_weights(&self, rule: Rule) -> Result<Weights> {
        weights_for(rule, Some(&self.weights_file(BEST, rule)))
    }

    pub(super) fn starting_weights(&self, rule: Rule) -> Result<Weights> {
        weights_for(rule, Some(&self.weights_file(START, rule)))
    }

    pub(super) fn inbox(&self) -> PathBuf {
        self.path.join(INBOX)
    }

    pub(super) fn games(&self, rule: Rule) -> PathBuf {
        self.path.join("games").join(rule.to_string())
    }

    /// These names sort by age. `identity` tells apart the files of one generation.
    pub(super) fn games_file(&self, rule: Rule, generation: u32, identity: &[u8]) -> PathBuf {
        self.games(rule).join(format!("{generation:06}-{:08x}.games", crc32fast::hash(identity)))
    }

    /// The folder of a generation in progress.
    pub(super) fn work(&self, rule: Rule, generation: u32) -> PathBuf {
        self.path.join("work").join(format!("{rule}-{generation}"))
    }

    pub(super) fn candidate(&self, rule: Rule, generation: u32) -> PathBuf {
        self.work(rule, generation).join("candidate.weights")
    }
}

fn read_starting_weights(files: &[PathBuf]) -> Result<Vec<(&PathBuf, Weights)>> {
    let mut all: Vec<(&PathBuf, Weights)> = Vec::new();
    for file in files {
        let weights = read_weights(file)?;
        if let Some((other, _)) = all.iter().find(|(_, other)| other.plays(weights.rule())) {
            bail!("{} and {} are both for {}", other.display(), file.display(), weights.rule());
        }
        all.push((file, weights));
    }
    Ok(all)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::train::learn::history::tests::row;
    use crate::train::model::Model;

    #[test]
    fn a_verdict_is_carried_out_after_a_kill_that_follows_it() {
        let rule = Rule::Standard;
        let (old, new) = (Weights::embedded(rule), Model::random(rule, 1).to_weights());
        for (pair, best) in [([2, 0], &new), ([1, 0], &old)] {
            let path = tempfile::tempdir().unwrap();
            let mut folder = LearnFolder::open(path.path(), &[rule], &[]).unwrap();
            create_folder(&folder.work(rule, 1)).unwrap();
            fs::write(folder.candidate(rule, 1), new.to_bytes()).unwrap();
            folder.history.generations.push(row(rule, 1, pair));
            folder.save_history().unwrap();
            drop(folder);

            let folder = LearnFolder::open(path.path(), &[rule], &[]).unwrap();
            assert!(folder.best_weights(rule).unwrap().to_bytes() == best.to_bytes());
            assert!(folder.starting_weights(rule).unwrap().to_bytes() == old.to_bytes());
            assert!(!folder.work(rule, 1).exists());
        }
    }
}
