//! Finds the mistakes and missed wins of a game.
//!
//! The review runs from the last move to the first. What a move is worth is then known from the
//! play after it, and each search goes wholly into the best of the other moves.

use std::fmt;

use crate::board::{Colour, Outcome, Point, Position};
#[cfg(feature = "records")]
use crate::record::{Record, Ruling};
use crate::search::{Control, Engine, Limits, Score, Variation};

/// The loss of win rate that makes a move a mistake.
const MISTAKE: f64 = 0.15;
/// The win rate below which a game is as good as lost, so that no move loses it.
const HOPELESS: f64 = 0.05;

/// What is wrong with a move.
///
/// ```
/// assert_eq!(shisan::analysis::Fault::MissedWin.to_string(), "missed win");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// Another move wins by force, and this one is not known to.
    MissedWin,
    /// It loses by force, and another move is not known to.
    LosingMove,
    /// Another move has a much higher win rate.
    Mistake,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MissedWin => "missed win",
            Self::LosingMove => "losing move",
            Self::Mistake => "mistake",
        })
    }
}

/// What [`review`] says of one move.
///
/// ```
/// # let mut game = shisan::Position::new(Default::default(), Default::default());
/// # for name in ["h8", "a1", "i8", "a3", "j8", "a5", "k8", "g8", "l8"] {
/// #     game.play(game.size().point_named(name).unwrap()).unwrap();
/// # }
/// # let mut limits = shisan::Limits::default();
/// # limits.nodes = Some(100);
/// let five = shisan::analysis::review(&mut shisan::Engine::new(), &game, &limits).pop().unwrap();
/// assert_eq!((five.score.mate_plies(), five.fault), (Some(1), None));
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Where the stone went.
    pub point: Point,
    /// Who played it.
    pub colour: Colour,
    /// For the player, as are all scores here.
    pub score: Score,
    /// The best of the other moves. A move that wins by force needs none.
    pub alternative: Option<Variation>,
    /// `None` for a sound move.
    pub fault: Option<Fault>,
}

impl ReviewedMove {
    /// The score of the position before the move.
    pub(crate) fn best_score(&self) -> Score {
        self.alternative.as_ref().map_or(self.score, |line| line.score.max(self.score))
    }

    /// The fault, and the line that avoids it.
    pub(crate) fn correction(&self) -> Option<(Fault, &Variation)> {
        self.fault.zip(self.alternative.as_ref())
    }
}

/// Reviews the game that led to `end`, with `limits` for each move, in the order of play.
///
/// ```
/// use shisan::analysis::{Fault, review};
/// use shisan::{Engine, Limits, Position, Rule, Size};
///
/// let mut game = Position::new(Rule::Freestyle, Size::default());
/// for name in ["h8", "g8", "i8", "a1", "j8", "a3", "k8", "a5", "o15", "l8"] {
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
    review_last(engine, end, end.stones().len(), limits, control, |_| {})
}

/// Reviews the moves that count. After each, `advance` hears how many they are in all.
#[cfg(feature = "records")]
pub(crate) fn review_record(
    engine: &mut Engine,
    record: &Record,
    ruling: &Ruling,
    limits: &Limits,
    advance: impl FnMut(usize),
) -> Vec<ReviewedMove> {
    let legal_moves = ruling.position.stones().len() - record.setup.len();
    let mut moves =
        review_last(engine, &ruling.position, legal_moves, limits, &Control::default(), advance);
    // A tournament's opening, which takes no time, is no choice of the players.
    let opening = record.moves.iter().position(|it| it.time.is_some_and(|time| !time.is_zero()));
    for given in moves.iter_mut().take(opening.unwrap_or(0)) {
        given.fault.take_if(|fault| *fault == Fault::Mistake);
    }
    moves
}

fn review_last(
    engine: &mut Engine,
    end: &Position,
    moves: usize,
    limits: &Limits,
    control: &Control,
    mut advance: impl FnMut(usize),
) -> Vec<ReviewedMove> {
    let mut search =
        |position: &_, limits: &_| engine.search_with(position, limits, control, |_| {});
    let mut position = end.clone();
    let mut reviewed: Vec<ReviewedMove> = Vec::new();
    for &(point, colour) in end.stones().iter().rev().take(moves) {
        position.set_side_to_move(!colour);
        // After a pass, the next move of the game is no reply to this one.
        let reply = reviewed.last().filter(|next| next.colour != colour);
        let score = match (position.outcome().map(Outcome::winner), reply) {
            (Some(None), _) => Score::default(),
            (Some(Some(winner)), _) if winner == colour => Score::FIVE,
            (Some(Some(_)), _) => -Score::FIVE,
            (None, Some(reply)) => -reply.best_score(),
            (None, None) => -search(&position, limits).map_or_else(Score::default, |it| it.score()),
        }
        .a_ply_earlier();
        position.undo();
        let others = Limits { excluded: vec![point], lines: 1, ..limits.clone() };
        let report = if is_win(score) { None } else { search(&position, &others) };
        if control.is_stopped() {
            break;
        }
        let alternative = report.and_then(|report| report.lines.into_iter().next());
        let fault = alternative.as_ref().and_then(|line| fault(score, line.score));
        reviewed.push(ReviewedMove { point, colour, score, alternative, fault });
        advance(moves);
    }
    reviewed.reverse();
    reviewed
}

/// `64%`, `win in 5` or `loss in 4`. Only a forced result is certain.
pub(crate) fn outlook(score: Score) -> String {
    match score.mate_plies() {
        Some(plies @ 0..) => format!("win in {plies}"),
        Some(plies) => format!("loss in {}", -plies),
        None => format!("{:.0}%", (100.0 * score.win_rate()).clamp(1.0, 99.0)),
    }
}

fn is_win(score: Score) -> bool {
    score.mate_plies().is_some_and(i32::is_positive)
}

fn fault(played: Score, other: Score) -> Option<Fault> {
    if is_win(other) {
        Some(Fault::MissedWin)
    } else if is_win(-played) {
        (other.win_rate() >= HOPELESS).then_some(Fault::LosingMove)
    } else {
        (other.win_rate() - played.win_rate() >= MISTAKE).then_some(Fault::Mistake)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Rule, Size};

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
        let moves = reviewed(Rule::Freestyle, "h8 g8 i8 a1 j8 a3 k8 a5 o15 l8");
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
    fn only_a_move_that_gives_something_up_has_a_fault() {
        let (won, lost) = (Score(29_995), Score(-29_996));
        assert_eq!(fault(Score(900), won), Some(Fault::MissedWin));
        assert_eq!(fault(lost, Score(-300)), Some(Fault::LosingMove));
        assert_eq!(fault(lost, Score(-900)), None);
        assert_eq!(fault(Score(-29_998), lost), None);
        assert_eq!(fault(Score(-100), Score(100)), Some(Fault::Mistake));
        assert_eq!(fault(Score(0), Score(100)), None);
    }
}
