//! What the fuzzers share. `SHISAN_FUZZ_SECONDS` makes each run that long, and `SHISAN_FUZZ_SEED`
//! gives it other inputs.

use std::cell::Cell;
use std::time::Instant;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};

const QUICK_CASES: u32 = 1_000;
const MAX_BYTES: usize = 4_096;
const MAX_PIECE: usize = 12;

/// `check` panics at a fault, and says whether the input was accepted. Some must be, and some not.
pub(crate) fn run<S: Strategy>(inputs: &S, check: impl Fn(S::Value) -> bool) {
    let setting = |name| std::env::var(name).map_or(0, |it| it.parse().expect("a whole number"));
    let (seconds, started) = (setting("SHISAN_FUZZ_SECONDS"), Instant::now());
    let (mut cases, accepted) = (0, Cell::new(0));
    while cases == 0 || started.elapsed().as_secs() < seconds {
        let config = ProptestConfig {
            cases: QUICK_CASES,
            rng_seed: RngSeed::Fixed(setting("SHISAN_FUZZ_SEED") << 32 | cases),
            failure_persistence: None,
            ..ProptestConfig::default()
        };
        let run = TestRunner::new(config).run(inputs, |input| {
            let is_accepted = check(input);
            accepted.update(|count| count + u64::from(is_accepted));
            Ok(())
        });
        run.unwrap_or_else(|failure| panic!("{failure}"));
        cases += u64::from(QUICK_CASES);
    }
    println!("{cases} inputs, of which {} were accepted", accepted.get());
    assert!((1..cases).contains(&accepted.get()));
}

/// What becomes of a piece of a file.
#[derive(Clone, Debug)]
pub(crate) enum Change {
    Delete,
    Overwrite([u8; MAX_PIECE]),
    FlipBit(u8),
    Repeat(usize),
    /// What leads up to the piece comes again, from here on.
    Echo(Index),
    Prefix(&'static str),
    /// Other digits and letters keep the syntax, so that whole games come through.
    Similar([u8; MAX_PIECE]),
}

/// Where a piece starts, its length and its change.
pub(crate) type Edit = (Index, usize, Change);

/// `sample` with a few edits. `tokens` are words of its format, with `|` between them.
pub(crate) fn mutants(sample: &[u8], tokens: &'static str) -> impl Strategy<Value = Vec<u8>> {
    edits(tokens).prop_map(|edits| mutant(sample, edits))
}

pub(crate) fn mutant(sample: &[u8], edits: Vec<Edit>) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    for edit in edits {
        mutate(&mut bytes, edit);
    }
    bytes
}

pub(crate) fn edits(tokens: &'static str) -> impl Strategy<Value = Vec<Edit>> {
    let change = prop_oneof![
        Just(Change::Delete),
        any::<[u8; MAX_PIECE]>().prop_map(Change::Overwrite),
        (0..8u8).prop_map(Change::FlipBit),
        (2..20usize).prop_map(Change::Repeat),
        any::<Index>().prop_map(Change::Echo),
        select(tokens.split('|').collect::<Vec<_>>()).prop_map(Change::Prefix),
        any::<[u8; MAX_PIECE]>().prop_map(Change::Similar),
    ]
    .boxed();
    let edits =
        |most| prop::collection::vec((any::<Index>(), 0..MAX_PIECE, change.clone()), 1..most);
    prop_oneof![3 => edits(4), 1 => edits(12)]
}

fn mutate(bytes: &mut Vec<u8>, (start, length, change): Edit) {
    let start = start.index(bytes.len() + 1);
    let end = bytes.len().min(start + length);
    let old = &bytes[start..end];
    let new = match change {
        Change::Delete => Vec::new(),
        Change::Overwrite(noise) => noise[..old.len()].to_vec(),
        Change::FlipBit(bit) => old.iter().map(|byte| byte ^ 1 << bit).collect(),
        Change::Repeat(times) => old.repeat(times),
        Change::Echo(from) => [old, &bytes[from.index(start + 1)..end]].concat(),
        Change::Prefix(token) => [token.as_bytes(), old].concat(),
        Change::Similar(noise) => old.iter().zip(noise).map(|(&it, by)| similar(it, by)).collect(),
    };
    bytes.splice(start..end, new);
    bytes.truncate(MAX_BYTES);
}

const fn similar(byte: u8, noise: u8) -> u8 {
    match byte {
        b'0'..=b'9' => b'0' + noise % 10,
        b'a'..=b'z' => b'a' + noise % 16,
        _ => byte,
    }
}
