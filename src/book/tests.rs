use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::board::testing::seeded;
use crate::board::{Position, Size, Symmetry};
use crate::record::{Document, ReadOptions};
use crate::search::Score;

/// After h8: -100 at depth 20, `A` on its four neighbours, and `hi`. Then White on any of those:
/// Black wins in 9 plies, at depth 12.
const SAMPLE: &[u8] = b"\x03\0\0\0\
    \x03\0\0\0\0\x14\0\0\0\0\0\0charset=\"UTF-8\"\
    \x05\0\x02\x0f\x0f\x07\x07\x11\0\xff\x9c\xff\x53\0@BTXT@76A\x08hi\
    \x07\0\x02\x0f\x0f\x07\x07\x06\x07\x05\0\x6c\x27\x75\x33\0";

pub(super) fn point(name: &str) -> Point {
    Size::default().point_named(name).unwrap()
}

pub(super) fn position(moves: &str) -> Position {
    let mut position = Position::new(Rule::Renju, Size::default());
    for name in moves.split_whitespace() {
        position.play(point(name)).unwrap();
    }
    position
}

pub(super) fn site(moves: &str) -> Site {
    Site::of(&position(moves)).unwrap()
}

fn bytes(book: &Book) -> Vec<u8> {
    let mut bytes = Vec::new();
    book.write(&mut bytes).unwrap();
    bytes
}

fn copy(book: &Book) -> Book {
    Book::read(&bytes(book)[..], None).unwrap()
}

/// Each line is some moves, and after a colon what the book shows for the last.
fn book_of(lines: &[&str]) -> Book {
    let mut book = Book::default();
    for line in lines {
        let (moves, shown) = line.split_once(':').unwrap_or((line, ""));
        let label = shown.bytes().next().map_or(Label::UNDECIDED, |it| Label::from_code(it as i8));
        let bare = Assessment { label, ..Assessment::default() };
        book.assess(&site(moves), |_| Assessment::parse(shown).unwrap_or(bare));
    }
    book
}

fn shown(book: &Book, moves: &str) -> Option<String> {
    Some(book.get(&site(moves))?.assessment.to_string())
}

fn comment(book: &mut Book, moves: &str, text: &str) {
    book.edit(&site(moves), |entry| entry.comment = text.to_owned()).unwrap();
}

fn raw_file(records: &[(&[u8], &[u8])]) -> Vec<u8> {
    let parts = records.iter().flat_map(|&record| <[&[u8]; 2]>::from(record));
    let parts = parts.flat_map(|part| [&(part.len() as u16).to_le_bytes(), part].concat());
    (records.len() as u32).to_le_bytes().into_iter().chain(parts).collect()
}

#[test]
fn edits_give_the_bytes_of_the_format() {
    let mut book = Book { is_uncompressed: true, ..Book::default() };
    book.assess(&site("h8"), |_| Assessment::of_position(Score(-100), 20));
    book.set_board_text(&site("h8"), point("i8"), "A").unwrap();
    comment(&mut book, "h8", "hi");
    book.assess(&site("h8 h7"), |_| Assessment::of_position(Score(29_991), 12));
    assert_eq!(bytes(&book), SAMPLE);

    let read = Book::read(SAMPLE, None).unwrap();
    let children: Vec<_> = read.children(&site("h8")).iter().map(|it| it.point).collect();
    assert_eq!(Size::default().names(&children), "h9 g8 i8 h7");
    assert_eq!(
        [shown(&read, "h8"), shown(&read, "h8 g8")],
        ["62%", "l10"].map(|it| Some(it.into()))
    );
    assert_eq!(read.get(&site("h8")), book.get(&site("h8")));
    assert_eq!(bytes(&read), SAMPLE);
}

