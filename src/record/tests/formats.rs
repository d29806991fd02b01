//! The formats of one line of play.

use std::time::Duration;

use super::{GAME, TEXTS, YIXIN_POS, first, names, outline, read_with};
use crate::board::{Colour, Rule, Size};
use crate::record::{Origin, ReadOptions, Record, RecordedResult, WriteError, pos, psq, sgf};

#[test]
fn the_judges_footer_gives_names_a_rule_and_a_result() {
    let record = first(TEXTS[0].1);
    assert_eq!(record.white.as_deref(), Some("白方"));
    assert_eq!(record.rule, Some(Rule::Renju));
    assert_eq!(record.result, Some(RecordedResult::AfterOpening { first_mover_won: true }));
    assert_eq!(record.moves[2].time, Some(Duration::from_millis(250)));
    assert_eq!(psq::write(&record).unwrap(), TEXTS[0].1);
}

#[test]
fn no_footer_is_taken_for_a_move() {
    for footer in [
        "",
        "0",
        "-2",
        "15",
        "a.zip\nb.zip\n0",
        "a\nb\n-1\n2,1",
        "Piskvorky\n5 Star\n-1",
        "Li, A\nb\n-1",
    ] {
        let text = format!("Piskvorky 20x10, 0:0, 0\n1,10\n20,1,5\n{footer}");
        assert_eq!(outline(text), ["a1 t10"], "{footer}");
    }
}

#[test]
fn a_written_result_counts_from_the_first_move_after_the_opening() {
    let mut record = first("h8 i9 j8 c2");
    record.moves[3].time = Some(Duration::ZERO);
    record.result = Some(RecordedResult::Win(Colour::White));
    assert!(psq::write(&record).unwrap().ends_with("-1\n1,Unknown\n"));
}

#[test]
fn a_last_line_comes_only_after_names() {
    let record = Record { rule: Some(Rule::Renju), ..first("h8") };
    let text = psq::write(&record).unwrap();
    assert!(text.ends_with("8,8,0\n?\n?\n-1\n-1,Renju\n"), "{text}");
    assert_eq!((first(&text).black, first(&text).rule), (None, record.rule));
}

#[test]
fn only_a_tournament_file_ends_on_an_occupied_point() {
    assert!(first("Piskvorky 15x15, 0:0, 0\n8,8\n8,8\n-1").ends_illegally());
    assert!(first("(;RE[B+];B[hh];W[hh])").ends_illegally());
    for text in ["8,8\n8,8", "h8h8", "(;B[hh];W[hh])", "Piskvorky 15x15\n8,8\n8,8\n9,9"] {
        assert!(outline(text)[0].ends_with("is on an occupied point"), "{text}");
    }
}

#[test]
fn yixins_files_put_the_row_first() {
    assert_eq!(outline(YIXIN_POS), [GAME]);
    let record = first("10\n20\n1\n9 19\n");
    assert_eq!((record.size, names(&record)), (Size::new(20, 10).unwrap(), "t1".to_owned()));
}

#[test]
fn lines_are_games_unless_they_go_on_with_one() {
    assert_eq!(outline("h8i9\nh8\na1a2"), ["h8 i9", "h8", "a1 a2"]);
    assert_eq!(outline("h8\ni9\nj8"), ["h8 i9 j8"]);
    assert_eq!(outline("1. h8 2. i9\n3. j8 4. c2"), [GAME]);
    assert_eq!(outline("1,2,2,1\n0,0"), ["i6 j7", "h8"]);
    assert_eq!(outline(TEXTS[0].1.repeat(2)), [GAME; 2]);
}

#[test]
fn options_say_what_the_file_does_not() {
    let (size, origin) = ("20".parse().ok(), Origin::TopLeft);
    let options = ReadOptions { size, origin, zero_based: true, ..ReadOptions::default() };
    for text in ["a1 t2", "0,0\n19,1", "0,0 19,1", "-10,-10, 9,-9", "(;B[aa];W[tb])"] {
        assert_eq!(names(&read_with(text.as_bytes(), &options).remove(0).unwrap()), "a20 t19");
    }
    assert_eq!(read_with(TEXTS[0].1.as_bytes(), &options), [Ok(first(TEXTS[0].1))]);
}

