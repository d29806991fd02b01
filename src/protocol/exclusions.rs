//! The moves that the user has ruled out.

use std::collections::BTreeSet;

use super::command::{Exclusion, Pair};
use super::dialect::Dialect;
use super::refusal::Refusal;
use crate::board::{Point, Position, Size};

#[derive(Debug, Default)]
pub(super) struct Exclusions {
    points: BTreeSet<Point>,
    /// Games from the empty board, each with a last move that is not to be played there.
    paths: BTreeSet<Vec<Point>>,
}

impl Exclusions {
    pub(super) fn change(
        &mut self,
        change: Exclusion,
        size: Option<Size>,
        dialect: Dialect,
    ) -> Result<(), Refusal> {
        let points = |pairs: Vec<Pair>| -> Result<Vec<Point>, Refusal> {
            let size = size.ok_or(Refusal::NoBoard)?;
            pairs.into_iter().map(|pair| dialect.point(pair, size)).collect()
        };
        // To allow just one move, Yixin-Board rules out all others of its largest board.
        let path = |pairs| match points(pairs) {
            Err(Refusal::OffBoard(..)) => Ok(Vec::new()),
            path => path,
        };
        match change {
            Exclusion::AddPoints(pairs) => self.points.extend(points(pairs)?),
            Exclusion::RemovePoints(pairs) => {
                let restored = points(pairs)?;
                self.points.retain(|point| !restored.contains(point));
            }
            Exclusion::ClearPoints => self.points.clear(),
            Exclusion::AddPath(pairs) => drop(self.paths.insert(path(pairs)?)),
            Exclusion::RemovePath(pairs) => drop(self.paths.remove(&path(pairs)?)),
            Exclusion::ClearPaths => self.paths.clear(),
        }
        Ok(())
    }

    /// The moves that are ruled out in `position`.
    pub(super) fn at(&self, position: &Position) -> Vec<Point> {
        let ends = self.paths.iter().filter_map(|path| {
            let (last, before) = path.split_last()?;
            leads_to(before, position).then_some(last)
        });
        self.points.iter().chain(ends).copied().filter(|&point| position.is_empty(point)).collect()
    }
}

/// Whether the moves give the stones of `position`, in whatever order.
fn leads_to(moves: &[Point], position: &Position) -> bool {
    let us = position.side_to_move();
    let mut newest_first = moves.iter().rev().zip([!us, us].into_iter().cycle());
    moves.len() == position.stones().len()
        && newest_first.all(|(&point, colour)| {
            position.size().contains(point) && position.stone(point) == Some(colour)
        })
}
