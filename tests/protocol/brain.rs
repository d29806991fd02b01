//! An engine process.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_pbrain-shisan");
/// A wait this long is a hang. The limits that must not apply are all far longer.
const PATIENCE: Duration = Duration::from_secs(60);

/// Limits that no test outlasts.
pub const ENDLESS: &str = "INFO timeout_turn 2000000000; INFO max_node 0";
/// Four stones from which no search sees to the end.
pub const QUIET: &str = "BOARD; 3,2,1; 9,9,2; 11,3,1; 4,11,2; DONE";

pub struct Brain {
    pub process: Child,
    lines: Receiver<String>,
    /// The `MESSAGE` and `INFO` lines that have been passed over.
    pub chatter: Vec<String>,
}

impl Brain {
    /// Like Piskvork, this reads stdout and stderr from one pipe.
    pub fn launch() -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let process = Command::new(PROGRAM)
            .current_dir(std::env::temp_dir())
            .stdin(Stdio::piped())
            .stderr(writer.try_clone().unwrap())
            .stdout(writer)
            .spawn()
            .unwrap();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(reader).lines().try_for_each(|line| sender.send(line.unwrap()))
        });
        Self { process, lines, chatter: Vec::new() }
    }

    /// An engine with an empty 15×15 board and a small node limit.
    pub fn ready() -> Self {
        let mut brain = Self::launch();
        assert_eq!(brain.ask("INFO max_node 2000; START 15"), "OK");
        brain
    }

    /// An engine that Yixin-Board has greeted.
    pub fn yixin() -> Self {
        let mut brain = Self::launch();
        assert_eq!(brain.ask("yxshowinfo; START 15 15; INFO max_node 2000"), "OK");
        brain
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.process.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    /// Sends the lines of `script`, which semicolons divide.
    pub fn send(&mut self, script: &str) {
        self.write((script.replace("; ", "\r\n") + "\r\n").as_bytes());
    }

    /// The next line, or `None` once the engine has exited.
    pub fn line(&mut self) -> Option<String> {
        let line = self.lines.recv_timeout(PATIENCE);
        assert_ne!(line, Err(RecvTimeoutError::Timeout), "after {:?}", self.chatter.last());
        line.ok()
    }

    fn next_reply(&mut self) -> Option<String> {
        loop {
            let line = self.line()?;
            if !line.starts_with("MESSAGE ") && !line.starts_with("INFO ") {
                return Some(line);
            }
            self.chatter.push(line);
        }
    }

    pub fn reply(&mut self) -> String {
        self.next_reply().expect("the engine has exited")
    }

    pub fn ask(&mut self, script: &str) -> String {
        self.send(script);
        self.reply()
    }

    /// Every reply to `script`, and to whatever is unanswered before it.
    pub fn replies(&mut self, script: &str) -> Vec<String> {
        self.send(&format!("{script}; ABOUT"));
        std::iter::repeat_with(|| self.reply()).take_while(|it| !it.starts_with("name=")).collect()
    }

    /// The chatter that `script` causes. It must get no reply.
    pub fn remarks(&mut self, script: &str) -> Vec<String> {
        self.chatter.clear();
        assert_eq!(self.replies(script), [""; 0], "{script}");
        std::mem::take(&mut self.chatter)
    }

    /// Waits until a search has finished its first iteration.
    pub fn await_search(&mut self) {
        let line = self.line().unwrap();
        assert!(line.starts_with("MESSAGE depth 1 "), "{line}");
    }

    /// The word after `name` in the last report of a search.
    pub fn reported(&self, name: &str) -> &str {
        let report = self.chatter.iter().rfind(|it| it.starts_with("MESSAGE depth ")).unwrap();
        report.split(' ').skip_while(|&word| word != name).nth(1).unwrap()
    }

    /// A figure of the process's memory, such as `VmRSS`.
    #[cfg(target_os = "linux")]
    pub fn kilobytes(&self, name: &str) -> u64 {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with(name)).unwrap();
        line.split_whitespace().nth(1).unwrap().parse().unwrap()
    }

    /// The replies up to the engine's exit, which must be a success.
    pub fn last_replies(mut self) -> Vec<String> {
        let replies = std::iter::from_fn(|| self.next_reply()).collect();
        assert!(self.process.wait().unwrap().success());
        replies
    }
}

impl Drop for Brain {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

/// The number in an environment variable.
pub fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|text| text.parse().unwrap())
}

/// The point that a reply names.
#[track_caller]
pub fn point(reply: &str) -> (usize, usize) {
    let pair = reply.split_once(',').and_then(|(x, y)| x.parse().ok().zip(y.parse().ok()));
    pair.unwrap_or_else(|| panic!("{reply:?} is no move"))
}

/// The lines after `BOARD` for a drawing at the top left, in which `X` is the engine's, `O` the
/// opponent's and `#` dead. A stone of `black` comes first.
pub fn stones(black: char, drawing: &str) -> String {
    let mut stones = Vec::new();
    for (y, row) in drawing.lines().enumerate() {
        for (x, cell) in row.chars().filter(|it| !it.is_whitespace()).enumerate() {
            if let Some(field) = "XO#".find(cell) {
                stones.push((cell != black, format!("{x},{y},{}; ", field + 1)));
            }
        }
    }
    stones.sort_by_key(|&(is_later, _)| is_later);
    stones.into_iter().map(|(_, line)| line).chain(["DONE".to_owned()]).collect()
}

/// `BOARD` for a drawing, with the engine as Black.
pub fn board(drawing: &str) -> String {
    format!("BOARD; {}", stones('X', drawing))
}
