//! The computer's thinking, on a thread of its own so that input stays live.

use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use rand::SeedableRng;

use crate::analysis::Level;
use crate::games::{AnyBoard, Move, Random, Thinker};
use crate::search::Control;

pub(crate) struct Opponent {
    pub(crate) level: Level,
    pub(crate) time: Duration,
    pub(crate) rng: Random,
}

pub(super) enum News {
    /// Lines that tell how the search stands.
    Thought(Vec<String>),
    Decision(Move),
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
    /// Looks for a move in a game that goes on.
    pub(super) fn think(&mut self, board: &AnyBoard, level: Level) -> Thinking {
        let ((sender, news), control) = (mpsc::channel(), Arc::new(Control::default()));
        let (time, rng) = (self.time, Random::from_rng(&mut self.rng));
        let (board, reins) = (board.clone(), Arc::clone(&control));
        thread::spawn(move || {
            let tell = |lines| _ = sender.send(News::Thought(lines));
            let decision = Thinker::new(level, time, rng, &reins, &tell).choose(&board);
            sender.send(News::Decision(decision)).ok();
        });
        Thinking { news, control }
    }
}
