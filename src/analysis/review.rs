//! Finds the mistakes and missed wins of a game.
//!
//! The review runs from the last move to the first. What a move is worth is then known from the
//! play after it, and each search goes wholly into the best of the other moves. Before a fault is
//! stated, the estimates that it rests on get a second look, and for a missed win or a losing move
//! a third.

use super::turn::{Searcher, Turn};
use super::verdict::{Fault, ReviewedMove};
use crate::board::{Outcome, Position};
#[cfg(feature = "records")]
use crate::record::{Record, Ruling};
use crate::search::{Control, Engine, Limits, Score};

/// The most later turns that get another look for the sake of one move.
const LATER_LOOKS: usize = 3;

/// Reviews the game that led to `end`, with `limits` for each move, in the order of play. Around a
/// fault it searches again, with eight times as much, and around a missed win or a losing move
/// with 64 times.
///
/// ```
/// use shisan::analysis::{Fault, review};
/// use shisan::{Engine, Limits, Position, Rule, Size};
///
/// let mut game = Position::new(Rule::Freestyle, Size::default());
/// for name in ["h8", "g8", "i8", "h9", "j8", "j9", "k8", "g11", "o15", "l8"] {
///     game.play(game.size().point_named(name).unwrap())?;
/// }
/// let mut limits = Limits::default();
/// limits.nodes = Some(1000);
/// assert_eq!(review(&mut Engine::new(), &game, &limits)[8].fault, Some(Fault::MissedWin));
/// # Ok::<(), shisan::MoveError>(())
/// ```
pub fn review(engine: &mut Engine, end: &Position, limits: &Limits) -> Vec<ReviewedMove> {
    review_with(engine, end, limits, &Control::default())
}

/// Like [`review`], but when `control` is stopped it returns the moves that it has finished, which
/// are the last of the game.
///
/// ```
/// # use shisan::{Control, Engine, Limits, Position, analysis::review_with};
/// let mut game = Position::new(Default::default(), Default::default());
/// game.play(game.size().point_named("h8").unwrap())?;
/// let control = Control::default();
/// control.stop();
/// assert!(review_with(&mut Engine::new(), &game, &Limits::default(), &control).is_empty());
/// # Ok::<(), shisan::MoveError>(())
/// ```
pub fn review_with(
    engine: &mut Engine,
    end: &Position,
    limits: &Limits,
    control: &Control,
) -> Vec<ReviewedMove> {
    review_last(&mut Searcher { engine, control }, end, end.stones().len(), limits, |_| {})
}

/// Reviews the moves that count. After each, `advance` hears how many they are in all.
#[cfg(feature = "records")]
pub(crate) fn review_record(
    engine: &mut Engine,
    record: &Record,
    ruling: &Ruling,
    limits: &Limits,
    control: &Control,
    advance: impl FnMut(usize),
) -> Vec<ReviewedMove> {
    let legal_moves = ruling.position.stones().len() - record.setup.len();
    let searcher = &mut Searcher { engine, control };
    let mut moves = review_last(searcher, &ruling.position, legal_moves, limits, advance);
    // A tournament's opening, which takes no time, is no choice of the players.
    let opening = record.moves.iter().position(|it| it.time.is_some_and(|time| !time.is_zero()));
    for given in moves.iter_mut().take(opening.unwrap_or(0)) {
        given.fault.take_if(|fault| *fault == Fault::Mistake);
    }
    moves
}

fn review_last(
    searcher: &mut Searcher,
    end: &Position,
    moves: usize,
    limits: &Limits,
    mut advance: impl FnMut(usize),
) -> Vec<ReviewedMove> {
    let mut turns = turns(end, moves);
    for index in (0..turns.len()).rev() {
        let rest = &mut turns[index..];
        score_moves(rest);
        rest[0].first_look(searcher, limits);
        let mut last_seen = 0;
        while let Some(doubt) = last_doubt(rest).filter(|_| !searcher.control.is_stopped()) {
            if let Some(win) = rest[doubt].look_again(searcher, limits) {
                rest[doubt + 1].lose(-win.a_ply_later());
            }
            score_moves(rest);
            last_seen = doubt;
        }
        if searcher.control.is_stopped() {
            // A look that was cut short spoils its turn, and the scores before it.
            let spoilt = last_doubt(rest).unwrap_or(0).max(last_seen);
            turns.drain(..=index + spoilt);
            break;
        }
        if rest[0].played.is_some() {
            advance(moves);
        }
    }
    turns.into_iter().filter_map(verdict).collect()
}

