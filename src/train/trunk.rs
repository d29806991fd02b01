//! From stones to the features of each point and the pools of each region, and back.

use bytemuck::{Zeroable, cast, cast_ref};

use super::dense::{add, add_scaled, before_relu, relu};
use super::model::{Gradients, Half, Model, Row, halves};
use super::packed::Sample;
use super::rows::RowFinder;
use crate::board::{Colour, Direction, Point, set_bits};
use crate::eval::pattern::Sight;
use crate::eval::shape::{ACTIVATION_ONE, FEATURE_ONE, FEATURES, REGIONS, region};

const POOL_SCALE: f32 = FEATURE_ONE as f32 / ACTIVATION_ONE as f32;

/// A row that is part of a cell.
#[derive(Clone, Copy)]
struct Link {
    cell: u16,
    row: u16,
}

/// The activations of the last position. All have the half of the side to move first.
pub(super) struct Trunk {
    /// Cell zero stands for every point that sees no stone.
    cell_of: [u16; Point::COUNT],
    pub(super) cells: Vec<Row>,
    regions: Vec<u8>,
    /// For the side to move, and for the other.
    links: [Vec<Link>; 2],
    pub(super) pools: [Row; REGIONS],
}

impl Trunk {
    pub(super) fn new() -> Self {
        Self {
            cell_of: Zeroable::zeroed(),
            cells: Vec::new(),
            regions: Vec::new(),
            links: Default::default(),
            pools: Zeroable::zeroed(),
        }
    }

    /// The index into [`Self::cells`] of an empty point.
    #[inline(always)]
    pub(super) fn cell(&self, point: Point) -> usize {
        self.cell_of[point.index()].into()
    }

    #[inline(always)]
    pub(super) fn forward(&mut self, model: &Model, sample: &Sample) {
        self.link_cells(model, sample);
        self.sum_cells(model, sample.side);
    }

    /// Finds the patterns that hold a stone.
    #[inline(always)]
    fn link_cells(&mut self, model: &Model, sample: &Sample) {
        self.cell_of.fill(0);
        let (mut points, mut cells) = ([Point::default(); Point::COUNT], 1);
        for (links, colour) in self.links.iter_mut().zip([sample.side, !sample.side]) {
            links.clear();
            let rows = RowFinder::of(Sight::of(model.rule, colour));
            for direction in Direction::ALL {
                let first = direction as usize * 32;
                let stones = sample.stones.iter().filter(|stone| stone.1 == colour);
                let held = stones.fold(0, |held, it| held | 1 << (it.0.line(direction) - first));
                for index in set_bits(held).map(|number| first + number as usize) {
                    let line = sample.grid.line_at(index);
                    let mut reached = line.stones[colour.index()];
                    for _ in 0..4 {
                        reached |= (reached << 1 | reached >> 1) & line.empty;
                    }
                    for place in set_bits(reached & line.empty) {
                        let point = Point::on_line(index, place);
                        let cell = &mut self.cell_of[point.index()];
                        // A branch on this would be mispredicted all the time.
                        let is_new = u16::from(*cell == 0);
                        (*cell, points[usize::from(cells)]) = (*cell + is_new * cells, point);
                        cells += is_new;
                        links.push(Link {
                            cell: *cell,
                            row: rows.row(colour, line, place, direction),
                        });
                    }
                }
            }
        }
        self.regions.clear();
        self.regions.extend(points[..cells.into()].iter().map(|&it| region(sample.size, it) as u8));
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
                let cell = &mut self.cells[usize::from(link.cell)];
                add_seen_by(cell, &rows[usize::from(link.row)], view);
            }
        }
        self.pools = Zeroable::zeroed();
        for (cell, &region) in self.cells.iter_mut().zip(&self.regions) {
            *cell = relu(*cell);
            add_scaled(&mut self.pools[usize::from(region)], cell, POOL_SCALE);
        }
    }

    /// Adds to `gradients`, given those of the cells and the pools.
    #[inline(always)]
    pub(super) fn backward(
        &self,
        (model, side): (&Model, Colour),
        (cells, pools): (&mut [Row], &[Row; REGIONS]),
        gradients: &mut Gradients,
    ) {
        let mut total = [0.0; FEATURES];
        for ((gradient, cell), &region) in cells.iter_mut().zip(&self.cells).zip(&self.regions) {
            add_scaled(gradient, &pools[usize::from(region)], POOL_SCALE);
            *gradient = before_relu(cell, *gradient);
            add(&mut total, gradient);
        }
        for (view, colour) in [side, !side].into_iter().enumerate() {
            let table = model.index(colour);
            add_scaled(&mut gradients.sides[table].row_bias, &halves(&mut total)[view], 4.0);
            for link in &self.links[view] {
                let row = &mut gradients.rows[table][usize::from(link.row)];
                add_seen_by(row, &cells[usize::from(link.cell)], view);
            }
        }
    }
}

/// Adds `terms`, with their halves swapped if `view` is one.
#[inline(always)]
fn add_seen_by(sums: &mut Row, terms: &Row, view: usize) {
    let (sums, terms): (_, &[Half; 2]) = (halves(sums), cast_ref(terms));
    add(&mut sums[0], &terms[view]);
    add(&mut sums[1], &terms[1 - view]);
}
