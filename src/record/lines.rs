//! What the formats of one item to a line share.

/// A line that is neither blank nor a `#` comment, without its padding.
#[derive(Clone, Copy)]
pub(super) struct DataLine<'a> {
    pub(super) number: usize,
    pub(super) text: &'a str,
}

pub(super) fn lines(text: &str) -> impl Iterator<Item = DataLine<'_>> + Clone {
    text.lines()
        .zip(1..)
        .map(|(text, number)| DataLine { number, text: text.trim_matches(is_separator) })
        .filter(|line| !line.text.is_empty() && !is_comment(line.text))
}

/// A spreadsheet's `#REF!` or `#N/A` stands for a lost number, and must not pass as a comment.
fn is_comment(text: &str) -> bool {
    let is_error = |field: &str| field.ends_with(['!', '?']) || field == "#N/A";
    text.starts_with('#') && !fields(text).next().is_some_and(is_error)
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '"' | '，')
}

/// The words of a line, however they are separated or quoted.
pub(super) fn fields(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|field| !field.is_empty())
}

pub(super) fn integer(field: &str) -> Option<i64> {
    // Word processors write a minus sign for a hyphen.
    field.strip_prefix('−').map_or_else(|| field.parse(), |rest| format!("-{rest}").parse()).ok()
}

impl DataLine<'_> {
    /// How many integers the line holds, if it holds nothing else.
    pub(super) fn integers(self) -> Option<usize> {
        fields(self.text).try_fold(0, |count, field| integer(field).map(|_| count + 1))
    }

    /// The line's only field, if that is an integer.
    pub(super) fn lone_integer(self) -> Option<i64> {
        integer(self.text)
    }

    /// Whether it is what is left of an `x,y`: one of its first two cells is a coordinate.
    pub(super) fn is_spoilt_move(self) -> bool {
        let mut cells = self.text.split([',', ';', '\t']).take(2);
        cells.any(|cell| integer(cell.trim_matches(is_separator)).is_some_and(|it| it < 100))
    }

    /// The first two fields, if both are integers. In `8,,250` the second is missing.
    pub(super) fn pair(self) -> Option<(i64, i64)> {
        let has_gap = self.text.split([',', ';']).nth(1).is_some_and(|cell| cell.trim().is_empty());
        let mut numbers = fields(self.text).map(integer);
        numbers.next()?.zip(numbers.next()?).filter(|_| !has_gap)
    }
}

/// A name or a remark, unless it is left blank or is the `?` of one that is not known.
pub(super) fn stated(text: &str) -> Option<String> {
    Some(text.trim()).filter(|text| !matches!(*text, "" | "?")).map(str::to_owned)
}

/// The column and the row of each move of `7786`, or the first text that is no such move.
pub(super) fn hex_pairs(mut text: &str) -> impl Iterator<Item = Result<(&str, [usize; 2]), &str>> {
    std::iter::from_fn(move || {
        let mut digits = text.chars().map(|it| Some(it.to_digit(16)? as usize));
        let Some((x, y)) = digits.next()?.zip(digits.next().flatten()) else {
            return Some(Err(std::mem::take(&mut text)));
        };
        let name;
        (name, text) = text.split_at(2);
        Some(Ok((name, [x, y])))
    })
}

/// Numbers the lines at places that never go back.
pub(super) struct LineCounter<'a> {
    text: &'a [u8],
    passed: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    pub(super) const fn new(text: &'a str) -> Self {
        Self { text: text.as_bytes(), passed: 0, line: 1 }
    }

    pub(super) fn at(&mut self, offset: usize) -> usize {
        let offset = offset.clamp(self.passed, self.text.len());
        let between = &self.text[std::mem::replace(&mut self.passed, offset)..offset];
        self.line += between.split(|&byte| byte == b'\n').count() - 1;
        self.line
    }
}
