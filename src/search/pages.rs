//! Zeroed memory for the table. Only here does the search ask the system for any.

/// The system hands these out one by one, as each is first used.
#[cfg(not(target_family = "wasm"))]
pub(super) type Pages = memmap2::MmapMut;

#[cfg(target_family = "wasm")]
pub(super) type Pages = Box<[u8]>;

#[cfg(not(target_family = "wasm"))]
pub(super) fn zeroed(bytes: usize) -> Option<Pages> {
    let pages = Pages::map_anon(bytes).ok()?;
    // Only a hint: small pages work too.
    #[cfg(target_os = "linux")]
    pages.advise(memmap2::Advice::HugePage).ok();
    Some(pages)
}

#[cfg(target_family = "wasm")]
pub(super) fn zeroed(bytes: usize) -> Option<Pages> {
    bytemuck::try_zeroed_slice_box(bytes).ok()
}
