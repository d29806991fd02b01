//! The principal axes of a stream of vectors.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};

use super::dense::Matrix;

/// What is left of the covariance after each batch.
const MEMORY: f32 = 0.98;
/// Added to the variance along each axis, as a share of the whole, so that none is zero.
const FLOOR: f64 = 1e-7;

#[derive(Clone, Copy)]
pub(super) enum Way {
    /// To coordinates along the axes. These learn from the vectors first, and may turn.
    In {
        turns: bool,
    },
    Out,
}

/// The covariance of the vectors, and then the axes as rows.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Axes<const N: usize>([Matrix<N, N>; 2]);

impl<const N: usize> Default for Axes<N> {
    fn default() -> Self {
        Self([Matrix::zeroed(), Matrix(from_fn(|axis| from_fn(|it| f32::from(it == axis))))])
    }
}

impl<const N: usize> Axes<N> {
    #[inline(always)]
    pub(super) fn convert(&mut self, vectors: &mut [[f32; N]], way: Way) {
        let mut matrix = self.0[1];
        if let Way::In { turns } = way {
            self.0[0].0.as_flattened_mut().iter_mut().for_each(|number| *number *= MEMORY);
            self.0[0].add_products(vectors, vectors);
            if turns {
                self.turn();
            }
            matrix = self.0[1].transposed();
        }
        for vector in vectors {
            *vector = matrix.forward(&[0.0; N], vector);
        }
    }

    /// One step of orthogonal iteration. The variances lie too far apart for single precision.
    fn turn(&mut self) {
        let Self([covariance, axes]) = self;
        let dot = |a: &[f64; N], b: &[f64; N]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        let rows: Vec<_> = covariance.0.iter().map(|row| row.map(f64::from)).collect();
        let floor = FLOOR * (0..N).map(|index| rows[index][index]).sum::<f64>() + 1e-30;
        let mut done: Vec<[f64; N]> = Vec::new();
        for axis in &mut axes.0 {
            let old = axis.map(f64::from);
            let mut new = from_fn(|index| dot(&rows[index], &old) + floor * old[index]);
            for other in &done {
                let overlap = dot(&new, other);
                new = from_fn(|index| new[index] - overlap * other[index]);
            }
            let length = dot(&new, &new).sqrt();
            new = new.map(|number| number / length);
            *axis = new.map(|number| number as f32);
            done.push(new);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_axes_come_to_lie_along_the_vectors_and_the_way_out_undoes_the_way_in() {
        let (mut axes, vectors) =
            (Axes::default(), [[30.0, 40.0, 0.0], [-0.8, 0.6, 0.0], [0.0; 3]]);
        let rounded =
            |vectors: [[f32; 3]; 3]| vectors.map(|it| it.map(|it| (it * 1e3).round() as i32));
        let mut seen = vectors;
        for _ in 0..5 {
            seen = vectors;
            axes.convert(&mut seen, Way::In { turns: true });
        }
        assert_eq!(rounded(seen), [[50_000, 0, 0], [0, 1000, 0], [0; 3]]);
        axes.convert(&mut seen, Way::Out);
        assert_eq!(rounded(seen), rounded(vectors));
    }
}
