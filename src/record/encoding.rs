//! Bytes to text.

use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, GBK, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE};

use super::error::quote;
use super::{ReadError, contest, sgf};

/// The bytes that a guess looks at, since the detector is slow.
const SAMPLE: usize = 1 << 20;

/// A character encoding, parsed from a name that web browsers know.
///
/// ```
/// use shisan::record::{Document, ReadOptions};
///
/// let mut options = ReadOptions::default();
/// options.encoding = Some("big5".parse()?);
/// let record = Document::new(b"(;PB[\xb3\x5c];B[hh])", &options).records().next().unwrap()?;
/// assert_eq!(record.black.as_deref(), Some("許"));
/// # Ok::<(), shisan::record::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = ReadError;

    fn from_str(name: &str) -> Result<Self, ReadError> {
        let known = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        let cause = || format!("{} is no encoding such as utf-8, gbk or big5", quote(name));
        known.map(Self).ok_or_else(|| ReadError::new(cause()))
    }
}

impl Encoding {
    pub(crate) const UTF_8: Self = Self(UTF_8);

    pub(crate) fn detect(bytes: &[u8]) -> Self {
        if str::from_utf8(bytes).is_ok() {
            return Self::UTF_8;
        }
        let end = encoding_rs::Encoding::ascii_valid_up_to(bytes) + SAMPLE;
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes[..end.min(bytes.len())], end >= bytes.len());
        Self(detector.guess(None, Utf8Detection::Allow))
    }

    pub(super) fn name(self) -> &'static str {
        self.0.name()
    }

    pub(crate) fn decode(self, bytes: &[u8]) -> String {
        let text = self.0.decode_without_bom_handling(bytes).0;
        if text.contains('\r') {
            text.replace("\r\n", "\n").replace('\r', "\n")
        } else {
            text.into()
        }
    }

    /// `None` if it lacks one of the characters.
    pub(super) fn encode(self, text: &str) -> Option<Vec<u8>> {
        let (bytes, used, has_lost) = self.0.encode(text);
        (used == self.0 && !has_lost).then(|| bytes.into())
    }

    fn fits(self, bytes: &[u8]) -> bool {
        self.0.decode_without_bom_handling_and_without_replacement(bytes).is_some()
    }

    fn of_text_file(bytes: &[u8]) -> Self {
        let marked = encoding_rs::Encoding::for_bom(bytes).map(|(encoding, _)| Self(encoding));
        marked.or_else(|| Self::unmarked_utf16(bytes)).unwrap_or_else(|| {
            // Editors save as UTF-8 and leave `CA` as it was.
            let detected = Self::detect(bytes);
            if detected.0 == UTF_8 { detected } else { Self::declared(bytes).unwrap_or(detected) }
        })
    }

    /// The manual promises UTF-16 without a mark, which the detector does not know. It shows by
    /// the zero byte beside each ASCII character.
    fn unmarked_utf16(bytes: &[u8]) -> Option<Self> {
        [(UTF_16LE, 1), (UTF_16BE, 0)].into_iter().find_map(|(encoding, high)| {
            let is_ascii = |unit: &&[u8]| unit[high] == 0 && unit[1 - high] != 0;
            let sample = &bytes[..bytes.len().min(SAMPLE)];
            let ascii = sample.chunks_exact(2).filter(is_ascii).count();
            (ascii > sample.len() / 8).then_some(Self(encoding))
        })
    }

    /// The one that SGF or XML names, or that the format has, if the bytes are valid in it.
    fn declared(bytes: &[u8]) -> Option<Self> {
        let after = |marker: &str| {
            let mut windows = bytes.windows(marker.len());
            let start = windows.position(|it| it.eq_ignore_ascii_case(marker.as_bytes()))?;
            Some(&bytes[start + marker.len()..])
        };
        let label = after("CA[").or_else(|| after(" encoding=\""));
        let label = label.and_then(|rest| rest.split(|byte| b"]\"".contains(byte)).next());
        let named = label.and_then(encoding_rs::Encoding::for_label);
        let named = named.or_else(|| after(contest::SIGNATURE).map(|_| GBK))?;
        Some(Self(named)).filter(|it| named.is_ascii_compatible() && it.fits(bytes))
    }
}

/// The text of a file, with `\n` for every kind of line end and no byte order marks.
pub(crate) fn decode(bytes: &[u8], chosen: Option<Encoding>) -> Result<String, ReadError> {
    let encoding = chosen.unwrap_or_else(|| Encoding::of_text_file(bytes));
    let mut text = encoding.decode(bytes);
    let is_guess = chosen.is_none() && encoding.0.output_encoding() != UTF_8;
    if is_guess && sgf::has_stray_backslash(&text) && sgf::find_tree(&text).is_some() {
        text = without_stray_backslashes(bytes, text, encoding)?;
    }
    // DOS editors end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches(['\x1a', '\0']).len());
    Ok(if text.contains('\u{feff}') { text.replace('\u{feff}', "") } else { text })
}

/// The second byte of a Chinese or Japanese character can be `\`. Read by itself, as it is in
/// `text`, it escapes what follows, and can hide a move.
fn without_stray_backslashes(
    bytes: &[u8],
    text: String,
    guess: Encoding,
) -> Result<String, ReadError> {
    let others = [SHIFT_JIS, BIG5, GBK].map(Encoding).into_iter();
    let fitting = others.filter(|other| guess.0.is_single_byte() && other.fits(bytes));
    let mut readings = fitting.map(|encoding| encoding.decode(bytes));
    if let Some(reading) = readings.find(|reading| !sgf::has_stray_backslash(reading)) {
        return Ok(reading);
    }
    let Some(line) = sgf::line_of_runaway_value(&text) else { return Ok(text) };
    let name = guess.name();
    let cause = format!("as {name}, a value swallows the next: name the encoding with --encoding");
    Err(ReadError::at(line, cause))
}
