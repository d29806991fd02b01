//! SGF and `RenLib`.

use super::{GAME, as_library, first, kind, outline, read, renlib};
use crate::board::{Colour, Rule, Size};
use crate::record::{Document, ReadOptions, sgf};

#[test]
fn a_collection_gives_each_line_of_each_game() {
    let text = "From: a\n(;GM[5];B[hh](;W[ig](;B[aa])(;B[bb]))(;W[hg]))\nnext\n(;GM[1];B[zz])( ;Black[oo];)";
    let lines = outline(text);
    assert_eq!(lines[..3], ["h8 i9 a15", "h8 i9 b14", "h8 h9"]);
    assert!(lines[3].starts_with("line 4: move 1, 'zz', is off the 15x15 board"));
    assert_eq!(lines[4..], ["o1"]);
}

#[test]
fn set_ups_place_and_remove_stones_and_give_the_move() {
    let record = first("(;RU[Yamaguchi]AB[aa:bb];W[hh];AE[ab]AW[aa]PL[W])");
    let position = record.position();
    let stone = |name| position.stone(position.size().point_named(name).unwrap());
    let (black, white) = (Some(Colour::Black), Some(Colour::White));
    assert_eq!(["a15", "a14", "b15", "b14", "h8"].map(stone), [white, None, black, black, white]);
    assert_eq!((position.rule(), position.side_to_move()), (Rule::Renju, Colour::White));
    assert_eq!(first("(;AB[hh])").side_to_move(), Colour::White);
    assert_eq!(first("(;B[hh];W[tt])").side_to_move(), Colour::Black);
}

#[test]
fn a_tree_is_written_as_it_was_read() {
    let text = "(;GM[1]AP[a\\:b:1]LB[aa:1\\:0]XX[a\\]b][\\\\]\n;B[aa]\n(;W[bb];B[cc])\n(;W[]))\n";
    assert_eq!(sgf::parse(text).next().unwrap().unwrap().to_string(), text);
}

#[test]
fn broken_sgf_names_its_line_and_cause() {
    for (text, message) in [
        ("\n(;B[hh]\n;W[ig]", "line 2: the file ends before the ')'"),
        ("(;B[hh]\n;C[oops)", "line 2: the value of C has no closing ']'"),
        ("(;B[hh]\n;W)", "line 2: expected '[' after W"),
        ("(;B[hh]W[ig])", "line 1: a node holds two moves"),
        ("(;B[h8])", "line 1: expected a point such as hh in B"),
        ("(;SZ[40])", "line 1: SZ is '40'"),
        ("(;SZ[9]AB[aa:jj])", "line 1: AB holds 'aa:jj', which is not on the 9x9 board"),
        ("(;PL[X])", "line 1: PL holds 'X'"),
    ] {
        let found = outline(text);
        assert!(found[0].starts_with(message), "{found:?} for {message}");
    }
    let damaged = outline("(;B[hh];W)\n(;B[aa])\n(;B[bb])");
    assert!(damaged[0].ends_with("the rest of the file is not read"), "{damaged:?}");
}

#[test]
fn deep_nesting_is_refused() {
    let nested = |depth| format!("{}{}", "(;".repeat(depth), ")".repeat(depth));
    assert_eq!(outline(nested(4_000)), [""]);
    assert!(outline(nested(1_000_000))[0].contains("deeper than the limit of 4000 nodes"));
    let library = [&renlib()[..20], &b"\x78\x00".repeat(5_000)].concat();
    assert!(outline(library)[0].contains("deeper than the limit"));
}

#[test]
fn a_library_keeps_its_variations_comments_and_labels() {
    let (bytes, options) = (renlib(), ReadOptions::default());
    assert_eq!(outline(&bytes), [GAME, "h8 h9"]);
    assert_eq!(first(&bytes).rule, Some(Rule::Renju));
    let Some(Ok((_, Some(tree)))) = Document::new(&bytes, &options).records_and_trees().next()
    else {
        panic!("a library is a tree");
    };
    assert!(tree.to_string().contains(";B[hh]C[黑棋必勝\n許多變化]LB[hg:ab]"), "{tree}");
}

fn as_sgf(bytes: &[u8]) -> String {
    let (_, tree) =
        Document::new(bytes, &ReadOptions::default()).records_and_trees().next().unwrap().unwrap();
    sgf::rewrite(std::rc::Rc::unwrap_or_clone(tree.unwrap()), Size::default(), None)
}

