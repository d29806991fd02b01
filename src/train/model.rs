//! The network in floating point, as the trainer sees it.

use bytemuck::{Pod, Zeroable, cast_mut, cast_ref, cast_slice, cast_slice_mut, zeroed_vec};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::dense::{Matrix, add, take_over};
use super::embedding::{Pattern, TRAITS};
use crate::board::{Colour, Point, Rule};
use crate::eval::Weights;
use crate::eval::shape::{FEATURE_ONE, FEATURES, HIDDEN, POOLED, SUMMARY};

pub(super) type Row = [f32; FEATURES];
pub(super) type Half = [f32; FEATURES / 2];

/// Offsets further than this along either axis share one prior.
const OFFSET_REACH: usize = 6;
pub(super) const OFFSETS: usize = 32;

/// The weights of one colour's patterns, and of the head that serves it as the side to move.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Side {
    pub(super) traits: [Row; TRAITS],
    /// Part of the colour's own half of every row. It is never positive, so that a point that
    /// sees no stone has no features, whatever the size of the board.
    pub(super) row_bias: Half,
    pub(super) summary: Matrix<FEATURES, SUMMARY>,
    pub(super) summary_bias: [f32; SUMMARY],
    pub(super) first: Matrix<POOLED, HIDDEN>,
    pub(super) first_bias: [f32; HIDDEN],
    pub(super) second: Matrix<HIDDEN, HIDDEN>,
    pub(super) second_bias: [f32; HIDDEN],
    pub(super) value: [f32; HIDDEN],
    pub(super) policy: Matrix<HIDDEN, FEATURES>,
    pub(super) policy_bias: Row,
    /// By [`offset_class`].
    pub(super) offsets: [[f32; OFFSETS]; 2],
    /// A side in a checkpoint of version 1 ends before this.
    pub(super) spreads: [[f32; HIDDEN]; 2],
}

/// A side's layers from their outputs to their inputs, as the backward pass reads them.
#[derive(Clone, Copy, Zeroable)]
#[repr(align(64))]
pub(super) struct Transposes {
    pub(super) summary: Matrix<SUMMARY, FEATURES>,
    pub(super) first: Matrix<HIDDEN, POOLED>,
    pub(super) second: Matrix<HIDDEN, HIDDEN>,
    pub(super) policy: Matrix<FEATURES, HIDDEN>,
}

impl Side {
    pub(super) const PARAMETERS: usize = size_of::<Self>() / size_of::<f32>();

    pub(super) fn numbers(&self) -> &[f32; Self::PARAMETERS] {
        cast_ref(self)
    }

    pub(super) fn numbers_mut(&mut self) -> &mut [f32; Self::PARAMETERS] {
        cast_mut(self)
    }

    fn transposes(&self) -> Transposes {
        Transposes {
            summary: self.summary.transposed(),
            first: self.first.transposed(),
            second: self.second.transposed(),
            policy: self.policy.transposed(),
        }
    }

    /// The bias as the engine will have it. Its rounding error would add up over every point.
    #[inline(always)]
    pub(super) fn rounded_bias(&self) -> Half {
        self.row_bias.map(|bias| (bias * FEATURE_ONE as f32).round() / FEATURE_ONE as f32)
    }
}

/// Offsets that are the same but for a symmetry share a class.
#[inline(always)]
pub(super) fn offset_class(point: Point, stone: Point) -> usize {
    let (x, y) = (point.x().abs_diff(stone.x()), point.y().abs_diff(stone.y()));
    let (low, high) = (x.min(y), x.max(y));
    if high > OFFSET_REACH { 0 } else { high * (high + 1) / 2 + low }
}

/// One colour's patterns, and their rows without the bias.
pub(super) struct PatternRows {
    pub(super) patterns: Vec<Pattern>,
    /// The rows of the weights that training began from.
    pub(super) base: Vec<Row>,
    pub(super) rows: Vec<Row>,
}

pub(crate) struct Model {
    pub(super) rule: Rule,
    /// One for each of [`Weights::colours`], as with the transposes and the tables.
    pub(super) sides: Vec<Side>,
    pub(super) transposes: Vec<Transposes>,
    pub(super) tables: Vec<PatternRows>,
}

