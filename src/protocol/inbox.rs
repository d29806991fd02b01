//! The commands that wait their turn, and what they do to a search meanwhile.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use web_time::Instant;

use super::clock::{ManagerClock, UNLIMITED};
use super::command::Command;
use super::dialect::Dialect;
use super::settings::Setting;
use crate::search::Control;

/// With this many commands waiting, the rest stay in the pipe.
const CAPACITY: usize = 16_384;

#[derive(Default)]
pub(super) struct Inbox {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    waiting: VecDeque<(Command, Instant)>,
    is_closed: bool,
    /// The latest search, for as long as the next command can reach it.
    search: Option<Running>,
    /// Whether input has arrived since that search began.
    has_new_input: bool,
}

struct Running {
    control: Arc<Control>,
    phase: Phase,
}

#[derive(Clone, Copy)]
enum Phase {
    Pondering,
    /// No command waits for it to end.
    Thinking(ManagerClock, Dialect),
    /// Commands wait, but `yxstop` may pass them: to undo a move, Yixin-Board sends the new board
    /// and only then stops the search.
    Superseded,
}

impl Running {
    /// Lets `command` act. Gives the search back unless later commands must wait behind this one.
    fn hear(mut self, command: &Command) -> Option<Self> {
        match (command, &mut self.phase) {
            (Command::Stop, _) | (_, Phase::Pondering) | (Command::End, Phase::Thinking(..)) => {
                self.control.stop();
            }
            (Command::Info(Setting::Time(limit)), Phase::Thinking(clock, _)) => {
                clock.set(*limit);
                self.control.retime(Some(clock.turn), Some(clock.left().unwrap_or(UNLIMITED)));
                if clock.turn.is_zero() {
                    self.control.stop();
                }
            }
            (
                Command::Remark(_)
                | Command::Malformed(_)
                | Command::Unknown(_)
                | Command::Database(_),
                _,
            ) => {}
            (_, Phase::Thinking(_, Dialect::Yixin) | Phase::Superseded) if !command.searches() => {
                self.phase = Phase::Superseded;
            }
            _ => return None,
        }
        Some(self)
    }
}

impl Inbox {
    pub(super) fn push(&self, command: Command) {
        let arrived = Instant::now();
        let mut state = self.wait_while(|state| state.waiting.len() >= CAPACITY);
        state.search = state.search.take().and_then(|search| search.hear(&command));
        state.waiting.push_back((command, arrived));
        self.changed.notify_all();
    }

    pub(super) fn note_input(&self) {
        self.lock().has_new_input = true;
    }

    /// Whether the latest input arrived during a search that it can still stop.
    pub(super) fn input_came_during_search(&self) -> bool {
        let state = self.lock();
        state.has_new_input
            && matches!(state.search, Some(Running { phase: Phase::Thinking(..), .. }))
    }

    /// Marks the end of the input. Only pondering stops for it.
    pub(super) fn close(&self) {
        let mut state = self.lock();
        state.is_closed = true;
        if let Some(Running { control, phase: Phase::Pondering }) = &state.search {
            control.stop();
        }
        self.changed.notify_all();
    }

    /// Waits for the next command, and gives it with the time of its arrival.
    pub(super) fn pop(&self) -> Option<(Command, Instant)> {
        let mut state = self.wait_while(|state| state.waiting.is_empty() && !state.is_closed);
        state.search = None;
        self.changed.notify_all();
        state.waiting.pop_front()
    }

    /// The control for a search that is about to begin. Commands already here act on it too.
    pub(super) fn begin_search(&self, clock: ManagerClock, dialect: Dialect) -> Arc<Control> {
        let control = Arc::new(Control::default());
        let search =
            Running { control: Arc::clone(&control), phase: Phase::Thinking(clock, dialect) };
        let mut state = self.lock();
        state.has_new_input = false;
        state.search = state.waiting.iter().try_fold(search, |search, (it, _)| search.hear(it));
        control
    }

    /// The control for a search that any command ends, unless one is already here.
    pub(super) fn begin_pondering(&self) -> Option<Arc<Control>> {
        let mut state = self.lock();
        (state.waiting.is_empty() && !state.is_closed).then(|| {
            let control = Arc::new(Control::default());
            state.search = Some(Running { control: Arc::clone(&control), phase: Phase::Pondering });
            control
        })
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while(&self, condition: fn(&mut State) -> bool) -> MutexGuard<'_, State> {
        self.changed.wait_while(self.lock(), condition).unwrap_or_else(PoisonError::into_inner)
    }
}
