//! Bytes to text.

use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::error::quote;
use super::{ReadError, sgf};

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
    pub(super) fn detect(bytes: &[u8]) -> Self {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        Self(detector.guess(None, Utf8Detection::Allow))
    }

    pub(super) fn decode(self, bytes: &[u8]) -> String {
        self.0.decode_without_bom_handling(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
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
            let ascii = bytes.chunks_exact(2).filter(is_ascii).count();
            (ascii > bytes.len() / 8).then_some(Self(encoding))
        })
    }

    /// The one that SGF's `CA` names, if the bytes are valid in it.
    fn declared(bytes: &[u8]) -> Option<Self> {
        let start = bytes.windows(3).position(|it| it.eq_ignore_ascii_case(b"CA["))? + 3;
        let label = bytes[start..].split(|&byte| byte == b']').next()?;
        let named =
            encoding_rs::Encoding::for_label(label).filter(|it| it.is_ascii_compatible())?;
        named.decode_without_bom_handling_and_without_replacement(bytes).map(|_| Self(named))
    }
}

/// The text of a file, with `\n` for every kind of line end and no byte order marks.
pub(crate) fn decode(bytes: &[u8], chosen: Option<Encoding>) -> Result<String, ReadError> {
    let encoding = chosen.unwrap_or_else(|| Encoding::of_text_file(bytes));
    // DOS editors end a file with Ctrl-Z.
    let text = encoding.decode(bytes).trim_end_matches(['\x1a', '\0']).replace('\u{feff}', "");
    // The second byte of a Chinese character can be `\`. Read by itself, it would lose a move.
    if chosen.is_none()
        && encoding.0.is_single_byte()
        && let Some(line) = sgf::line_of_runaway_value(&text)
    {
        let name = encoding.0.name();
        let cause =
            format!("as {name}, a value swallows the next: name the encoding with --encoding");
        return Err(ReadError::at(line, cause));
    }
    Ok(text)
}
