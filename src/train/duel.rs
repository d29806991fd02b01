//! A game between two engines of this process. Nodes limit it, so the machine's load does not
//! change it.

use crate::board::{Outcome, Position};
use crate::search::{Engine, Limits};

/// The first engine's half points. `black` is the index of the engine that plays Black. A proof
/// ends the game, and a half-full board draws it.
pub(super) fn duel(engines: &mut [Engine; 2], opening: &Position, black: usize, nodes: u32) -> u8 {
    let limits = Limits { nodes: Some(nodes.into()), ..Limits::default() };
    let (mut position, mut winner) = (opening.clone(), None);
    engines.iter_mut().for_each(Engine::clear);
    while winner.is_none() && position.stones().len() < position.size().area() / 2 {
        let side = position.side_to_move();
        let Some(report) = engines[side.index() ^ black].search(&position, &limits) else { break };
        position.play(report.best_move()).expect("the search plays on empty points");
        let proven = report.score().mate_plies().map(|plies| if plies > 0 { side } else { !side });
        winner = proven.or_else(|| position.outcome().and_then(Outcome::winner));
    }
    winner.map_or(1, |winner| if winner.index() == black { 2 } else { 0 })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Rule;
    use crate::train::testing::position;

    #[test]
    fn the_engine_that_has_the_winning_colour_gets_the_points() {
        let won_for_black = position(Rule::Freestyle, "h8 a1 i8 a3 j8 a5");
        let engines = &mut [Engine::new(), Engine::new()];
        assert_eq!([0, 1].map(|black| duel(engines, &won_for_black, black, 500)), [2, 0]);
    }
}
