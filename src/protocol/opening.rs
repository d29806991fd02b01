//! `OPENING`, and what the other commands for opening rules share with it.

use super::command::Pair;
use super::display::Display;
use super::refusal::Refusal;
use super::rescue;
use super::session::Session;
use crate::board::Point;
use crate::opening::{Action, Chooser, Decision, Effort, Negotiation, OpeningRule};
use crate::search::Score;

impl Session<'_> {
    pub(super) fn opening(&mut self, rule: OpeningRule, words: &[String]) -> Result<(), Refusal> {
        let (size, dialect) = (self.game()?.size(), self.settings.dialect);
        let action = |word: &String| Action::parse(word, |it| dialect.point(it.parse()?, size));
        let actions: Vec<_> = words.iter().map(action).collect::<Result<_, _>>()?;
        let decision = self.decide(&self.negotiation(rule, actions)?)?;
        self.output.line(format_args!("OPENING {}", self.words(&decision.actions)));
        Ok(())
    }

    fn words(&self, actions: &[Action]) -> String {
        Action::words(actions, |point| self.settings.dialect.pair(point).to_string())
    }

    pub(super) fn points(&self, pairs: &[Pair]) -> Result<Vec<Point>, Refusal> {
        let size = self.game()?.size();
        pairs.iter().map(|&pair| self.settings.dialect.point(pair, size)).collect()
    }

    pub(super) fn negotiation(
        &self,
        rule: OpeningRule,
        actions: impl IntoIterator<Item = Action>,
    ) -> Result<Negotiation, Refusal> {
        let mut state = Negotiation::new(rule, self.settings.rules().rule, self.game()?.size())?;
        for action in actions {
            state.apply(action).map_err(|why| Refusal::Breach(self.words(&[action]), why))?;
        }
        Ok(state)
    }

    pub(super) fn decide(&mut self, state: &Negotiation) -> Result<Decision, Refusal> {
        let &any = state.legal_actions().first().ok_or(Refusal::OpeningOver)?;
        let (position, size) = (state.position(), state.position().size());
        let (limits, control) = self.begin_search(position)?;
        let mut display = Display::new(&mut self.output, &self.settings, size, 1);
        let effort = Effort::new(&mut self.engine, &limits, &control);
        let mut chooser = Chooser {
            effort: effort.at_level(self.settings.level()),
            rng: self.settings.dice(position),
            excluded: &limits.excluded,
            listener: &mut |report| display.show(report),
        };
        let result = rescue::attempt(|| chooser.decide(state));
        let Some(decision) = self.end_search(result) else {
            return Ok(Decision::new(vec![any], Score(0)));
        };
        let words = Action::words(&decision.actions, |point| size.name(point));
        self.output.message(format_args!("opening eval {} choice {words}", decision.score));
        Ok(decision)
    }

    /// Sends `MESSAGE`, `name`, and the point with a space between its numbers.
    pub(super) fn announce(&mut self, name: impl std::fmt::Display, point: Point) {
        let Pair(first, second) = self.settings.dialect.pair(point);
        self.output.message(format_args!("{name} {first} {second}"));
    }
}
