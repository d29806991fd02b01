//! The lines of one case, both ways. Every wait has an end.

use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};
use std::{io, thread};

use super::finding::Mark;
use super::habit::Habit;
use crate::arena::Contestant;
use crate::arena::messages::excerpt;
use crate::arena::process::{FLOOD_BYTES, Heard, Process, TIME_TO_EXIT, Utterance};
use crate::arena::text::{coordinates, is_refusal, play_suggested};

/// An exchange shows this many of its first lines, and of its last.
const SHOWN: [usize; 2] = [24, 16];

/// Why a case ends early. Each text goes on from "it".
pub(super) enum Halt {
    Failed(String),
    /// With `ERROR` or `UNKNOWN`, which fails a case unless the command was optional.
    Refused(String),
    Skipped(String),
}

impl Halt {
    pub(super) fn excused(self) -> Self {
        if let Self::Refused(reason) = self { Self::Skipped(reason) } else { self }
    }
}

pub(super) type Step<T = ()> = Result<T, Halt>;

pub(super) struct Dialogue {
    pub process: Process,
    /// The first sight of each habit.
    habits: Vec<(Habit, Mark)>,
    exchange: Vec<String>,
    pause: Duration,
    asked: Instant,
    answered: Instant,
    /// Whether the last line ended with CR. Its LF may still come.
    lacks_lf: bool,
}

impl Dialogue {
    pub(super) fn open(engine: &Contestant) -> io::Result<Self> {
        let mut process = Process::start(&engine.command)?;
        process.ending = "\r\n";
        Ok(Self {
            process,
            habits: Vec::new(),
            exchange: Vec::new(),
            pause: Duration::from_millis(engine.pause_ms),
            asked: Instant::now(),
            answered: Instant::now(),
            lacks_lf: false,
        })
    }

    /// Starts the clock.
    pub(super) fn send(&mut self, lines: impl IntoIterator<Item = impl Into<String>>) {
        thread::sleep(self.pause.saturating_sub(self.answered.elapsed()));
        self.asked = Instant::now();
        self.write(&lines.into_iter().map(Into::into).collect::<Vec<_>>());
    }

    /// Sends a line while the clock runs, and gives the time on it.
    pub(super) fn interrupt(&mut self, line: &str) -> Duration {
        self.write(&[line.to_owned()]);
        self.asked.elapsed()
    }

    /// From the last request to the last answer.
    pub(super) fn time_taken(&self) -> Duration {
        self.answered.saturating_duration_since(self.asked)
    }

    /// Waits for a line that `read` accepts, until `limit` after the last request.
    pub(super) fn hear<T>(
        &mut self,
        awaited: &str,
        limit: Duration,
        read: impl Fn(&str) -> Option<T>,
    ) -> Step<T> {
        let (mut written, mut may_suggest) = (0, true);
        loop {
            let line = match self.next(limit) {
                Ok(line) => line,
                Err(RecvTimeoutError::Disconnected) => return Err(self.crash()),
                Err(RecvTimeoutError::Timeout) => {
                    let ms = limit.as_millis();
                    return Err(Halt::Failed(format!("gave no {awaited} in {ms} ms")));
                }
            };
            written += line.weight();
            if written > FLOOD_BYTES {
                return Err(Halt::Failed(format!("wrote over {} MB", FLOOD_BYTES >> 20)));
            }
            let can_answer = !line.on_stderr && line.arrived >= self.asked;
            if can_answer && let Some(value) = read(&line.text) {
                self.answered = line.arrived;
                self.look_for_padding(&line);
                return Ok(value);
            } else if !line.on_stderr && is_refusal(&line.text) {
                return Err(Halt::Refused(format!("answered '{}'", excerpt(&line.text))));
            } else if can_answer
                && let Some(play) = play_suggested(&line.text)
                && std::mem::take(&mut may_suggest)
            {
                self.notice(Habit::Suggest, "waited for PLAY".to_owned());
                self.write(&[play]);
            } else {
                self.look_for_stray(&line);
            }
        }
    }

