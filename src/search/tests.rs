use std::time::Duration;

use super::clock::Budget;
use super::parameters::Parameters;
use super::*;
use crate::board::testing::{diagram, random_positions};
use crate::board::{Outcome, Point, Position, Rule, Size};
use crate::simd::CodePath;

pub(super) fn nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

fn search(position: &Position) -> Report {
    Engine::new().search(position, &nodes(20_000)).unwrap()
}

fn opening() -> Position {
    let drawing = ".\n.\n.\n.\n.\n.\n. . . . . . X O\n. . . . . . . X . O";
    diagram(Rule::Freestyle, drawing).0
}

#[test]
fn makes_five_rather_than_block() {
    let (position, marked) = diagram(Rule::Freestyle, "X X X X *\n.\n. O O O O");
    let report = search(&position);
    assert_eq!((report.best_move(), report.score().to_string()), (marked[0], "+M1".into()));
}

#[test]
fn blocks_an_open_four_although_lost() {
    let (position, marked) = diagram(Rule::Freestyle, ". * O O O O *");
    let report = search(&position);
    assert!(marked.contains(&report.best_move()));
    assert_eq!(report.score().mate_plies(), Some(-2));
}

#[test]
fn finds_a_four_three_and_shows_it_to_the_five() {
    let drawing = ".\n.\n. . . . X\n. . . . X\nO X X X *";
    let (mut position, marked) = diagram(Rule::Freestyle, drawing);
    let report = search(&position);
    assert_eq!((report.best_move(), report.score().mate_plies()), (marked[0], Some(5)));
    report.lines[0].moves.iter().for_each(|&point| position.play(point).unwrap());
    assert_eq!(position.outcome(), Some(Outcome::Five(crate::Colour::Black)));
}

#[test]
fn never_blocks_with_a_foul() {
    let drawing = ".\n. . . . . X\n. . . . . X\n. . . . . X\nX O O O O *\n. . . . . X\n. . . . . X";
    let (position, marked) = diagram(Rule::Renju, drawing);
    let report = search(&position);
    assert_ne!(report.best_move(), marked[0]);
    assert_eq!(report.score().mate_plies(), Some(-2));
}

#[test]
fn announced_wins_arrive_in_time_against_a_stronger_defence() {
    let mut announced = 0;
    for mut position in Rule::ALL.into_iter().flat_map(|rule| random_positions(rule, 60)) {
        let (mut attacker, winner) = (Engine::new(), position.side_to_move());
        let Some(report) = attacker.search(&position, &nodes(2000)) else { continue };
        let Some(plies @ 5..) = report.score().mate_plies() else { continue };
        announced += 1;
        let (mut defender, end) = (Engine::new(), position.stones().len() + plies as usize);
        position.play(report.best_move()).unwrap();
        while position.outcome().is_none() {
            let attacks = position.side_to_move() == winner;
            let (engine, effort) =
                if attacks { (&mut attacker, 2000) } else { (&mut defender, 8000) };
            position.play(engine.search(&position, &nodes(effort)).unwrap().best_move()).unwrap();
        }
        assert_eq!(position.outcome().unwrap().winner(), Some(winner));
        assert!(position.stones().len() <= end);
    }
    assert!(announced > 20, "{announced}");
}

#[test]
fn an_announced_win_is_kept_with_no_time_left() {
    let mut announced = 0;
    for mut position in Rule::ALL.into_iter().flat_map(|rule| random_positions(rule, 100)) {
        let (mut attacker, mut defender) = (Engine::new(), Engine::new());
        let Some(mut report) = attacker.search(&position, &nodes(5000)) else { continue };
        while let Some(plies @ 3..) = report.score().mate_plies() {
            announced += 1;
            position.play(report.best_move()).unwrap();
            position.play(defender.search(&position, &nodes(500)).unwrap().best_move()).unwrap();
            if position.outcome().is_some() {
                break;
            }
            report = attacker.search(&position, &Limits { depth: Some(1), ..nodes(5000) }).unwrap();
            let left = report.score().mate_plies();
            assert!(left.is_some_and(|left| (1..plies).contains(&left)), "{:?}", position.stones());
        }
    }
    assert!(announced > 100, "{announced}");
}

#[test]
fn a_loss_that_is_announced_under_a_node_limit_is_a_loss() {
    let mut announced = 0;
    for position in Rule::ALL.into_iter().flat_map(|rule| random_positions(rule, 150)) {
        let is_lost = |limit| {
            let report = Engine::new().search(&position, &nodes(limit));
            report.and_then(|it| it.score().mate_plies()).is_some_and(i32::is_negative)
        };
        if [100, 300, 600].into_iter().any(is_lost) {
            announced += 1;
            assert!(is_lost(200_000), "{:?}", position.stones());
        }
    }
    assert!(announced > 20, "{announced}");
}

