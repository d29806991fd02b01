//! Both colours' threat points on every line, kept current move by move.

use bytemuck::cast;

use super::line::LineView;
use super::point::LINES;
use super::{Colour, Direction, Grid, Line, LineThreats, Point, Rule, Threat};
use crate::simd::Simd;

/// Vectors hold Black's four directions, then White's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(align(32))]
#[repr(C)]
pub(super) struct Threats {
    by_line: [[LineThreats; 2]; LINES],
    /// For each threat and colour, a bit for each line that has such a point.
    lines_with: [[u32; 8]; 4],
    exact: [u32; 8],
    capped: [u32; 8],
}

/// What a stone overwrites in [`Threats`].
#[repr(align(32))]
pub(crate) struct SavedThreats {
    by_direction: [[LineThreats; 2]; 4],
    lines_with: [[u32; 8]; 4],
}

impl Threats {
    /// The threats of an empty board.
    pub(super) fn new(rule: Rule) -> Self {
        let views = Colour::BOTH.map(|colour| Line::default().view(rule, colour));
        Self {
            by_line: [[[0; 4]; 2]; LINES],
            lines_with: [[0; 8]; 4],
            exact: cast(views.map(|view| [view.exact; 4])),
            capped: cast(views.map(|view| [view.capped; 4])),
        }
    }

    /// The four lines through `point`, as both colours see them.
    #[inline(always)]
    pub(super) fn views<S: Simd>(&self, simd: S, grid: &Grid, point: Point) -> LineView<S::Masks> {
        let (mut black, mut white, mut empty) = ([0; 4], [0; 4], [0; 4]);
        for (lane, direction) in Direction::ALL.into_iter().enumerate() {
            let line = grid.line(point, direction);
            [black[lane], white[lane]] = line.stones;
            empty[lane] = line.empty;
        }
        LineView {
            own: simd.masks(cast([black, white])),
            enemy: simd.masks(cast([white, black])),
            empty: simd.masks(cast([empty; 2])),
            exact: simd.masks(self.exact),
            capped: simd.masks(self.capped),
        }
    }

    /// Recomputes the four lines through `point`, for both colours at once.
    #[inline(always)]
    pub(super) fn update<S: Simd>(&mut self, simd: S, grid: &Grid, point: Point) {
        let threats = self.views(simd, grid, point).threats();
        let mut line_bits = [0; 4];
        for (bit, direction) in line_bits.iter_mut().zip(Direction::ALL) {
            *bit = 1u32 << (point.line(direction) % 32);
        }
        let line_bits = simd.masks(cast([line_bits; 2]));
        for (lines, points) in self.lines_with.iter_mut().zip(threats) {
            let without_points = line_bits & simd.zero_lanes(points);
            *lines = simd.mask_lanes((simd.masks(*lines) | line_bits) ^ without_points);
        }
        let by_direction = simd.transpose_halves(threats);
        for direction in Direction::ALL {
            self.by_line[point.line(direction)] =
                cast(simd.mask_lanes(by_direction[direction as usize]));
        }
    }

    #[inline(always)]
    pub(super) fn save(&self, point: Point) -> SavedThreats {
        let mut saved =
            SavedThreats { by_direction: [[[0; 4]; 2]; 4], lines_with: self.lines_with };
        for direction in Direction::ALL {
            saved.by_direction[direction as usize] = self.by_line[point.line(direction)];
        }
        saved
    }

    #[inline(always)]
    pub(super) fn restore(&mut self, point: Point, saved: &SavedThreats) {
        for direction in Direction::ALL {
            self.by_line[point.line(direction)] = saved.by_direction[direction as usize];
        }
        self.lines_with = saved.lines_with;
    }

    #[inline(always)]
    pub(super) fn key(&self, threat: Threat) -> u32 {
        let rotated = |(lane, lines): (u32, u32)| lines.rotate_left(13 * lane);
        (0..).zip(self.lines_with[threat as usize]).map(rotated).fold(0, u32::wrapping_add)
    }

    #[inline(always)]
    pub(super) fn on_line(&self, line: usize, colour: Colour, threat: Threat) -> u32 {
        self.by_line[line % LINES][colour.index()][threat as usize]
    }

    #[inline(always)]
    pub(super) fn lines_with(&self, colour: Colour, threat: Threat) -> u128 {
        let lanes = &self.lines_with[threat as usize][4 * colour.index()..][..4];
        lanes.iter().rev().fold(0, |lines, &lane| lines << 32 | u128::from(lane))
    }

    #[inline(always)]
    pub(super) fn points(&self, colour: Colour, threat: Threat) -> ThreatPoints<'_> {
        let lines = self.lines_with(colour, threat);
        ThreatPoints { threats: self, colour, threat, lines, line: 0, places: 0 }
    }
}

/// The points that make one kind of threat. A point comes once for each line on which it does.
pub(super) struct ThreatPoints<'a> {
    threats: &'a Threats,
    colour: Colour,
    threat: Threat,
    lines: u128,
    line: usize,
    places: u32,
}

impl Iterator for ThreatPoints<'_> {
    type Item = Point;

    #[inline(always)]
    fn next(&mut self) -> Option<Point> {
        if self.places == 0 {
            if self.lines == 0 {
                return None;
            }
            self.line = self.lines.trailing_zeros() as usize;
            self.lines &= self.lines - 1;
            self.places = self.threats.on_line(self.line, self.colour, self.threat);
        }
        let place = self.places.trailing_zeros();
        self.places &= self.places - 1;
        Some(Point::on_line(self.line, place))
    }
}
