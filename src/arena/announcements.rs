//! Checks the wins that engines announce against the way their games went.

use super::LoggedGame;
use crate::board::Colour;

/// One engine's announced wins in one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Announcements {
    pub made: usize,
    pub missed: usize,
}

pub(super) fn check(game: &LoggedGame, colour: Colour) -> Announcements {
    let mut tally = Announcements::default();
    for (ply, played) in game.moves.iter().enumerate().skip(colour.index()).step_by(2) {
        let Some(plies) = announced_plies(&played.messages) else { continue };
        let (length, due) = (game.moves.len(), ply.saturating_add(plies));
        let is_kept = if game.cause.is_on_the_board() {
            game.result.colour() == Some(colour) && length <= due
        } else {
            // A forfeit or an adjudication that comes first disproves nothing.
            length < due
        };
        tally.made += 1;
        tally.missed += usize::from(!is_kept);
    }
    tally
}

/// The 5 of `MESSAGE depth 12 ... eval +M5 ...`, if the last such line announces a win.
fn announced_plies(messages: &[String]) -> Option<usize> {
    let evaluation = messages.iter().rev().find_map(|line| {
        let words = line.strip_prefix("MESSAGE depth ")?.split_whitespace();
        words.skip_while(|&word| word != "eval").nth(1)
    })?;
    evaluation.strip_prefix("+M")?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::super::log::{Cause, LoggedMove, Winner};
    use super::*;
    use crate::board::Point;

    /// Black says `evaluations` with the third of `length` moves.
    fn tally(evaluations: &[&str], length: usize, result: Winner, cause: Cause) -> (usize, usize) {
        let silent = |_| LoggedMove { point: Point::default(), ms: None, messages: Vec::new() };
        let mut moves: Vec<_> = (0..length).map(silent).collect();
        let line = |it| format!("MESSAGE depth 9 seldepth 12 eval {it} nodes 9 pv h8");
        moves[2].messages = evaluations.iter().map(line).chain(["DEBUG done".into()]).collect();
        let [black, white, reason] = Default::default();
        let game = LoggedGame {
            version: 1,
            number: 1,
            black,
            white,
            result,
            cause,
            reason,
            opening: 0,
            choices: None,
            moves,
            last_messages: Vec::new(),
            extremes: Default::default(),
        };
        assert_eq!(check(&game, Colour::White), Announcements::default());
        let Announcements { made, missed } = check(&game, Colour::Black);
        (made, missed)
    }

    #[test]
    fn the_distance_includes_the_announcing_move() {
        assert_eq!(tally(&["+M5"], 5, Winner::Black, Cause::Five), (1, 0));
        assert_eq!(tally(&["+M5"], 7, Winner::Black, Cause::Five), (1, 0));
        assert_eq!(tally(&["+M5"], 9, Winner::Black, Cause::Five), (1, 1));
        assert_eq!(tally(&["+M5"], 4, Winner::White, Cause::Five), (1, 1));
    }

    #[test]
    fn only_the_last_evaluation_counts() {
        assert_eq!(tally(&["+M3", "120"], 9, Winner::Black, Cause::Five), (0, 0));
        assert_eq!(tally(&["+M3", "+M7"], 9, Winner::Black, Cause::Five), (1, 0));
        assert_eq!(tally(&["-M4"], 9, Winner::Black, Cause::Five), (0, 0));
    }

    #[test]
    fn a_game_cut_short_in_time_disproves_nothing() {
        assert_eq!(tally(&["+M5"], 6, Winner::Draw, Cause::Adjudication), (1, 0));
        assert_eq!(tally(&["+M5"], 7, Winner::Black, Cause::Crash), (1, 1));
    }
}
