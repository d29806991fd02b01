//! The choice of an instruction set.

#[cfg(target_arch = "aarch64")]
use super::neon::Neon;
#[cfg(target_feature = "simd128")]
use super::wasm::Simd128;
#[cfg(target_arch = "x86_64")]
use super::{avx2::Avx2, avx512::Avx512, x86::X86};

/// The instruction set that a computation runs on.
#[derive(Clone, Copy, Debug)]
pub(crate) enum CodePath {
    #[cfg(target_arch = "x86_64")]
    Avx512(X86<Avx512>),
    #[cfg(target_arch = "x86_64")]
    Avx2(X86<Avx2>),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
    #[cfg(target_feature = "simd128")]
    Simd128(Simd128),
    Portable,
}

impl CodePath {
    /// The paths that this processor supports, the fastest first.
    pub(crate) fn supported() -> impl Iterator<Item = Self> {
        let paths = [
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().filter(|_| Avx512::outruns_avx2()).map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().filter(|_| !Avx512::outruns_avx2()).map(Self::Avx512),
            #[cfg(target_arch = "aarch64")]
            Some(Self::Neon(Neon)),
            #[cfg(target_feature = "simd128")]
            Some(Self::Simd128(Simd128)),
            Some(Self::Portable),
        ];
        paths.into_iter().flatten()
    }

    /// The fastest path that this processor supports.
    pub(crate) fn detect() -> Self {
        Self::supported().next().unwrap_or(Self::Portable)
    }

    #[cfg(feature = "tools")]
    pub(crate) fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
            #[cfg(target_feature = "simd128")]
            Self::Simd128(_) => "simd128",
            Self::Portable => "portable",
        }
    }
}

/// Evaluates `$body` with `$simd` bound to the instruction set of a [`CodePath`].
macro_rules! dispatch {
    ($path:expr, $simd:ident => $body:expr) => {
        match $path {
            #[cfg(target_arch = "x86_64")]
            $crate::simd::CodePath::Avx512($simd) => $crate::simd::Simd::enter(
                $simd,
                #[inline(always)]
                || $body,
            ),
            #[cfg(target_arch = "x86_64")]
            $crate::simd::CodePath::Avx2($simd) => $crate::simd::Simd::enter(
                $simd,
                #[inline(always)]
                || $body,
            ),
            #[cfg(target_arch = "aarch64")]
            $crate::simd::CodePath::Neon($simd) => $body,
            #[cfg(target_feature = "simd128")]
            $crate::simd::CodePath::Simd128($simd) => $body,
            $crate::simd::CodePath::Portable => {
                let $simd = $crate::simd::Portable;
                $body
            }
        }
    };
}
pub(crate) use dispatch;
