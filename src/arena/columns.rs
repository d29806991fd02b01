//! Tables of figures, for a terminal or a page.

use std::fmt;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

/// The first row names the columns, and the first column the rows.
#[derive(Debug, Serialize)]
pub(super) struct Table(Vec<Vec<String>>);

impl Table {
    pub(super) fn new(columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let mut table = Self(Vec::new());
        table.add("", columns);
        table
    }

    pub(super) fn add(&mut self, name: &str, cells: impl IntoIterator<Item = impl Into<String>>) {
        let cells = cells.into_iter().map(Into::into);
        self.0.push([name.to_owned()].into_iter().chain(cells).collect());
    }

    fn width(&self, column: usize) -> usize {
        self.0.iter().filter_map(|row| Some(row.get(column)?.width())).max().unwrap_or(0)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in &self.0 {
            let cells = row.iter().enumerate().map(|(column, cell)| {
                let padding = " ".repeat(self.width(column) - cell.width());
                if column == 0 { cell.clone() + &padding } else { padding + cell }
            });
            writeln!(f, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        Ok(())
    }
}

pub(super) fn or_dash(cell: Option<String>) -> String {
    cell.unwrap_or_else(|| "-".to_owned())
}

/// `1,234,567`.
pub(super) fn whole(number: f64) -> String {
    indicatif::HumanCount(number.round() as u64).to_string()
}

pub(super) fn milliseconds(ms: f64) -> String {
    format!("{ms:.1} ms")
}

pub(super) fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / f64::from(1 << 20))
}
