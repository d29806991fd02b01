//! Swap2, as Gomocup and Yixin-Board ask for it.

use super::command::Pair;
use super::game::ManagedGame;
use super::refusal::Refusal;
use super::session::Session;
use super::thinking::Goal;
use crate::analysis::Level;
use crate::board::{Colour, Point};
use crate::opening::{Action, Detour, Negotiation, OpeningRule};

const RULE: OpeningRule = OpeningRule::Swap2;

impl Session<'_> {
    pub(super) fn swap2_board(&mut self, pairs: &[Pair]) -> Result<(), Refusal> {
        let (stones, found) = (self.points(pairs)?, pairs.len());
        if ![0, 3, 5].contains(&found) {
            return Err(Refusal::Stones { rule: RULE, expected: "0, 3 or 5", found });
        }
        let state = self.swap2_with(&stones)?;
        let decision = self.decide(&state)?;
        let game = self.game_from(&stones)?;
        if decision.takes(Colour::Black) {
            self.game = Some(game);
            self.output.line("SWAP");
        } else if !decision.takes(Colour::White) {
            self.answer(game, &decision.points());
        } else if let Some(best) = decision.sequel.filter(|_| self.settings.level() == Level::FULL)
        {
            self.answer(game, &[best]);
        } else {
            self.play(game, Goal::Move)?;
        }
        Ok(())
    }

    pub(super) fn yixin_swap2_choice(&mut self, name: &str, stones: usize) -> Result<(), Refusal> {
        let points = self.game()?.points();
        if points.len() != stones {
            let expected = if stones == 3 { "3" } else { "5" };
            return Err(Refusal::Stones { rule: RULE, expected, found: points.len() });
        }
        self.yixin_swap2(&points, name)
    }

    /// Announces stones, or under `name` whether the engine takes Black.
    pub(super) fn yixin_swap2(&mut self, stones: &[Point], name: &str) -> Result<(), Refusal> {
        let decision = self.decide(&self.swap2_with(stones)?)?;
        let added = decision.points();
        if added.is_empty() {
            let swaps = if decision.takes(Colour::Black) { "YES" } else { "NO" };
            self.output.message(format_args!("SWAP2 {name} {swaps}"));
            return Ok(());
        }
        for (number, &point) in (stones.len() + 1..).zip(&added) {
            self.announce(format_args!("SWAP2 MOVE{number}"), point);
        }
        self.game = Some(self.game_from(&[stones, &added].concat())?);
        Ok(())
    }

    fn swap2_with(&self, stones: &[Point]) -> Result<Negotiation, Refusal> {
        let mut actions: Vec<_> = stones.iter().copied().map(Action::At).collect();
        if actions.len() > 3 {
            actions.insert(3, Action::Detour(Detour::AddTwo));
        }
        self.negotiation(RULE, actions)
    }

    /// A game in which the last of the stones is the engine's.
    fn game_from(&self, stones: &[Point]) -> Result<ManagedGame, Refusal> {
        let mut game = ManagedGame::new(self.game()?.size());
        game.answer(stones);
        Ok(game)
    }
}