/// The turns of the last `moves` moves. Each move that does not end the game has one after it.
fn turns(end: &Position, moves: usize) -> Vec<Turn> {
    let (mut position, mut turns) = (end.clone(), Vec::<Turn>::new());
    for &(point, colour) in end.stones().iter().rev().take(moves) {
        position.set_side_to_move(!colour);
        let ending = position.outcome().map(Outcome::winner).map(|winner| match winner {
            None => Score::default(),
            Some(winner) if winner == colour => Score::FIVE.a_ply_earlier(),
            Some(_) => -Score::FIVE.a_ply_earlier(),
        });
        // After a pass, the next move of the game is no reply to this one.
        let has_reply = turns.last().is_some_and(|next| next.position.side_to_move() != colour);
        if ending.is_none() && !has_reply {
            turns.push(Turn::new(position.clone(), None, None));
        }
        position.undo();
        turns.push(Turn::new(position.clone(), Some(point), ending));
    }
    turns.reverse();
    turns
}

/// Gives each move the score of the best play after it.
fn score_moves(turns: &mut [Turn]) {
    for index in (1..turns.len()).rev() {
        let reply = turns[index].best_score();
        turns[index - 1].set_reply(reply);
    }
}

/// The last turn whose estimate a fault rests on, and which has had too few looks for it.
fn last_doubt(turns: &[Turn]) -> Option<usize> {
    let doubts = (0..turns.len()).filter(|&index| turns[index].doubt() > 0).flat_map(|index| {
        let matters = move |&later: &usize| {
            let turn = &turns[later - 1];
            turn.has_estimated_move() && (later == index + 1 || turn.is_played_best())
        };
        let later = (index + 1..turns.len()).take_while(matters);
        let estimates = later.filter(|&it| turns[it].is_open()).take(LATER_LOOKS).chain([index]);
        estimates.filter(move |&it| turns[it].needs_look(turns[index].doubt()))
    });
    doubts.max()
}

fn verdict(turn: Turn) -> Option<ReviewedMove> {
    let (point, score) = turn.played?;
    let alternative = turn.other.filter(|_| !score.is_win());
    let fault = alternative.as_ref().and_then(|line| Fault::of(score, line.score));
    Some(ReviewedMove { point, colour: turn.position.side_to_move(), score, alternative, fault })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Colour, Rule, Size};

    fn reviewed(rule: Rule, moves: &str) -> Vec<ReviewedMove> {
        let mut position = Position::new(rule, Size::default());
        for name in moves.split(' ') {
            position.play(position.size().point_named(name).unwrap()).unwrap();
        }
        let limits = Limits { nodes: Some(2_000), ..Limits::default() };
        review(&mut Engine::new(), &position, &limits)
    }

    #[test]
    fn a_five_that_is_not_played_is_a_missed_win() {
        let moves = reviewed(Rule::Freestyle, "h8 g8 i8 h9 j8 j9 k8 g11 o15 l8");
        let (fault, better) = moves[8].correction().unwrap();
        assert_eq!(fault, Fault::MissedWin);
        assert_eq!(Size::default().name(better.moves[0]), "l8");
        assert_eq!(better.score.mate_plies(), Some(1));
    }

    #[test]
    fn a_forced_win_is_counted_back_from_the_five_and_has_no_fault() {
        let moves = reviewed(Rule::Freestyle, "h8 a1 i8 a3 j8 a5 k8 g8 l8");
        let ending: Vec<_> =
            moves[6..].iter().map(|it| (it.score.mate_plies(), it.fault)).collect();
        assert_eq!(ending, [(Some(3), None), (Some(-2), None), (Some(1), None)]);
    }

    #[test]
    fn a_foul_loses() {
        let moves = reviewed(Rule::Renju, "g8 a1 i8 a3 h7 a5 h9 a15 h8");
        assert_eq!(moves[8].score.mate_plies(), Some(-1));
    }

    #[test]
    fn the_better_line_of_a_missed_win_ends_in_five() {
        // White makes a double three of his own, and Black has no four to gain time with.
        let moves = reviewed(Rule::Freestyle, "h8 c3 i8 d3 j9 e4 j10 e5 o15 e3");
        let (fault, better) = moves[8].correction().unwrap();
        assert_eq!((fault, moves[8].is_proven()), (Fault::MissedWin, true));
        assert_eq!(Some(better.moves.len() as i32), better.score.mate_plies());
    }

    #[test]
    fn a_move_before_a_pass_is_scored_by_the_reply_that_was_not_played() {
        let mut position = Position::new(Rule::Freestyle, Size::default());
        for name in ["h8", "i8", "j8", "k8", "l8"] {
            position.place(position.size().point_named(name).unwrap(), Colour::Black).unwrap();
        }
        let limits = Limits { nodes: Some(500), ..Limits::default() };
        let moves = review(&mut Engine::new(), &position, &limits);
        let plies: Vec<_> = moves[3..].iter().map(|it| it.score.mate_plies()).collect();
        assert_eq!((moves.len(), plies), (5, vec![Some(3), Some(1)]));
    }
}