#[test]
fn both_code_paths_search_the_same_tree() {
    let on = |path| {
        let mut engine = Engine::new();
        engine.code_path = path;
        let report = engine.search(&opening(), &nodes(20_000)).unwrap();
        (report.nodes, report.lines)
    };
    let portable = on(CodePath::Portable);
    for path in CodePath::supported() {
        assert_eq!(on(path), portable, "{path:?}");
    }
}

#[test]
fn several_lines_are_distinct_sorted_and_avoid_excluded_moves() {
    let excluded = vec![search(&opening()).best_move()];
    let limits =
        Limits { depth: Some(5), lines: 4, excluded: excluded.clone(), ..Limits::default() };
    let lines = Engine::new().search(&opening(), &limits).unwrap().lines;
    let mut moves: Vec<Point> = lines.iter().map(|line| line.moves[0]).chain(excluded).collect();
    moves.sort();
    moves.dedup();
    assert_eq!(moves.len(), 5);
    assert!(lines.is_sorted_by_key(|line| -line.score));
}

#[test]
fn plays_small_boards_to_the_end_on_two_threads() {
    for rule in Rule::ALL {
        let (mut position, mut engine) =
            (Position::new(rule, Size::new(6, 5).unwrap()), Engine::new());
        engine.set_threads(2);
        while position.outcome().is_none() {
            position.play(engine.search(&position, &nodes(1000)).unwrap().best_move()).unwrap();
        }
        assert_eq!(position.outcome(), Some(Outcome::Draw));
        assert_eq!(engine.search(&position, &nodes(1000)), None);
    }
}

#[test]
fn a_stopped_or_retimed_search_still_answers() {
    let (stopped, retimed) = (Control::default(), Control::default());
    stopped.stop();
    retimed.retime(Some(Duration::ZERO), None);
    for control in [stopped, retimed] {
        let report = Engine::new().search_with(&opening(), &Limits::default(), &control, |_| {});
        assert_eq!(report.unwrap().depth, 1);
    }
}

#[test]
fn memory_that_cannot_be_had_gives_a_smaller_table() {
    let mut storage = table::Storage::default();
    storage.resize(usize::MAX / 4);
    assert!((1..usize::MAX / 4).contains(&storage.bytes()));
}

#[test]
fn the_clock_lasts_a_whole_board_of_slowest_moves() {
    let millis = Duration::from_millis;
    for (moves, clock, overhead, increment) in [
        (113, 2000, 5, 0),
        (200, 2000, 5, 0),
        (338, 10_000, 0, 0),
        (113, 1000, 20, 20),
        (13, 500, 5, 0),
    ] {
        let (overhead, increment) = (millis(overhead), millis(increment));
        let (mut left, turn) = (millis(clock), millis(1000));
        for moves_left in (1..=moves).rev() {
            let (move_time, time_left) = (Some(turn), Some(left));
            let limits = Limits { move_time, time_left, increment, overhead, ..Limits::default() };
            let taken = Budget::new(&limits, moves_left).unwrap().deadline + millis(1) + overhead;
            assert!(taken < turn);
            left = left.checked_sub(taken).expect("the flag has not fallen") + increment;
        }
        assert!(left < millis(clock / 3), "{left:?} of {clock} ms is unused");
    }
}

#[test]
fn a_forced_block_is_searched_for_its_score_but_not_for_long() {
    let (position, marked) = diagram(Rule::Freestyle, ".\n.\n.\n. . . X O O O O *\n. . . . . X X");
    let limits = Limits { move_time: Some(Duration::from_secs(3600)), ..nodes(500_000) };
    let report = Engine::new().search(&position, &limits).unwrap();
    assert_eq!(report.best_move(), marked[0]);
    assert!(report.depth > 4 && report.nodes < 500_000, "{report:?}");
}

#[test]
fn nothing_is_claimed_once_a_five_stands() {
    let (position, _) = diagram(Rule::Freestyle, "O O O O O\nX X X X .");
    let report = search(&position);
    assert!(position.is_empty(report.best_move()));
    assert_eq!(report.score(), Score::default());
}

#[test]
fn parameters_start_in_range_and_refuse_to_leave_it() {
    let mut parameters = Parameters::default();
    for (range, &mut value) in Parameters::default().all_mut() {
        parameters.set(range.name, value).unwrap();
        assert!(parameters.set(range.name, range.max + 1).is_err());
    }
    assert!(parameters.set("luck", 1).is_err());
    assert_eq!(parameters, Parameters::default());
}