#[test]
fn the_key_is_the_least_image_and_a_board_text_follows_its_point() {
    let points =
        proptest::sample::subsequence((0..25).collect::<Vec<usize>>(), 1..12).prop_shuffle();
    let result = seeded(300).run(&(points, 5..7_usize), |(points, width)| {
        let (size, sides) = (Size::new(width, 5).unwrap(), [width, 5]);
        let (mut images, mut found) = (Vec::new(), Vec::new());
        for symmetry in Symmetry::all(sides) {
            let turned: Vec<_> =
                points.iter().map(|it| symmetry.apply(sides, [it % 5, it / 5])).collect();
            let (&[x, y], stones) = turned.split_first().unwrap();
            let mut position = Position::new(Rule::Standard, size);
            for &[x, y] in stones {
                position.play(Point::wrapping(x, y)).unwrap();
            }
            let mut image: Vec<_> = (0..).zip(stones).map(|(turn, at)| (turn % 2, at)).collect();
            image.sort_unstable();
            images.push(image.iter().flat_map(|it| it.1.map(|it| it as u8)).collect::<Vec<_>>());
            let (here, next) = (Site::of(&position).unwrap(), Point::wrapping(x, y));
            prop_assert!(
                here.after(next).parents().any(|it| it.0.key() == here.key() && it.1 == next)
            );
            prop_assert_eq!(Site::of(&here.position()).unwrap().key().clone(), here.key().clone());
            found.push((here.key().bytes().to_vec(), here.spot(next)));
        }
        let key = [&[1, width as u8, 5], &images.iter().min().unwrap()[..]].concat();
        prop_assert!(found.iter().all(|it| it.0 == key && it.1 == found[0].1));
        Ok(())
    });
    result.unwrap();
}

#[test]
fn any_edits_come_back_from_the_file() {
    let lines = ["", "h8", "a1", "h8 h9", "h8 i9", "h8 i9 j6", "h8 h9 i9 a1"];
    let text = prop::sample::select(&["", "a\n\n\"b\"", "@BTXT@77x", "\x08黑"][..]);
    let edits = prop::collection::vec(
        (0..lines.len(), prop::option::of((any::<i16>(), text)), any::<bool>()),
        0..20,
    );
    let result = seeded(100).run(&edits, |edits| {
        let (mut book, mut model) = (Book::default(), BTreeMap::new());
        for (line, content, is_reloaded) in edits {
            if let Some((value, text)) = content {
                let assessment = Assessment { value, depth: value / 4, ..Assessment::default() };
                let entry = Entry { assessment, comment: text.to_owned(), ..Entry::default() };
                book.edit(&site(lines[line]), |old| *old = entry.clone()).unwrap();
                model.insert(line, entry);
            } else {
                book.delete(&site(lines[line]));
                model.remove(&line);
            }
            if is_reloaded {
                book = copy(&book);
            }
            prop_assert_eq!(book.len(), model.len());
            for (index, line) in lines.iter().enumerate() {
                prop_assert_eq!(book.get(&site(line)), model.get(&index).cloned());
            }
        }
        Ok(())
    });
    result.unwrap();
}

#[test]
fn a_damaged_file_is_refused_with_the_cause() {
    let refusal = |bytes: &[u8]| Book::read(bytes, None).err().unwrap().to_string();
    for length in 0..SAMPLE.len() {
        assert!(refusal(&SAMPLE[..length]).contains("cut short"));
    }
    for (file, cause) in [
        ([SAMPLE, b"\0"].concat(), "goes on after its 3 records"),
        (b"(;B[hh])".to_vec(), "the limit is"),
        (raw_file(&[(b"\x02\x0f\x0f\x0f\0", b"")]), "record 1 has a stone off the board"),
        (raw_file(&[(b"\x02\x0f\x0f\0\0\0\0", b"")]), "two stones on one point"),
        (raw_file(&[(b"\x07\x0f\x0f", b"")]), "unknown rule"),
        (raw_file(&[(b"\x02\x0f", b"")]), "impossible length"),
    ] {
        assert!(refusal(&file).contains(cause), "{cause}");
    }
    let compressed = bytes(&Book { is_uncompressed: false, ..Book::read(SAMPLE, None).unwrap() });
    for index in 0..compressed.len() {
        let mut flipped = compressed.clone();
        flipped[index] ^= 0x10;
        assert!(refusal(&flipped).contains("damaged"), "{index}: {}", refusal(&flipped));
    }
}