impl Model {
    pub(super) fn zero(rule: Rule) -> Self {
        let table = |&colour| {
            let patterns = Pattern::all(Weights::family(rule), colour);
            PatternRows {
                base: zeroed_vec(patterns.len()),
                rows: zeroed_vec(patterns.len()),
                patterns,
            }
        };
        let tables: Vec<PatternRows> = Weights::colours(rule).iter().map(table).collect();
        Self { rule, sides: zeroed_vec(tables.len()), transposes: zeroed_vec(tables.len()), tables }
    }

    pub(crate) fn random(rule: Rule, seed: u64) -> Self {
        let (mut model, mut rng) = (Self::zero(rule), ChaCha8Rng::seed_from_u64(seed));
        for side in &mut model.sides {
            let shared = &mut side.traits[super::embedding::SHAPES..];
            shared.as_flattened_mut().fill_with(|| rng.random_range(-0.08..0.08));
            side.summary.randomise(1.0, &mut rng);
            side.first.randomise(0.4, &mut rng);
            side.second.randomise(1.0, &mut rng);
            side.policy.randomise(0.1, &mut rng);
            side.value.fill_with(|| rng.random_range(-0.1..0.1));
        }
        model.refresh();
        model
    }

    /// The index of the side and table of `colour`.
    #[inline(always)]
    pub(super) fn index(&self, colour: Colour) -> usize {
        colour.index().min(self.sides.len() - 1)
    }

    pub(super) fn parameters(&self) -> &[f32] {
        cast_slice(&self.sides)
    }

    /// Call [`Self::refresh`] afterwards.
    pub(super) fn parameters_mut(&mut self) -> &mut [f32] {
        cast_slice_mut(&mut self.sides)
    }

    /// Goes `share` of the way to another model of the same rule.
    pub(super) fn approach(&mut self, goal: &Self, share: f32) {
        let approach = |floats: &mut [f32], goals: &[f32]| {
            for (float, goal) in floats.iter_mut().zip(goals) {
                *float += share * (goal - *float);
            }
        };
        approach(self.parameters_mut(), goal.parameters());
        for (table, goal) in self.tables.iter_mut().zip(&goal.tables) {
            approach(table.base.as_flattened_mut(), goal.base.as_flattened());
        }
        self.refresh();
    }

    /// Brings the rows and the transposes up to date with the parameters.
    #[inline(always)]
    pub(super) fn refresh(&mut self) {
        self.transposes = self.sides.iter().map(Side::transposes).collect();
        for (side, table) in self.sides.iter_mut().zip(&mut self.tables) {
            side.row_bias = side.row_bias.map(|bias| bias.min(0.0));
            for ((row, base), pattern) in
                table.rows.iter_mut().zip(&table.base).zip(&table.patterns)
            {
                *row = *base;
                for &index in &pattern.traits {
                    add(row, &side.traits[usize::from(index)]);
                }
            }
        }
    }
}

/// The gradients of the loss, shaped like a model.
pub(super) struct Gradients {
    pub(super) sides: Vec<Side>,
    pub(super) rows: Vec<Vec<Row>>,
}

impl Gradients {
    pub(super) fn new(model: &Model) -> Self {
        let rows = model.tables.iter().map(|table| zeroed_vec(table.rows.len())).collect();
        Self { sides: zeroed_vec(model.sides.len()), rows }
    }

    /// Adds `other`, and clears it.
    #[inline(always)]
    pub(super) fn absorb(&mut self, other: &mut Self) {
        take_over(cast_slice_mut(&mut self.sides), cast_slice_mut(&mut other.sides));
        for (rows, others) in self.rows.iter_mut().zip(&mut other.rows) {
            take_over(rows.as_flattened_mut(), others.as_flattened_mut());
        }
    }

    /// Hands the gradients of the rows on to their traits.
    #[inline(always)]
    pub(super) fn gather(&mut self, model: &Model) {
        for ((side, rows), table) in self.sides.iter_mut().zip(&mut self.rows).zip(&model.tables) {
            for (row, pattern) in rows.iter_mut().zip(&table.patterns) {
                for &index in &pattern.traits {
                    add(&mut side.traits[usize::from(index)], row);
                }
                *row = [0.0; FEATURES];
            }
        }
    }
}

#[inline(always)]
pub(super) fn halves(row: &mut Row) -> &mut [Half; 2] {
    cast_mut(row)
}
