//! What the book tells the engine about a move, and what it learns from a search.

use super::{Assessment, Book, Child, Label, Site};
use crate::board::{Colour, Point, Position, Threat};
use crate::search::Report;

/// A move that falls short of its position by more than this is not the book's best, but only the
/// best of those that it has.
const TOLERANCE: i32 = 30;

#[derive(Default)]
pub(crate) struct Advice {
    /// The move to play, if the book knows one.
    pub(crate) best: Option<Child>,
    /// The moves that are lost or not to be played, unless there are no others.
    pub(crate) barred: Vec<Point>,
    /// The lost move that holds out longest.
    pub(crate) longest_defence: Option<Child>,
}

impl Child {
    /// Whether no search is needed to back it.
    pub(crate) fn is_certain(&self) -> bool {
        let assessment = self.entry.assessment;
        assessment.label == Label::ALWAYS || assessment.result() == Some(1)
    }
}

impl Book {
    /// It has none where a five is to be made or blocked, so that no file can spoil that.
    pub(crate) fn advice(&self, position: &Position, excluded: &[Point]) -> Advice {
        let is_urgent = Colour::BOTH.iter().any(|&it| position.has_threat(it, Threat::Five));
        let Some(site) = Site::of(position).ok().filter(|_| !is_urgent) else {
            return Advice::default();
        };
        let mut allowed = position.legal_moves();
        allowed.retain(|point| !excluded.contains(point));
        let children = self.children(&site).into_iter().filter(|it| allowed.contains(&it.point));
        let (bad, good): (Vec<_>, Vec<_>) = children.partition(|child| {
            let assessment = child.entry.assessment;
            assessment.label == Label::NEVER
                || (assessment.result() == Some(-1) && !child.is_certain())
        });

        let expected = self.get(&site).and_then(|entry| entry.assessment.score_of_position());
        let is_backed = |child: &Child| {
            let scores = child.entry.assessment.score().zip(expected);
            scores.is_some_and(|(own, expected)| own.value() + TOLERANCE >= expected.value())
        };
        let rank = |it: &Child| {
            let assessment = it.entry.assessment;
            (assessment.label == Label::ALWAYS, assessment.score(), assessment.depth)
        };
        let barred = bad.iter().map(|it| it.point).filter(|_| bad.len() < allowed.len()).collect();
        let lost = bad.into_iter().filter(|it| it.entry.assessment.label != Label::NEVER);
        Advice {
            best: good.into_iter().filter(|it| it.is_certain() || is_backed(it)).max_by_key(rank),
            barred,
            longest_defence: lost.max_by_key(rank),
        }
    }

    /// Stores the moves of a search where the book knows no better. `is_whole` says that the best
    /// of them is the best of all, and so gives the position its value.
    pub(crate) fn learn(&mut self, position: &Position, report: &Report, is_whole: bool) {
        let Ok(site) = Site::of(position) else { return };
        for line in report.lines.iter().filter(|line| !position.is_forbidden(line.moves[0])) {
            let found = Assessment::of_move(line.score, report.depth);
            self.assess(&site.after(line.moves[0]), |old| found.or_better(old));
        }
        let is_win = report.score().is_win();
        let found = Assessment::of_position(report.score(), report.depth);
        self.assess(&site, |old| if is_whole || is_win { found.or_better(old) } else { old });
    }
}