#[test]
fn fuzzed_files_are_refused_or_can_be_used_and_saved() {
    let tokens =
        "\0|\x02\x0f\x0f|\x7f|@BTXT@|77x\n|\x08|charset=\"|Games: black 9999999999, white |黑";
    let mut sample = Book::read(SAMPLE, None).unwrap();
    sample.merge(&book_of(&["", "h8 i9:w3", "h8 i9 j6:55%"])).unwrap();
    comment(&mut sample, "h8 i9", "a\nGames: black 7, white 4, drawn 1");
    crate::fuzzing::run(&crate::fuzzing::mutants(&bytes(&sample), tokens), |file| {
        let Ok(mut book) = Book::read(&file[..], None) else { return false };
        let entries = |book: &Book| ["", "h8", "h8 h9", "h8 i9"].map(|it| book.get(&site(it)));
        assert_eq!((entries(&copy(&book)), copy(&book).len()), (entries(&book), book.len()));
        for entry in entries(&book).into_iter().flatten() {
            assert!(entry.comment.contains(entry.prose()), "{}", entry.assessment);
        }
        let after_h8 = position("h8");
        assert!(book.advice(&after_h8, &[]).best.is_none_or(|it| after_h8.is_empty(it.point)));
        let (tree, positions) = book.export(&position("")).unwrap();
        assert!(imported(&tree.to_string()).0.len() >= positions);
        book.merge(&sample).unwrap();
        assert!(entries(&book).iter().all(Option::is_some));
        true
    });
}

#[test]
fn the_habits_of_other_programs_lose_nothing() {
    let with_pass: &[u8] = b"\x02\x0f\x0f\x07\x07\x08\x08\xff\xff";
    let file = raw_file(&[
        (with_pass, b"w"),
        (b"\x02\x0f\x0f\x0e\x0d", b"\xff\0\0\0\0@BTXT@DDa\x08\xba\xda\xca\xa4\0"),
        (b"\x02\x0f\x0f\x00\x01", b"L"),
        (b"\x02\x0f\x0f", b""),
    ]);
    let old = Book::read(&file[..], Some("gbk".parse().unwrap())).unwrap();
    let (book, o2) = (copy(&old), site("o2"));
    let entry = book.get(&o2).unwrap();
    assert_eq!(
        (book.len(), entry.assessment.label, entry.comment.as_str()),
        (3, Label::LOSS, "黑胜")
    );
    assert_eq!(entry.board_texts, [(o2.spot(point("n2")), "a".to_owned())].into());
    assert!(book.records().any(|record| record == (with_pass, &b"w"[..])));
}

#[test]
fn what_the_format_cannot_hold_is_refused() {
    let unfit = |rule, side| Site::of(&Position::new(rule, Size::new(side, side).unwrap())).err();
    assert_eq!(unfit(Rule::Caro, 15), Some(Unfit::Rule(Rule::Caro)));
    assert!(unfit(Rule::Renju, 22).is_none() && unfit(Rule::Renju, 23).is_some());
    let mut passed = position("h8");
    passed.pass();
    assert_eq!(Site::of(&passed).err(), Some(Unfit::Stones));
    let mut book = Book::default();
    assert_eq!(book.edit(&site(""), |it| it.comment = "a".repeat(65_531)), Err(LongText));
    assert_eq!(book.len(), 0);
}

#[test]
fn a_score_survives_as_a_move_and_as_text() {
    for (score, text) in
        [(29_999, "w1"), (-29_998, "l2"), (29_499, "w*"), (-29_499, "l*"), (0, "50%"), (81, "60%")]
    {
        let assessment = Assessment::of_move(Score(score), 0);
        assert_eq!(
            (assessment.score(), assessment.to_string().as_str()),
            (Some(Score(score)), text)
        );
        assert_eq!(Assessment::parse(&text.to_uppercase()), Some(assessment));
    }
    assert_eq!(["W", "L0", "101%", "黑", ""].map(Assessment::parse), [None; 5]);
}

