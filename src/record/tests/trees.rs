//! SGF and `RenLib`.

use super::{GAME, first, outline, read, renlib};
use crate::board::{Colour, Rule};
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
    let text = "(;GM[1]XX[a\\]b][\\\\]\n;B[aa]\n(;W[bb];B[cc])\n(;W[]))\n";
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

#[test]
fn a_library_that_is_cut_anywhere_says_so() {
    let bytes = renlib();
    for length in (8..bytes.len()).filter(|&length| length != 20) {
        let error = read(&bytes[..length]).remove(0).unwrap_err();
        assert!(error.cause.contains("cut short"), "{length}: {error}");
    }
}
