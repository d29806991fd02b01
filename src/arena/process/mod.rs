//! An engine's process: its lines, its memory and its end.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod family;

use std::io::{self, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use family::Family;

use crate::text;

/// A longer line arrives in pieces.
const LONGEST_LINE: usize = 16 << 10;
/// An engine that is further ahead than this many lines waits for the runner.
const QUEUED_LINES: usize = 1024;
/// The most that an engine may write for one answer.
pub(super) const FLOOD_BYTES: usize = 4 << 20;
/// What a line counts for at least, so that empty ones are a flood too.
const LINE_BYTES: usize = 16;
/// How long the Gomocup judge waits after `END`.
pub(super) const TIME_TO_EXIT: Duration = Duration::from_millis(500);

pub(super) struct Utterance {
    /// Without padding.
    pub text: String,
    /// As it was written, with its ending.
    pub raw: Vec<u8>,
    pub on_stderr: bool,
    pub arrived: Instant,
}

impl Utterance {
    /// What it counts towards [`FLOOD_BYTES`].
    pub(super) fn weight(&self) -> usize {
        self.raw.len().max(LINE_BYTES)
    }
}

pub(super) enum Heard {
    Line(Utterance),
    /// Standard output has ended.
    Closed,
}

/// Dropping this kills the process and all that it started.
pub(super) struct Process {
    child: Child,
    family: Family,
    pub output: Receiver<Heard>,
    /// What follows each line that is sent.
    pub ending: &'static str,
}

impl Process {
    pub(super) fn start(words: &[String]) -> io::Result<Self> {
        let (program, arguments) = words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (family, mut child) = Family::spawn(&mut command)?;
        let (sender, output) = sync_channel(QUEUED_LINES);
        let streams = child.stdout.take().zip(child.stderr.take());
        let ending = if cfg!(windows) { "\r\n" } else { "\n" };
        let process = Self { child, family, output, ending };
        let (stdout, stderr) = streams.ok_or(io::ErrorKind::BrokenPipe)?;
        let error_sender = sender.clone();
        thread::Builder::new().spawn(move || forward(stderr, true, &error_sender))?;
        thread::Builder::new().spawn(move || {
            forward(stdout, false, &sender);
            sender.send(Heard::Closed).ok();
        })?;
        Ok(process)
    }

    /// A whole game's commands fit in the pipe, so this never waits. A dead engine is noticed
    /// when its answer is due.
    pub(super) fn send(&mut self, lines: &[String]) {
        if let Some(stdin) = &mut self.child.stdin {
            stdin.write_all((lines.join(self.ending) + self.ending).as_bytes()).ok();
        }
    }

    /// The lines that have arrived and were not yet heard.
    pub(super) fn unheard(&self) -> Vec<Utterance> {
        let arrived = self.output.try_iter().take(QUEUED_LINES);
        arrived
            .filter_map(|it| if let Heard::Line(line) = it { Some(line) } else { None })
            .collect()
    }

    /// What became of a process whose output has ended.
    pub(super) fn fate(&mut self) -> String {
        let status = self.exit_status(TIME_TO_EXIT);
        status.map_or("closed its output".to_owned(), |status| format!("ended with {status}"))
    }

    pub(super) fn close_input(&mut self) {
        self.child.stdin = None;
    }

    /// The exit status, if the process ends within `patience`.
    pub(super) fn exit_status(&mut self, patience: Duration) -> Option<ExitStatus> {
        let start = Instant::now();
        loop {
            let status = self.child.try_wait().ok()?;
            if status.is_some() || start.elapsed() >= patience {
                return status;
            }
            thread::sleep(Duration::from_micros(200) + start.elapsed() / 4);
        }
    }

    /// The most memory that has been resident, in bytes, if it is over `least` and the system
    /// tells. The higher `least`, the cheaper the answer.
    pub(super) fn peak_memory_over(&self, least: u64) -> Option<u64> {
        Some(family::peak_memory(&self.child, least)).filter(|&bytes| bytes > least)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.family.kill();
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn forward(stream: impl Read, on_stderr: bool, sender: &SyncSender<Heard>) {
    for piece in text::pieces(BufReader::new(stream), LONGEST_LINE, b"\r\n").map_while(Result::ok) {
        let text = piece.text.trim_matches(|it: char| it.is_whitespace() || it == '\0').to_owned();
        let line = Utterance { text, raw: piece.raw, on_stderr, arrived: Instant::now() };
        if sender.send(Heard::Line(line)).is_err() {
            return;
        }
    }
}
