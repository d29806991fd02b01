//! The formats that can be read, and their names.

use std::fmt;
use std::str::FromStr;

use super::ReadError;
use super::error::quote;

/// A format to read, parsed from its name in `docs/formats.md`. Only input that fits two needs one.
///
/// ```
/// use shisan::record::{Document, ReadOptions};
///
/// let mut options = ReadOptions::default();
/// options.format = Some("offsets".parse()?);
/// let record = Document::new(b"1,2", &options).records().next().unwrap()?;
/// assert_eq!(record.size().name(record.moves()[0].point), "i6");
/// # Ok::<(), shisan::record::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InputFormat(pub(super) Notation);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notation {
    Psq,
    List,
    Rec,
    Offsets,
    Pos,
    Sgf,
    Sav,
    YixinPos,
    RenLib,
    Xml,
    Bdt,
    WinnerFirst,
    PlayOk,
    Botzone,
    Contest,
    Link,
    Diagram,
    Quintet,
}

const NAMES: [(&str, Notation); 18] = [
    ("psq", Notation::Psq),
    ("list", Notation::List),
    ("rec", Notation::Rec),
    ("offsets", Notation::Offsets),
    ("pos", Notation::Pos),
    ("sgf", Notation::Sgf),
    ("sav", Notation::Sav),
    ("yixin-pos", Notation::YixinPos),
    ("lib", Notation::RenLib),
    ("xml", Notation::Xml),
    ("bdt", Notation::Bdt),
    ("winner-first", Notation::WinnerFirst),
    ("playok", Notation::PlayOk),
    ("botzone", Notation::Botzone),
    ("contest", Notation::Contest),
    ("link", Notation::Link),
    ("diagram", Notation::Diagram),
    ("quintet", Notation::Quintet),
];

impl InputFormat {
    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        NAMES.iter().map(|it| it.0)
    }
}

impl FromStr for InputFormat {
    type Err = ReadError;

    fn from_str(name: &str) -> Result<Self, ReadError> {
        let known = NAMES.iter().find(|it| it.0.eq_ignore_ascii_case(name));
        known.map(|it| Self(it.1)).ok_or_else(|| {
            let names = Self::names().collect::<Vec<_>>().join(", ");
            ReadError::new(format!("{} is none of the formats {names}", quote(name)))
        })
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        NAMES.iter().filter(|it| it.1 == *self).try_for_each(|it| f.write_str(it.0))
    }
}
