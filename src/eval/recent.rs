//! Hidden layers that the search is likely to ask for again.

use bytemuck::Zeroable;

use super::head::Hidden;
use crate::simd::prefetch;

const SLOTS: usize = 1 << 13;
/// The slot of the position that was evaluated last. Its moves are often ranked next, but most
/// such positions are leaves, which would only push others out.
const LAST_EVALUATED: usize = SLOTS;

/// The layers of positions, by key. Each iteration ranks the moves of the same positions again.
#[derive(Zeroable)]
#[repr(C, align(64))]
pub(super) struct RecentLayers {
    layers: [Hidden; SLOTS + 1],
    keys: [u64; SLOTS + 1],
}

impl RecentLayers {
    pub(super) fn clear(&mut self) {
        self.keys.fill(0);
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        prefetch(&self.layers[slot(key)]);
        prefetch(&self.keys[slot(key)]);
    }

    #[inline(always)]
    pub(super) fn get(&self, key: u64) -> Option<Hidden> {
        // A key of zero marks an empty slot.
        let is_there = |slot: &usize| key != 0 && self.keys[*slot] == key;
        [LAST_EVALUATED, slot(key)].into_iter().find(is_there).map(|slot| self.layers[slot])
    }

    #[inline(always)]
    pub(super) fn keep_evaluated(&mut self, key: u64, layer: Hidden) {
        (self.keys[LAST_EVALUATED], self.layers[LAST_EVALUATED]) = (key, layer);
    }

    #[inline(always)]
    pub(super) fn keep_ranked(&mut self, key: u64, layer: Hidden) {
        (self.keys[slot(key)], self.layers[slot(key)]) = (key, layer);
    }
}

#[inline(always)]
fn slot(key: u64) -> usize {
    key as usize % SLOTS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layer_is_found_by_its_own_key_until_another_takes_its_place() {
        let mut recent: Box<RecentLayers> = bytemuck::zeroed_box();
        let (key, rival) = (7, 7 + SLOTS as u64);
        assert_eq!([0, key].map(|key| recent.get(key)), [None; 2]);
        recent.keep_ranked(key, [1; _]);
        assert_eq!(recent.get(rival), None);
        recent.keep_evaluated(rival, [2; _]);
        assert_eq!([key, rival].map(|key| recent.get(key)), [Some([1; _]), Some([2; _])]);
        recent.keep_ranked(rival, [2; _]);
        assert_eq!(recent.get(key), None);
        recent.clear();
        assert_eq!(recent.get(rival), None);
    }
}