#[test]
fn a_library_that_is_cut_says_so_unless_a_saved_position_is_left() {
    let bytes =
        [&renlib()[..20], b"\x78\x08ab\0\0\x69\x40\x79\x00\x68\xc0\x67\x00\x66\x40"].concat();
    for length in 8..bytes.len() {
        let is_sound = [20, 26, 28].contains(&length);
        let error = read(&bytes[..length]).remove(0).err();
        assert_eq!(
            error.map(|it| it.cause.contains("cut short")),
            (!is_sound).then_some(true),
            "{length}"
        );
    }
}

#[test]
fn an_old_comment_is_swedish_and_padded() {
    let bytes = [&renlib()[..20], b"\x78\x20G|r\x08s\xfd\x69\x20\xdd\0\x7a\x40"].concat();
    let comments: Vec<_> = first(bytes).moves.into_iter().map(|it| it.comment).collect();
    assert_eq!(comments, [Some("Gör\nså".to_owned()), Some("Å".to_owned()), None]);
}

#[test]
fn a_library_is_written_as_it_was_read() {
    for (bytes, encoding) in [
        (renlib(), "big5"),
        (kind("renlib-cp1251.lib"), "windows-1251"),
        (kind("renlib-shift-jis.lib"), "shift_jis"),
    ] {
        assert_eq!(as_library(&bytes, encoding), Ok(bytes.clone()));
        assert_eq!(as_library(as_sgf(&bytes).as_bytes(), encoding), Ok(bytes));
    }
}

#[test]
fn a_library_holds_marks_labels_passes_and_a_rule() {
    let text = "(;RU[1]C[root];B[aa]LB[cc:1\\:0][bb:b]MA[cc]\n(;W[bb]HO[1]C[a\nb\nc])(;W[];B[dd]))";
    let bytes = as_library(text.as_bytes(), "utf-8").unwrap();
    let nodes: [&[u8]; 4] = [
        b"\0\x08Rule: standard\x08root\0\x01\0",
        b"\x12\xcd\0\x01a\x08b\r\nc\0\0b\0",
        b"\0\x80\x34\x40",
        b"\x23\x53\0\x011:0\0",
    ];
    assert_eq!((bytes[9], &bytes[20..]), (4, &nodes.concat()[..]));
    assert!(as_sgf(&bytes).contains("LB[bb:b][cc:1\\:0]MA[cc]"));
    assert_eq!(as_library(as_sgf(&bytes).as_bytes(), "utf-8"), Ok(bytes));
}

#[test]
fn games_merge_into_one_library() {
    let bytes = as_library(b"black h8 i9 a1\nwhite h8 h9\ndraw h8 i9 a2", "utf-8").unwrap();
    assert_eq!(outline(&bytes), ["h8 i9 a1", "h8 i9 a2", "h8 h9"]);
    assert_eq!(first(&bytes).moves[2].comment.as_deref(), Some("black wins"));
}

#[test]
fn what_a_library_cannot_hold_is_named() {
    for (text, message) in [
        ("(;SZ[20])", "15x15 board, not 20x20"),
        ("(;RU[4])(;RU[0])", "has one rule"),
        ("(;B[hh];AE[hh])", "cannot take stones off"),
        ("(;B[hh](;W[aa])(;W[zz]))", "'zz' is no point"),
        ("(;C[黑])", "windows-1251 cannot write '黑'"),
    ] {
        let error = as_library(text.as_bytes(), "windows-1251").unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn how_a_game_ended_is_not_written_as_a_tesuji() {
    let old = "(;RE[B+1]TE[black wins on time];B[hh]TE[1])";
    for text in [as_sgf(old.as_bytes()), sgf::write(&first(old))] {
        assert!(!text.contains("TE[b"), "{text}");
        assert_eq!(first(text).termination.as_deref(), Some("black wins on time"));
    }
    assert_eq!(first("(;TE[2])").termination, None);
}

#[test]
fn a_library_keeps_each_comment_once_without_its_time_and_takes_a_pass_in_capitals() {
    let games = b"(;B[hh]C[3ms a])(;B[hh]C[b])(;B[hh]C[a];W[TT];B[ii])";
    let bytes = as_library(games, "utf-8").unwrap();
    assert_eq!(outline(&bytes), ["h8 i7"]);
    let played = first(&bytes).moves.remove(0);
    assert_eq!((played.comment.as_deref(), played.time), (Some("a\nb"), None));
}
