//! The forward and backward pass over one position.

use bytemuck::{Zeroable, cast, cast_mut, cast_ref};

use super::dense::{add, add_scaled, before_relu, dot, relu};
use super::model::{Gradients, Half, Model, Row, Side, halves, offset_class};
use super::packed::Sample;
use crate::board::{Colour, Direction, Point, set_bits};
use crate::eval::pattern::Sight;
use crate::eval::shape::{
    ACTIVATION_ONE, FEATURE_ONE, FEATURES, HIDDEN, POOLED, REGION_KINDS, REGIONS, SUMMARY, region,
};

const POOL_SCALE: f32 = FEATURE_ONE as f32 / ACTIVATION_ONE as f32;
/// The weight of the policy's loss beside that of the value.
pub(super) const POLICY_WEIGHT: f32 = 0.15;

/// Summed cross-entropies, less that of a perfect answer.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Loss {
    pub(crate) value: f64,
    pub(crate) policy: f64,
}

/// A row that is part of a cell.
#[derive(Clone, Copy)]
struct Link {
    cell: u16,
    row: u16,
}

/// The activations of the last position. All have the half of the side to move first.
pub(super) struct Pass {
    /// Cell zero stands for every point that sees no stone.
    cell_of: [u16; Point::COUNT],
    cells: Vec<Row>,
    cell_gradients: Vec<Row>,
    regions: Vec<u8>,
    /// For the side to move, and for the other.
    links: [Vec<Link>; 2],
    pools: [Row; REGIONS],
    summaries: [[f32; SUMMARY]; REGIONS],
    pooled: [f32; POOLED],
    first: [f32; HIDDEN],
    second: [f32; HIDDEN],
    prior_weights: Row,
    pub(super) value: f32,
    pub(super) priors: Vec<(Point, f32)>,
}

