//! Between the trainer's floats and the engine's integers.

use bytemuck::{Zeroable, cast};

use super::dense::{Matrix, add};
use super::model::{Model, Row, Side, halves, offset_class};
use crate::board::{Colour, Point, Rule};
use crate::eval::features::Features;
use crate::eval::head::{Head, offset};
use crate::eval::pattern::Sight;
use crate::eval::shape::{ACTIVATION_ONE, FEATURE_ONE, FEATURES, WEIGHT_ONE};
use crate::eval::{PRIOR_SCALE, Weights};

const BIAS_ONE: i32 = ACTIVATION_ONE * WEIGHT_ONE;

/// Copies a number one way or the other, so that one walk over a head serves both.
#[derive(Clone, Copy)]
enum Transfer {
    ToIntegers,
    ToFloats,
}

impl Transfer {
    fn word(self, float: &mut f32, word: &mut i16, one: i32) {
        match self {
            Self::ToIntegers => *word = (*float * one as f32).round() as i16,
            Self::ToFloats => *float = f32::from(*word) / one as f32,
        }
    }

    fn layer<const INPUTS: usize, const OUTPUTS: usize>(
        self,
        (matrix, bias): (&mut Matrix<INPUTS, OUTPUTS>, &mut [f32; OUTPUTS]),
        (words, sums): (&mut [[[i16; 2]; OUTPUTS]], &mut [i32; OUTPUTS]),
    ) {
        for (input, row) in matrix.0.iter_mut().enumerate() {
            for (float, pair) in row.iter_mut().zip(&mut words[input / 2]) {
                self.word(float, &mut pair[input % 2], WEIGHT_ONE);
            }
        }
        // Half a unit more makes the engine's shift round to the nearest.
        for (float, sum) in bias.iter_mut().zip(sums) {
            match self {
                Self::ToIntegers => {
                    *sum = (*float * BIAS_ONE as f32).round() as i32 + WEIGHT_ONE / 2;
                }
                Self::ToFloats => *float = (*sum - WEIGHT_ONE / 2) as f32 / BIAS_ONE as f32,
            }
        }
    }

    fn head(self, side: &mut Side, head: &mut Head) {
        self.layer(
            (&mut side.summary, &mut side.summary_bias),
            (&mut head.summary, &mut head.summary_bias),
        );
        self.layer(
            (&mut side.first, &mut side.first_bias),
            (&mut head.first, &mut head.first_bias),
        );
        self.layer(
            (&mut side.second, &mut side.second_bias),
            (&mut head.second, &mut head.second_bias),
        );
        self.layer(
            (&mut side.policy, &mut side.policy_bias),
            (&mut head.policy, &mut head.policy_bias),
        );
        let floats = side.value.iter_mut().chain(side.spreads.as_flattened_mut());
        for (float, word) in
            floats.zip(head.value.iter_mut().chain(head.spreads.as_flattened_mut()))
        {
            self.word(float, word, WEIGHT_ONE);
        }
        let stone = Point::wrapping(16, 16);
        for (floats, words) in side.offsets.iter_mut().zip(&mut head.offsets) {
            for point in (0..Point::COUNT).map(Point::from_index) {
                self.word(
                    &mut floats[offset_class(point, stone)],
                    &mut words[offset(point, stone)],
                    PRIOR_SCALE,
                );
            }
        }
    }
}

impl Model {
    pub(crate) fn to_weights(&self) -> Weights {
        let (mut heads, mut rows) = (Vec::new(), Vec::new());
        for (side, table) in self.sides.clone().iter_mut().zip(&self.tables) {
            let mut head = Head::zeroed();
            Transfer::ToIntegers.head(side, &mut head);
            heads.push(head);
            rows.extend(table.rows.iter().copied().map(|mut row| {
                add(&mut halves(&mut row)[0], &side.rounded_bias());
                cast::<_, Features>(row.map(|float| (float * FEATURE_ONE as f32).round() as i16))
            }));
        }
        Weights::new(self.rule, heads, rows)
    }

    /// A model for `rule` that starts from `weights`, which may be those of another rule.
    pub(crate) fn from_weights(rule: Rule, weights: &Weights) -> Self {
        let mut model = Self::zero(rule);
        for ((side, table), colour) in
            model.sides.iter_mut().zip(&mut model.tables).zip(Colour::BOTH)
        {
            Transfer::ToFloats.head(side, &mut weights.head(colour).clone());
            let floats = |row: usize| -> Row {
                let words: [i16; FEATURES] = cast(weights.rows(colour)[row]);
                words.map(|word| f32::from(word) / FEATURE_ONE as f32)
            };
            let mut blank = floats(0);
            side.row_bias = halves(&mut blank)[0];
            for (base, pattern) in table.base.iter_mut().zip(&table.patterns) {
                *base = floats(pattern.row_for(Sight::of(weights.rule(), colour)));
                add(base, &blank.map(|bias| -bias));
            }
        }
        model.refresh();
        model
    }
}
