//! The computer's thinking, on a thread of its own so that input stays live.

use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use rand::SeedableRng;

use crate::analysis::Level;
use crate::eval::Weights;
use crate::games::{Game, Move, Random, Thinker};
use crate::opening::{Action, Chooser, Effort, Negotiation};
use crate::search::{Control, Engine, Limits};

pub(crate) struct Opponent {
    pub(crate) level: Level,
    pub(crate) time: Duration,
    pub(crate) rng: Random,
    /// They replace the embedded weights of their rule.
    pub(crate) weights: Option<Weights>,
}

pub(super) enum News {
    /// Lines that tell how the search stands.
    Thought(Vec<String>),
    Decision(Move),
    /// Under an opening rule.
    Choices(Vec<Action>),
}

/// A running search. Dropping it stops it.
pub(super) struct Thinking {
    pub(super) news: mpsc::Receiver<News>,
    control: Arc<Control>,
}

impl Drop for Thinking {
    fn drop(&mut self) {
        self.control.stop();
    }
}

impl Opponent {
    /// Looks for a move in a game that goes on, for no longer than `time`.
    pub(super) fn think(&mut self, game: &Game, level: Level, time: Duration) -> Thinking {
        let ((sender, news), control) = (mpsc::channel(), Arc::new(Control::default()));
        let (time, rng) = (self.time.min(time), Random::from_rng(&mut self.rng));
        let (game, reins) = (game.clone(), Arc::clone(&control));
        let mut engine = Engine::new();
        if let Some(weights) = &self.weights {
            engine.set_weights(weights.clone());
        }
        thread::spawn(move || {
            let tell = |lines| _ = sender.send(News::Thought(lines));
            let news = match game.negotiation() {
                Some(state) => News::Choices(choose(&mut engine, state, level, time, rng, &reins)?),
                None => News::Decision(
                    Thinker::new(level, time, rng, &reins, &tell)
                        .with_engine(engine)
                        .choose(&game.board),
                ),
            };
            sender.send(news).ok()
        });
        Thinking { news, control }
    }
}

fn choose(
    engine: &mut Engine,
    state: &Negotiation,
    level: Level,
    time: Duration,
    rng: Random,
    control: &Control,
) -> Option<Vec<Action>> {
    let limits = Limits { move_time: Some(time), ..Limits::default() };
    let effort = Effort::new(engine, &limits, control).at_level(level);
    Some(Chooser { effort, rng, excluded: &[], listener: &mut |_| {} }.decide(state)?.actions)
}
