//! Black's fouls, as the search sees them.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::tests::nodes;
use super::*;
use crate::board::testing::diagram;
use crate::board::{Colour, Point, Position, Rule, Size};
use crate::opening::Generator;
use crate::solve::{SolveLimits, Verdict, Victory, solve};

/// Games whose last move lets White win through a foul.
const TRAPS: [&str; 12] = [
    "i7 f2 c2 j6 i5 i6 k6 j7 j5 h5 g4 h6 k8 g6 f6 h7 h8 i8 j9",
    "c6 a9 c8 e9 e13 c7 d8 f8 g7 e7 g9 e5 e8",
    "f5 e2 g2 c3 c1 e5 d4 f4 d6 e3 e6",
    "l13 m14 n15 m12 k11 j12 i11 h11 k12 k10 j10",
    "g10 j11 h12 k12 l11 k11 k10 i10 h9 i9 m12 j9 h11 h10 j10 g11 j8",
    "f5 e2 g2 c3 c1 e5 d4 f4 d6",
    "k9 h7 i8 i11 i7 j8 g10 h9 i6 i9 h10 j11 k11 i10 k12 k10 i12 j9 j12",
    "h13 h11 i12 j11 i11 i10 g12 f11 h9 f12 g9 g11 f10 h10 i9 j9 j10",
    "g11 d13 d10 f13 d11 e11 g13 g10 f11 h11 g12 e8 i12",
    "m7 m5 k3 l2 m4 j6 j5 k5 l7 k6 k7 j7 i6",
    "e11 e9 g8 g9 f8 d9 h9 e8 c9 e6 e7",
    "e5 f6 c6 d5 d6 c7 g5 f9 e6",
];
/// Black is hopeful above this score.
const HOPEFUL: i32 = -150;
const NODES: u64 = 50_000;

fn after(moves: &str) -> Position {
    let mut position = Position::new(Rule::Renju, Size::default());
    for name in moves.split(' ') {
        position.play(position.size().point_named(name).unwrap()).unwrap();
    }
    position
}

#[test]
fn white_springs_the_traps() {
    for moves in TRAPS {
        let score = Engine::new().search(&after(moves), &nodes(NODES)).unwrap().score();
        assert!(score.win_rate() > 0.99, "{moves} scores {score}");
    }
}

#[test]
fn black_avoids_the_traps_or_knows_that_it_is_losing() {
    for moves in TRAPS {
        let mut position = after(moves);
        let mistake = position.undo().unwrap();
        let report = Engine::new().search(&position, &nodes(NODES)).unwrap();
        assert!(report.best_move() != mistake || report.score().value() <= HOPEFUL, "{moves}");
    }
}

#[test]
fn a_vcf_may_force_the_stone_that_makes_a_foul_of_a_later_block() {
    let mut position = after(TRAPS[0]);
    // Black's last stone is far from the trap, so nearly any other falls into it too.
    position.undo();
    let allowing_vcf = Engine::new().count_moves_that_allow_vcf(&position);
    assert!(allowing_vcf > 50, "{allowing_vcf}");
}

/// After most of White's moves, Black can put off a trap by a dozen fours, in any order.
fn many_fours_before_a_trap() -> Position {
    after(
        "e4 d6 d5 c3 d2 e6 c6 f3 f6 g5 c7 c8 d7 f7 e8 f9 b5 a4 d3 d4 b7 a8 f10 e9 g9 h8 h10 i10 d10 \
         g8 h9 j8 i8 e10 h7 d11 c12 e11 f11 g10 e13 f12 d13 f13 j9 k10 c11 e12 g14 h12 k9 i9 g12 \
         k11 j10 i11 i12 j11 h11 a7 b9 b10 e14 a10 a6 i5 f14 d14 h5 h6 g15 d12 c13 g7 f8 j4 k3 g4 \
         g6 c10 k5",
    )
}

#[test]
fn fours_that_only_put_off_a_trap_are_not_tried_in_every_order() {
    let limits = Limits { depth: Some(1), ..nodes(NODES) };
    let report = Engine::new().search(&many_fours_before_a_trap(), &limits).unwrap();
    assert!(report.nodes < 5000, "{}", report.nodes);
}

