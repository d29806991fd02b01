//! The ways in which people save a file change nothing.

use encoding_rs::{BIG5, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

use super::{GAME, TEXTS, first, kind, names, outline, read_with};
use crate::board::Size;
use crate::record::{ReadOptions, Record};

fn named(encoding: &str, bytes: &[u8]) -> Record {
    let options = ReadOptions { encoding: encoding.parse().ok(), ..ReadOptions::default() };
    read_with(bytes, &options).remove(0).unwrap()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn saved_copies(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let marked = format!("\u{feff}{text}");
    vec![
        ("as it is", text.into()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("no last line end", text.trim_end().into()),
        ("Ctrl-Z", format!("{text}\x1a").into()),
        ("blank lines", format!("\n\n{}", text.replace('\n', "\n \n")).into()),
        ("padding", format!("  {}", text.replace('\n', " \t\n  ")).into()),
        ("spaces after commas", text.replace(',', ", ").into()),
        ("spaces around commas", text.replace(',', " , ").into()),
        ("a comment", format!("# round 1\n{text}").into()),
        ("upper case", text.to_uppercase().into()),
        ("lower case", text.to_lowercase().into()),
        ("UTF-8 mark", marked.clone().into()),
        ("UTF-16LE", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16BE", utf16(&marked, u16::to_be_bytes)),
        ("unmarked UTF-16LE", utf16(text, u16::to_le_bytes)),
        ("unmarked UTF-16BE", utf16(text, u16::to_be_bytes)),
        ("GBK", GBK.encode(text).0.into()),
        ("Big5", BIG5.encode(text).0.into()),
    ]
}

#[test]
fn every_text_format_reads_however_it_is_saved() {
    let options = ReadOptions { size: Some(Size::default()), ..ReadOptions::default() };
    for (format, text) in TEXTS {
        for (habit, bytes) in saved_copies(text) {
            let record = read_with(&bytes, &options).remove(0);
            let record = record.unwrap_or_else(|error| panic!("{format}, {habit}: {error}"));
            assert_eq!(names(&record), GAME, "{format}, {habit}");
            // Four characters are too few to tell Big5 by.
            let record = if habit == "Big5" { named("big5", &bytes) } else { record };
            let black = text.contains("黑方").then_some("黑方");
            assert_eq!(record.black.as_deref(), black, "{format}, {habit}");
        }
    }
}

#[test]
fn every_kind_of_text_reads_however_it_is_saved() {
    for name in [
        "botzone.matches",
        "contest-c5.txt",
        "diagram-coordinates.txt",
        "games.bdt",
        "gomocalc-link.txt",
        "playok.txt",
        "renjunet.rif",
        "renjuoffline.xml",
        "renjuportal-link.txt",
        "renlib-text-board.txt",
        "title-row.txt",
        "winner-first.renju",
        "yixin-2014.sav",
    ] {
        let text = crate::record::decode(&kind(name), None).unwrap();
        let positions = |bytes: &[u8]| -> Vec<_> {
            super::read(bytes).into_iter().map(|game| game.map(|it| it.position())).collect()
        };
        // Case matters to XML and JSON, and small letters make a diagram doubtful.
        let heeds_case = text.starts_with(['<', '{']) || text.contains(" X ");
        for (habit, bytes) in saved_copies(&text) {
            if habit != "Big5" && !(heeds_case && habit.ends_with(" case")) {
                assert_eq!(positions(&bytes), positions(&kind(name)), "{name}, {habit}");
            }
        }
    }
}

#[test]
fn a_spreadsheet_can_save_a_list() {
    for text in ["x,y\n8,8\n9,7\n", "8;8\n9;7\n;\n", "8\t8\n9\t7", "\"8\",\"8\",\n\"9\",\"7\",\n"] {
        assert_eq!(outline(text), ["h8 i9"], "{text}");
    }
}

#[test]
fn a_legacy_character_that_ends_in_a_bracket_or_a_backslash_leaves_the_moves_alone() {
    let cases = [
        (BIG5, "", "黑棋先行，許多變化都能成功"),
        (BIG5, "CA[Big5]", "許功"),
        (BIG5, "", "許功"),
        (BIG5, "", "許A"),
        (BIG5, "CA[latin1]", "許功"),
        (SHIFT_JIS, "", "表"),
        (GBK, "", "黑棋先行，连续冲四取胜"),
        (SHIFT_JIS, "", "黒の四追い勝ちの表"),
        (WINDOWS_1251, "", "Чёрные начинают и выигрывают"),
        (GBK, "CA[UTF-8]", "天元"),
        (WINDOWS_1252, "", "José"),
        (WINDOWS_1252, "", "Müller Jürgen"),
        (SHIFT_JIS, "CA[Shift_JIS]", "連珠表"),
    ];
    for (encoding, claim, name) in cases {
        let text = format!("(;{claim}PB[{name}];B[hh];W[ig])");
        let record = first(encoding.encode(&text).0);
        assert_eq!((names(&record).as_str(), record.black.as_deref()), ("h8 i9", Some(name)));
    }
}

#[test]
fn a_wrong_encoding_loses_no_move_in_silence_and_can_be_overridden() {
    let bytes = BIG5.encode("(;CA[gb2312]PB[因為許];B[hh];W[ig])").0;
    assert_eq!(outline(&bytes), ["h8 i9"]);
    assert_eq!(named("big5", &bytes).black.as_deref(), Some("因為許"));
    for bytes in [&b"(;PB[\xff\xb3\\];B[hh])"[..], b"(;CA[big5]PB[\xb3\\\\];B[hh])"] {
        assert!(outline(bytes)[0].ends_with("name the encoding with --encoding"), "{bytes:?}");
    }
    assert_eq!(outline(WINDOWS_1252.encode("(;C[[José\\] won];B[hh])").0), ["h8"]);
}

#[test]
fn text_is_not_taken_for_another_format() {
    assert_eq!(outline("\nh8i9j10g7\n"), ["h8 i9 j10 g7"]);
    assert_eq!(outline("# not (;B[aa])\nh8i9\n"), ["h8 i9"]);
}
