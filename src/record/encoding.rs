//! Bytes to text, whatever encoding a file has or claims.

use std::borrow::Cow;

use encoding_rs::{BIG5, Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text of a file, with `\n` for every kind of line end and no byte order marks.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let text = match wide_encoding(bytes) {
        Some(encoding) => encoding.decode_without_bom_handling(bytes).0,
        None => str::from_utf8(bytes).map_or_else(|_| decode_legacy(bytes), Cow::Borrowed),
    };
    // DOS editors end a file with Ctrl-Z.
    let text = text.trim_end_matches(['\x1a', '\0']).replace('\u{feff}', "");
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// UTF-16 shows by its mark, or by the zero byte beside each ASCII character.
fn wide_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let is_mostly_ascii = |high: usize| {
        let is_ascii = |unit: &&[u8]| unit[high] == 0 && unit[1 - high] != 0;
        bytes.chunks_exact(2).filter(is_ascii).count() > bytes.len() / 8
    };
    match bytes {
        [0xff, 0xfe, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] => Some(UTF_16BE),
        _ if is_mostly_ascii(1) => Some(UTF_16LE),
        _ => is_mostly_ascii(0).then_some(UTF_16BE),
    }
}

/// The second byte of a Chinese character can be `]` or `\`, so a wrong guess breaks the
/// structure of an SGF file. The likeliest encoding that keeps the brackets paired wins.
fn decode_legacy(bytes: &[u8]) -> Cow<'_, str> {
    let marked = bytes.starts_with(b"\xef\xbb\xbf").then_some(UTF_8);
    let candidates = [marked.or_else(|| declared(bytes)), Some(legacy_encoding(bytes))];
    let texts = candidates
        .into_iter()
        .flatten()
        .chain([GB18030, BIG5, UTF_8, WINDOWS_1252])
        .map(|encoding| encoding.decode_without_bom_handling(bytes));
    let has_private_use = |text: &str| text.contains(|it| matches!(it, '\u{e000}'..='\u{f8ff}'));
    let best = texts.min_by_key(|(text, malformed)| {
        (unpaired_brackets(text), *malformed || has_private_use(text))
    });
    best.map(|(text, _)| text).unwrap_or_default()
}

/// The encoding that an SGF `CA` property names.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).position(|it| it.eq_ignore_ascii_case(b"CA["))? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible())
}

/// GBK or Big5, by which of them finds more of its common characters, unless most characters
/// stand alone as the accented letters of a Western name do.
pub(super) fn legacy_encoding(bytes: &[u8]) -> &'static Encoding {
    let (mut gbk, mut big5, mut western) = (0, 0, 0);
    let mut bytes = bytes.iter().copied();
    while let Some(lead) = bytes.find(|byte| !byte.is_ascii()) {
        let trail = bytes.next().unwrap_or(0);
        western += usize::from(trail.is_ascii() && (lead > 0xc6 || trail < 0x40));
        gbk += usize::from(matches!((lead, trail), (0xa1..=0xa3 | 0xb0..=0xd7, 0xa1..)));
        big5 += usize::from(matches!((lead, trail), (0xa1 | 0xa4..=0xc6, 0x40..=0x7e | 0xa1..)));
    }
    if western > gbk.max(big5) {
        WINDOWS_1252
    } else if big5 > gbk {
        BIG5
    } else {
        GB18030
    }
}

fn unpaired_brackets(text: &str) -> usize {
    let (mut open, mut unpaired) = (false, 0);
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'[' | b']' => {
                unpaired += usize::from(open == (byte == b'['));
                open = byte == b'[';
            }
            _ => {}
        }
    }
    unpaired + usize::from(open)
}
