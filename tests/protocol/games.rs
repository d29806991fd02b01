//! Ordinary play.

use shisan::{Point, Position, Rule, Size};

use crate::brain::{Brain, QUIET, board, point};

#[test]
fn the_first_line_is_the_answer_to_about() {
    let mut brain = Brain::launch();
    brain.send("ABOUT");
    let start = format!(r#"name="Shisan", version="{}", author=""#, env!("CARGO_PKG_VERSION"));
    assert!(brain.line().unwrap().starts_with(&start));
}

#[test]
fn one_process_plays_game_after_game() {
    let mut brain = Brain::ready();
    let first = brain.ask("BEGIN");
    assert_eq!(brain.replies("RESTART; BOARD; DONE"), ["OK", &first]);
    assert_eq!(brain.ask("START 26"), "OK");
    assert_ne!(point(&brain.ask("TURN 25,25")), (25, 25));
}

#[test]
fn settings_may_come_before_start() {
    let mut brain = Brain::launch();
    assert_eq!(brain.ask("INFO rule 1; INFO max_depth 2; START 9"), "OK");
    assert_eq!(brain.ask(&board("X X X . X X\n\nO O O O")), "4,2");
}

#[test]
fn a_manager_need_not_wait_for_ok() {
    let script = "START 20; INFO timeout_turn 30; INFO timeout_match 9000; INFO game_type 3";
    let replies = Brain::launch().replies(&format!("{script}; {}", board("O O O O")));
    assert_eq!(replies, ["OK", "4,0"]);
}

/// Two engines play until the game ends.
fn play_out(brains: &mut [Brain; 2], rule: Rule, size: Size) -> Position {
    for brain in brains.iter_mut() {
        let start = format!("RECTSTART {},{}", size.width(), size.height());
        assert_eq!(
            brain.ask(&format!("{start}; INFO rule {}; INFO max_node 300", rule.code())),
            "OK"
        );
    }
    let mut position = Position::new(rule, size);
    let mut request = "BEGIN".to_owned();
    while position.outcome().is_none() {
        let brain = &mut brains[position.stones().len() % 2];
        let (x, y) = point(&brain.ask(&request));
        let played = Point::new(x, y).unwrap();
        assert_eq!(brain.reported("pv"), size.name(played));
        position.play(played).unwrap();
        request = format!("TURN {played}");
    }
    position
}

#[test]
fn whole_games_are_legal_and_repeat_under_a_node_limit() {
    let mut brains = [Brain::launch(), Brain::launch()];
    for (code, size) in [(0, "9"), (1, "5"), (4, "9"), (8, "7x10"), (9, "26x5")] {
        let (rule, size) = (Rule::from_code(code).unwrap(), size.parse().unwrap());
        let game = play_out(&mut brains, rule, size);
        assert_eq!(play_out(&mut brains, rule, size).stones(), game.stones());
    }
}

#[test]
fn a_report_has_its_fields_in_order_and_counts_mates_in_plies() {
    let mut brain = Brain::ready();
    brain.ask(&board(". . X X X . .\n\nO . O . . . O"));
    let words: Vec<_> = brain.chatter[0].split(' ').collect();
    let names: Vec<_> = words[1..].iter().step_by(2).take(7).copied().collect();
    assert_eq!(names, ["depth", "seldepth", "eval", "nodes", "nps", "time", "pv"]);
    assert_eq!(brain.reported("eval"), "+M3");
    brain.ask(&board(". O O O O ."));
    assert_eq!(brain.reported("eval"), "-M2");
}

#[test]
fn a_finished_game_gets_a_legal_move_and_no_score() {
    let mut brain = Brain::ready();
    let five = "0,0,2; 1,0,2; 2,0,2; 3,0,2; 4,0,2";
    let four = "0,1,1; 1,1,1; 2,1,1; 3,1,1";
    let overline = "INFO rule 4; BOARD; 0,0,2; 1,0,2; 2,0,2; 4,0,2; 5,0,2";
    for (script, ending) in [
        (format!("BOARD; {four}; {five}; DONE"), "black has five"),
        (format!("BOARD; {five}; {four}; DONE"), "black has five"),
        (format!("{overline}; {four}; 9,9,1; 3,0,2; DONE"), "black's overline is a foul"),
    ] {
        brain.chatter.clear();
        assert_eq!(brain.ask(&script), "4,1");
        assert_eq!(brain.chatter, [format!("MESSAGE the game is over: {ending}")]);
    }
}

#[test]
fn stones_that_are_taken_back_can_be_played_again() {
    let mut brain = Brain::ready();
    assert_eq!(brain.ask(&board("X X . X X\nO")), "2,0");
    assert_eq!(brain.replies("TAKEBACK 2,0; TAKEBACK 0,1; TURN 0,1"), ["OK", "OK", "2,0"]);
}

#[test]
fn play_gives_the_engine_the_stone() {
    let mut brain = Brain::ready();
    let script = "yxboard; 0,0,1; 1,0,1; 2,0,1; DONE; PLAY 3,0; TURN 9,9";
    assert_eq!(brain.replies(script), ["3,0", "4,0"]);
}

#[test]
fn a_four_is_blocked_wherever_it_comes_in_the_list() {
    let mut brain = Brain::ready();
    let (four, others) = ("0,5,2; 1,5,2; 3,5,2; 4,5,2", "9,9,1; 12,1,1; 1,12,1; 13,9,1; 8,1,2");
    assert_eq!(brain.ask(&format!("BOARD; {four}; {others}; DONE")), "2,5");
    assert_eq!(brain.ask(&format!("BOARD; {others}; {four}; DONE")), "2,5");
}

#[test]
fn the_last_point_is_played_and_then_nothing_is() {
    let nearly_full = board(
        "O O X X O
         X X O O X
         O O . X O
         X X O O X
         O O X X X",
    );
    let mut brain = Brain::ready();
    assert_eq!(brain.replies(&format!("START 5; {nearly_full}")), ["OK", "2,2"]);
    assert_eq!(brain.ask("TAKEBACK 2,2"), "OK");
    assert_eq!(brain.ask("TURN 2,2"), "ERROR the board has no room for a move");
    assert_eq!(brain.ask("PLAY 2,2"), "2,2");
}

#[test]
fn the_weakest_play_varies_and_reports_the_move_that_it_plays() {
    let mut brain = Brain::ready();
    brain.send("INFO max_node 0");
    let mut moves = std::collections::BTreeSet::new();
    for strength in [0, 0, 0, 0, 0, 0, 40, 40, 40, 60] {
        let (x, y) = point(&brain.ask(&format!("INFO strength {strength}; {QUIET}")));
        assert_eq!(brain.reported("pv"), Size::default().name(Point::new(x, y).unwrap()));
        moves.extend((strength == 0).then_some((x, y)));
    }
    assert!(moves.len() > 1);
}

#[test]
fn a_seed_makes_a_level_repeat_its_game() {
    let game = |strength: u32, seed: u64| {
        let start = format!("START 15; INFO strength {strength}; INFO seed {seed}; BEGIN");
        let mut brain = Brain::launch();
        let mut stones = brain.replies(&start).split_off(1);
        for _ in 0..5 {
            let owners = [2, 1].into_iter().cycle();
            let board = stones.iter().rev().zip(owners).map(|(it, owner)| format!("{it},{owner}"));
            let board = board.collect::<Vec<_>>().join("; ");
            stones.push(brain.ask(&format!("BOARD; {board}; DONE")));
        }
        stones
    };
    for strength in [0, 40] {
        assert_eq!(game(strength, 1), game(strength, 1));
        assert_ne!(game(strength, 1), game(strength, 2));
    }
}
