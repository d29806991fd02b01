//! The `.db` file: a count, and a key and a value for each record, bare or in an LZ4 frame.

use std::error::Error;
use std::io::{self, BufReader, BufWriter, ErrorKind, Read, Write};

use lz4_flex::frame::{BlockSize, Error as Lz4Error, FrameDecoder, FrameEncoder, FrameInfo};

use super::records::{MAX_GIB, Records, too_large};
use super::{Assessment, Book, Entry, Key, LongText, Site};
use crate::record::Encoding;

const LZ4_MAGIC: [u8; 4] = [0x04, 0x22, 0x4d, 0x18];
const METADATA_KEY: &[u8] = &[0; 3];
const METADATA: &[u8] = b"\0\0\0\0\0charset=\"UTF-8\"";
/// Most files of other kinds begin with a larger number, and are refused by it.
const MAX_RECORDS: u32 = 200_000_000;
const BUFFER: usize = 1 << 16;

#[derive(Debug, thiserror::Error)]
pub(crate) enum FormatError {
    #[error("it is damaged, or no book: {0}")]
    Damaged(String),
    #[error(transparent)]
    LongText(#[from] LongText),
    #[error(transparent)]
    Io(io::Error),
}

impl From<io::Error> for FormatError {
    fn from(error: io::Error) -> Self {
        let is_from_lz4 = error.get_ref().is_some_and(<dyn Error + Send + Sync>::is::<Lz4Error>);
        match error.kind() {
            _ if is_from_lz4 => Self::Damaged(format!("its compressed data is broken ({error})")),
            ErrorKind::UnexpectedEof => Self::Damaged("it is cut short".to_owned()),
            _ => Self::Io(error),
        }
    }
}

impl Book {
    /// `encoding` is for a file that does not say that it is UTF-8. Without it, that is guessed.
    pub(crate) fn read(
        mut input: impl Read,
        encoding: Option<Encoding>,
    ) -> Result<Self, FormatError> {
        let mut first = [0; 4];
        input.read_exact(&mut first)?;
        let (is_uncompressed, input) = (first != LZ4_MAGIC, first.chain(input));
        let content: Box<dyn Read> =
            if is_uncompressed { Box::new(input) } else { Box::new(FrameDecoder::new(input)) };
        let (mut stored, mut is_utf8) = read_records(BufReader::with_capacity(BUFFER, content))?;
        let texts = || stored.iter().map(|(_, value)| text(value)).filter(|it| !it.is_ascii());
        is_utf8 = is_utf8 || texts().next().is_none();
        let guess = || Encoding::detect(&texts().collect::<Vec<_>>().join(&b'\n'));
        let old_encoding = (!is_utf8).then(|| encoding.unwrap_or_else(guess));
        if let Some(encoding) = old_encoding {
            stored = converted(&stored, encoding)?;
        }
        let repeats = stored.sort();
        let mut book = Self { stored, is_uncompressed, old_encoding, ..Self::default() };
        for (key, value) in repeats {
            book.absorb(&Key::from_bytes(&key), &value)?;
        }
        book.mark_saved();
        Ok(book)
    }

    pub(crate) fn write(&self, output: impl Write) -> io::Result<()> {
        if self.is_uncompressed {
            return self.write_records(output);
        }
        let frame = FrameInfo::new().block_size(BlockSize::Max64KB).content_checksum(true);
        let mut encoder = FrameEncoder::with_frame_info(frame, output);
        self.write_records(&mut encoder)?;
        encoder.finish()?.flush()
    }

    fn write_records(&self, output: impl Write) -> io::Result<()> {
        let mut output = BufWriter::with_capacity(BUFFER, output);
        let count = u32::try_from(self.len() + 1).ok().filter(|&it| it <= MAX_RECORDS);
        output.write_all(&count.ok_or_else(too_large)?.to_le_bytes())?;
        let mut bytes = 0;
        for record in [(METADATA_KEY, METADATA)].into_iter().chain(self.records()) {
            for part in <[&[u8]; 2]>::from(record) {
                output.write_all(&(part.len() as u16).to_le_bytes())?;
                output.write_all(part)?;
                bytes += 2 + part.len() as u64;
            }
        }
        // A book that could not be read again must not replace one that can.
        if bytes > MAX_GIB << 30 { Err(too_large()) } else { output.flush() }
    }
}

/// Also says whether the texts are declared to be UTF-8.
fn read_records(mut input: impl Read) -> Result<(Records, bool), FormatError> {
    let damaged = |cause| Err(FormatError::Damaged(cause));
    let mut count = [0; 4];
    input.read_exact(&mut count)?;
    let count = u32::from_le_bytes(count);
    if count > MAX_RECORDS {
        return damaged(format!("it claims {count} records, and the limit is {MAX_RECORDS}"));
    }
    let (mut records, mut is_utf8) = (Records::default(), false);
    let (mut key, mut value) = (Vec::new(), Vec::new());
    for number in 1..=count {
        read_part(&mut input, &mut key)?;
        if key.is_empty() {
            continue;
        }
        read_part(&mut input, &mut value)?;
        if key == METADATA_KEY {
            is_utf8 |= String::from_utf8_lossy(&value).contains("UTF-8");
            continue;
        }
        match Site::read(&key) {
            Err(fault) => return damaged(format!("record {number} has {fault}")),
            Ok(Some(site)) if site.key().bytes() != key => {
                turn_board_texts(&mut value, &site);
                records.push(site.key().bytes(), &value)?;
            }
            Ok(_) => records.push(&key, &value)?,
        }
    }
    // This also has the checksum of the frame verified.
    if input.read(&mut [0])? > 0 {
        return damaged(format!("it goes on after its {count} records"));
    }
    Ok((records, is_utf8))
}

fn read_part(input: &mut impl Read, part: &mut Vec<u8>) -> io::Result<()> {
    let mut length = [0; 2];
    input.read_exact(&mut length)?;
    part.resize(u16::from_le_bytes(length).into(), 0);
    input.read_exact(part)
}

fn text(value: &[u8]) -> &[u8] {
    value.get(Assessment::BYTES..).unwrap_or_default()
}

/// For a record that another program has left in an orientation other than the key's.
fn turn_board_texts(value: &mut [u8], site: &Site) {
    if let Some(text) = value.get_mut(Assessment::BYTES..) {
        Entry::move_board_texts(text, |point| {
            site.size().contains(point).then(|| site.spot(point))
        });
    }
}

fn converted(old: &Records, encoding: Encoding) -> Result<Records, FormatError> {
    let mut new = Records::default();
    for (key, value) in old.iter() {
        let numbers = &value[..value.len() - text(value).len()];
        let value = [numbers, encoding.decode(text(value)).as_bytes()].concat();
        u16::try_from(value.len()).map_err(|_| LongText)?;
        new.push(key, &value)?;
    }
    Ok(new)
}
