//! Engines for requests that may overlap.

use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use crate::search::Engine;

/// The time in which a search that has just been stopped gives its engine back.
const HANDOVER: Duration = Duration::from_millis(150);

pub(super) struct Engines {
    pub(super) threads: usize,
    pub(super) memory: usize,
    /// It is kept for its table, which serves the next position of the same game.
    idle: Mutex<Option<Engine>>,
    returned: Condvar,
}

impl Engines {
    pub(super) fn new(threads: usize, memory: usize) -> Self {
        Self { threads, memory, idle: Mutex::new(Some(Engine::new())), returned: Condvar::new() }
    }

    /// Runs `work` with the kept engine, or with a new one if another tab goes on using that.
    pub(super) fn lend<T>(&self, work: impl FnOnce(&mut Engine) -> T) -> T {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let mut slot = idle();
        if slot.is_none() {
            let waited = self.returned.wait_timeout_while(slot, HANDOVER, |it| it.is_none());
            slot = waited.unwrap_or_else(PoisonError::into_inner).0;
        }
        let mut engine = slot.take().unwrap_or_default();
        drop(slot);
        engine.set_threads(self.threads);
        engine.set_memory(self.memory);
        let result = work(&mut engine);
        *idle() = Some(engine);
        self.returned.notify_one();
        result
    }
}
