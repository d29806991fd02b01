//! The book, as Yixin-Board uses it.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use crate::brain::{Brain, ENDLESS, QUIET, point};

/// The moves of [`QUIET`].
const QUIET_MOVES: &str = "3,2; 9,9; 11,3; 4,11";

struct Shelf(TempDir);

impl Shelf {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("book.db")
    }

    fn engine(&self) -> Brain {
        let mut brain = Brain::yixin();
        brain.remarks(&format!(
            "info rule 2; info usedatabase 1; yxsetdatabase; {}",
            self.path().display()
        ));
        brain
    }
}

fn answers(brain: &mut Brain, script: &str) -> Vec<String> {
    let remarks = brain.remarks(script);
    remarks
        .iter()
        .filter_map(|it| Some(it.strip_prefix("MESSAGE DATABASE ")?.trim_end().into()))
        .collect()
}

fn one(brain: &mut Brain, moves: &str) -> String {
    answers(brain, &format!("yxquerydatabaseone; {moves}; done")).concat()
}

fn edit(brain: &mut Brain, numbers: &str, moves: &str) {
    brain.remarks(&format!("yxedittvddatabase {numbers}; {moves}; done"));
}

#[test]
fn edits_are_saved_at_the_end_and_found_from_a_mirrored_position() {
    let shelf = Shelf::new();
    let mut brain = shelf.engine();
    edit(&mut brain, "7 108 29991 12", "7,7; 6,8; 5,7; 1,2");
    brain.send("yxeditlabeldatabase 1,2 好; 7,7; 6,8; 5,7; done");
    brain.write(
        "yxedittextdatabase \"a \\\"黑\\\\\n\n end\nend\x1b\"7,7\n6,8\n5,7\ndone\nend\n".as_bytes(),
    );
    brain.last_replies();

    let mut brain = shelf.engine();
    brain.send("yxquerydatabaseallt; 7,7; 6,6; 5,7; done");
    let lines: Vec<_> =
        (0..7).map(|_| brain.line().unwrap().replace("MESSAGE DATABASE ", "")).collect();
    let text = ["TEXT \"a \\\"黑\\\\", "", " end", "end\u{fffd}\""];
    assert_eq!(lines[..3], ["REFRESH", "1 12 7090480 29991 12 3 0 好", "DONE"]);
    assert_eq!(lines[3..], text);
    assert_eq!(one(&mut brain, "7,7; 8,8; 9,7; 13,2"), "ONE 108 29991 12 3 l10");
    assert_eq!(one(&mut brain, "0,0"), "ONE 0 0 0 0");
}

#[test]
fn a_comment_may_be_longer_than_a_line() {
    let shelf = Shelf::new();
    let mut brain = shelf.engine();
    for length in (8166..8174).chain([30_000]) {
        let comment = "a".repeat(length);
        let script = format!(
            "yxedittextdatabase \"{comment}\"10,11; done; yxquerydatabasetext; 10,11; done"
        );
        assert_eq!(answers(&mut brain, &script), [format!("TEXT \"{comment}\"")]);
    }
    let reply = brain.ask(&format!("yxedittextdatabase \"{}\"done", "a".repeat(70_000)));
    assert!(reply.contains("longer than the limit"), "{reply}");
}

#[test]
fn lines_are_entered_by_playing_them_and_deleted_by_filter() {
    let shelf = Shelf::new();
    let mut brain = shelf.engine();
    brain.remarks("yxquerydatabaseall; 0,1; 2,2; done; yxquerydatabaseall; 0,1; 3,3; done");
    edit(&mut brain, "1 87 0 0", "0,1; 4,4");
    let left = answers(
        &mut brain,
        "yxdeletedatabaseone; 0,1; 2,2; done; yxdeletedatabaseall wlnostep; 0,1; done",
    );
    assert_eq!(left, ["REFRESH", "3 3 -1 0 0 0 0", "DONE"]);
}

