//! Rules, schedules and what the summary makes of them.

use serde_json::{Value, json};

use crate::{Desk, assert_refused, points, stdout, summary, tally};

/// The commands that an echoing engine got before each of its moves.
fn commands(game: &Value) -> Vec<Vec<&str>> {
    let moves = game["moves"].as_array().unwrap().iter();
    let lines = moves.filter_map(|it| it["messages"].as_array());
    lines
        .map(|it| it.iter().map(|line| &line.as_str().unwrap()["DEBUG ".len()..]).collect())
        .collect()
}

#[test]
fn each_opening_is_played_with_both_colours_and_recorded() {
    let desk = Desk::new();
    let options = "--games 4 --concurrency 3 --name 1:top --name 2:low";
    let summary = summary(desk.mocks(&["", "weak"], options));
    assert_eq!(tally(&summary), [4, 0, 0]);
    assert_eq!(summary["pentanomial"], json!([0, 0, 0, 0, 2]));
    assert!(summary["elo"].as_f64().unwrap() > 300.0);

    let games = desk.games("out");
    let starts: Vec<_> =
        games.iter().map(|it| (it["black"].as_str().unwrap(), points(it)[0])).collect();
    assert_eq!(starts, [("top", "7,7"), ("low", "7,7"), ("top", "6,7"), ("low", "6,7")]);
    let psq = desk.read("out/games/00001.psq");
    assert!(psq.starts_with("Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,0\n1,1,"), "{psq}");
    let sgf = desk.read("out/games/00002.sgf");
    assert!(["PB[low]", "RE[W+", ";B[hh]"].iter().all(|it| sgf.contains(it)), "{sgf}");
}

#[test]
fn an_engine_is_told_its_own_limits() {
    let desk = Desk::new();
    let mut command = desk.mocks(
        &["echo", "weak"],
        "--games 1 --rule 9 --size 17x15 --turn-time 1:2s --turn-time 1s --match-time 1m \
         --increment 1h --nodes 500 --nodes 2:9 --depth 7 --threads 2 --memory 1GB \
         --info book=off --info 2:style=wild",
    );
    command.args(["--info", "1:parameter margin=3"]);
    stdout(command);
    let games = desk.games("out");
    let commands = commands(&games[0]);
    assert_eq!(
        commands[0].join("; "),
        "RECTSTART 17,15; INFO rule 9; INFO timeout_turn 2000; INFO timeout_match 60000; \
         INFO time_increment 3600000; INFO game_type 1; INFO max_memory 1073741824; \
         INFO max_node 500; INFO max_depth 7; INFO thread_num 2; INFO book off; \
         INFO parameter margin=3; INFO time_left 60000; BOARD; 7,7,1; 8,8,2; DONE"
    );
    let left: u64 = commands[1][0].strip_prefix("INFO time_left ").unwrap().parse().unwrap();
    assert!((3_600_000..3_660_000).contains(&left));
    assert_eq!(commands[1][1], "TURN 16,14");
}

#[test]
fn the_rule_decides_an_overline() {
    let six = "script=0,0/1,0/2,0/4,0/5,0/3,0";
    let endings = [
        ("freestyle", "black", "five"),
        ("standard", "draw", "adjudication"),
        ("renju", "white", "foul"),
        ("8", "black", "five"),
        ("caro", "draw", "adjudication"),
    ];
    for (rule, result, cause) in endings {
        let desk = Desk::new();
        stdout(desk.mocks(&[six, "weak"], &format!("--games 1 --draw-after 13 --rule {rule}")));
        let game = &desk.games("out")[0];
        assert_eq!([&game["result"], &game["cause"]], [result, cause], "{rule}");
    }
}

#[test]
fn swap2_gives_each_choice_its_colour() {
    let choices = [
        (["", "weak choice=swap"], "white", "7,7 8,8 9,7 0,0 14,14"),
        (["", "weak"], "black", "7,7 8,8 9,7 3,3 0,0 14,14"),
        (["choice=swap", "weak choice=two"], "black", "7,7 8,8 9,7 5,5 5,9 14,14 0,0"),
        (["", "weak choice=two"], "white", "7,7 8,8 9,7 5,5 5,9 3,3 14,14 0,0"),
    ];
    for (habits, colour, start) in choices {
        let desk = Desk::new();
        let summary = summary(desk.mocks(&habits, "--swap2 --games 1 --name 1:opener"));
        let game = &desk.games("out")[0];
        assert_eq!([&game[colour], &game["result"]], ["opener", colour]);
        assert!(points(game).join(" ").starts_with(start), "{game}");
        assert_eq!(tally(&summary), [1, 0, 0]);
    }
}

#[test]
fn a_gauntlet_leaves_out_the_other_pairings() {
    for (option, games, among_others) in [("", 6, [2, 0, 0]), ("--gauntlet", 4, [0, 0, 0])] {
        let summary =
            summary(Desk::new().mocks(&["", "weak", "crash"], &format!("--games 2 {option}")));
        assert_eq!(summary["games"], games);
        assert_eq!(tally(&summary), [4, 0, 0]);
        assert_eq!(tally(&summary["engines"][0]["without_forfeits"]), [2, 0, 0]);
        assert_eq!(tally(&summary["engines"][1]["against"][2]), among_others);
    }
}

#[test]
fn repeated_games_are_reported() {
    let desk = Desk::new();
    let text = stdout(desk.mocks(&["", "weak"], "--games 12"));
    assert!(text.contains("4 of 12 games repeat an earlier one"), "{text}");
    assert!(text.contains("without repeats: +8 -0 =0"), "{text}");
}

#[test]
fn an_sprt_stops_the_match_and_stays_stopped() {
    for (habits, verdict) in [(["", "weak"], "H1"), (["weak", ""], "H0")] {
        let desk = Desk::new();
        let run = || summary(desk.mocks(&habits, "--sprt -200,200"));
        let first = run();
        assert_eq!(
            (&first["sprt"]["verdict"], &first["sprt"]["pairs"]),
            (&json!(verdict), &json!(3))
        );
        assert!(first["games"].as_u64().unwrap() < 1000);
        assert_eq!(run(), first);
    }
}

#[test]
fn a_win_that_comes_later_than_announced_is_named() {
    for (score, missed) in [("+M9", json!([])), ("+M7", json!([1, 2]))] {
        let habits = [&format!("eval={score}"), "weak"];
        let summary = summary(Desk::new().mocks(&habits, "--games 2"));
        assert_eq!(summary["engines"][0]["announced_wins"], 2);
        assert_eq!(summary["engines"][0]["missed_win_games"], missed);
    }
}

#[test]
fn bad_options_are_explained() {
    let cases = [
        ("--turn-time 200", "with its unit"),
        ("--memory 350", "with its unit"),
        ("--nodes 3:100", "numbered from 1 to 2"),
        ("--increment 1s", "needs --match-time"),
        ("--info weights", "KEY=VALUE"),
        ("--rule 2", "unknown rule"),
        ("--sprt 0,5 third", "exactly two engines"),
    ];
    for (options, cause) in cases {
        assert_refused(Desk::new().mocks(&["", ""], options), cause);
    }
}
