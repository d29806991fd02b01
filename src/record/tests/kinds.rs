//! The files of databases, servers and contests, and what people paste.

use super::{GAME, first, outline, read, read_with};
use crate::board::{Colour, Rule};
use crate::record::{ReadOptions, Record, RecordedResult, sgf};

const BOARD: &str = ". . . . .\n. X O . .\n. . X . .\n. . . . .\n. . . . .\n";

fn players(record: &Record) -> [Option<&str>; 2] {
    [record.black.as_deref(), record.white.as_deref()]
}

#[test]
fn a_rule_is_known_by_its_names() {
    let renju = "Classic|Taraguchi-10|Sakata|Tarannikov|Yamaguchi|Jonsson|Rejection|Experimental\
        |Soosyrv-8|LianHuan|Yamasyrv|Swap-5 free|Swap gomoku + Taraguchi-10|Super Yamaguchi\
        |SuperTaraguchi|RIF|4|basicruleRENJUvcnruleNOVCfirstpasswin0maxmoves0";
    for (names, rule) in [
        (renju, Rule::Renju),
        ("Gomoku - Pro|Gomoku - Swap 2|basicruleSTANDARDvcnruleVC1B|1", Rule::Standard),
        ("chinese|Gomoku|Free-style|basicruleFREESTYLE", Rule::Freestyle),
    ] {
        for name in names.split('|') {
            assert_eq!(first(format!("(;RU[{name}])")).rule, Some(rule), "{name}");
        }
    }
}

#[test]
fn an_unknown_rule_is_an_error_until_one_is_named() {
    let options = ReadOptions { rule: Some(Rule::Caro), ..ReadOptions::default() };
    for text in [
        "(;RU[Pente];B[hh])",
        "(;RU[basicruleSIX];B[hh])",
        "<game><rule>pente</rule><board>h8</board></game>",
        "<database><rule id='1' name='Pente'/><game rule='1'><move>h8</move></game></database>",
        "<database><game rule='4'><move>h8</move></game></database>",
    ] {
        assert!(outline(text)[0].ends_with("is not known: name one with --rule"), "{text}");
        assert_eq!(read_with(text.as_bytes(), &options)[0].as_ref().unwrap().rule, options.rule);
    }
}

#[test]
fn typed_lists_can_have_titles_numbers_and_columns() {
    for text in [
        "Black White\nh8 i9\nj8 c2",
        "Black\tWhite\n1. h8 i9\n2. j8 c2 1-0",
        "move,black,white\n1,h8,i9\n2,j8,c2",
        "R1: Ann - Bob\n2024-05-01\n=======\n1 H8  2 I9\n3 J8  4 C2",
        "白方\nh8\ni9\nj8\nc2",
        "Ann - Bob, 2024\n8,8\n9,7\n10,8\n3,14",
        "Club evening\nx,y\n8,8\n9,7\n10,8\n3,14",
        "Club evening\nPiskvorky 15x15, 11:11, 0\n8,8\n9,7\n10,8\n3,14",
        "My game:\nSee <https://gomocalc.com/#/h8i9j8c2>.",
        "https://v1.renjuportal.com/board/?x=1&mv=7786972d",
        "(\nSZ[15]5A[g9][hh];B[hh];W[ig](B[jh];W[cn]))",
    ] {
        assert_eq!(outline(text), [GAME], "{text}");
    }
    assert_eq!(outline("Game 1\n1. h8 i9\n2. a1\nGame 2\n1. h8\n"), ["h8 i9 a1", "h8"]);
    assert_eq!(first("Ann - Bob\nh8 i9 a1").title.as_deref(), Some("Ann - Bob"));
}

#[test]
fn damage_is_named_and_not_skipped() {
    for (text, message) in [
        ("hh8\ni9\nj8", "line 1: 'hh8' begins no known format"),
        ("h8 i9 j1 0 k9", "line 1: expected a move such as h8, found '0'"),
        ("8,\n9,7\n10,8", "line 1: expected a move as x,y"),
        ("8,\n9,\n10,\n7,", "line 1: expected a move as x,y"),
        (",8\n9,7", "line 1: expected a move as x,y"),
        ("8,,250\n9,7,1", "line 1: expected a move as x,y"),
        ("#REF!,8\n9,7", "line 1: expected a move as x,y"),
        ("8,8\n9,\n2,1", "line 2: expected a move as x,y"),
        ("move,x,y\n1,8,8", "line 1: the columns are 'move,x,y'"),
        ("black h8\nwhite i9", "line 1: this fits two formats"),
        ("Cup,2019=[A,B,+,889,?,-,]", "line 1: expected two hex digits"),
        ("Cup,2019=[A,B,+,8899", "line 1: expected Event,Year="),
        ("Cup,2019=[A,B,+,8880,?,-,]", "line 1: move 2, '80', is off"),
        ("https://renjuportal.com/board?mvs=77f0", "line 1: move 2, 'f0', is off"),
        ("https://renjuportal.com/board", "line 1: the link holds no moves"),
        ("{[C5][A][B][平局][][];B(H,8);W(J", "line 1: expected a move such as B(H,8)"),
        ("[Black \"A\"]\n1. h8 oops", "line 2: expected a move such as h8"),
        ("<games>\n<game><board>h8</board>", "line 2: the XML is read no further"),
        ("{\"log\":[", "line 1: the match is broken JSON"),
        (&BOARD[10..], "line 1: the diagram has 4 rows of 5 points"),
        (&BOARD.replace("O .", "O . ."), "line 2: this row has 6 points"),
        (&format!("{BOARD}----- Text Board -----\n1 A1"), "line 6: the moves do not lead"),
    ] {
        let found = outline(text);
        assert!(found[0].starts_with(message), "{found:?} for {text}");
    }
}