#[test]
fn broken_input_names_its_line_and_cause() {
    let cases: [(&[u8], &str); 18] = [
        (b" \n", "it holds no game"),
        (b"\nhello", "line 2: 'hello' begins no known format"),
        (b"\x89PNG\x01\x02\x03", "binary"),
        (b"8,8\n\n0,3", "line 3: '0,3' holds a 0, but the list counts from 1; add --zero-based"),
        (b"8,8\n16,3", "line 2: move 2, '16,3', is off the 15x15 board"),
        (b"8,8\n9,9\n1", "line 3: expected a move"),
        (b"8,8\n9,9\noops", "line 3: expected a move"),
        (b"Piskvorky 99x99, 0:0, 0", "line 1: the board is '99x99'"),
        (b"Piskvorky 15x15\n8,8\n9,x\n7,7\n-1", "line 3: expected a move"),
        (b"Piskvorky 15x15\n8,8\nx,9,0\n-1", "line 3: expected a move"),
        (b"Piskvorky 15x15\n8,8,0\n9\n2,7,0", "line 3: expected a move"),
        (b"Piskvorky 15x15\n8,8\noops\n7,7", "line 3: expected a move"),
        (b"8,8,0\n9,,7\n-1", "line 2: expected a move"),
        (b"8,8\n#REF!,9\n7,7", "line 2: expected a move"),
        (b"h8 i9 jj", "line 1: expected a move such as h8, found 'jj'"),
        (b"0,0, 1,-1, 2", "line 1: the last offset has an x but no y"),
        (b"15\n15\n2\n7 7", "line 3: 2 moves are announced, but 1 follow"),
        (b"\x01\xff", "move 1, '0xff', is off the 15x15 board"),
    ];
    for (bytes, message) in cases {
        let found = outline(bytes);
        assert!(found[0].starts_with(message), "{found:?} for {message}");
    }
    assert_eq!(outline("h8 z9\nh8 i9")[1], "h8 i9");
}

#[test]
fn sgf_keeps_all_of_a_record() {
    let mut record = Record {
        title: Some("a ] b \\".to_owned()),
        comment: Some("two\nlines".to_owned()),
        result: Some(RecordedResult::Win(Colour::White)),
        to_move: Some(Colour::White),
        setup: first("(;AB[aa]AW[bb][cc])").setup,
        size: Size::new(20, 15).unwrap(),
        ..first(TEXTS[0].1)
    };
    record.moves[1].comment = Some("a good move".to_owned());
    assert_eq!(first(sgf::write(&record)), record);
}

#[test]
fn control_characters_in_a_name_do_not_spoil_a_written_file() {
    let record = Record { black: Some("a\0".repeat(100)), ..first(TEXTS[0].1) };
    for text in [sgf::write(&record), psq::write(&record).unwrap()] {
        assert!(!text.contains('\0'));
        assert_eq!(outline(text), [GAME]);
    }
}

#[test]
fn a_set_up_becomes_moves_only_if_the_colours_alternate() {
    let written = |text| pos::write(&first(text), Origin::BottomLeft);
    assert_eq!(written("(;AB[hh][jh]AW[ig];W[cn])").unwrap(), "h8i9j8c2");
    for text in ["(;AB[aa][bb])", "(;AB[aa]PL[B])", "(;W[aa])", "(;B[aa];W[];B[bb])"] {
        assert_eq!(written(text), Err(WriteError), "{text}");
    }
}

#[test]
fn a_result_that_names_no_colour_survives_sgf() {
    for first_mover_won in [true, false] {
        let result = Some(RecordedResult::AfterOpening { first_mover_won });
        let record = Record { result, ..first("h8i9") };
        assert_eq!(first(sgf::write(&record)).result, record.result);
    }
}
