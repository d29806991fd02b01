//! A game and its result in words.

use super::{Ending, Origin, Record, Ruling};
use crate::board::Colour;
use crate::text::{count, printable};

impl Record {
    /// The rule, the board and the players.
    pub(crate) fn heading(&self) -> String {
        let heading = format!("{} {}", self.rule.unwrap_or_default(), self.size);
        if self.black.is_none() && self.white.is_none() {
            return heading;
        }
        let [black, white] =
            [&self.black, &self.white].map(|it| printable(it.as_deref().unwrap_or("?")));
        format!("{heading}, {black} (black) against {white} (white)")
    }

    /// The players, the event and the result, as far as they are known.
    pub(super) fn summary(&self) -> String {
        let [black, white] = [&self.black, &self.white].map(|it| it.as_deref().unwrap_or("?"));
        let is_named = self.black.is_some() || self.white.is_some();
        let names = [is_named.then(|| format!("{black} - {white}")), self.title.clone()];
        let rest =
            [self.event.clone(), self.date.clone(), self.result.as_ref().map(ToString::to_string)];
        names.into_iter().chain(rest).flatten().collect::<Vec<_>>().join(", ")
    }
}

impl Ruling {
    /// Who won, as JSON has it.
    pub(crate) fn result_name(&self) -> &'static str {
        match self.ending.as_ref().map(Ending::winner) {
            Some(Some(Colour::Black)) => "black",
            Some(Some(Colour::White)) => "white",
            Some(None) => "draw",
            None => "pending",
        }
    }

    /// Why, as JSON has it.
    pub(crate) const fn reason_name(&self) -> &'static str {
        match self.ending {
            Some(Ending::Five { .. }) => "five",
            Some(Ending::Foul { .. }) => "foul",
            Some(Ending::IllegalMove { .. }) => "illegal-move",
            Some(Ending::FullBoard) => "full-board",
            None => "unfinished",
        }
    }

    pub(crate) fn sentence(&self, origin: Origin) -> String {
        let (size, moves) = (self.position.size(), self.moves);
        let Some(ending) = &self.ending else {
            let (colour, played) = (self.position.side_to_move(), count(moves, "move", "moves"));
            let block = self.forbidden_block().map_or_else(String::new, |(point, foul)| {
                format!(
                    " Black must block at {}, which is a foul: {foul}.",
                    origin.name(size, point)
                )
            });
            return format!("No result after {played}: {colour} to move.{block}");
        };
        let points = origin.names(size, ending.points());
        let when = if moves == 0 { "in the set-up".to_owned() } else { format!("at move {moves}") };
        match ending {
            Ending::Five { winner, .. } => format!("A win for {winner} {when}, with {points}."),
            Ending::Foul { foul, .. } => {
                format!("A win for white {when}: {points} is a foul, {foul}.")
            }
            Ending::IllegalMove { loser, .. } => {
                format!("A win for {} {when}: {loser} plays {points}, which is occupied.", !*loser)
            }
            Ending::FullBoard => format!("A draw {when}: the board is full."),
        }
    }
}
