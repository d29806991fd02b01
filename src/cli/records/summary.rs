//! A game and its result in words.

use std::io::{self, Write};

use super::drawing::names;
use super::input::Game;
use crate::board::Colour;
use crate::record::{Ending, Origin, Ruling};
use crate::text::printable;

/// Prints a blank line between one game and the next.
#[derive(Default)]
pub(super) struct Printer {
    gap: &'static str,
}

impl Printer {
    pub(super) fn paragraph(&mut self, text: &str) -> io::Result<()> {
        writeln!(io::stdout(), "{}{text}", std::mem::replace(&mut self.gap, "\n"))
    }
}

/// Where a game comes from, its rule and its players.
pub(super) fn heading(game: &Game) -> String {
    let record = &game.record;
    let heading = format!("{}: {} {}", game.label(), game.rule(), record.size);
    if record.black.is_none() && record.white.is_none() {
        return heading;
    }
    let [black, white] =
        [&record.black, &record.white].map(|it| printable(it.as_deref().unwrap_or("?")));
    format!("{heading}, {black} (black) against {white} (white)")
}

/// What the moves show, as JSON has it.
pub(super) fn result_word(ruling: &Ruling) -> &'static str {
    match ruling.ending.as_ref().map(Ending::winner) {
        Some(Some(Colour::Black)) => "black",
        Some(Some(Colour::White)) => "white",
        Some(None) => "draw",
        None => "pending",
    }
}

/// What the moves show, as a sentence.
pub(super) fn result(ruling: &Ruling, origin: Origin) -> String {
    let (size, moves) = (ruling.position.size(), ruling.moves);
    let Some(ending) = &ruling.ending else {
        let (colour, played) = (ruling.position.side_to_move(), count(moves, "move"));
        let block = ruling.forbidden_block().map_or_else(String::new, |(point, foul)| {
            format!(" Black must block at {}, which is a foul: {foul}.", origin.name(size, point))
        });
        return format!("No result after {played}: {colour} to move.{block}");
    };
    let points = names(ending.points(), size, origin);
    let when = if moves == 0 { "in the set-up".to_owned() } else { format!("at move {moves}") };
    match ending {
        Ending::Five { winner, .. } => format!("A win for {winner} {when}, with {points}."),
        Ending::Foul { foul, .. } => format!("A win for white {when}: {points} is a foul, {foul}."),
        Ending::IllegalMove { loser, .. } => {
            format!("A win for {} {when}: {loser} plays {points}, which is occupied.", !*loser)
        }
        Ending::FullBoard => format!("A draw {when}: the board is full."),
    }
}

/// `1 move` or `2 moves`.
pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