#[test]
fn a_bad_request_gets_one_error_and_changes_nothing() {
    let shelf = Shelf::new();
    let mut brain = shelf.engine();
    for (request, cause) in [
        ("yxedittvddatabase 2 -1 99999 0; 7,7; done", "a value"),
        ("yxedittvddatabase 4 -1 0 9000; 7,7; done", "a depth"),
        ("yxeditlabeldatabase 7,7 A; 7,7; done", "occupied"),
        ("yxedittextdatabase bare; 7,7; done", "in quotes"),
        ("yxdeletedatabaseall all; 7,7; done", "wlinstep"),
        ("yxquerydatabaseall; 7,7; 20,0; done", "off the"),
        ("yxlibtodb; no such file", "cannot import"),
        ("info database_readonly 1; yxdeletedatabaseone; 7,7; done", "read-only"),
        ("info rule 9; yxquerydatabaseall; 7,7; done", "not caro"),
    ] {
        let replies = brain.replies(request);
        assert!(replies.len() == 1 && replies[0].contains(cause), "{request}: {replies:?}");
    }
    brain.remarks("info rule 2; yxquerydatabaseall; 7,7; done; yxsavedatabase");
    assert!(!shelf.path().exists());
}

#[test]
fn a_damaged_file_is_never_written_over() {
    let shelf = Shelf::new();
    let mut early = shelf.engine();
    edit(&mut early, "1 119 0 0", "7,7");
    fs::write(shelf.path(), "precious").unwrap();
    assert!(early.ask("yxsavedatabase").contains("damaged"));

    let mut late = Brain::yixin();
    assert!(late.ask(&format!("yxsetdatabase; {}", shelf.path().display())).contains("damaged"));
    assert_eq!(late.chatter.last().unwrap(), "MESSAGE DATABASE LOAD DONE");
    late.send("yxedittvddatabase 1 119 0 0; 7,7; done; end");
    late.last_replies();
    assert_eq!(fs::read(shelf.path()).unwrap(), b"precious");

    fs::remove_file(shelf.path()).unwrap();
    early.remarks("yxsavedatabase");
    assert!(one(&mut shelf.engine(), "7,7").ends_with("w*"));
}

#[test]
fn two_engines_on_one_file_keep_each_others_work() {
    let shelf = Shelf::new();
    let [mut first, mut second] = [shelf.engine(), shelf.engine()];
    edit(&mut first, "1 119 0 0", "7,7");
    edit(&mut first, "1 119 0 0", "1,1");
    edit(&mut second, "1 108 0 0", "0,0");
    first.remarks("yxsavedatabase");
    assert!(second.remarks("yxsavedatabase").concat().contains("merged in"));
    second.remarks("yxdeletedatabaseone; 1,1; done; yxsavedatabase");
    first.remarks("yxsavedatabase");
    let mut third = shelf.engine();
    let labels = ["7,7", "0,0", "1,1"].map(|moves| one(&mut third, moves));
    assert_eq!(labels, ["ONE 119 0 0 0 w*", "ONE 108 0 0 0 l*", "ONE 0 0 0 0"]);
}

#[test]
fn what_a_program_that_does_not_merge_has_undone_is_put_back() {
    let (shelf, elsewhere) = (Shelf::new(), Shelf::new());
    let [mut ours, mut other] = [shelf.engine(), elsewhere.engine()];
    for (brain, moves) in [(&mut ours, "7,7"), (&mut other, "0,0")] {
        edit(brain, "1 119 0 0", moves);
        brain.remarks("yxsavedatabase");
    }
    fs::copy(elsewhere.path(), shelf.path()).unwrap();
    ours.send("end");
    ours.last_replies();
    let mut brain = shelf.engine();
    assert!(["7,7", "0,0"].iter().all(|moves| one(&mut brain, moves).ends_with("w*")));
}

