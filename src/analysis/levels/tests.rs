use std::collections::BTreeSet;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::board::testing::diagram;
use crate::board::{Rule, Size};

fn choose(level: Level, position: &Position, nodes: u64, rng: &mut ChaCha8Rng) -> Point {
    let limits = Limits { nodes: Some(nodes), ..Limits::default() };
    let report =
        level.search(&mut Engine::new(), position, &limits, &Control::default(), |_| {}, rng);
    report.unwrap().best_move()
}

/// The moves that a level plays under a dozen seeds.
fn choices(level: u8, position: &Position) -> Vec<Point> {
    let play = |seed| choose(Level(level), position, 500, &mut ChaCha8Rng::seed_from_u64(seed));
    (0..12).map(play).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn strengths_cover_the_ladder() {
    let levels: BTreeSet<_> = (0..100).map(|strength| Level::from_strength(strength).0).collect();
    assert_eq!(levels, (1..=9).collect());
    assert_eq!(Level::from_strength(100), Level::FULL);
    assert!("0".parse::<Level>().is_err() && "11".parse::<Level>().is_err());
}

#[test]
fn a_win_is_taken_from_level_two() {
    let (position, win) = diagram(Rule::Freestyle, "X X * X X\n. . . . .\nO O O O .");
    assert!(choices(1, &position).len() > 6);
    (2..=10).for_each(|level| assert_eq!(choices(level, &position), win, "level {level}"));
}

#[test]
fn a_four_is_blocked_from_level_three() {
    let (position, block) = diagram(Rule::Freestyle, "O O * O O\n. . . . .\n. X X X .");
    assert!(choices(2, &position).len() > 6);
    (3..=10).for_each(|level| assert_eq!(choices(level, &position), block, "level {level}"));
}

#[test]
fn level_three_plays_on_the_longest_line() {
    for drawing in ["* O O O *\n. . . . .\n. X X . .", ". O O . .\n. . . . .\n* X X * ."] {
        let (position, ends) = diagram(Rule::Freestyle, drawing);
        assert_eq!(choices(3, &position), ends);
    }
}

#[test]
fn fouls_and_excluded_moves_are_avoided() {
    let (position, foul) = diagram(Rule::Renju, "X X X * X X");
    let excluded = Point::wrapping(6, 0);
    for level in 1..FIRST_SEARCHING {
        let moves = Level(level).obvious_moves(&position, &[excluded]);
        assert!(!moves.is_empty() && !moves.contains(&foul[0]) && !moves.contains(&excluded));
    }
}

#[test]
fn searching_levels_vary_their_play() {
    let mut position = Position::new(Rule::Freestyle, Size::default());
    position.play(Size::default().centre()).unwrap();
    assert!(choices(FIRST_SEARCHING, &position).len() > 1);
}

#[test]
fn asking_for_more_lines_does_not_weaken_a_level() {
    let position = opening("h8i9h10");
    let moves = |lines| {
        let limits = Limits { lines, ..Limits::default() };
        [0, 1, 2, 3].map(|seed| Level(5).choose_move(&mut Engine::new(), &position, &limits, seed))
    };
    assert_eq!(moves(30), moves(1));
}

/// Level 10 gets only this many nodes a move, far fewer than it has in a real game.
const LADDER_NODES: u64 = 30_000;

const OPENINGS: &str = include_str!("../../../assets/openings/freestyle15.txt");

/// The position after moves such as `h8i9`.
fn opening(moves: &str) -> Position {
    let mut position = Position::new(Rule::Freestyle, Size::default());
    for name in moves.as_bytes().chunk_by(|_, next| next.is_ascii_digit()) {
        position.play(Size::default().point_named(str::from_utf8(name).unwrap()).unwrap()).unwrap();
    }
    position
}

/// The percentage that `level` scores against `other`, playing each opening with both colours.
fn percent_against(level: u8, other: u8, openings: usize) -> f64 {
    let mut rng = ChaCha8Rng::seed_from_u64(level.into());
    let mut points = 0.0;
    for start in OPENINGS.lines().take(openings).map(opening) {
        for colour in Colour::BOTH {
            let mut position = start.clone();
            while position.outcome().is_none() {
                let mover = Level(if position.side_to_move() == colour { level } else { other });
                position.play(choose(mover, &position, LADDER_NODES, &mut rng)).unwrap();
            }
            points +=
                position.outcome().unwrap().winner().map_or(0.5, |it| f64::from(it == colour));
        }
    }
    50.0 * points / openings as f64
}

/// Each of `levels` must score 60% against the one that is `gap` below it, or else level 1.
fn assert_ladder(levels: impl Iterator<Item = u8>, gap: u8, openings: usize) {
    let pairings = levels.map(|level| (level, level.saturating_sub(gap).max(1)));
    let play = |(level, other)| {
        (level, other, std::thread::spawn(move || percent_against(level, other, openings)))
    };
    let (matches, mut too_weak): (Vec<_>, _) = (pairings.map(play).collect(), Vec::new());
    for (level, other, games) in matches {
        let percent = games.join().unwrap();
        println!("level {level} scores {percent:.1}% against level {other}");
        if percent < 60.0 {
            too_weak.push(level);
        }
    }
    assert!(too_weak.is_empty(), "under 60%: {too_weak:?}");
}

/// The quick form of the ladder: a wide gap shows in few games.
#[test]
fn each_level_beats_the_third_below() {
    assert_ladder(2..=8, 3, 5);
}

/// `SHISAN_LEVELS=5,6` measures only those levels.
#[test]
#[ignore = "plays 1,800 games"]
fn each_level_beats_the_one_below() {
    let levels = std::env::var("SHISAN_LEVELS").unwrap_or_else(|_| "2,3,4,5,6,7,8,9,10".into());
    assert_ladder(levels.split(',').map(|level| level.parse().unwrap()), 1, 100);
}