#[test]
fn a_limit_holds_in_a_first_iteration_that_would_never_end() {
    let mut engine = Engine::new();
    engine.set_parameter("defence_reduction", 0).unwrap();
    let position = many_fours_before_a_trap();
    let report = engine.search(&position, &nodes(NODES)).unwrap();
    assert_eq!(report.depth, 1);
    assert!((NODES..NODES + 5000).contains(&report.nodes), "{}", report.nodes);
    assert!(position.is_empty(report.best_move()) && !report.score().is_proven());
}

/// A board on which nobody can make five, with an overline point among its 25 empty ones.
fn crowded_ending() -> (Position, Point) {
    let (mut position, marked) = diagram(Rule::Renju, "X X X * X X O");
    for point in position.size().points() {
        let (x, y) = (point.x(), point.y());
        let is_gap = y % 3 == 1 && y > 2 && (x + y) % 5 % 3 == 0;
        if !is_gap && point != marked[0] {
            position.place(point, Colour::BOTH[(x / 2 + y + 1) % 2]).ok();
        }
    }
    (position, marked[0])
}

#[test]
fn black_sees_from_afar_that_it_will_run_out_of_points() {
    let (mut position, overline) = crowded_ending();
    assert_eq!(position.empty_count() % 2, 1);
    position.set_side_to_move(Colour::Black);
    let glance = Limits { depth: Some(2), ..Limits::default() };
    let mut unaware = Engine::new();
    unaware.set_parameter("running_out", 0).unwrap();
    let [score, unaware] =
        [Engine::new(), unaware].map(|mut it| it.search(&position, &glance).unwrap().score());
    assert!(score.value() < unaware.value() - 200, "{score} against {unaware}");

    let mut engine = Engine::new();
    while position.outcome().is_none() {
        position.play(engine.search(&position, &nodes(1000)).unwrap().best_move()).unwrap();
    }
    assert_eq!(position.stones().last(), Some(&(overline, Colour::Black)));
}

/// Black's moves in a game of the engine against itself, each as the position that it leaves and
/// its score. The game ends with the first proof, or at 100 stones.
fn blacks_moves(engine: &mut Engine, rng: &mut ChaCha8Rng) -> Vec<(Position, i32)> {
    let openings = Generator::for_matches(Rule::Renju, Size::default());
    let mut position = Generator { nodes: 2000, ..openings }.draw(engine, rng);
    let mut moves = Vec::new();
    while position.stones().len() < 100 {
        // White's searches would otherwise warn Black.
        engine.clear();
        let report = engine.search(&position, &nodes(NODES)).unwrap();
        if report.score().mate_plies().is_some() {
            break;
        }
        position.play(report.best_move()).unwrap();
        if position.side_to_move() == Colour::White {
            moves.push((position.clone(), report.score().value()));
        }
    }
    moves
}

#[test]
#[ignore = "searches some 3,000 positions"]
fn few_hopeful_moves_are_refuted() {
    const SAMPLE: usize = 1000;
    let (mut engine, mut rng) = (Engine::new(), ChaCha8Rng::seed_from_u64(1));
    engine.set_memory(16 << 20);
    if let Some(path) = std::env::var_os("SHISAN_WEIGHTS") {
        engine.load_weights(&std::fs::read(path).unwrap()).unwrap();
    }
    let limits = SolveLimits { nodes: Some(5000), time: None, memory: 1 << 20 };
    let (mut scores, mut hopeful, mut refuted) = (Vec::new(), 0, 0);
    let mut moves = std::iter::repeat_with(|| blacks_moves(&mut engine, &mut rng)).flatten();
    while hopeful < SAMPLE {
        let (position, score) = moves.next().unwrap();
        scores.push(score.clamp(-1000, 1000));
        hopeful += usize::from(score > HOPEFUL);
        if score > HOPEFUL && solve(&position, Victory::Vct, &limits).verdict == Verdict::Win {
            let points: Vec<_> = position.stones().iter().map(|&(point, _)| point).collect();
            println!("{} scores {score}", position.size().names(&points));
            refuted += 1;
        }
    }
    let (share, mean) = (
        100.0 * f64::from(refuted) / SAMPLE as f64,
        scores.iter().sum::<i32>() / scores.len() as i32,
    );
    println!("{refuted} of {SAMPLE} hopeful moves are refuted: {share:.1}%");
    println!("Black's {} moves score {mean} on average, each held within 1,000", scores.len());
    assert!(share <= 0.5);
}
