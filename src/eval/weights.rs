//! Network weights, and their file: a 64-byte header, the heads, and the pattern rows.
//!
//! The file is the memory image, so the embedded weights are used where they lie.

use std::borrow::Cow;

use bytemuck::{Pod, Zeroable, cast_slice, pod_collect_to_vec, pod_read_unaligned};

use super::features::Features;
use super::head::Head;
use super::pattern::Sight;
use super::shape::{FEATURES, HIDDEN, REGIONS, SUMMARY};
use crate::board::{Colour, Rule};
use crate::simd::addressed;

#[cfg(target_endian = "big")]
compile_error!("the embedded weights are little-endian");

const MAGIC: [u8; 16] = *b"shisan network\n\0";
const VERSION: u32 = 2;
const SHAPE: [u32; 4] = [FEATURES as u32, REGIONS as u32, SUMMARY as u32, HIDDEN as u32];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 16],
    version: u32,
    /// CRC-32 of all that follows this field.
    checksum: u32,
    rule: u32,
    /// Zeros in version 1.
    shape: [u32; SHAPE.len()],
    reserved: [u32; 5],
}

const CHECKED_FROM: usize = std::mem::offset_of!(Header, rule);

fn bytes_of_head(version: u32) -> usize {
    if version == 1 { std::mem::offset_of!(Head, spreads) } else { size_of::<Head>() }
}

/// Why a file of weights was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// The file is something else.
    #[error("this is not a file of Shisan weights")]
    NotWeights,
    /// The file comes from a later release.
    #[error("the weights have format version {0}, and this release reads up to {VERSION}")]
    UnknownVersion(u32),
    /// The file was cut short or changed.
    #[error("the weights are damaged: their length or checksum is wrong")]
    Damaged,
    /// The file comes from a build whose network has other widths.
    #[error("the weights are for a network of another shape than this build's")]
    OtherShape,
}

/// The network for one rule. The two caro rules share theirs.
#[derive(Clone)]
pub(crate) struct Weights {
    rule: Rule,
    /// One for both colours, or in renju one for each.
    heads: Cow<'static, [Head]>,
    /// Likewise one table or two.
    rows: Cow<'static, [Features]>,
}

#[repr(C, align(64))]
struct Aligned<T: ?Sized>(T);

macro_rules! embed {
    ($name:literal) => {{
        static FILE: &Aligned<[u8]> =
            &Aligned(*include_bytes!(concat!("../../assets/", $name, ".weights")));
        &FILE.0
    }};
}

impl Weights {
    /// The rule whose network plays `rule`.
    pub(crate) fn family(rule: Rule) -> Rule {
        if rule.has_caps() { Rule::Caro } else { rule }
    }

    /// The colours that have weights of their own. Any other uses Black's.
    pub(crate) fn colours(rule: Rule) -> &'static [Colour] {
        if rule == Rule::Renju { &Colour::BOTH } else { &[Colour::Black] }
    }

    pub(super) fn embedded_file(rule: Rule) -> &'static [u8] {
        match rule {
            Rule::Freestyle => embed!("freestyle"),
            Rule::Standard => embed!("standard"),
            Rule::Renju => embed!("renju"),
            Rule::Caro | Rule::CaroOverline => embed!("caro"),
        }
    }

    pub(crate) fn embedded(rule: Rule) -> Self {
        let body = &Self::embedded_file(rule)[size_of::<Header>()..];
        let (heads, rows) = body.split_at(body.len() - Self::bytes_of_rows(rule));
        let rule = Self::family(rule);
        Self { rule, heads: cast_slice(heads).into(), rows: cast_slice(rows).into() }
    }

    pub(crate) fn from_bytes(file: &[u8]) -> Result<Self, WeightsError> {
        if !file.starts_with(&MAGIC) {
            return Err(WeightsError::NotWeights);
        }
        let (header, body) =
            file.split_at_checked(size_of::<Header>()).ok_or(WeightsError::Damaged)?;
        let header: Header = pod_read_unaligned(header);
        if !(1..=VERSION).contains(&header.version) {
            return Err(WeightsError::UnknownVersion(header.version));
        }
        if crc32fast::hash(&file[CHECKED_FROM..]) != header.checksum {
            return Err(WeightsError::Damaged);
        }
        if header.version > 1 && header.shape != SHAPE {
            return Err(WeightsError::OtherShape);
        }
        let head_bytes = bytes_of_head(header.version);
        let length = |rule| Self::colours(rule).len() * head_bytes + Self::bytes_of_rows(rule);
        let rule = Rule::ALL
            .into_iter()
            .find(|&rule| Self::family(rule).code() == header.rule)
            .filter(|&rule| body.len() == length(rule))
            .ok_or(WeightsError::Damaged)?;
        let (heads, rows) = body.split_at(body.len() - Self::bytes_of_rows(rule));
        // What an older head lacks is zero, which gives the usual spreads.
        let heads = heads.chunks(head_bytes).flat_map(pod_collect_to_vec::<u8, Head>);
        Ok(Self::new(rule, heads.collect(), pod_collect_to_vec(rows)))
    }

    pub(crate) fn new(rule: Rule, heads: Vec<Head>, rows: Vec<Features>) -> Self {
        Self { rule: Self::family(rule), heads: heads.into(), rows: rows.into() }
    }

    /// Weights without spreads keep version 1, as games and checkpoints know their weights by a
    /// checksum of these bytes.
    #[cfg(any(test, feature = "tools"))]
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let has_spreads = self.heads.iter().any(|head| head.spreads != [[0; HIDDEN]; 2]);
        let (version, shape) = if has_spreads { (VERSION, SHAPE) } else { (1, [0; _]) };
        let rule = self.rule.code();
        let mut header = Header { magic: MAGIC, version, rule, shape, ..Header::zeroed() };
        let heads = self.heads.iter().map(|it| &bytemuck::bytes_of(it)[..bytes_of_head(version)]);
        let body = heads.chain([cast_slice(&self.rows)]).collect::<Vec<_>>().concat();
        let checked = [&bytemuck::bytes_of(&header)[CHECKED_FROM..], &body].concat();
        header.checksum = crc32fast::hash(&checked);
        [bytemuck::bytes_of(&header), &body].concat()
    }

    fn bytes_of_rows(rule: Rule) -> usize {
        let rows = Self::colours(rule).iter().map(|&colour| Sight::of(rule, colour).rows());
        rows.sum::<usize>() * size_of::<Features>()
    }

    pub(crate) fn rule(&self) -> Rule {
        self.rule
    }

    pub(crate) fn plays(&self, rule: Rule) -> bool {
        self.rule == Self::family(rule)
    }

    #[inline(always)]
    pub(crate) fn head(&self, side: Colour) -> &Head {
        addressed(&self.heads[self.head_index(side)])
    }

    #[inline(always)]
    pub(super) fn head_index(&self, side: Colour) -> usize {
        side.index().min(self.heads.len() - 1)
    }

    /// The rows for the patterns of `colour`, each with that colour's half first.
    #[inline(always)]
    pub(crate) fn rows(&self, colour: Colour) -> &[Features] {
        let count = Sight::of(self.rule, colour).rows();
        match colour {
            Colour::Black => &self.rows[..count],
            Colour::White => &self.rows[self.rows.len() - count..],
        }
    }
}
