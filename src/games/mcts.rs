//! Monte Carlo tree search, with all-moves-as-first statistics to guide young nodes (RAVE).

use std::ops::Range;

use super::{GameOutcome, Move, Playable, Player, Random};

/// About 100 MB. A full tree stops growing, and the playouts go on.
const MAX_NODES: usize = 1_500_000;
const VISITS_TO_EXPAND: f32 = 2.0;
const EXPLORATION: f32 = 0.25;
/// The visits at which a move's own results weigh as much as those of playing it at any time.
const EQUIVALENCE: f32 = 300.0;
/// Below this win rate, a pass that ends the game is kinder than playing on.
const HOPELESS: f32 = 0.05;

/// The best move so far.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub(crate) best: Move,
    pub(crate) win_rate: f32,
    pub(crate) playouts: u32,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    games: f32,
    points: f32,
}

impl Tally {
    fn add(&mut self, outcome: GameOutcome, player: Player) {
        self.games += 1.0;
        self.points += match outcome {
            GameOutcome::Win(winner) => f32::from(winner == player),
            GameOutcome::Draw => 0.5,
        };
    }

    /// Starts from half a point in one game.
    fn rate(self) -> f32 {
        (self.points + 0.5) / (self.games + 1.0)
    }
}

/// A move, with its results for the player who makes it.
struct Node {
    next: Move,
    now: Tally,
    any_time: Tally,
    children: Range<usize>,
}

impl Node {
    fn new(next: Move) -> Self {
        Self { next, now: Tally::default(), any_time: Tally::default(), children: 0..0 }
    }

    fn promise(&self, log_parent_games: f32) -> f32 {
        let is_placed = f32::from(self.next != Move::Pass);
        let trust = is_placed * EQUIVALENCE / (EQUIVALENCE + self.now.games);
        let doubt = (log_parent_games / (self.now.games + 1.0)).sqrt();
        trust * self.any_time.rate() + (1.0 - trust) * self.now.rate() + EXPLORATION * doubt
    }
}

/// A move that wins on the spot.
pub(crate) fn winning_move<G: Playable + Clone>(game: &G) -> Option<Move> {
    let wins = |&next: &Move| game.after(next).outcome() == Some(GameOutcome::Win(game.mover()));
    game.candidates().into_iter().find(wins)
}

/// Searches a game that goes on, for as long as `go_on` says after each playout.
pub(crate) fn search<G: Playable + Clone>(
    game: &G,
    rng: &mut Random,
    mut go_on: impl FnMut(Estimate) -> bool,
) -> Move {
    if let Some(win) = winning_move(game) {
        return win;
    }
    let mut tree = Tree { nodes: vec![Node::new(Move::Pass)] };
    tree.expand(0, game);
    let mut playouts = 0;
    loop {
        tree.simulate(game.clone(), rng);
        playouts += 1;
        let moves = &tree.nodes[tree.nodes[0].children.clone()];
        let merit = |node: &Node| node.now.games + node.now.rate();
        let best = moves.iter().max_by(|a, b| merit(a).total_cmp(&merit(b))).unwrap_or(&moves[0]);
        let (best, win_rate) = (best.next, best.now.rate());
        if moves.len() == 1 || !go_on(Estimate { best, win_rate, playouts }) {
            let gives_up = win_rate < HOPELESS && moves.iter().any(|it| it.next == Move::Pass);
            return if gives_up { Move::Pass } else { best };
        }
    }
}

struct Tree {
    nodes: Vec<Node>,
}

impl Tree {
    fn expand(&mut self, node: usize, game: &impl Playable) {
        let first = self.nodes.len();
        self.nodes.extend(game.candidates().into_iter().map(Node::new));
        self.nodes[node].children = first..self.nodes.len();
    }

    /// The child to try next, or `None` at the edge of the tree.
    fn select(&mut self, node: usize, game: &impl Playable) -> Option<usize> {
        let games = self.nodes[node].now.games;
        if self.nodes[node].children.is_empty()
            && games >= VISITS_TO_EXPAND
            && self.nodes.len() < MAX_NODES
        {
            self.expand(node, game);
        }
        let log_games = games.ln_1p();
        let children = self.nodes[node].children.clone();
        let promises = children.map(|child| (child, self.nodes[child].promise(log_games)));
        // Of equals `max_by` takes the last, and the first candidate is the likeliest.
        promises.rev().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(child, _)| child)
    }

    /// Plays one game, down the tree and then at random, and learns from it.
    fn simulate(&mut self, mut game: impl Playable, rng: &mut Random) {
        let area = game.geometry().area();
        let (mut path, mut moves) = (vec![0], Vec::new());
        // Go can drag on through ever new positions.
        while game.outcome().is_none() && moves.len() < 4 * area {
            let child = path.get(moves.len()).and_then(|&node| self.select(node, &game));
            let next = child.map_or_else(|| game.playout_move(rng), |it| self.nodes[it].next);
            path.extend(child);
            moves.push((game.mover(), next));
            game.play(next);
        }
        let outcome = game.outcome().unwrap_or(GameOutcome::Draw);

        self.nodes[0].now.games += 1.0;
        let mut first_on = vec![None; area];
        for (ply, &(player, next)) in moves.iter().enumerate().rev() {
            if let Move::Place(cell) = next {
                first_on[cell] = Some(player);
            }
            let Some(&[parent, child]) = path.get(ply..ply + 2) else { continue };
            self.nodes[child].now.add(outcome, player);
            let siblings = self.nodes[parent].children.clone();
            for sibling in &mut self.nodes[siblings] {
                if matches!(sibling.next, Move::Place(cell) if first_on[cell] == Some(player)) {
                    sibling.any_time.add(outcome, player);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::games::{Go, Mnk, Reversi, played};

    /// The search's wins as White against playout moves, in five games.
    fn wins(start: &(impl Playable + Clone)) -> usize {
        let won = |&seed: &u64| {
            let (mut game, mut rng) = (start.clone(), Random::seed_from_u64(seed));
            while game.outcome().is_none() {
                let next = match game.mover() {
                    0 => game.playout_move(&mut rng),
                    _ => search(&game, &mut rng, |so_far| so_far.playouts < 150),
                };
                assert_eq!(game.check(next), Ok(()));
                game.play(next);
            }
            game.outcome() == Some(GameOutcome::Win(1))
        };
        (0..5).filter(won).count()
    }

    #[test]
    fn the_search_beats_random_play_at_every_game() {
        assert!(wins(&Mnk::new(7, 7, 4, 2).unwrap()) >= 4);
        assert!(wins(&Reversi::default()) >= 4);
        assert!(wins(&Go::new(5, 5, 0.5).unwrap()) >= 4);
    }

    #[test]
    fn opposite_corners_are_answered_on_an_edge() {
        let game = played(Mnk::new(3, 3, 3, 2).unwrap(), "a1 b2 c3");
        let reply = search(&game, &mut Random::seed_from_u64(0), |it| it.playouts < 2000);
        assert!(matches!(reply, Move::Place(1 | 3 | 5 | 7)));
    }
}