impl Pass {
    pub(super) fn new() -> Self {
        Self {
            cell_of: Zeroable::zeroed(),
            cells: Vec::new(),
            cell_gradients: Vec::new(),
            regions: Vec::new(),
            links: Default::default(),
            pools: Zeroable::zeroed(),
            summaries: Zeroable::zeroed(),
            pooled: Zeroable::zeroed(),
            first: Zeroable::zeroed(),
            second: Zeroable::zeroed(),
            prior_weights: Zeroable::zeroed(),
            value: 0.0,
            priors: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn forward(&mut self, model: &Model, sample: &Sample) {
        self.link_cells(model, sample);
        self.sum_cells(model, sample.side);
        let side = &model.sides[model.index(sample.side)];
        self.pooled = [0.0; POOLED];
        for (index, pool) in self.pools.iter().enumerate() {
            self.summaries[index] = relu(side.summary.forward(&side.summary_bias, pool));
            add(board_part(&mut self.pooled), pool);
            add(summary_part(&mut self.pooled, index), &self.summaries[index]);
        }
        self.first = relu(side.first.forward(&side.first_bias, &self.pooled));
        self.second = relu(side.second.forward(&side.second_bias, &self.first));
        self.value = dot(&side.value, &self.second);
        self.prior_weights = side.policy.forward(&side.policy_bias, &self.first);
        self.priors.clear();
        for point in sample.candidates.iter().filter(|_| !sample.policy.is_empty()) {
            let cell = &self.cells[usize::from(self.cell_of[point.index()])];
            let offset = |age: usize| side.offsets[age][offset_class(point, sample.recent[age])];
            self.priors.push((point, dot(&self.prior_weights, cell) + offset(0) + offset(1)));
        }
    }

    /// Finds the patterns that hold a stone.
    #[inline(always)]
    fn link_cells(&mut self, model: &Model, sample: &Sample) {
        self.cell_of.fill(0);
        self.regions.clear();
        self.regions.push(0);
        for (links, colour) in self.links.iter_mut().zip([sample.side, !sample.side]) {
            links.clear();
            let (sight, mut seen_lines) = (Sight::of(model.rule, colour), 0u128);
            for &(stone, _) in sample.stones.iter().filter(|stone| stone.1 == colour) {
                for direction in Direction::ALL {
                    let (line, index) = (sample.grid.line(stone, direction), stone.line(direction));
                    if seen_lines >> index & 1 != 0 {
                        continue;
                    }
                    seen_lines |= 1 << index;
                    let mut reached = line.stones[colour.index()];
                    for _ in 0..4 {
                        reached |= (reached << 1 | reached >> 1) & line.empty;
                    }
                    for place in set_bits(reached & line.empty) {
                        let point = Point::on_line(index, place);
                        let cell = &mut self.cell_of[point.index()];
                        if *cell == 0 {
                            *cell = self.regions.len() as u16;
                            self.regions.push(region(sample.size, point) as u8);
                        }
                        let row = sight.row(colour, line, place, direction);
                        links.push(Link { cell: *cell, row: row as u16 });
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn sum_cells(&mut self, model: &Model, side: Colour) {
        let tables = [side, !side].map(|colour| model.index(colour));
        let bias = tables.map(|table| model.sides[table].rounded_bias().map(|bias| 4.0 * bias));
        self.cells.clear();
        self.cells.resize(self.regions.len(), cast(bias));
        for (view, links) in self.links.iter().enumerate() {
            let rows = &model.tables[tables[view]].rows;
            for link in links {
                let row: &[Half; 2] = cast_ref(&rows[usize::from(link.row)]);
                let cell = halves(&mut self.cells[usize::from(link.cell)]);
                add(&mut cell[view], &row[0]);
                add(&mut cell[1 - view], &row[1]);
            }
        }
        self.pools = Zeroable::zeroed();
        for (cell, &region) in self.cells.iter_mut().zip(&self.regions) {
            *cell = relu(*cell);
            add_scaled(&mut self.pools[usize::from(region)], cell, POOL_SCALE);
        }
    }

    /// Adds to `loss`, and turns the outputs into their own gradients.
    #[inline(always)]
    pub(super) fn score(&mut self, sample: &Sample, loss: &mut Loss) {
        let (target, logit) = (sample.win_rate, self.value.clamp(-15.0, 15.0));
        let entropy = |rate: f32| if rate > 0.0 { -rate * rate.ln() } else { 0.0 };
        let cross_entropy = logit.exp().ln_1p() - target * logit;
        loss.value += f64::from(cross_entropy - entropy(target) - entropy(1.0 - target));
        self.value = 1.0 / (1.0 + (-logit).exp()) - target;

        let top = self.priors.iter().fold(f32::MIN, |top, &(_, prior)| top.max(prior));
        self.priors.iter_mut().for_each(|(_, prior)| *prior = (*prior - top).max(-25.0).exp());
        let total: f32 = self.priors.iter().map(|&(_, share)| share).sum();
        for (point, share) in &mut self.priors {
            *share /= total;
            if let Some(&(_, target)) = sample.policy.iter().find(|it| it.0 == *point) {
                loss.policy += f64::from(target * (target / *share).ln());
                *share -= target;
            }
            *share *= POLICY_WEIGHT;
        }
    }

    /// Adds to `gradients`. It follows [`Self::score`].
    #[inline(always)]
    pub(super) fn backward(&mut self, model: &Model, sample: &Sample, gradients: &mut Gradients) {
        let index = model.index(sample.side);
        self.cell_gradients.clear();
        self.cell_gradients.resize(self.cells.len(), [0.0; FEATURES]);
        let pools = self.backward_head(&model.sides[index], sample, &mut gradients.sides[index]);

        let mut total = [0.0; FEATURES];
        for ((gradient, cell), &region) in
            self.cell_gradients.iter_mut().zip(&self.cells).zip(&self.regions)
        {
            add_scaled(gradient, &pools[usize::from(region)], POOL_SCALE);
            *gradient = before_relu(cell, *gradient);
            add(&mut total, gradient);
        }
        for (view, colour) in [sample.side, !sample.side].into_iter().enumerate() {
            let table = model.index(colour);
            add_scaled(&mut gradients.sides[table].row_bias, &halves(&mut total)[view], 4.0);
            for link in &self.links[view] {
                let row = halves(&mut gradients.rows[table][usize::from(link.row)]);
                let cell: &[Half; 2] = cast_ref(&self.cell_gradients[usize::from(link.cell)]);
                add(&mut row[0], &cell[view]);
                add(&mut row[1], &cell[1 - view]);
            }
        }
    }

    /// Returns the gradients of the pools.
    #[inline(always)]
    fn backward_head(&mut self, side: &Side, sample: &Sample, to: &mut Side) -> [Row; REGIONS] {
        let mut prior_weights = [0.0; FEATURES];
        for &(point, gradient) in &self.priors {
            let cell = usize::from(self.cell_of[point.index()]);
            add_scaled(&mut prior_weights, &self.cells[cell], gradient);
            add_scaled(&mut self.cell_gradients[cell], &self.prior_weights, gradient);
            for (offsets, stone) in to.offsets.iter_mut().zip(sample.recent) {
                offsets[offset_class(point, stone)] += gradient;
            }
        }
        let (mut first, mut pooled) = ([0.0; HIDDEN], [0.0; POOLED]);
        side.policy.backward(
            (&mut to.policy, &mut to.policy_bias),
            &self.first,
            &prior_weights,
            &mut first,
        );
        add_scaled(&mut to.value, &self.second, self.value);
        let second = before_relu(&self.second, side.value.map(|weight| weight * self.value));
        side.second.backward(
            (&mut to.second, &mut to.second_bias),
            &self.first,
            &second,
            &mut first,
        );
        let first = before_relu(&self.first, first);
        side.first.backward((&mut to.first, &mut to.first_bias), &self.pooled, &first, &mut pooled);

        let mut pools = [*board_part(&mut pooled); REGIONS];
        for (index, pool) in pools.iter_mut().enumerate() {
            let summary = before_relu(&self.summaries[index], *summary_part(&mut pooled, index));
            side.summary.backward(
                (&mut to.summary, &mut to.summary_bias),
                &self.pools[index],
                &summary,
                pool,
            );
        }
        pools
    }
}

#[inline(always)]
fn board_part(pooled: &mut [f32; POOLED]) -> &mut Row {
    &mut pooled.as_chunks_mut().0[0]
}

#[inline(always)]
fn summary_part(pooled: &mut [f32; POOLED], region: usize) -> &mut [f32; SUMMARY] {
    let parts: &mut [[f32; SUMMARY]; POOLED / SUMMARY] = cast_mut(pooled);
    &mut parts[FEATURES / SUMMARY + REGION_KINDS[region]]
}
