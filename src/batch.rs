//! Work on several cores whose results are wanted in order, each as soon as it is ready.

use std::collections::BTreeMap;
use std::sync::mpsc;

use rayon::iter::{ParallelBridge, ParallelIterator};

/// Room for a search that fills the largest board.
const STACK_BYTES: usize = 16 << 20;

/// Runs `work` on each item, on `threads` threads or on every core, and gives the results to
/// `deliver` in the order of the items. An error from `deliver` ends the run.
pub(crate) fn in_order<T: Sync, R: Send>(
    items: &[T],
    threads: Option<u16>,
    work: impl Fn(&T) -> R + Sync,
    mut deliver: impl FnMut(&T, R) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let threads = threads.map_or(0, |threads| items.len().clamp(1, threads.into()));
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build()?;
    let (sender, receiver) = mpsc::channel();
    let work = &work;
    pool.in_place_scope(|scope| {
        scope.spawn(move |_| {
            let items = items.iter().enumerate().par_bridge();
            // Sending fails once nobody listens, and that stops the work.
            items.try_for_each(|(index, item)| sender.send((index, work(item))).ok());
        });
        let (mut waiting, mut next) = (BTreeMap::new(), 0);
        for (index, result) in receiver {
            waiting.insert(index, result);
            while let Some(result) = waiting.remove(&next) {
                deliver(&items[next], result)?;
                next += 1;
            }
        }
        Ok(())
    })
}
