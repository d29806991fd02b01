//! The workloads of `shisan bench` and of `cargo bench`. They are no part of the API.

use std::hint::black_box;

use crate::board::{Point, PointSet, Position, Rule, Size, Threat};
use crate::search::{Engine, Limits};
use crate::simd::{CodePath, dispatch};

const GAMES: [(Rule, usize, &str); 8] = [
    (Rule::Freestyle, 15, "c3 d5 f4"),
    (Rule::Freestyle, 15, "h8 i9 l5 g9 e12 h10"),
    (Rule::Freestyle, 15, "m12 k11 n9 l10 j12 l12 l11 m10 k10 m9"),
    (Rule::Freestyle, 20, "c17 e16 d14 g15 b13"),
    (Rule::Standard, 15, "h2 h5 k3 i4 g6"),
    (Rule::Renju, 15, "h8 i9 j10 i7 i8 g8 j9 h7"),
    (Rule::Renju, 15, "h8 h9 h6 i10 g8 i8 g10 i9"),
    (Rule::Caro, 15, "h8 i7 g7 i9 k8 i8 i10"),
];

/// A fixed set of positions, and the instruction set to work on them with.
pub struct Workloads {
    positions: Vec<Position>,
    pub(crate) path: CodePath,
    pub(crate) threads: usize,
}

impl Default for Workloads {
    fn default() -> Self {
        let position = |(rule, side, moves): (Rule, usize, &str)| {
            let size = Size::new(side, side).ok()?;
            let mut position = Position::new(rule, size);
            for name in moves.split(' ') {
                position.play(size.point_named(name)?).ok()?;
            }
            Some(position)
        };
        let positions = GAMES.map(|game| position(game).expect("the games are legal")).into();
        Self { positions, path: CodePath::detect(), threads: 1 }
    }
}

impl Workloads {
    /// Makes and unmakes each move near the stones, and returns their number.
    pub fn make_and_unmake(&mut self) -> u64 {
        let mut pairs = 0;
        dispatch!(self.path, simd => {
            for position in &mut self.positions {
                for point in PointSet::near_stones(position.grid()).iter() {
                    position.make(simd, point);
                    black_box(&mut *position);
                    position.unmake(simd);
                    pairs += 1;
                }
            }
        });
        pairs
    }

    /// Asks of each empty point whether it wins or is a foul, and counts those that do.
    #[must_use]
    pub fn wins_and_fouls(&self) -> usize {
        let decisive = |position: &Position| {
            let decides = |&point: &Point| {
                position.count_lines(point, position.side_to_move(), Threat::Five) > 0
                    || position.is_forbidden(point)
            };
            PointSet::empty_points(position.grid()).iter().filter(decides).count()
        };
        black_box(&self.positions).iter().map(decisive).sum()
    }

    /// Generates the candidate moves of each position, and returns their number.
    pub fn candidates(&mut self) -> usize {
        let mut count = 0;
        dispatch!(self.path, simd => {
            for position in &mut self.positions {
                let near = PointSet::near_stones(position.grid());
                count += position.defence(simd).map_or(near, |defence| defence.moves).iter().count();
            }
        });
        count
    }

    /// Looks for a win by continuous fours after each candidate move, and counts the wins.
    pub fn vcf(&self, engine: &mut Engine) -> usize {
        self.positions.iter().map(|position| engine.count_moves_that_allow_vcf(position)).sum()
    }

    /// Searches each position with a fresh table, and returns the nodes.
    #[must_use]
    pub fn search(&self, depth: u32) -> u64 {
        let mut engine = Engine::new();
        engine.code_path = self.path;
        engine.set_threads(self.threads);
        engine.set_memory(32 << 20);
        let limits = Limits { depth: Some(depth), ..Limits::default() };
        let nodes = |position| {
            engine.clear();
            engine.search(position, &limits).map_or(0, |report| report.nodes)
        };
        self.positions.iter().map(nodes).sum()
    }
}
