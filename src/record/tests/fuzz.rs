//! A mutation fuzzer for each format. `SHISAN_FUZZ_SECONDS` makes each run that long, and
//! `SHISAN_FUZZ_SEED` gives it other inputs.

use std::panic::catch_unwind;
use std::time::Instant;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{TEXTS, YIXIN_POS, read_with, renlib};
use crate::board::{Rule, Size};
use crate::record::{Origin, ReadOptions, Record, Ruling, pos, psq, sgf};

const QUICK_ROUNDS: u64 = 2_000;
const MAX_BYTES: usize = 4_096;
const TOKENS: &str = "\n|\r|,|;|-|0|1|15|26|99999999999999999999|-9223372036854775808|(;|)|[|]|\\|:\
    |;B[]|;W[tt]|;B[hh]|AB[aa:oo]|AW[hh]|AE[hh]|PL[W]|SZ[5:26]|RE[B+]|RU[4]|CA[big5]|C[5ms x]\
    |Piskvorky 5x26|\n-1\n|x,y|z26|2.|#|\u{feff}|黑|−|\0";

fn setting(name: &str) -> u64 {
    std::env::var(name).map_or(0, |value| value.parse().expect("a whole number"))
}

fn mutate(bytes: &mut Vec<u8>, rng: &mut ChaCha8Rng) {
    let start = rng.random_range(0..=bytes.len());
    let end = bytes.len().min(start + rng.random_range(0..12));
    let piece = match rng.random_range(0..7) {
        0 => Vec::new(),
        1 => (start..end).map(|_| rng.random()).collect(),
        2 => bytes[start..end].iter().map(|byte| byte ^ 1 << rng.random_range(0..8)).collect(),
        3 => bytes[start..end].repeat(rng.random_range(2..20)),
        4 => [&bytes[start..end], &bytes[rng.random_range(0..=start)..end]].concat(),
        5 => {
            let token = *TOKENS.split('|').collect::<Vec<_>>().choose(rng).unwrap();
            [token.as_bytes(), &bytes[start..end]].concat()
        }
        // Other digits and letters keep the syntax, so that whole games come through.
        _ => bytes[start..end].iter().map(|&byte| similar(byte, rng)).collect(),
    };
    bytes.splice(start..end, piece);
    bytes.truncate(MAX_BYTES);
}

fn similar(byte: u8, rng: &mut ChaCha8Rng) -> u8 {
    match byte {
        b'0'..=b'9' => rng.random_range(b'0'..=b'9'),
        b'a'..=b'z' => rng.random_range(b'a'..=b'p'),
        _ => byte,
    }
}

/// Whatever reads can be judged, and comes back from each format that can hold it.
fn check(record: &Record, rule: Rule) {
    assert!(Ruling::of(record, rule).moves <= record.moves.len());
    let position = record.position(rule);
    let stones = record.setup.len() + record.moves.len() - usize::from(record.ends_illegally());
    assert_eq!(position.stones().len(), stones);
    let options = ReadOptions { size: Some(record.size), ..ReadOptions::default() };
    let pos_text = pos::write(record, Origin::BottomLeft).ok().filter(|text| !text.is_empty());
    let texts =
        if record.ends_illegally() { [None, None] } else { [Some(sgf::write(record)), pos_text] };
    for text in texts.into_iter().chain([psq::write(record).ok()]).flatten() {
        let copies = read_with(text.as_bytes(), &options);
        let [Ok(copy)] = &copies[..] else { panic!("{text} reads as {copies:?}") };
        assert_eq!(copy.position(rule).key(), position.key(), "{text}");
    }
}

/// `repair` makes a mutant look like its format again.
fn fuzz(sample: &[u8], repair: fn(&mut [u8])) {
    let mut rng = ChaCha8Rng::seed_from_u64(setting("SHISAN_FUZZ_SEED"));
    let (seconds, started) = (setting("SHISAN_FUZZ_SECONDS"), Instant::now());
    let mut pool = vec![sample.to_vec()];
    let (mut rounds, mut accepted) = (0, 0);
    while rounds < QUICK_ROUNDS || started.elapsed().as_secs() < seconds {
        let mut bytes =
            if rng.random_bool(0.3) { sample } else { pool.choose(&mut rng).unwrap() }.to_vec();
        (0..rng.random_range(1..4)).for_each(|_| mutate(&mut bytes, &mut rng));
        repair(&mut bytes);
        let options = ReadOptions {
            size: Size::new(rng.random_range(5..=40), rng.random_range(5..=40)).ok(),
            origin: if rng.random() { Origin::TopLeft } else { Origin::BottomLeft },
            zero_based: rng.random(),
        };
        let rule = *Rule::ALL.choose(&mut rng).unwrap();
        let reads = catch_unwind(|| {
            let games = read_with(&bytes, &options);
            games.iter().flatten().take(4).for_each(|record| check(record, rule));
            games[0].is_ok()
        });
        if reads.unwrap_or_else(|_| panic!("b\"{}\" with {options:?}", bytes.escape_ascii())) {
            accepted += 1;
            if pool.len() == 256 {
                pool.swap_remove(rng.random_range(0..pool.len()));
            }
            pool.push(bytes);
        }
        rounds += 1;
    }
    println!("{rounds} inputs, of which {accepted} read");
    assert!(0 < accepted && accepted < rounds);
}

macro_rules! fuzz_texts {
    ($($format:ident),*) => {$(
        #[test]
        fn $format() {
            let (_, text) = TEXTS.iter().find(|it| it.0 == stringify!($format)).unwrap();
            fuzz(text.as_bytes(), |_| {});
        }
    )*};
}

fuzz_texts!(psq, list, row, rec, offsets, pos, sgf, sav);

#[test]
fn yixin_pos() {
    fuzz(YIXIN_POS, |bytes| {
        if let [count, moves @ ..] = bytes {
            *count = moves.len() as u8;
        }
    });
}

#[test]
fn renlib_library() {
    fuzz(&renlib(), |_| {});
}