#[test]
fn a_library_goes_out_and_comes_in() {
    let (shelf, other) = (Shelf::new(), Shelf::new());
    let library = shelf.0.path().join("lines.lib");
    let mut brain = shelf.engine();
    edit(&mut brain, "0 0 0 0", "7,7");
    edit(&mut brain, "3 108 29991 0", "7,7; 6,8");
    brain.remarks(&format!("yxdbtolib; {}; yxsavedatabase", library.display()));
    let mut brain = other.engine();
    for (command, path) in [("yxlibtodb", library), ("yxdbmerge", shelf.path())] {
        brain.remarks(&format!("yxdeletedatabaseall; done; {command}; {}", path.display()));
        assert_eq!(one(&mut brain, "7,7; 8,6"), "ONE 108 29991 0 3 l10");
    }
}

#[test]
fn a_search_is_stored_and_a_read_only_book_plays_it_at_once() {
    let shelf = Shelf::new();
    let mut brain = shelf.engine();
    let searched = brain.ask(QUIET);
    assert!(one(&mut brain, &format!("{QUIET_MOVES}; {searched}")).ends_with('%'));
    assert_eq!(brain.ask(&format!("info database_readonly 1; {ENDLESS}; {QUIET}")), searched);
    assert!(brain.chatter.last().unwrap().starts_with("MESSAGE book move "));
}

#[test]
fn a_book_that_lacks_the_position_changes_no_search() {
    let shelf = Shelf::new();
    let [with, without] = [shelf.engine(), Brain::yixin()].map(|mut brain| {
        (brain.ask(&format!("info rule 2; {QUIET}")), brain.reported("nodes").to_owned())
    });
    assert_eq!(with, without);
}

#[test]
fn the_claims_of_a_book_are_followed_and_never_announced_as_proofs() {
    let shelf = Shelf::new();
    let mut brain = shelf.engine();
    edit(&mut brain, "3 119 -29996 0", &format!("{QUIET_MOVES}; 0,0"));
    brain.chatter.clear();
    assert_eq!(brain.ask(&format!("info show_detail 3; {QUIET}")), "0,0");
    assert_eq!(brain.chatter, ["MESSAGE book move a15 w5"]);

    // The book calls both blocks of an open three lost, and all other moves really are.
    let three = "7,6; 7,3; 7,7; 7,11; 7,8";
    for block in ["7,4", "7,5", "7,9", "7,10"] {
        edit(&mut brain, "3 108 29980 0", &format!("{three}; {block}"));
    }
    brain.chatter.clear();
    let reply = brain.ask("info max_node 50000; board; 7,6,2; 7,3,1; 7,7,2; 7,11,1; 7,8,2; done");
    assert_eq!(point(&reply).0, 7);
    assert!(!brain.chatter.concat().contains("-M"), "{:?}", brain.chatter);
}

#[test]
fn no_book_stops_the_engine_from_making_five() {
    let shelf = Shelf::new();
    let mut brain = shelf.engine();
    let moves = "0,0; 9,0; 0,1; 9,2; 0,2; 9,4; 0,3; 9,6";
    edit(&mut brain, "1 33 0 0", &format!("{moves}; 5,5"));
    edit(&mut brain, "1 120 0 0", &format!("{moves}; 0,4"));
    let stones =
        moves.split("; ").zip([1, 2].iter().cycle()).map(|(at, field)| format!("{at},{field}"));
    assert_eq!(
        brain.ask(&format!("board; {}; done", stones.collect::<Vec<_>>().join("; "))),
        "0,4"
    );
}

#[test]
fn a_broken_library_adds_nothing_and_an_empty_one_replaces_no_file() {
    let (shelf, text) = (Shelf::new(), "(;B[hh];W[ii])(;B[hh];W[zz");
    let (library, mut brain) = (shelf.path().with_extension("lib"), shelf.engine());
    fs::write(&library, text).unwrap();
    for (command, cause) in [("yxlibtodb", "cannot import"), ("yxdbtolib", "has nothing")] {
        assert!(brain.ask(&format!("{command}; {}", library.display())).contains(cause));
    }
    assert_eq!(fs::read_to_string(library).unwrap(), text);
    assert!(brain.remarks("info database").concat().contains("a path"));
}
