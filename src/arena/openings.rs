//! Where a match gets its openings: a file, the shipped lists or the generator.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::board::{Rule, Size};
use crate::opening::{Generator, Opening, list};
use crate::{disk, record};

/// More would keep the first game waiting too long.
const MOST_GENERATED: usize = 500;

/// The openings of a file, in its order unless there is a seed.
pub(crate) fn read(path: &Path, rule: Rule, size: Size, seed: Option<u64>) -> Result<Vec<Opening>> {
    let read = || anyhow::Ok(list::read(&record::decode(&disk::read(path)?, None)?, rule, size)?);
    let openings =
        read().with_context(|| format!("cannot read the openings in {}", path.display()));
    Ok(shuffled(openings?, seed))
}

/// Our own openings for a match of `rounds` rounds. There may be fewer.
pub(super) fn own(
    rule: Rule,
    size: Size,
    seed: Option<u64>,
    rounds: usize,
) -> Result<Vec<Opening>> {
    if let Some(text) = list::shipped(rule, size) {
        let mut openings = shuffled(list::read(text, rule, size)?, seed);
        openings.truncate(rounds);
        return Ok(openings);
    }
    let generator = Generator::for_matches(rule, size);
    let openings = generate(generator, seed.unwrap_or(0), rounds.min(MOST_GENERATED))?;
    ensure!(!openings.is_empty(), "{rule} on {size} has no balanced opening: use --openings");
    Ok(openings)
}

fn shuffled(mut openings: Vec<Opening>, seed: Option<u64>) -> Vec<Opening> {
    if let Some(seed) = seed {
        openings.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    }
    openings
}

/// Up to `count` openings, with a progress bar on a terminal.
pub(crate) fn generate(generator: Generator, seed: u64, count: usize) -> Result<Vec<Opening>> {
    let style = ProgressStyle::with_template("Finding openings {bar:20} {pos}/{len}, {eta} left")?;
    let bar = ProgressBar::new(count as u64).with_style(style);
    Ok(bar.wrap_iter(generator.distinct(seed).take(count)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_openings_fill_a_default_match_in_an_order_that_the_seed_picks() {
        for size in ["15", "20"] {
            let list = |seed| {
                let openings = own(Rule::Freestyle, size.parse().unwrap(), seed, 50).unwrap();
                openings.into_iter().map(|it| it.0).collect::<Vec<_>>()
            };
            assert_eq!(list(None).len(), 50);
            assert_eq!(list(Some(1)), list(Some(1)));
            assert_ne!(list(Some(1)), list(None));
        }
    }
}
