mod formats;
mod fuzz;
mod habits;
mod kinds;
mod trees;

use super::{Document, Library, Origin, ReadError, ReadOptions, Record};

/// One game, h8 i9 j8 c2 on 15×15, in every text format.
const TEXTS: [(&str, &str); 8] = [
    (
        "psq",
        "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,10\n10,8,250\n3,14,7\n黑方\n白方\n-1\n1,Renju\n",
    ),
    ("list", "8,8\n9,7\n10,8\n3,14\n"),
    ("row", "8,8 9,7 10,8 3,14\n"),
    ("rec", "黑方\n白方\n7,7,1\n8,6,2\n9,7,3\n2,13,4\n"),
    ("offsets", "0,0, 1,-1, 2,0, -5,6\n"),
    ("pos", "h8i9j8c2\n"),
    (
        "sgf",
        "(;GM[1]SZ[15]PB[黑方]PW[白方]\n;B[hh];W[ig]C[a \\] b]\n(;B[jh];W[cn])\n(;AE[hh]AB[aa:bb]PL[W];W[]))\n",
    ),
    ("sav", "15\n15\n4\n7 7\n6 8\n7 9\n13 2\n"),
];
const GAME: &str = "h8 i9 j8 c2";
const YIXIN_POS: &[u8] = &[4, 7 * 15 + 7, 8 * 15 + 6, 9 * 15 + 7, 2 * 15 + 13];

/// h8, then i9 j8 c2 or h9, with a comment and a label.
fn renlib() -> Vec<u8> {
    let (comment, ..) = encoding_rs::BIG5.encode("黑棋必勝\u{8}許多變化");
    let nodes: [&[u8]; 4] =
        [b"\x78\x08", &comment, b"\0\x69\x80\x7a\x00\xd3\x40", b"\x68\x41\x00\x01ab\0\0"];
    [&b"\xffRenLib\xff\x03\x00"[..], &[0xff; 10], &nodes.concat()].concat()
}

/// The composed input of one kind.
fn kind(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/records/kinds/{name}")).unwrap()
}

/// A library of all the games of a file.
fn as_library(bytes: &[u8], encoding: &str) -> Result<Vec<u8>, String> {
    let mut library = Library::new();
    for game in Document::new(bytes, &ReadOptions::default()).records_and_trees() {
        let (record, tree) = game.unwrap();
        library.add(&record, tree.as_deref()).map_err(|error| error.to_string())?;
    }
    library.into_bytes(encoding.parse().unwrap()).map_err(|error| error.to_string())
}

/// Every line of every game.
fn read_with(bytes: &[u8], options: &ReadOptions) -> Vec<Result<Record, ReadError>> {
    Document::new(bytes, &ReadOptions { variations: true, ..options.clone() }).records().collect()
}

fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<Record, ReadError>> {
    read_with(bytes.as_ref(), &ReadOptions::default())
}

fn first(bytes: impl AsRef<[u8]>) -> Record {
    read(bytes).remove(0).unwrap()
}

fn names(record: &Record) -> String {
    let names = record.moves.iter().map(|it| Origin::BottomLeft.name(record.size, it.point));
    names.collect::<Vec<_>>().join(" ")
}

/// The moves of each game, or its error.
fn outline(bytes: impl AsRef<[u8]>) -> Vec<String> {
    read(bytes).iter().map(|game| game.as_ref().map_or_else(ReadError::to_string, names)).collect()
}
