//! What the rules and the engine tell about a position before the teacher is asked.

use std::cell::RefCell;
use std::collections::HashMap;

use rand::Rng;

use crate::board::{Blocks, Point, PointSet, Position, Rule, Size, Threat};
use crate::opening::Generator;
use crate::search::{Engine, Limits, Report, Sampling};
use crate::simd::Portable;
use crate::solve::has_quick_vcf;

pub(super) enum Finding {
    /// From -1 to 1, for the side to move.
    Decided(f32),
    Forced(Blocks),
    /// The engine's search would evaluate the position, and rank these moves.
    Open(PointSet),
}

pub(super) fn examine(position: &mut Position) -> Finding {
    let us = position.side_to_move();
    if position.has_threat(us, Threat::Five) {
        Finding::Decided(1.0)
    } else if position.is_full() {
        Finding::Decided(0.0)
    } else if position.has_threat(!us, Threat::Five) {
        let blocks = position.blocks(Portable);
        if blocks.is_empty() { Finding::Decided(-1.0) } else { Finding::Forced(blocks) }
    } else if position.winning_double_three().is_some() || has_quick_vcf(position) {
        Finding::Decided(1.0)
    } else {
        let moves = candidates(position);
        if moves.iter().next().is_none() { Finding::Decided(-1.0) } else { Finding::Open(moves) }
    }
}

/// The legal moves among those that the engine's search ranks. Neither side may have a five point.
pub(super) fn candidates(position: &mut Position) -> PointSet {
    let defences = position.defence(Portable).map(|defence| defence.moves);
    let moves = defences.unwrap_or_else(|| PointSet::near_stones(position.grid()));
    moves.iter().filter(|&point| !position.is_forbidden(point)).collect()
}

/// The engine's report, and a sample of its tree as lines from `position`.
pub(super) fn search(position: &Position, nodes: u64) -> (Report, Vec<Vec<Point>>) {
    with_engine(position.rule(), position.size(), |engine| {
        let limits = Limits { nodes: Some(nodes), ..Limits::default() };
        let report = engine.search(position, &limits).expect("the board is not full");
        (report, engine.glimpses().filter(|line| !line.is_empty()).map(<[_]>::to_vec).collect())
    })
}

pub(super) fn opening(rule: Rule, size: Size, rng: &mut impl Rng) -> Position {
    let generator = Generator { nodes: 600, tolerance: 150, ..Generator::for_selfplay(rule, size) };
    with_engine(rule, size, |engine| generator.draw(engine, rng))
}

pub(super) fn after(position: &Position, line: &[Point]) -> Position {
    let mut position = position.clone();
    for &point in line {
        position.make(Portable, point);
    }
    position
}

/// Thousands of games share the few engines of each thread.
fn with_engine<R>(rule: Rule, size: Size, work: impl FnOnce(&mut Engine) -> R) -> R {
    thread_local!(static ENGINES: RefCell<HashMap<(Rule, Size), Engine>> = RefCell::default());
    ENGINES.with_borrow_mut(|engines| {
        let engine = engines.entry((rule, size)).or_default();
        engine.sampling = Sampling { interval: 14, kept: 64 };
        work(engine)
    })
}
