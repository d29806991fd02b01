//! What an engine writes besides its answers.

/// The first and the last lines that an engine wrote for a move.
#[derive(Default)]
pub(super) struct Messages(Vec<String>);

impl Messages {
    const FIRST: usize = 16;
    const MOST: usize = 64;
    const LONGEST: usize = 1000;

    pub(super) fn push(&mut self, line: String) {
        if line.is_empty() {
            return;
        }
        if self.0.len() == Self::MOST {
            self.0.remove(Self::FIRST);
        }
        let is_long = line.len() > Self::LONGEST;
        self.0.push(if is_long { line.chars().take(Self::LONGEST).collect() } else { line });
    }

    pub(super) fn last(&self) -> Option<&String> {
        self.0.last()
    }

    pub(super) fn take(&mut self) -> Vec<String> {
        std::mem::take(&mut self.0)
    }
}

/// As much of an engine's line as is safe and useful on a terminal.
pub(super) fn excerpt(line: &str) -> String {
    crate::text::excerpt(line, 200)
}
