//! An opening rule in progress: who acts, and what is allowed.

use super::pattern::Pattern;
use super::rule::Script;
use super::{Action, Area, Detour, OpeningRule, Step};
use crate::board::{Colour, MoveError, Point, Position, Rule, Size};
use crate::text::count;

/// A player, whatever colour they hold. Seat 0 begins with Black, and seat 1 with White.
pub(crate) type Seat = usize;

#[derive(Clone, Debug)]
pub(crate) struct Negotiation {
    rule: OpeningRule,
    position: Position,
    /// The steps to come.
    pub(super) script: Script,
    actions: Vec<Action>,
    is_swapped: bool,
    /// The number of fifth moves, once it is known.
    pub(super) offers_due: Option<usize>,
    offers: Vec<Point>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the opening rule {0} needs a board of at least {side}x{side}", side = .0.least_side())]
pub(crate) struct SmallBoard(OpeningRule);

/// Why an action is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Breach {
    #[error("the opening is over")]
    Over,
    #[error("the step is to {0}")]
    OtherStep(String),
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error("move {0} must be {1}")]
    Area(usize, Area),
    #[error("the point is offered already, or one that is symmetric to it")]
    SameOffer,
    #[error("the point is not among the offers")]
    NotOffered,
}

impl Negotiation {
    pub(crate) fn new(opening: OpeningRule, rule: Rule, size: Size) -> Result<Self, SmallBoard> {
        let fits = size.width().min(size.height()) >= opening.least_side();
        let start = fits.then(|| Self::start(opening, Position::new(rule, size)));
        start.ok_or(SmallBoard(opening))
    }

    fn start(rule: OpeningRule, position: Position) -> Self {
        let (script, offers_due) = (rule.script(), rule.fixed_offers());
        let (actions, offers) = Default::default();
        Self { rule, position, script, actions, is_swapped: false, offers_due, offers }
    }

    /// As it stood after its first `actions` actions.
    pub(crate) fn rewound(&self, actions: usize) -> Self {
        let empty = Position::new(self.position.rule(), self.position.size());
        let mut earlier = Self::start(self.rule, empty);
        self.actions.iter().take(actions).for_each(|&action| earlier.advance(action));
        earlier
    }

    pub(crate) const fn rule(&self) -> OpeningRule {
        self.rule
    }

    /// The stones so far, without the offers.
    pub(crate) const fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// The fifth moves that wait for one of them to be kept.
    pub(crate) fn offers(&self) -> &[Point] {
        &self.offers
    }

    pub(crate) const fn offers_due(&self) -> Option<usize> {
        self.offers_due
    }

    /// What is due, until ordinary play begins.
    pub(crate) fn step(&self) -> Option<Step> {
        self.script.first().map(|&(_, step)| step)
    }

    /// The colour of the player who acts, or who makes the first ordinary move.
    pub(crate) fn actor(&self) -> Colour {
        self.script.first().map_or(self.position.side_to_move(), |&(colour, _)| colour)
    }

    pub(crate) fn seat_of(&self, colour: Colour) -> Seat {
        colour.index() ^ usize::from(self.is_swapped)
    }

    /// Who acts, until ordinary play begins.
    pub(crate) fn seat_to_act(&self) -> Option<Seat> {
        self.step().map(|_| self.seat_of(self.actor()))
    }

    /// What is due, in words that can follow "to".
    pub(crate) fn task(&self) -> Option<String> {
        let stone = self.position.stones().len() + 1;
        let due = self.offers_due.unwrap_or_default();
        Some(match self.step()? {
            Step::Place(area) => {
                format!("place move {stone}, a {} stone, {area}", self.position.side_to_move())
            }
            Step::Choose(detour) => {
                let other = match detour {
                    Some(Detour::AddTwo) => ", or add two stones".to_owned(),
                    Some(Detour::OfferTen) => ", or offer ten fifth moves".to_owned(),
                    None if due > 0 => format!(", with {} to offer", fifth_moves(due)),
                    None => String::new(),
                };
                format!("take black or white{other}")
            }
            Step::Declare(most) => {
                format!("declare the number of fifth moves, from 1 to {}", self.most_offers(most))
            }
            Step::Offer => format!("offer fifth move {} of {due}", self.offers.len() + 1),
            Step::Keep => format!("keep one of {}", fifth_moves(due)),
        })
    }

