//! The start of a game under an opening rule.

use super::{Bout, End, illegal};
use crate::arena::brain::Answer;
use crate::arena::messages::excerpt;
use crate::arena::text;
use crate::board::{Colour, Point};
use crate::opening::{Action, Detour, Negotiation, OpeningRule, Seat};
use crate::text::pack_commas;

impl Bout<'_> {
    pub(super) fn open(&mut self, mut state: Negotiation) -> Result<(), End> {
        while let Some(seat) = state.seat_to_act() {
            if state.rule() == OpeningRule::Swap2 {
                self.swap2_turn(&mut state, seat)?;
            } else {
                self.opening_turn(&mut state, seat)?;
            }
        }
        Ok(())
    }

    /// `SWAP2BOARD` is answered with stones. None takes Black, and one takes White and plays it.
    fn swap2_turn(&mut self, state: &mut Negotiation, seat: Seat) -> Result<(), End> {
        let before = self.moves.len();
        let counts: &[usize] = match before {
            0 => &[3],
            3 => &[0, 1, 2],
            _ => &[0, 1],
        };
        let request = text::swap2_command(&self.position);
        let answer = self.ask(seat, request, counts)?;
        self.place(seat, &answer)?;
        let stones = self.moves[before..].iter().map(|it| Action::At(it.point));
        let actions: Vec<_> = match answer.value.len() {
            0 => vec![Action::Take(Colour::Black)],
            1 => vec![Action::Take(Colour::White)],
            2 => [Action::Detour(Detour::AddTwo)].into_iter().chain(stones).collect(),
            _ => stones.collect(),
        };
        actions.into_iter().try_for_each(|action| self.act(state, seat, action))
    }

    fn opening_turn(&mut self, state: &mut Negotiation, seat: Seat) -> Result<(), End> {
        let request = format!("OPENING {} {}", state.rule(), words(state.actions()));
        let read = |line: &str| text::after_word("OPENING", line).map(pack_commas);
        let answer = self.brains[seat].ask(vec![request.trim_end().to_owned()], read);
        let Answer { value: line, time } = answer.map_err(|it| End::Failed(seat, it))?;
        if line.is_empty() {
            return Err(illegal(seat, "answered OPENING with no action".to_owned()));
        }
        for word in line.split_whitespace() {
            let unknown =
                || illegal(seat, format!("answered '{}', which is no action", excerpt(word)));
            let action = Action::parse(word, |it| text::lone_point(it).ok_or_else(unknown))?;
            self.act(state, seat, action)?;
        }
        let stones = state.position().stones()[self.moves.len()..].iter();
        let value = stones.map(|(point, _)| (point.x() as i64, point.y() as i64)).collect();
        self.place(seat, &Answer { value, time })
    }

    fn act(&mut self, state: &mut Negotiation, seat: Seat, action: Action) -> Result<(), End> {
        let refuse = |cause| illegal(seat, format!("chose {}, but {cause}", words(&[action])));
        if state.seat_to_act() == Some(1 - seat) {
            return Err(refuse("its turn was over".to_owned()));
        }
        state.apply(action).map_err(|breach| refuse(breach.to_string()))?;
        self.first_seat = Colour::BOTH[state.seat_of(Colour::Black)];
        self.choices.push(action);
        Ok(())
    }
}

pub(super) fn words(actions: &[Action]) -> String {
    Action::words(actions, |point: Point| point.to_string())
}
