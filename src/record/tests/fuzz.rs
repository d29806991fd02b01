//! A mutation fuzzer for each format.

use proptest::prelude::*;
use proptest::sample::select;

use super::{TEXTS, YIXIN_POS, kind, read_with, renlib};
use crate::board::{Rule, Size};
use crate::fuzzing::{self, mutants};
use crate::record::{
    Encoding, InputFormat, Library, Origin, ReadOptions, Record, Ruling, pos, psq, sgf,
};

const TOKENS: &str = "\n|\r|,|;|-|0|1|15|26|99999999999999999999|-9223372036854775808|(;|)|[|]|\\|:\
    |;B[]|;W[tt]|;B[hh]|AB[aa:oo]|AW[hh]|AE[hh]|PL[W]|SZ[5:26]|RE[B+]|RU[4]|CA[big5]|C[5ms x]\
    |Piskvorky 5x26|\n-1\n|x,y|--|_|5A[g9]|\\:|<game>|</game>|&#0;|{|}|=[|white|z26|2.|#|\u{feff}|黑|−|\0";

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
    fuzzing::run(&(mutants(sample, TOKENS), options()), |(mut bytes, options)| {
        repair(&mut bytes);
        let games = read_with(&bytes, &options);
        games.iter().flatten().take(4).for_each(check);
        games[0].is_ok()
    });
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