#[test]
fn a_broken_game_spares_the_others() {
    for text in [
        "black h8 z9\nunknown h8 i9",
        "A,1=[A,B,+,8,?,-,]\nA,1=[A,B,=,8899,?,-,a, [b]]",
        "<game><board>h8 h8</board></game><game><board>h8 i9</board></game>",
        "{[C5][A][B];B(H,8);W(H,8)}{[C5][A][B];B(H,8)MARK[;}];\nW(I,9)}",
        "[Result \"*\"]\n1. z1\n\n[Result \"*\"]\n1. h8 i9 *",
        r#"{"log":
{"log":[{"0":{"response":{"x":7,"y":7}}},{"1":{"response":{"x":8,"y":6}}},{"0":{}}]}"#,
    ] {
        let games = read(text);
        assert!(games.len() == 2 && games[0].is_err(), "{games:?}");
        assert_eq!(outline(text)[1], "h8 i9", "{text}");
    }
}

#[test]
fn a_pass_gives_up_the_move_and_is_written_as_one() {
    for text in ["black h8 -- i9", "h8 pass i9", "A,1=[A,B,+,880099,?,-,]"] {
        assert!(sgf::write(&first(text)).contains(";B[hh];W[];B[ig]"), "{text}");
    }
}

#[test]
fn playoks_columns_are_seats() {
    let game =
        |moves| first(format!("[Black \"A\"]\n[White \"B\"]\n[GameType \"61,19\"]\n{moves} 1-0"));
    for (moves, is_swapped) in [
        ("1. h8 i9 2. j8 white 3. -- c2", false),
        ("1. h8 i9 2. j8 black 3. c2", true),
        ("1. h8 i9 2. j8 c2 3. -- a1 4. white", true),
        ("1. h8 i9 2. j8 c2 3. -- a1 4. black", false),
    ] {
        let (record, first_seat) = (game(moves), Colour::BOTH[usize::from(is_swapped)]);
        assert_eq!(players(&record)[first_seat.index()], Some("A"), "{moves}");
        assert_eq!(record.result, Some(RecordedResult::Win(first_seat)), "{moves}");
        assert_eq!((record.size.width(), record.moves[3].colour), (19, Colour::White));
    }
    let renju = game("1. h8 -- 2. h9 -- 3. h6 white 4. -- i8 5. j7 -- 6. i7 i7 7.\n-- j7");
    assert_eq!((&*super::names(&renju), renju.rule), ("h8 h9 h6 i8 i7 j7", Some(Rule::Renju)));
}

#[test]
fn xml_gives_names_from_tables_entities_and_any_depth() {
    let net = first(
        "<database><!-- <game/> --><games><game rule='7' black='1' white='2' bresult='0.5'><move/>\
        <info>a &amp; <![CDATA[<b>]]></info></game></games><rules><rule id='7' name='Gomoku - Pro'/>\
        </rules><player id='1' name='J&#252;ri' surname='O&apos;Hara'/></database>",
    );
    assert_eq!(
        (players(&net), net.comment.as_deref()),
        ([Some("Jüri O'Hara"), None], Some("a & <b>"))
    );
    assert_eq!((net.rule, net.result), (Some(Rule::Standard), Some(RecordedResult::Draw)));
    let offline =
        first("<a><b><game><black>R&D</black><board/><winner>unknown</winner></game></b></a>");
    assert_eq!((players(&offline), &offline.result), ([Some("R&D"), None], &None));
}

#[test]
fn the_contests_result_is_read_in_either_encoding() {
    let text = "{[C5][甲 B][乙 W][后手胜][][];B(H,8)}";
    for record in [first(text), first(encoding_rs::GBK.encode(text).0)] {
        assert_eq!(players(&record), [Some("甲"), Some("乙")]);
        assert_eq!(record.result, Some(RecordedResult::Win(Colour::White)));
    }
}

#[test]
fn a_diagrams_letters_or_counts_tell_black() {
    let position = first(BOARD).position();
    let small = BOARD.replace('X', "o").replace('O', "x");
    let numbered: Vec<_> =
        (1..).zip(BOARD.lines()).map(|(row, it)| format!("{row} {it} {row}")).collect();
    for text in [BOARD.to_lowercase(), small, BOARD.replace('.', "_"), numbered.join("\n")] {
        assert_eq!(
            first(format!("A puzzle\n_______\n\nA B C D E\n{text}")).position(),
            position,
            "{text}"
        );
    }
    assert_eq!(read(format!("{BOARD}\n{BOARD}")).len(), 2);

    let even = BOARD.replacen('X', ".", 1).to_lowercase();
    assert!(outline(&even)[0].contains("fits two formats"));
    for (format, first_stone) in [("diagram", Colour::White), ("quintet", Colour::Black)] {
        let options = ReadOptions { format: format.parse().ok(), ..ReadOptions::default() };
        assert_eq!(read_with(even.as_bytes(), &options).remove(0).unwrap().setup[0].1, first_stone);
    }
}