    /// Whether the process ends within `limit` of the last request.
    pub(super) fn ends_within(&mut self, limit: Duration) -> bool {
        // An engine that is not heard could be kept from ending.
        while self.next(limit).is_ok() {}
        self.process.exit_status(limit.saturating_sub(self.asked.elapsed())).is_some()
    }

    pub(super) fn failure(&self, reason: String) -> Mark {
        Mark::Failed { reason, exchange: self.exchange.clone() }
    }

    pub(super) fn notice(&mut self, habit: Habit, reason: String) {
        if self.habits.iter().all(|seen| seen.0 != habit) {
            self.habits.push((habit, self.failure(reason)));
        }
    }

    /// Lets the engine go, and gives the habits that it has shown.
    pub(super) fn close(mut self) -> Vec<(Habit, Mark)> {
        self.send(["END"]);
        self.process.close_input();
        self.process.exit_status(TIME_TO_EXIT);
        self.habits
    }

    fn write(&mut self, lines: &[String]) {
        if !lines.is_empty() {
            self.process.send(lines);
        }
        for line in lines {
            self.record(format!("> {line}"));
        }
    }

    fn next(&mut self, limit: Duration) -> Result<Utterance, RecvTimeoutError> {
        let patience = limit.saturating_sub(self.asked.elapsed());
        let Heard::Line(line) = self.process.output.recv_timeout(patience)? else {
            return Err(RecvTimeoutError::Disconnected);
        };
        self.record_heard(&line);
        let is_late = line.arrived.saturating_duration_since(self.asked) > limit;
        if is_late { Err(RecvTimeoutError::Timeout) } else { Ok(line) }
    }

    fn crash(&mut self) -> Halt {
        let fate = self.process.fate();
        for line in self.process.unheard() {
            self.record_heard(&line);
        }
        Halt::Failed(fate)
    }

    fn record_heard(&mut self, line: &Utterance) {
        if !line.on_stderr
            && std::mem::replace(&mut self.lacks_lf, line.raw.ends_with(b"\r"))
            && line.raw != b"\n"
        {
            self.notice(Habit::BareCr, "ended a line with CR alone".to_owned());
        }
        // Of a run of messages, the last tells most.
        if is_remark(&line.text) && self.exchange.last().is_some_and(|it| is_remark(it)) {
            self.exchange.pop();
        }
        if !line.text.is_empty() {
            let stream = if line.on_stderr { "stderr: " } else { "" };
            self.record(format!("{stream}{}", excerpt(&line.text)));
        }
    }

    fn record(&mut self, line: String) {
        let [first, last] = SHOWN;
        if self.exchange.len() > first + last {
            self.exchange.remove(first);
            "...".clone_into(&mut self.exchange[first]);
        }
        self.exchange.push(line);
    }

    fn look_for_stray(&mut self, line: &Utterance) {
        if !line.text.is_empty() && !is_remark(&line.text) {
            let habit = if line.on_stderr { Habit::StandardError } else { Habit::StrayLine };
            self.notice(habit, format!("wrote '{}'", excerpt(&line.text)));
        }
    }

    fn look_for_padding(&mut self, line: &Utterance) {
        let raw = String::from_utf8_lossy(&line.raw);
        let written = raw.trim_end_matches(['\r', '\n']);
        if coordinates(&line.text).is_some_and(|stones| stones.len() == 1)
            && written.contains(|it: char| !it.is_ascii_digit() && !",-".contains(it))
        {
            self.notice(Habit::Padding, format!("wrote '{}'", excerpt(written)));
        }
    }
}

/// Piskvork skips `MESSAGE` and `DEBUG` only if a space follows.
fn is_remark(line: &str) -> bool {
    let first = line.split_once(' ').map_or(line, |(first, _)| first);
    ["MESSAGE", "DEBUG"].iter().any(|word| first.eq_ignore_ascii_case(word))
}
