//! Game review, balanced openings and playing levels.
