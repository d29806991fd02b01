//! Several threads search the same root. They share the table, part ways by their
//! [claims](super::claims), and [vote](super::vote) on the move.

use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::worker::{Shared, Tally, Worker, Workspace};
use super::{Report, vote};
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
            // The first thread alone must find a move.
            worker.may_stop = is_helper;
            if is_helper {
                worker.parameters.reduction_allowance += worker.parameters.helper_allowance;
            }
            worker.deepen(listener)
        })
    };
    let (main, helpers) = workspaces.split_first_mut()?;
    if helpers.is_empty() {
        return work(main, false, listener);
    }
    let mut reports = thread::scope(|scope| {
        let finish = Finish(&shared.progress);
        // A helper that cannot start only makes the search slower.
        let start = |space| {
            thread::Builder::new().spawn_scoped(scope, || work(space, true, &mut |_| {})).ok()
        };
        let helpers: Vec<_> = helpers.iter_mut().filter_map(start).collect();
        let first = work(main, false, listener)?;
        drop(finish);
        let others = helpers.into_iter().filter_map(|it| it.join().expect("no helper panics"));
        Some([first].into_iter().chain(others).collect::<Vec<_>>())
    })?;
    let winner = vote::winner(&reports);
    let mut report = reports.swap_remove(winner);
    if winner != 0 {
        (report.nodes, report.time) = (shared.progress.nodes.load(Relaxed), shared.clock.elapsed());
        listener(&report);
    }
    Some(report)
}
