//! `shisan book`, run as a user runs it.
#![cfg(feature = "tools")]

use std::fs;
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_shisan");
const TREE: &str = "(;RU[renju];B[hh]C[one\x1b]LB[hg:A][ig:L10](;W[hg];B[ig]C[two])(;W[ig]))";

struct Shelf(TempDir);

impl Shelf {
    /// With `my.db`, which holds [`TREE`].
    fn new() -> Self {
        let shelf = Self(TempDir::new().unwrap());
        shelf.write("tree.sgf", TREE);
        assert_eq!(shelf.run("import my.db tree.sgf"), "my.db has 5 positions, 5 of them new.\n");
        shelf
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), content).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.current_dir(&self.0).arg("book").args(arguments.split(' '));
        command
    }

    fn run(&self, arguments: &str) -> String {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    fn show(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("show --json {arguments}"))).unwrap()
    }
}

#[track_caller]
fn assert_refused(command: &mut Command, cause: &str) {
    let output = command.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && errors.contains(cause), "{errors}");
}

#[test]
fn a_position_is_shown_in_any_orientation_under_the_rule_of_the_book() {
    let shelf = Shelf::new();
    let text = shelf.run("show my.db h8");
    assert!(
        text.contains("one\u{fffd}\n") && text.contains("g9   l10\n") && text.contains("[A]"),
        "{text}"
    );
    let json = shelf.show("my.db h8 g8");
    assert_eq!([&json["rule"], &json["moves"][0]["comment"]], ["renju", "two"]);
    assert_eq!(json["moves"][0]["point"], json!([6, 6]));
    assert_eq!(shelf.show("my.db")["moves"][0]["point"], json!([7, 7]));
    assert_eq!(shelf.show("my.db --rule standard h8")["entry"], json!(null));
}

#[test]
fn an_export_comes_back_in_both_formats() {
    let shelf = Shelf::new();
    for format in ["sgf", "lib"] {
        assert_eq!(
            shelf.run(&format!("export my.db -o out.{format}")),
            "Wrote 5 of the 5 positions.\n"
        );
        shelf.run(&format!("import {format}.db out.{format}"));
        assert_eq!(
            shelf.show(&format!("{format}.db h8"))["moves"],
            shelf.show("my.db h8")["moves"]
        );
    }
}

#[test]
fn results_are_counted_by_the_moves_or_else_by_the_file() {
    let shelf = Shelf::new();
    let games = "(;RE[W+R];B[hh];W[gh])(;RE[0];B[hh];W[ig])(;B[hh])\
        (;RE[W+];B[hh];W[hg];B[ih];W[aa];B[jh];W[ac];B[kh];W[ae];B[lh])";
    shelf.write("games.sgf", games);
    let text = shelf.run("count my.db games.sgf --plies 2");
    assert_eq!(
        text,
        "Counted 3 games, and left out 1 with no result.\nmy.db has 5 positions, 0 of them new.\n"
    );
    assert_eq!(shelf.show("my.db h8")["entry"]["games"], json!([1, 1, 1]));
    assert_eq!(shelf.show("my.db h8 h7")["entry"]["games"], json!([1, 1, 0]));
}

#[test]
fn programs_that_run_at_once_all_leave_their_work() {
    let shelf = Shelf::new();
    shelf.write("game.sgf", "(;RE[0];B[hh])");
    let start =
        |_| shelf.command("count my.db game.sgf").stdout(std::process::Stdio::null()).spawn();
    for mut run in (0..8).map(start).map(Result::unwrap).collect::<Vec<_>>() {
        assert!(run.wait().unwrap().success());
    }
    assert_eq!(shelf.show("my.db h8")["entry"]["games"], json!([0, 0, 8]));
}

#[test]
fn a_merge_can_leave_a_file_that_is_not_compressed() {
    let shelf = Shelf::new();
    shelf.run("import other.db --rule renju a1 b2");
    shelf.run("merge my.db other.db --uncompressed");
    shelf.run("import my.db c3");
    assert_eq!(shelf.read("my.db")[..4], 9_u32.to_le_bytes());
}

#[test]
fn a_book_in_an_old_encoding_is_kept_beside_its_conversion() {
    let (shelf, old) =
        (Shelf::new(), b"\x01\0\0\0\x03\0\x02\x0f\x0f\x09\0\xff\0\0\0\0\xba\xda\xca\xa4");
    shelf.write("gbk.db", old);
    shelf.run("merge my.db gbk.db --encoding gbk");
    assert_eq!(shelf.show("my.db")["entry"]["comment"], "黑胜");
    shelf.run("import gbk.db h8");
    assert_eq!(shelf.read("gbk.db.old"), old);
}

#[test]
fn growth_goes_on_where_it_stopped() {
    let shelf = Shelf::new();
    let grow = || {
        assert!(shelf.run("grow new.db --nodes 1000 --searches 6 a1 o14").contains("6 searches"));
        shelf.show("new.db")["positions"].as_u64().unwrap()
    };
    let (first, second) = (grow(), grow());
    assert!(first > 4 && second > first + 3, "{first}, {second}");
    assert!(shelf.run("grow new.db --nodes 100000000000 --time 1ms").contains("0 searches"));
}

#[test]
fn what_cannot_be_done_is_refused_and_leaves_the_files_alone() {
    let shelf = Shelf::new();
    let book = shelf.read("my.db");
    shelf.write("cut.db", &book[..book.len() / 2]);
    for (arguments, cause) in [
        ("import cut.db tree.sgf", "cannot read cut.db: it is damaged"),
        ("merge my.db cut.db", "cannot read cut.db: it is damaged"),
        ("import tree.sgf my.db", "or no book"),
        ("show none.db", "no such file"),
        ("grow nowhere/new.db", "no such folder"),
        ("import my.db --rule caro h8", "not caro"),
        ("export my.db -o out.txt", ".sgf or .lib"),
        ("export my.db -o out.sgf a1", "has nothing"),
        ("grow my.db h8 a1 i8 a3 j8 a5 k8 a7 l8", "the game is over"),
    ] {
        assert_refused(&mut shelf.command(arguments), cause);
    }
    assert_eq!((shelf.read("my.db"), shelf.read("tree.sgf")), (book.clone(), TREE.into()));
    assert_eq!(shelf.read("cut.db"), book[..book.len() / 2]);
}

#[cfg(unix)]
#[test]
fn a_save_that_finds_no_room_loses_nothing() {
    let shelf = Shelf::new();
    let (book, numbers) = (shelf.read("my.db"), (0..5000).collect::<Vec<_>>());
    shelf.write("long.sgf", format!("(;C[{}])", format!("{numbers:?}").replace(']', "")));
    let script = "ulimit -f 1; exec \"$0\" book import my.db long.sgf";
    assert_refused(
        Command::new("sh").args(["-c", script, PROGRAM]).current_dir(&shelf.0),
        "not saved",
    );
    assert_eq!(shelf.read("my.db"), book);
    assert_eq!(fs::read_dir(&shelf.0).unwrap().count(), 4);
}