    pub(super) fn has_swap_ahead(&self) -> bool {
        self.script.iter().any(|(_, step)| matches!(step, Step::Choose(_)))
    }

    /// Four stones leave at most four points alike.
    pub(super) fn most_offers(&self, stated: Option<usize>) -> usize {
        stated.unwrap_or((self.position.size().area() - 4) / 4)
    }

    pub(crate) fn check(&self, action: Action) -> Result<(), Breach> {
        let require = |holds: bool, breach| holds.then_some(()).ok_or(breach);
        match (self.step().ok_or(Breach::Over)?, action) {
            (Step::Place(area), Action::At(point)) => {
                self.position.check_empty(point)?;
                let number = self.position.stones().len() + 1;
                require(area.holds(point, self.position.size()), Breach::Area(number, area))
            }
            (Step::Offer, Action::At(point)) => {
                self.position.check_empty(point)?;
                let pattern = Pattern::of(&self.position);
                let is_new = self.offers.iter().all(|&other| !pattern.equates(point, other));
                require(is_new, Breach::SameOffer)
            }
            (Step::Keep, Action::At(point)) => {
                require(self.offers.contains(&point), Breach::NotOffered)
            }
            (Step::Choose(_), Action::Take(_)) => Ok(()),
            (Step::Choose(Some(allowed)), Action::Detour(detour)) if detour == allowed => Ok(()),
            (Step::Declare(most), Action::Declare(count))
                if (1..=self.most_offers(most)).contains(&count) =>
            {
                Ok(())
            }
            _ => Err(Breach::OtherStep(self.task().unwrap_or_default())),
        }
    }

    pub(crate) fn legal_actions(&self) -> Vec<Action> {
        let size = self.position.size();
        let actions = (size.points().map(Action::At))
            .chain(Colour::BOTH.map(Action::Take))
            .chain([Detour::AddTwo, Detour::OfferTen].map(Action::Detour))
            .chain((1..=size.area()).map(Action::Declare));
        let is_of_step = |action: &Action| match self.step() {
            Some(Step::Place(_) | Step::Offer | Step::Keep) => action.point().is_some(),
            _ => action.point().is_none(),
        };
        actions.filter(is_of_step).filter(|&action| self.check(action).is_ok()).collect()
    }

    /// An action that is refused changes nothing.
    pub(crate) fn apply(&mut self, action: Action) -> Result<(), Breach> {
        self.check(action).map(|()| self.advance(action))
    }

    /// The negotiation after actions that are known to be allowed.
    pub(super) fn after(&self, actions: &[Action]) -> Self {
        let mut later = self.clone();
        for &action in actions {
            later.advance(action);
        }
        later
    }

    fn advance(&mut self, action: Action) {
        debug_assert_eq!(self.check(action), Ok(()));
        let (holder, step) = self.script[0];
        let mut rest = &self.script[1..];
        match action {
            Action::At(point) if step == Step::Offer => {
                self.offers.push(point);
                if Some(self.offers.len()) < self.offers_due {
                    rest = self.script;
                }
            }
            Action::At(point) => {
                self.position.make(crate::simd::Portable, point);
                self.offers.clear();
            }
            Action::Take(colour) => self.is_swapped ^= colour != holder,
            Action::Detour(detour) => {
                (rest, self.offers_due) = (detour.script(), detour.fixed_offers());
            }
            Action::Declare(count) => self.offers_due = Some(count),
        }
        self.script = rest;
        self.actions.push(action);
    }
}

fn fifth_moves(number: usize) -> String {
    count(number, "fifth move", "fifth moves")
}
