//! The positions that some thread is searching now. Another thread that comes to one goes on to
//! the next move and returns later, when the table has the answer.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const SLOTS: usize = 1 << 10;

/// A race or a shared slot only makes two threads do the same work.
pub(super) struct Claims([AtomicU64; SLOTS]);

/// The right to search a position. It ends when it is dropped. The default holds nobody back.
#[derive(Default)]
pub(super) struct Claim<'a>(Option<&'a AtomicU64>);

impl Claims {
    pub(super) fn new() -> Self {
        Self([const { AtomicU64::new(0) }; SLOTS])
    }

    /// Claims the position with this key, unless another thread has.
    #[inline(always)]
    pub(super) fn claim(&self, key: u64) -> Option<Claim<'_>> {
        let slot = &self.0[key as usize % SLOTS];
        (slot.swap(key, Relaxed) != key).then(|| Claim(Some(slot)))
    }
}

impl Drop for Claim<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(slot) = self.0 {
            slot.store(0, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_is_taken_until_its_claim_ends() {
        let claims = Claims::new();
        let first = claims.claim(7).unwrap();
        assert!(claims.claim(7).is_none() && claims.claim(7).is_none());
        assert!(claims.claim(8).is_some());
        drop(first);
        assert!(claims.claim(7).is_some());
    }
}
