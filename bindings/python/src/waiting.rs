//! Long work without the GIL, which Ctrl-C interrupts.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use shisan::Control;

const TIME_BETWEEN_CHECKS: Duration = Duration::from_millis(20);
/// Room for a search that fills the largest board.
const STACK_BYTES: usize = 16 << 20;

/// Runs `work` on a thread of its own, because Python handles signals only on the main one.
/// If a handler raises, this stops the control and returns without waiting.
pub(crate) fn interruptible<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Control) -> T + Send + 'static,
) -> PyResult<T> {
    let control = Arc::new(Control::default());
    let (watched, (sender, mut receiver)) = (Arc::clone(&control), mpsc::channel());
    thread::Builder::new().stack_size(STACK_BYTES).spawn(move || sender.send(work(&watched)))?;
    loop {
        // A receiver can be lent to another thread only exclusively.
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(TIME_BETWEEN_CHECKS)) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) => py.check_signals().inspect_err(|_| control.stop())?,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("the search failed through a bug in Shisan"));
            }
        }
    }
}