#[test]
fn a_merge_keeps_what_knows_more_and_every_comment() {
    let mut ours = book_of(&["h8:60%", "a1:w9", "b2:w9", "c3:x", "d4:60%"]);
    let mut theirs = book_of(&["h8:l4", "a1:w5", "b2:l2", "c3:70%", "e5"]);
    theirs.assess(&site("d4"), |_| Assessment::of_move(Score(0), 9));
    comment(&mut ours, "h8", "ours\nGames: black 2, white 0, drawn 0");
    comment(&mut theirs, "h8", "theirs\nGames: black 2, white 1, drawn 0");
    for _ in 0..2 {
        assert_eq!(ours.merge(&theirs).unwrap().clashes, 1);
        let all = ["h8", "a1", "b2", "c3", "d4", "e5"].map(|it| shown(&ours, it).unwrap());
        assert_eq!(all, ["l4", "w5", "w9", "x", "50%", ""]);
        let comment = ours.get(&site("h8")).unwrap().comment;
        assert_eq!(comment, "ours\ntheirs\nGames: black 2, white 1, drawn 0");
    }
}

#[test]
fn a_rebase_keeps_the_edits_and_the_deletions_of_both() {
    let base = book_of(&["h8:60%", "a1", "b2", "c3"]);
    let (mut ours, mut theirs) = (copy(&base), copy(&base));
    comment(&mut ours, "h8", "ours");
    theirs.assess(&site("h8"), |_| Assessment::default());
    for (book, gone) in [(&mut ours, "a1"), (&mut theirs, "b2")] {
        book.delete(&site(gone));
        comment(book, "d4", "Games: black 1, white 0, drawn 0");
    }
    ours.delete(&site("c3"));
    comment(&mut theirs, "c3", "edited");
    assert_eq!(
        ours.rebase(copy(&theirs), Successor::Careful).unwrap(),
        Merged { clashes: 0, deleted: 1 }
    );
    assert_eq!(ours.get(&site("h8")), Some(Entry { comment: "ours".into(), ..Entry::default() }));
    assert_eq!(["a1", "b2", "c3"].map(|it| shown(&ours, it).is_some()), [false, false, true]);
    assert_eq!(ours.get(&site("d4")).unwrap().tally(), Tally([2, 0, 0]));
}

#[test]
fn pruning_spares_what_another_line_reaches() {
    let lines = [
        "h8",
        "h8 a1",
        "h8 a1 c2",
        "h8 a1 c2 d9",
        "h8 a1 e2:w3",
        "h8 b2:w5",
        "h8 b2 k4",
        "c2",
        "c2 a1",
    ];
    let left = |filter: fn(Assessment) -> bool, is_recursive| {
        let mut book = book_of(&lines);
        book.set_board_text(&site("h8"), point("b2"), "A").unwrap();
        book.prune(&site("h8"), filter, is_recursive);
        assert!(book.get(&site("h8")).unwrap().board_texts.is_empty());
        lines.map(|it| u8::from(shown(&book, it.split(':').next().unwrap()).is_some()))
    };
    assert_eq!(left(|_| true, false), [1, 0, 1, 1, 0, 0, 0, 1, 1]);
    assert_eq!(left(|it| it.label == Label::WIN, false), [1, 1, 1, 1, 1, 0, 0, 1, 1]);
    assert_eq!(left(|it| it.label == Label::WIN, true), [1, 1, 1, 1, 0, 0, 0, 1, 1]);
}

fn imported(text: &str) -> (Book, Omissions) {
    let (mut book, mut omissions) = (Book::default(), Omissions::default());
    let options = ReadOptions { rule: Some(Rule::Renju), ..ReadOptions::default() };
    for game in Document::new(text.as_bytes(), &options).records_and_trees() {
        let (record, tree) = game.unwrap();
        omissions += book.import(&record, tree.as_deref()).unwrap();
    }
    (book, omissions)
}

#[test]
fn a_tree_comes_in_and_goes_out_with_its_comments_and_labels() {
    let tree = "(;B[hh]C[one]LB[hg:A][ig:L10](;W[hg];B[ig]C[two];W[];B[aa])(;W[gh];B[gi]C[three])(;W[ig]))";
    let (book, omissions) = imported(tree);
    assert_eq!((book.len(), omissions), (4, Omissions { lines: 1, clashes: 0 }));
    assert_eq!(shown(&book, "h8 g7").unwrap(), "l10");
    assert_eq!(book.get(&site("h8 h9 g9")).unwrap().comment, "two\nthree");

    let (tree, positions) = book.export(&position("")).unwrap();
    let again = imported(&tree.to_string()).0;
    assert_eq!(positions, 4);
    for moves in ["h8", "h8 h9", "h8 i9", "h8 h9 i9"] {
        assert_eq!(again.get(&site(moves)), book.get(&site(moves)), "{moves}");
    }
}

