//! Labels for positions inside a search's tree. The network mostly judges such positions, and they
//! differ from those of a game: worse moves have led to them.

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::board::{Colour, Point, Position, Threat};
use crate::dataset::Branch;
use crate::search::{Engine, Limits};

/// A branch gets a move's nodes, divided by this.
const THRIFT: u32 = 2;

/// Searches one of the positions that the engine's last search passed through. That search was
/// of `root`, for the move number `turn`, with `nodes`.
pub(super) fn search_branch(
    engine: &mut Engine,
    (root, turn): (&Position, usize),
    nodes: u32,
    rng: &mut impl Rng,
) -> Option<Branch> {
    let follow = |moves: &[Point]| {
        let mut position = root.clone();
        moves.iter().try_for_each(|&point| position.play(point)).ok()?;
        let is_open = !Colour::BOTH.iter().any(|&it| position.has_threat(it, Threat::Five));
        (is_open && moves.len() <= Branch::MAX_MOVES).then(|| (moves.to_vec(), position))
    };
    let open: Vec<_> = engine.glimpses().filter_map(follow).collect();
    let (moves, position) = open.choose(rng)?;
    let limits = Limits { nodes: Some(nodes.div_ceil(THRIFT).into()), ..Limits::default() };
    let report = engine.raw_search(position, &limits)?;
    Some(Branch { turn, moves: moves.clone(), best: report.best_move(), score: report.score() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Rule;
    use crate::dataset::SelfPlaySettings;
    use crate::train::samples::Samples;
    use crate::train::selfplay::play_game;
    use crate::train::testing::settings;

    #[test]
    fn most_turns_get_a_branch_and_most_branches_become_samples() {
        let settings = SelfPlaySettings { nodes: 1200, branches: true, ..settings(Rule::Renju) };
        let game = play_game(&mut Engine::new(), settings, 0);
        let (turns, branches) = (game.turns.len(), game.branches.len());
        assert!(turns / 3 < branches && branches <= turns, "{branches} of {turns}");
        assert!(game.branches.iter().any(|branch| branch.moves.len() > 2));

        let mut bare = game.clone();
        bare.branches.clear();
        let [with, without] = [game, bare].map(|it| Samples::default().add(settings, &[it], 0.7));
        assert!(with > without + branches / 2, "{with} and {without}");
    }
}
