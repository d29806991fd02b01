use std::collections::HashSet;

use super::lessons::{CANDIDATE, FOUL, OTHER, OWN, board, place};
use super::tactics::candidates;
use super::tree::Node;
use super::*;
use crate::board::{Position, Rule, Size};
use crate::train::testing::position;

const LENGTH: usize = 15 * 15 + 1;

/// Plays until `is_done`, with the engine's network as the teacher. A rival meets its opposite.
fn play(rival_nodes: Option<u64>, seats: usize, mut is_done: impl FnMut(&mut Class) -> bool) {
    let (rules, size) = (vec![Rule::Freestyle; seats], Size::default());
    let mut class =
        Class::new(ClassSettings { rules, size, simulations: 12, rival_nodes, seed: 1 });
    let (mut answers, mut questions) = (vec![0.0; seats * LENGTH], vec![0; seats * LENGTH]);
    while !is_done(&mut class) {
        class.step(&answers, &mut questions);
        answers = questions.chunks(LENGTH).flat_map(|it| engine_answer(size, it)).collect();
        if rival_nodes.is_some() {
            answers = answers.iter().map(|logit| -logit).collect();
        }
    }
}

fn searched(mut position: Position, simulations: usize) -> Node {
    let size = position.size();
    let (mut root, question) = Node::new(&mut position);
    let level = [0.0; LENGTH];
    root.back_up(&[], question.map(|_| (size, &level[..])));
    for _ in 0..simulations {
        if !root.is_proven {
            let (mut path, first) = (Vec::new(), root.contender(&[0.0; 20], 20));
            let question = root.descend(&mut position, first, &mut path);
            root.back_up(&path, question.map(|_| (size, &level[..])));
        }
    }
    root
}

#[test]
fn a_board_shows_the_stones_the_fouls_and_whose_weights_play() {
    let mut position = position(Rule::Renju, "h8 a1 i8 o1 g9 a15 g10 a7");
    let moves = candidates(&mut position);
    let (board, size) = (board(&position, &moves), position.size());
    let flags = ["h8", "a1", "a7", "g10", "g8", "j8", "o15"]
        .map(|name| board[place(size, size.point_named(name).unwrap())]);
    assert_eq!(flags, [OWN, OTHER, OTHER | 16, OWN | 32, FOUL, CANDIDATE, 0]);
    assert_eq!(board[LENGTH - 1], 2);
}

#[test]
fn the_search_drops_the_defences_that_lose_and_proves_a_loss_if_all_do() {
    // Black has two open threes.
    let lost = searched(position(Rule::Freestyle, "h8 a1 i8 o1 j9 a15 j10 o15 j8"), 20);
    assert_eq!((lost.is_proven, lost.value), (true, -1.0));

    // A block on g8 would leave Black a four on k8 that makes another.
    let position = position(Rule::Freestyle, "h8 a1 i8 o1 j8 a15 k9 o15 k10 a8 k12");
    let (size, root) = (position.size(), searched(position, 8));
    assert_eq!(size.name(root.edges[root.choice(&[0.0; 20])].point), "k8");
    assert!(!root.is_proven);
}

#[test]
fn the_lessons_of_games_have_policies_over_candidates_and_values_that_follow_the_network() {
    let mut all = Lessons::default();
    play(None, 2, |class| {
        all = Lessons::join([&mut all, &mut class.take_lessons()]);
        all.win_rates.len() > 40
    });
    let mut agreeing = 0;
    let lessons = all.boards.chunks(LENGTH).zip(all.policies.chunks(LENGTH - 1));
    for ((board, policy), win_rate) in lessons.zip(&all.win_rates) {
        let total: f32 = policy.iter().map(|&it| (f32::from(it) / 255.0).powi(2)).sum();
        assert!((total - 1.0).abs() < 0.02 || (total == 0.0 && *win_rate == 0.0), "{total}");
        assert!(policy.iter().zip(board).all(|(&share, it)| share == 0 || it & CANDIDATE != 0));
        let logit = engine_answer(Size::default(), board)[LENGTH - 1];
        agreeing += usize::from(logit * (win_rate - 0.5) > 0.0);
    }
    assert!(3 * agreeing > 2 * all.win_rates.len(), "{agreeing} of {}", all.win_rates.len());
}

#[test]
fn a_teacher_that_seeks_the_worst_moves_loses_with_either_colour() {
    let mut results = None;
    play(Some(100), 2, |class| {
        results = class.results();
        results.is_some()
    });
    assert_eq!(results, Some(vec![0.0; 2]));
}

#[test]
fn scouting_gives_the_root_and_other_boards_of_both_sides_once_each() {
    let mut position = position(Rule::Renju, "h8 i9 j8 i8 i7");
    let moves = candidates(&mut position);
    let root = board(&position, &moves);
    let boards = scout(position.size(), &root, 1);
    let distinct: HashSet<_> = boards.chunks(LENGTH).collect();
    assert!(boards.starts_with(&root) && distinct.len() * LENGTH == boards.len());
    assert_eq!(distinct.iter().map(|it| it[LENGTH - 1]).collect::<HashSet<_>>(), [2, 3].into());
}
