//! The engine's choices under an opening rule.
//!
//! Stones that the opponent may swap after are placed to leave the game even. All others are
//! placed to win.

mod forecast;
#[cfg(test)]
mod tests;

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::balance::{SAMPLES, sensible_points};
use super::effort::{Appraisal, Effort, Query};
use super::{Action, Detour, Negotiation, Step};
use crate::board::{Colour, Point};
use crate::search::{Report, Score};

/// Up to this score, 51.25%, neither colour is worth choosing.
const EVEN: i64 = 10;
/// The best moves of an ordinary search that are tried against the rest of the rule.
const SHORTLIST: usize = 8;
/// A choice that is none gets one of so many parts of the limits, for the sake of its score.
const GLANCE: u32 = 64;

/// What the player who acts should do next.
#[derive(Clone, Debug)]
pub(crate) struct Decision {
    /// At least one. They may leave the turn with the same player.
    pub(crate) actions: Vec<Action>,
    /// What Black can expect after them.
    pub(crate) score: Score,
    /// The first ordinary move, if that was searched for.
    pub(crate) sequel: Option<Point>,
}

impl Decision {
    pub(crate) const fn new(actions: Vec<Action>, score: Score) -> Self {
        Self { actions, score, sequel: None }
    }

    /// The points among the actions.
    pub(crate) fn points(&self) -> Vec<Point> {
        self.actions.iter().filter_map(|action| action.point()).collect()
    }

    pub(crate) fn takes(&self, colour: Colour) -> bool {
        self.actions.contains(&Action::Take(colour))
    }

    fn is_even(&self) -> bool {
        i64::from(self.score.value()).abs() <= EVEN
    }

    fn after(mut self, first: Action) -> Self {
        self.actions.insert(0, first);
        self
    }

    /// The colour that the score favours.
    fn better_colour(&self) -> Colour {
        if self.score < Score(0) { Colour::White } else { Colour::Black }
    }
}

pub(crate) struct Chooser<'a, R> {
    pub(crate) effort: Effort<'a>,
    pub(crate) rng: R,
    /// The moves that the search for the first ordinary move leaves out.
    pub(crate) excluded: &'a [Point],
    /// Hears that search.
    pub(crate) listener: &'a mut dyn FnMut(&Report),
}

impl<R: Rng> Chooser<'_, R> {
    /// `None` once the opening is over.
    pub(crate) fn decide(&mut self, state: &Negotiation) -> Option<Decision> {
        let effort = &mut self.effort;
        match state.step()? {
            Step::Place(_) | Step::Declare(_) => place(effort, state, &mut self.rng),
            Step::Choose(detour) => self.choose(state, detour),
            Step::Offer => offer(effort, state),
            Step::Keep => keep(effort, state),
        }
    }

    fn choose(&mut self, state: &Negotiation, detour: Option<Detour>) -> Option<Decision> {
        let (holder, effort) = (state.actor(), &mut self.effort);
        if detour == Some(Detour::OfferTen) {
            let action = Action::Detour(Detour::OfferTen);
            let ten = effort.share(2, |effort| offer(effort, &state.after(&[action])))?;
            if ten.better_colour() == holder && !ten.is_even() {
                return Some(ten.after(action));
            }
        }
        let next = state.after(&[Action::Take(holder)]);
        let Some(step) = next.step() else { return self.choose_for_good(state, detour) };
        let plan = match step {
            Step::Offer => offer(effort, &next)?,
            _ => place(effort, &next, &mut self.rng)?,
        };
        // Whoever cannot make the game even leaves that task to the opponent.
        let goes_on =
            if next.has_swap_ahead() { plan.is_even() } else { plan.better_colour() == holder };
        let swap = Decision::new(vec![Action::Take(!holder)], plan.score);
        Some(if goes_on { plan.after(Action::Take(holder)) } else { swap })
    }

    /// A choice of colours that ordinary play follows.
    fn choose_for_good(&mut self, state: &Negotiation, detour: Option<Detour>) -> Option<Decision> {
        let position = state.position();
        let query = Query { excluded: self.excluded.to_vec(), ..Query::best_move(position) };
        let parts = if detour.is_some() { 2 } else { 1 };
        let listener = &mut *self.listener;
        let report = self.effort.share(parts, |it| it.search_with(query, u64::MAX, listener))?;
        let score = forecast::for_black(report.score(), position);
        let mut decision =
            Decision { actions: Vec::new(), score, sequel: Some(report.best_move()) };
        if let Some(action) = detour.filter(|_| decision.is_even()).map(Action::Detour) {
            let added = place(&mut self.effort, &state.after(&[action]), &mut self.rng)?;
            return Some(added.after(action));
        }
        decision.actions.push(Action::Take(decision.better_colour()));
        Some(decision)
    }
}

