//! How the engine leaves a manager that no longer reads.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread::sleep;
use std::time::Duration;

/// Half of the second that managers wait after `END`.
const PATIENCE: Duration = Duration::from_millis(500);

static STAYS_TO_SAVE: AtomicBool = AtomicBool::new(false);

/// Leaves it to the session to end the program, since Yixin-Board quits right after its `END`.
pub(super) fn stay_to_save() {
    STAYS_TO_SAVE.store(true, SeqCst);
}

/// What the thread that reads knows of the one that writes.
#[derive(Default)]
pub(super) struct Valve {
    is_shut: AtomicBool,
    /// Odd during a write.
    steps: AtomicUsize,
}

impl Valve {
    /// Lets no further line out.
    pub(super) fn shut(&self) {
        self.is_shut.store(true, SeqCst);
    }

    /// Runs `write`, unless the valve is shut.
    pub(super) fn pass<T>(&self, write: impl FnOnce() -> T) -> Option<T> {
        self.steps.fetch_add(1, SeqCst);
        let written = (!self.is_shut.load(SeqCst)).then(write);
        self.steps.fetch_add(1, SeqCst);
        written
    }

    /// After `END`, nothing waits for a pipe that is full and unread.
    pub(super) fn exit_when_a_write_stalls(&self) -> ! {
        loop {
            let steps = self.steps.load(SeqCst);
            sleep(PATIENCE);
            if steps % 2 == 1 && steps == self.steps.load(SeqCst) {
                std::process::exit(0);
            }
        }
    }
}

/// A deep search can go for minutes without a write that would fail.
///
/// Linux reports a closed pipe to a `poll` for no event, but macOS watches only what is asked
/// for, and its manual says that asking for `POLLHUP` is ignored. So this asks now and then
/// whether it could write.
#[cfg(unix)]
pub(super) fn exit_when_stdout_closes() {
    use rustix::event::{PollFd, PollFlags, poll};

    let stdout = std::io::stdout();
    let mut watched = [PollFd::new(&stdout, PollFlags::OUT)];
    while rustix::io::retry_on_intr(|| poll(&mut watched, None)).is_ok() {
        let is_closed = watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP);
        if is_closed && !STAYS_TO_SAVE.load(SeqCst) {
            std::process::exit(0);
        }
        sleep(PATIENCE / 2);
    }
}
