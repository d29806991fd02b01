//! A composed input for each kind of file that players have. `index.tsv` holds the right values.

use std::fs;
use std::path::Path;

use shisan::record::{Document, ReadOptions, Record};
use shisan::{Colour, Size};

use crate::{finish, folder_with, run_in, shisan};

fn content(name: &str) -> Vec<u8> {
    let bytes = fs::read(Path::new("tests/records/kinds").join(name)).unwrap();
    let mut unpacked = Vec::new();
    if lzma_rs::xz_decompress(&mut &bytes[..], &mut unpacked).is_ok() { unpacked } else { bytes }
}

fn first_game(bytes: &[u8]) -> Record {
    Document::new(bytes, &ReadOptions::default()).records().next().unwrap().unwrap()
}

/// As the index has them: `h8 pass i9`.
fn moves(record: &Record) -> String {
    let mut mover = Colour::White;
    let names = record.moves().iter().map(|played| {
        let pass = if std::mem::replace(&mut mover, played.colour) == mover { "pass " } else { "" };
        format!("{pass}{}", record.size().name(played.point))
    });
    names.collect::<Vec<_>>().join(" ")
}

/// As the index has them: `black: a1 h8 white: i9`.
fn stones(record: &Record) -> String {
    let mut stones = record.position().stones().to_vec();
    stones.sort_by_key(|(point, _)| (point.x(), std::cmp::Reverse(point.y())));
    let of = |colour| {
        let own = stones.iter().filter(|stone| stone.1 == colour);
        own.map(|stone| Size::default().name(stone.0)).collect::<Vec<_>>().join(" ")
    };
    format!("black: {} white: {}", of(Colour::Black), of(Colour::White))
}

#[test]
fn every_kind_gives_its_games_and_keeps_them_as_sgf_and_as_a_library() {
    let index = String::from_utf8(content("index.tsv")).unwrap();
    let rows: Vec<Vec<_>> = index.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), 28);
    for row in rows {
        let [name, "", games, result, expected, note] = row[..] else { panic!("{row:?}") };
        let (folder, bytes) = (folder_with(&[]), content(name));
        fs::write(folder.path().join("input"), &bytes).unwrap();
        let judged = run_in(&folder, "judge --json input");
        assert_eq!((judged.succeeded, &*judged.errors), (true, ""), "{name}");
        assert_eq!(judged.json().len().to_string(), games, "{name}");
        assert_eq!(judged.json()[0]["result"], result, "{name}");

        let describe = if expected.starts_with("black:") { stones } else { moves };
        assert_eq!(describe(&first_game(&bytes)), expected, "{name}");
        // The large library is too slow to convert without optimisation.
        for copy in ["copy.sgf", "copy.lib"].iter().filter(|_| bytes.len() < 1 << 20) {
            assert!(run_in(&folder, &format!("convert input -o {copy}")).succeeded, "{name}");
            let record = first_game(&fs::read(folder.path().join(copy)).unwrap());
            assert_eq!(describe(&record), expected, "{name} as {copy}");
            if let Some((_, comment)) = note.split_once("comment=") {
                let mut comments = record.moves().iter().map(|it| it.comment.as_deref());
                assert!(comments.any(|it| it == Some(comment)), "{name} as {copy}");
            }
        }
    }
}

#[test]
fn a_link_or_a_pasted_board_can_be_an_argument() {
    for (name, moves) in
        [("gomocalc-link.txt", 21), ("renjuportal-link.txt", 27), ("diagram-bare.txt", 0)]
    {
        let text = String::from_utf8(content(name)).unwrap();
        let json = finish(shisan().args(["judge", "--json", text.trim()])).json().remove(0);
        assert_eq!((json["file"].as_str(), json["moves"].as_u64()), (Some("<moves>"), Some(moves)));
    }
    assert!(run_in(".", "judge https://example.org/h8i9").errors.contains("nothing is fetched"));
}

#[test]
fn from_settles_text_that_fits_two_formats() {
    let folder = folder_with(&[("game", "Ann\nBob\n8,8\n9,9\n")]);
    let run = run_in(&folder, "convert game --to pos");
    assert!(
        !run.succeeded && run.errors.contains("add --from rec or --from list"),
        "{}",
        run.errors
    );
    assert_eq!(run_in(&folder, "convert game --to pos --from list").out, "h8i7\n");
    assert_eq!(run_in(&folder, "convert game --to pos --from rec").out, "i12j11\n");
}

#[test]
fn play_saves_a_library_that_keeps_its_rule() {
    let folder = folder_with(&[]);
    let mut play = shisan();
    play.current_dir(&folder).args(["play", "--players", "2", "--rule", "standard"]);
    assert!(finish(play.write_stdin("h8\ni9\nsave g.lib\n")).succeeded);
    let bytes = fs::read(folder.path().join("g.lib")).unwrap();
    let record = first_game(&bytes);
    assert!(bytes.starts_with(b"\xffRenLib\xff"));
    assert_eq!((&*moves(&record), record.rule), ("h8 i9", Some(shisan::Rule::Standard)));
}
