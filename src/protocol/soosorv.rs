//! Soosõrv's rule, as Yixin-Board asks for it.

use super::command::{Pair, SoosorvStep};
use super::refusal::Refusal;
use super::session::Session;
use crate::board::{Colour, Point};
use crate::opening::{Action, Breach, Decision, Negotiation, OpeningRule};

const RULE: OpeningRule = OpeningRule::Soosorv8;
const MOST_OFFERS: usize = 8;

impl Session<'_> {
    pub(super) fn soosorv(&mut self, step: SoosorvStep, pairs: &[Pair]) -> Result<(), Refusal> {
        let state = self.soosorv_at(step, &self.points(pairs)?)?;
        let decision = self.decide(&state)?;
        let points = decision.points();
        match step {
            SoosorvStep::Open => {
                for (number, point) in (1..).zip(points) {
                    self.announce(format_args!("SOOSORV MOVE{number}"), point);
                }
            }
            SoosorvStep::FirstSwap => self.announce_swap(1, &decision, Colour::Black),
            SoosorvStep::Fourth => {
                let count =
                    if let [_, Action::Declare(it)] = decision.actions[..] { it } else { 1 };
                let Pair(first, second) = self.settings.dialect.pair(points[0]);
                self.output.message(format_args!("SOOSORV MOVE4 {first} {second} {count}"));
            }
            SoosorvStep::SecondSwap(_) => self.announce_swap(2, &decision, Colour::White),
            SoosorvStep::Offer(_) => {
                self.output.message("SOOSORV MOVE5 REFRESH");
                for point in points {
                    self.announce("SOOSORV MOVE5", point);
                }
                self.output.message("SOOSORV MOVE5 DONE");
            }
            SoosorvStep::Keep => self.announce("SOOSORV MOVE5C", points[0]),
        }
        Ok(())
    }

    fn announce_swap(&mut self, number: usize, decision: &Decision, other: Colour) {
        let swaps = if decision.takes(other) { "YES" } else { "NO" };
        self.output.message(format_args!("SOOSORV SWAP{number} {swaps}"));
    }

    /// The commands do not say who has swapped, and no choice depends on it.
    fn soosorv_at(&mut self, step: SoosorvStep, points: &[Point]) -> Result<Negotiation, Refusal> {
        use Action::{At, Declare, Take};
        use Colour::{Black, White};

        let stones = |expected| Err(Refusal::Stones { rule: RULE, expected, found: points.len() });
        let later = match (step, points.get(3..)) {
            (SoosorvStep::Open, _) | (SoosorvStep::FirstSwap, Some([])) => vec![],
            (SoosorvStep::Fourth, Some([])) => vec![Take(White)],
            (SoosorvStep::FirstSwap | SoosorvStep::Fourth, _) => return stones("3"),
            (SoosorvStep::SecondSwap(count), Some(&[fourth])) => {
                vec![Take(White), At(fourth), Declare(count)]
            }
            (SoosorvStep::Offer(count), Some(&[fourth])) => {
                vec![Take(White), At(fourth), Declare(count), Take(Black)]
            }
            (SoosorvStep::SecondSwap(_) | SoosorvStep::Offer(_), _) => return stones("4"),
            (SoosorvStep::Keep, Some([fourth, offers @ ..]))
                if (1..=MOST_OFFERS).contains(&offers.len()) =>
            {
                let offers = self.distinct_offers(&points[..4], offers)?;
                [vec![Take(White), At(*fourth), Declare(offers.len()), Take(Black)], offers]
                    .concat()
            }
            (SoosorvStep::Keep, _) => return stones("5 to 12"),
        };
        self.negotiation(RULE, points.iter().take(3).copied().map(At).chain(later))
    }

    /// The GUI lets a person offer symmetric moves, and has no way to ask for others.
    fn distinct_offers(&mut self, stones: &[Point], all: &[Point]) -> Result<Vec<Action>, Refusal> {
        let mut state = self.soosorv_at(SoosorvStep::Offer(MOST_OFFERS), stones)?;
        let mut distinct = Vec::new();
        for &point in all {
            if state.apply(Action::At(point)) == Err(Breach::SameOffer) {
                let name = state.position().size().name(point);
                self.output.message(format_args!("{name} is symmetric to an earlier offer"));
            } else {
                distinct.push(Action::At(point));
            }
        }
        Ok(distinct)
    }
}