/// The stones that the player places in a row, and any number that goes with them.
fn place(effort: &mut Effort, state: &Negotiation, rng: &mut impl Rng) -> Option<Decision> {
    let must_be_even = state.has_swap_ahead();
    let sequences = if must_be_even { sample(state, rng) } else { shortlist(effort, state)? };
    // Among stones that are all even, chance decides.
    let whim = |stones| (stones, if must_be_even { rng.random_range(0..EVEN) } else { 0 });
    let candidates: Vec<(Vec<Action>, i64)> = sequences.into_iter().map(whim).collect();
    let appraise = |effort: &mut Effort, (stones, whim): &(Vec<Action>, i64), nodes| {
        let forecast = forecast::of(effort, &state.after(stones), nodes)?;
        let for_black = i64::from(forecast.score.value());
        let loss = match state.actor() {
            _ if must_be_even => for_black.abs().max(*whim),
            Colour::Black => -for_black,
            Colour::White => for_black,
        };
        Some(Appraisal { loss, finding: forecast })
    };
    let is_declaration = matches!(state.step(), Some(Step::Declare(_)));
    let parts = if candidates.len() == 1 && !is_declaration { GLANCE } else { 1 };
    let ((mut actions, _), appraisal) =
        effort.share(parts, |it| it.narrow(candidates, appraise))?;
    if let Some(Step::Declare(_)) = state.after(&actions).step() {
        actions.push(Action::Declare(appraisal.finding.offers));
    }
    Some(Decision::new(actions, appraisal.finding.score))
}

/// Ways to place the player's stones, of which no two are the same under a symmetry of the board.
fn sample(state: &Negotiation, rng: &mut impl Rng) -> Vec<Vec<Action>> {
    let choices = |state: &Negotiation| {
        let mut points = sensible_points(state.position());
        points.retain(|&point| state.check(Action::At(point)).is_ok());
        points.into_iter().map(Action::At).collect::<Vec<_>>()
    };
    let is_stone = |it: &&(Colour, Step)| it.0 == state.actor() && matches!(it.1, Step::Place(_));
    let stones = state.script.iter().take_while(is_stone).count();
    let mut firsts = choices(state);
    firsts.shuffle(rng);
    let count = if stones == 1 { firsts.len() } else { SAMPLES };
    let mut known = std::collections::HashSet::new();
    let sequence = |&first: &Action| {
        let mut actions = vec![first];
        while actions.len() < stones {
            actions.push(*choices(&state.after(&actions)).choose(rng)?);
        }
        known.insert(state.after(&actions).position().canonical_key()).then_some(actions)
    };
    if stones == 0 {
        vec![Vec::new()]
    } else {
        firsts.iter().cycle().take(count).filter_map(sequence).collect()
    }
}

/// The best single stones, by a search that knows nothing of the steps after them.
fn shortlist(effort: &mut Effort, state: &Negotiation) -> Option<Vec<Vec<Action>>> {
    if let only @ [_] = &state.legal_actions()[..] {
        return Some(vec![only.to_vec()]);
    }
    let lines =
        effort.share(4, |effort| forecast::best_lines(effort, state, SHORTLIST, u64::MAX))?;
    Some(lines.iter().map(|line| vec![Action::At(line.moves[0])]).collect())
}

/// The best fifth moves that are still due. The worst of them gives the score.
fn offer(effort: &mut Effort, state: &Negotiation) -> Option<Decision> {
    let due = state.offers_due? - state.offers().len();
    let lines = forecast::best_lines(effort, state, due, u64::MAX)?;
    let actions = lines.iter().map(|line| Action::At(line.moves[0])).collect();
    Some(Decision::new(actions, lines.last()?.score))
}

fn keep(effort: &mut Effort, state: &Negotiation) -> Option<Decision> {
    let offers = state.legal_actions();
    let parts = if offers.len() == 1 { GLANCE } else { 1 };
    let appraise = |effort: &mut Effort, &offer: &Action, nodes| {
        let score = forecast::of(effort, &state.after(&[offer]), nodes)?.score;
        Some(Appraisal { loss: score.value().into(), finding: score })
    };
    let (kept, appraisal) = effort.share(parts, |effort| effort.narrow(offers, appraise))?;
    Some(Decision::new(vec![kept], appraisal.finding))
}
