//! Lazy SMP: helpers search the same root, and help by filling the table.

use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::Report;
use super::worker::{Shared, Tally, Worker, Workspace};
use crate::simd::{CodePath, dispatch};

/// WebAssembly cannot start a thread.
pub(crate) const MAX_THREADS: usize = if cfg!(target_family = "wasm") { 1 } else { 256 };

/// Ends the helpers even if the main thread panics.
struct Finish<'a>(&'a Tally);

impl Drop for Finish<'_> {
    fn drop(&mut self) {
        self.0.finished.store(true, Relaxed);
    }
}

/// Searches with a thread for each workspace. The caller's thread is the first.
pub(super) fn search(
    path: CodePath,
    shared: &Shared,
    workspaces: &mut [Workspace],
    listener: &mut dyn FnMut(&Report),
) -> Option<Report> {
    let work = |space: &mut Workspace, is_helper, listener: &mut dyn FnMut(&Report)| {
        dispatch!(path, simd => {
            let mut worker = Worker::new(simd, shared, space);
            // Nobody needs a helper's move, so nobody waits for one.
            worker.may_stop = is_helper;
            worker.deepen(listener)
        })
    };
    let (main, helpers) = workspaces.split_first_mut()?;
    if helpers.is_empty() {
        return work(main, false, listener);
    }
    thread::scope(|scope| {
        let _finish = Finish(&shared.progress);
        for space in helpers {
            // A helper that cannot start only makes the search slower.
            thread::Builder::new().spawn_scoped(scope, || work(space, true, &mut |_| {})).ok();
        }
        work(main, false, listener)
    })
}
