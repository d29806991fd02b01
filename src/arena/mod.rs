//! Engine processes, games, schedules and statistics.
