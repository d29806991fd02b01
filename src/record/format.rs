//! The formats that a record can be written in.

use super::{Origin, Record, WriteError, pos, psq, sgf};

/// A format to write. In each, games can follow one another in a file.
///
/// ```
/// # use shisan::record::{Document, Format, ReadOptions};
/// let record = Document::new(b"h8i9", &ReadOptions::default()).records().next().unwrap()?;
/// assert!(record.write(Format::Sgf)?.ends_with(";B[hh];W[ig])\n"));
/// assert!(record.write(Format::Psq)?.starts_with("Piskvorky 15x15"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Piskvork's, with names and times.
    Psq,
    /// With set-ups and comments too.
    Sgf,
    /// The moves alone, as `h8i9j10`.
    Pos,
}

impl Record {
    /// The text of a file. A last move on an occupied point is kept only in psq, and in SGF with
    /// a result: the others would not read back.
    ///
    /// # Errors
    /// If the format has no colours, and the stones do not alternate from Black.
    pub fn write(&self, format: Format) -> Result<String, WriteError> {
        self.write_from(Origin::BottomLeft, format)
    }

    pub(crate) fn write_from(&self, origin: Origin, format: Format) -> Result<String, WriteError> {
        let mut record = self.clone();
        if self.loses_last_move(format) {
            record.moves.pop();
        }
        match format {
            Format::Psq => psq::write(&record),
            Format::Sgf => Ok(sgf::write(&record)),
            Format::Pos => Ok(pos::write(&record, origin)? + "\n"),
        }
    }

    pub(crate) fn loses_last_move(&self, format: Format) -> bool {
        let keeps_it = format == Format::Psq || format == Format::Sgf && self.result.is_some();
        self.ends_illegally() && !keeps_it
    }
}
