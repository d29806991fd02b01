//! The widths of the network and the scales of its integers. The evaluator, the trainer and the
//! quantiser all follow from these.

use crate::board::{Point, Size};

/// The features of a point: half as Black sees it, half as White does.
pub(crate) const FEATURES: usize = 64;
pub(crate) const REGIONS: usize = 9;
/// The width of a region's summary.
pub(crate) const SUMMARY: usize = 16;
/// The features of the whole board, then the summaries of its corners, edges and centre.
pub(crate) const POOLED: usize = FEATURES + 3 * SUMMARY;
pub(crate) const HIDDEN: usize = 32;

/// One in a point's features. A pool is a quarter of their sum, at [`ACTIVATION_ONE`].
pub(crate) const FEATURE_ONE: i32 = 64;
pub(crate) const ACTIVATION_ONE: i32 = 256;
pub(crate) const WEIGHT_ONE: i32 = 1 << WEIGHT_BITS;
pub(super) const WEIGHT_BITS: i32 = 10;

/// Whether each region is a corner (0), an edge (1) or the centre (2).
pub(crate) const REGION_KINDS: [usize; REGIONS] = [0, 1, 0, 1, 2, 1, 0, 1, 0];

/// The ninth of the board that `point` lies in.
pub(crate) fn region(size: Size, point: Point) -> usize {
    let third = |place: usize, side: usize| (6 * place + 3) / (2 * side);
    3 * third(point.y(), size.height()) + third(point.x(), size.width())
}
