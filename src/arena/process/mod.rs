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

pub(super) struct Utterance {
    /// Without padding.
    pub text: String,
    pub bytes: usize,
    pub on_stderr: bool,
    pub arrived: Instant,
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
}

impl Process {
    pub(super) fn start(words: &[String]) -> io::Result<Self> {
        let (program, arguments) = words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (family, mut child) = Family::spawn(&mut command)?;
        let (sender, output) = sync_channel(QUEUED_LINES);
        let streams = child.stdout.take().zip(child.stderr.take());
        let process = Self { child, family, output };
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
        let ending = if cfg!(windows) { "\r\n" } else { "\n" };
        if let Some(stdin) = &mut self.child.stdin {
            stdin.write_all((lines.join(ending) + ending).as_bytes()).ok();
        }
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

    /// The most memory that has been resident, in bytes; zero if the system does not tell.
    pub(super) fn peak_memory(&self) -> u64 {
        family::peak_memory(&self.child)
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
    for piece in text::pieces(BufReader::new(stream), LONGEST_LINE).map_while(Result::ok) {
        let text = piece.text.trim_matches(|it: char| it.is_whitespace() || it == '\0').to_owned();
        let line = Utterance { text, bytes: piece.raw.len(), on_stderr, arrived: Instant::now() };
        if sender.send(Heard::Line(line)).is_err() {
            return;
        }
    }
}
