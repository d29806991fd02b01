//! Where a match gets its openings: a file, the shipped lists or the generator.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::analysis::openings::{Recipe, balanced_openings};
use crate::arena::Opening;
use crate::board::{Rule, Size};
use crate::record::{self, Origin, ReadOptions, offsets, pos};

/// As c-gomoku-cli and the Gomocup judge read opening files.
pub(super) const ORIGIN: Origin = Origin::TopLeft;
/// More would keep the first game waiting too long.
const MOST_GENERATED: usize = 500;

pub(super) fn read(path: &Path, rule: Rule, size: Size) -> Result<Vec<Opening>> {
    let read = || parse(&record::decode(&fs::read(path)?), rule, size);
    read().with_context(|| format!("cannot read the openings in {}", path.display()))
}

/// Reads one opening a line, as offsets or as pos text. `#` starts a comment.
fn parse(text: &str, rule: Rule, size: Size) -> Result<Vec<Opening>> {
    let options = ReadOptions { size: Some(size), origin: ORIGIN, ..ReadOptions::default() };
    let opening = |line: &str| {
        let record = if line.contains(char::is_alphabetic) {
            pos::read(line, &options)?
        } else {
            offsets::read(line, 0, size)?
        };
        let opening = Opening(record.moves.iter().map(|it| it.point).collect());
        opening.position(rule, size).map(|_| opening)
    };
    let mut openings = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.split('#').next().unwrap_or(line);
        if line.contains(char::is_alphanumeric) {
            openings.push(opening(line).with_context(|| format!("line {number}"))?);
        }
    }
    ensure!(!openings.is_empty(), "it holds no opening");
    Ok(openings)
}

/// Our own openings for a match of `rounds` rounds. There may be fewer.
pub(super) fn own(
    rule: Rule,
    size: Size,
    seed: Option<u64>,
    rounds: usize,
) -> Result<Vec<Opening>> {
    if let Some(text) = shipped(rule, size) {
        let mut openings = shuffled(parse(text, rule, size)?, seed);
        openings.truncate(rounds);
        return Ok(openings);
    }
    let recipe = Recipe { rule, size, seed: seed.unwrap_or(0), nodes: Recipe::DEFAULT_NODES };
    let openings = generate(recipe, rounds.min(MOST_GENERATED))?;
    ensure!(!openings.is_empty(), "{rule} on {size} has no balanced opening: use --openings");
    Ok(openings)
}

/// Made by `shisan openings`, as `docs/matches.md` says.
fn shipped(rule: Rule, size: Size) -> Option<&'static str> {
    match (rule, size.width(), size.height()) {
        (Rule::Freestyle, 15, 15) => Some(include_str!("../../../assets/openings/freestyle15.txt")),
        (Rule::Freestyle, 20, 20) => Some(include_str!("../../../assets/openings/freestyle20.txt")),
        _ => None,
    }
}

pub(super) fn shuffled(mut openings: Vec<Opening>, seed: Option<u64>) -> Vec<Opening> {
    if let Some(seed) = seed {
        openings.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    }
    openings
}

/// Up to `count` openings, with a progress bar on a terminal.
pub(super) fn generate(recipe: Recipe, count: usize) -> Result<Vec<Opening>> {
    let style = ProgressStyle::with_template("Finding openings {bar:20} {pos}/{len}, {eta} left")?;
    let bar = ProgressBar::new(count as u64).with_style(style);
    Ok(bar.wrap_iter(balanced_openings(recipe).take(count)).map(Opening).collect())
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
