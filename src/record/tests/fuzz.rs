//! A mutation fuzzer for each format. `SHISAN_FUZZ_SECONDS` makes each run that long, and
//! `SHISAN_FUZZ_SEED` gives it other inputs.

use std::cell::Cell;
use std::time::Instant;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};

use super::{TEXTS, YIXIN_POS, kind, read_with, renlib};
use crate::board::{Rule, Size};
use crate::record::{
    Encoding, InputFormat, Library, Origin, ReadOptions, Record, Ruling, pos, psq, sgf,
};

const QUICK_CASES: u32 = 1_000;
const MAX_BYTES: usize = 4_096;
const MAX_PIECE: usize = 12;
const TOKENS: &str = "\n|\r|,|;|-|0|1|15|26|99999999999999999999|-9223372036854775808|(;|)|[|]|\\|:\
    |;B[]|;W[tt]|;B[hh]|AB[aa:oo]|AW[hh]|AE[hh]|PL[W]|SZ[5:26]|RE[B+]|RU[4]|CA[big5]|C[5ms x]\
    |Piskvorky 5x26|\n-1\n|x,y|--|_|5A[g9]|\\:|<game>|</game>|&#0;|{|}|=[|white|z26|2.|#|\u{feff}|黑|−|\0";

fn setting(name: &str) -> u64 {
    std::env::var(name).map_or(0, |value| value.parse().expect("a whole number"))
}

/// What becomes of a piece of a file.
#[derive(Clone, Debug)]
enum Change {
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
fn edits() -> impl Strategy<Value = Vec<(Index, usize, Change)>> {
    let change = prop_oneof![
        Just(Change::Delete),
        any::<[u8; MAX_PIECE]>().prop_map(Change::Overwrite),
        (0..8u8).prop_map(Change::FlipBit),
        (2..20usize).prop_map(Change::Repeat),
        any::<Index>().prop_map(Change::Echo),
        select(TOKENS.split('|').collect::<Vec<_>>()).prop_map(Change::Prefix),
        any::<[u8; MAX_PIECE]>().prop_map(Change::Similar),
    ]
    .boxed();
    let edits =
        |most| prop::collection::vec((any::<Index>(), 0..MAX_PIECE, change.clone()), 1..most);
    prop_oneof![3 => edits(4), 1 => edits(12)]
}

fn mutate(bytes: &mut Vec<u8>, (start, length, change): (Index, usize, Change)) {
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

fn options() -> impl Strategy<Value = ReadOptions> {
    let origin = select(&[Origin::BottomLeft, Origin::TopLeft][..]);
    let formats = InputFormat::names().map(|name| name.parse().unwrap()).collect::<Vec<_>>();
    let format = prop::option::weighted(0.2, select(formats));
    (5..=40usize, 5..=40usize, select(&Rule::ALL[..]), origin, any::<bool>(), format).prop_map(
        |(width, height, rule, origin, zero_based, format)| {
            let (size, rule) = (Size::new(width, height).ok(), Some(rule));
            ReadOptions { size, rule, format, origin, zero_based, ..ReadOptions::default() }
        },
    )
}

/// Whatever reads can be judged, and comes back from each format that can hold it.
fn check(record: &Record) {
    assert!(Ruling::of(record).moves <= record.moves.len());
    let position = record.position();
    let stones = record.setup.len() + record.moves.len() - usize::from(record.ends_illegally());
    assert_eq!(position.stones().len(), stones);
    let options =
        ReadOptions { size: Some(record.size), rule: record.rule, ..ReadOptions::default() };
    let pos_text = pos::write(record, Origin::BottomLeft).ok().filter(|text| !text.is_empty());
    let texts =
        if record.ends_illegally() { [None, None] } else { [Some(sgf::write(record)), pos_text] };
    let mut library = Library::new();
    let library = library.add(record, None).and_then(|()| library.into_bytes(Encoding::UTF_8));
    assert_eq!(library.is_ok(), record.size == Size::default());
    let texts = texts.into_iter().chain([psq::write(record).ok()]).flatten();
    for bytes in
        texts.map(String::into_bytes).chain(library.ok().filter(|_| !record.ends_illegally()))
    {
        let (copies, text) = (read_with(&bytes, &options), String::from_utf8_lossy(&bytes));
        let [Ok(copy)] = &copies[..] else { panic!("{text} reads as {copies:?}") };
        assert_eq!(copy.position().key(), position.key(), "{text}");
    }
}

/// `repair` makes a mutant look like its format again.
fn fuzz(sample: &[u8], repair: fn(&mut [u8])) {
    let (seconds, started) = (setting("SHISAN_FUZZ_SECONDS"), Instant::now());
    let (mut cases, accepted) = (0, Cell::new(0));
    while cases == 0 || started.elapsed().as_secs() < seconds {
        let config = ProptestConfig {
            cases: QUICK_CASES,
            rng_seed: RngSeed::Fixed(setting("SHISAN_FUZZ_SEED") << 32 | cases),
            failure_persistence: None,
            ..ProptestConfig::default()
        };
        let mutants = edits().prop_map(|edits| {
            let mut bytes = sample.to_vec();
            for edit in edits {
                mutate(&mut bytes, edit);
            }
            repair(&mut bytes);
            bytes
        });
        let run = TestRunner::new(config).run(&(mutants, options()), |(bytes, options)| {
            let games = read_with(&bytes, &options);
            games.iter().flatten().take(4).for_each(check);
            accepted.update(|count| count + u64::from(games[0].is_ok()));
            Ok(())
        });
        run.unwrap_or_else(|failure| panic!("{failure}"));
        cases += u64::from(QUICK_CASES);
    }
    println!("{cases} inputs, of which {} read", accepted.get());
    assert!((1..cases).contains(&accepted.get()));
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

macro_rules! fuzz_kinds {
    ($($test:ident: $file:literal),* $(,)?) => {$(
        #[test]
        fn $test() {
            fuzz(&kind($file), |_| {});
        }
    )*};
}

fuzz_kinds! {
    bdt: "games.bdt",
    botzone: "botzone.matches",
    contest: "contest-c5.txt",
    diagram: "diagram-coordinates.txt",
    gomocalc: "gomocalc-link.txt",
    loose_sgf: "sgf-no-semicolon.sgf",
    old_sav: "yixin-2014.sav",
    playok: "playok.txt",
    renju_net: "renjunet.rif",
    renju_offline: "renjuoffline.xml",
    renju_portal: "renjuportal-link.txt",
    renlib_headerless: "renlib-headerless.lib",
    renlib_old_comment: "renlib-old-comment.lib",
    text_board: "renlib-text-board.txt",
    title_row: "title-row.txt",
    winner_first: "winner-first-pass.renju",
}
