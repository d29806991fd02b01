use serde_json::json;

use crate::{FIVE, MISSED_FIVE, finish, folder_with, piped, run_in, shisan};

const DOUBLE_THREE: &str = "g8 a1 i8 a3 h7 a5 h9 a15";

#[test]
fn a_position_shows_its_fouls_and_best_lines() {
    let json =
        piped("analyze --rule renju --depth 2 --lines 4 --json", DOUBLE_THREE).json().remove(0);
    assert_eq!((&json["to_move"], &json["fouls"]), (&json!("black"), &json!([[7, 7]])));
    let lines = json["lines"].as_array().unwrap();
    assert_eq!(lines.len(), 4);
    assert!(lines.iter().all(|line| line["line"][0] != json!([7, 7])));

    let out = piped("analyze --rule renju --depth 2", DOUBLE_THREE).out;
    for part in
        ["X  !  X", "Forbidden to black: h8 (double three).", "depth  1", "depth  2", "\n 3. "]
    {
        assert!(out.contains(part), "{part} in {out}");
    }
}

#[test]
fn a_game_is_reviewed_unless_one_of_its_positions_is_chosen() {
    let game = piped("analyze --nodes 500 --json", FIVE).json().remove(0);
    assert_eq!((&game["result"], &game["review"][8]["mate"]), (&json!("black"), &json!(1)));
    let position = piped("analyze --nodes 500 --json --after 8", FIVE).json().remove(0);
    assert_eq!(position["lines"][0]["mate"], 1);
    let over = piped("analyze --json --after 9", FIVE).json().remove(0);
    assert_eq!((&over["result"], &over["lines"]), (&json!("black"), &json!([])));
    assert!(run_in(".", "analyze --after 2 h8").errors.contains("past its 1 move"));
}

#[test]
fn a_review_names_a_missed_win_and_the_better_line() {
    let json = piped("analyze --review --nodes 500 --json", MISSED_FIVE).json().remove(0);
    assert_eq!(json["review"][8]["fault"], "missed-win");
    assert_eq!(json["review"][8]["better"], json!({"win_rate": 1.0, "mate": 1, "line": [[11, 7]]}));
    let out = piped("analyze --review --nodes 500", MISSED_FIVE).out;
    let row = out.lines().find(|line| line.starts_with("  9. black o15  missed win"));
    assert!(row.is_some_and(|row| row.ends_with("Better (win in 1): l8")), "{out}");
}

#[test]
fn a_review_says_what_is_proven() {
    // Black passes over his double three, and White makes one.
    let game = "h8 c3 i8 d3 j9 e4 j10 e5 o15 e3";
    let json = piped("analyze --review --nodes 500 --json", game).json().remove(0);
    let proven = [0, 8].map(|index| json["review"][index]["proven"].as_bool());
    assert_eq!(proven, [Some(false), Some(true)]);
    let out = piped("analyze --review --nodes 500", game).out;
    assert!(out.contains("), proven. Better (win in 5): j8 "), "{out}");
    let out = piped("analyze --review --nodes 500", MISSED_FIVE).out;
    assert!(out.contains("%), estimate. Better (win in 1): l8\n"), "{out}");
}

#[test]
fn a_win_is_shown_to_its_five_and_lines_come_best_first() {
    let win = piped("analyze --nodes 20000 --lines 1 --json", "h8 a1 i8 a3 j9 a6 j10 o1").json();
    let line = &win[0]["lines"][0];
    assert_eq!((line["mate"].as_u64(), line["line"].as_array().unwrap().len()), (Some(5), 5));
    for nodes in (1..=12).map(|step| 700 * step) {
        let arguments = format!("analyze --rule renju --nodes {nodes} --lines 5 --json");
        let json = piped(&arguments, "h8i9j10h10g7i11").json().remove(0);
        let rates = json["lines"].as_array().unwrap().iter().map(|it| it["win_rate"].as_f64());
        assert!(rates.rev().is_sorted(), "{json}");
    }
}

#[test]
fn a_review_as_sgf_keeps_the_file_and_adds_the_better_lines() {
    let game = "(;PB[Ann];B[hh]C[12ms];W[gh];B[ih];W[ao];B[jh];W[am];B[kh];W[ak]\
        (;B[oa]C[why?];W[lh])(;B[aa]C[or this]))";
    let folder = folder_with(&[("game", game)]);
    assert!(run_in(&folder, "analyze game --nodes 500 --sgf review.sgf").succeeded);
    let sgf = std::fs::read_to_string(folder.path().join("review.sgf")).unwrap();
    assert_eq!(piped("analyze --nodes 500 --sgf -", game).out, sgf);
    for part in ["PB[Ann]", "C[why?\nShisan, for black: missed win (", "l8]BM[2]", "C[or this]"] {
        assert!(sgf.contains(part), "{part} in {sgf}");
    }
    let lines = piped("convert --to pos --variations", &sgf).out;
    let start = "h8g8i8a1j8a3k8a5";
    assert!(lines.starts_with(&format!("{start}o15l8\n{start}a15\n{start}l8\n")), "{lines}");
    assert!(piped("convert --to psq", &sgf).out.contains("8,8,12\n"));
    assert!(run_in(&folder, "analyze game --sgf game").errors.contains("is an input"));
}

#[test]
fn other_weights_give_other_scores_and_games_and_must_fit_the_rule() {
    let folder = folder_with(&[]);
    let games = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/version1/selfplay.games");
    let mut train = shisan();
    train.current_dir(&folder).args(["train", games, "--from-scratch", "--epochs=1", "--out=weak"]);
    assert!(finish(&mut train).succeeded);
    let run = |arguments: &str| {
        let mut command = shisan();
        finish(
            command.current_dir(&folder).args(arguments.split(' ')).write_stdin("c3\nm13\nc13\n"),
        )
    };
    let lines =
        |more| run(&format!("analyze --depth 1 --json h8i9j10{more}")).json()[0]["lines"].take();
    assert_ne!(lines(""), lines(" --weights weak"));
    let game = |more| run(&format!("play --level 5 --seed 1 --time 1m{more}"));
    let [first, again, weak] = ["", "", " --weights weak"].map(game);
    assert!(weak.succeeded && first.out == again.out && first.out != weak.out, "{}", weak.out);

    for (arguments, message) in [
        ("analyze --rule renju --weights weak h8", "for freestyle, not for renju"),
        ("play --rule renju --weights weak", "for freestyle, not for renju"),
        ("play --game go --weights weak", "--weights is for --game gomoku"),
        ("analyze --weights absent h8", "absent"),
    ] {
        let run = run(arguments);
        assert!(!run.succeeded && run.errors.contains(message), "{}", run.errors);
    }
}

#[test]
fn the_page_holds_no_markup_from_the_file_and_needs_no_other() {
    let folder = folder_with(&[("game", "(;PB[</script><b>];B[hh]C[<!--<img src=x>])")]);
    assert!(run_in(&folder, "analyze game --depth 1 --html page.html").succeeded);
    let page = std::fs::read_to_string(folder.path().join("page.html")).unwrap();
    assert!(page.contains("\\u003c/script>\\u003cb>"));
    for markup in ["<b>", "<img", "<!--", "<link", "http:", "https:"] {
        assert!(!page.contains(markup), "{markup}");
    }
    assert!(run_in(&folder, "analyze game --html no/page.html").errors.contains("no such folder"));
    let twice = run_in(&folder, "analyze game --html page.html --sgf ./page.html");
    assert!(twice.errors.contains("name the same file"));
}