#[test]
fn a_thinking_time_is_no_comment() {
    let book = imported("(;B[hh]C[12ms])(;B[hh]C[47ms good])").0;
    assert_eq!(book.get(&site("h8")).unwrap().comment, "good");
}

#[test]
fn advice_needs_a_move_that_is_as_good_as_its_position() {
    let best = |lines: &[&str]| {
        let advice = book_of(lines).advice(&position("a2"), &[point("e5")]);
        (advice.best.map(|it| it.point), advice.barred.len())
    };
    let b2 = Some(point("b2"));
    assert_eq!(best(&["a2:40%", "a2 b2:60%", "a2 c3:55%", "a2 d4:l8"]), (b2, 1));
    assert_eq!(best(&["a2:40%", "a2 b2:30%", "a2 c3:x"]), (None, 1));
    assert_eq!(best(&["a2 b2:60%", "a2 e5:w3"]), (None, 0));
    assert_eq!(best(&["a2 b2:w7", "a2 c3:w9"]), (b2, 0));
    assert_eq!(best(&["a2 b2:!", "a2 c3:w9"]), (b2, 0));
}

#[cfg(feature = "tools")]
mod growing {
    use super::*;
    use crate::search::Control;

    fn grow(book: &mut Book, moves: &str, searches: usize) -> usize {
        let mut growth = Growth::new(site(moves), Plan { nodes: 2000, plies: 6, threads: Some(2) });
        let mut taken = 0;
        while let more @ 1.. = growth.round(book, searches - taken, &Control::default()).unwrap() {
            taken += more;
        }
        taken
    }

    /// Gives the plies of the longest line.
    fn assert_backed_up(book: &Book, site: &Site) -> usize {
        let children = book.distinct_children(site);
        let Some(best) = children.first() else { return 0 };
        let own = book.get(site).unwrap().assessment;
        let (own, best) = (own.score_of_position(), best.entry.assessment);
        let is_transposed = |child: &Site| {
            child.parents().any(|(it, _)| it.key() != site.key() && book.get(&it).is_some())
        };
        if children.iter().all(|child| is_transposed(&child.site)) {
            // It may not have been searched yet, and moves found elsewhere never lower it.
            assert!(own >= best.score());
        } else if best.result() != Some(-1) {
            assert_eq!(own, best.score());
        }
        1 + children.iter().map(|child| assert_backed_up(book, &child.site)).max().unwrap()
    }

    #[test]
    fn each_search_adds_a_move_and_values_are_backed_up_also_after_a_break() {
        let (mut book, root) = (Book::default(), "a1 o14 b13");
        assert_eq!(grow(&mut book, root, 15), 15);
        book = copy(&book);
        assert_eq!(grow(&mut book, root, 15), 15);
        assert!((25..=31).contains(&book.len()), "{}", book.len());
        assert!(book.distinct_children(&site(root)).len() > 1);
        assert!((2..=6).contains(&assert_backed_up(&book, &site(root))));
    }

    #[test]
    fn a_win_is_backed_up_and_ends_the_run() {
        let (mut book, root) = (Book::default(), "h8 a1 i8 a3 j8 a5");
        assert_eq!(grow(&mut book, root, 100), 1);
        assert_eq!(shown(&book, root).unwrap(), "l4");
    }

    #[test]
    fn a_loss_needs_every_move_to_lose() {
        let (four, block) = ("h8 g8 i8 a1 j8 a3 k8", "h8 g8 i8 a1 j8 a3 k8 l8");
        let mut book = book_of(&[&format!("{block}:l8")]);
        assert_eq!(grow(&mut book, four, 100), 1);
        assert_eq!(shown(&book, four).unwrap(), "w9");

        let mut book = book_of(&["h8 h9:l8", "h8 i9:l8"]);
        grow(&mut book, "h8", 1);
        assert!(shown(&book, "h8").unwrap().ends_with('%'));
    }
}
