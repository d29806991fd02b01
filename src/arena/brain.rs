//! The manager's side of the Gomocup protocol, for one engine in one game.
//!
//! Every game has new processes. So no game depends on an earlier one, and neither `RESTART`
//! nor `ABOUT` is ever needed.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use super::Contestant;
use super::log::Cause;
use super::messages::{Messages, excerpt};
use super::process::{Heard, Process};
use super::text::after_word;
use crate::board::{Rule, Size};
use crate::opening::OpeningRule;

/// How often a wait looks at the stop flag and the engine's memory.
const POLL: Duration = Duration::from_millis(20);
/// A wait that overruns by this much means that the runner itself was not running.
const SUSPENSION: Duration = Duration::from_millis(500);
/// The most that an engine may write for one answer.
const FLOOD_BYTES: usize = 4 << 20;
/// What a line counts for at least, so that empty ones are a flood too.
const LINE_BYTES: usize = 16;
const TIME_TO_EXIT: Duration = Duration::from_millis(500);
const UNLIMITED_MS: u128 = i32::MAX as u128;

/// Why an engine gave no answer.
pub(super) enum Failure {
    Forfeit(Cause, String),
    /// The match was stopped.
    Stopped,
    /// The runner was suspended, so its clocks are wrong.
    Suspended,
}

pub(super) struct Answer<T> {
    pub value: T,
    pub time: Duration,
}

pub(super) struct Brain<'a> {
    player: &'a Contestant,
    process: Process,
    stop: &'a AtomicBool,
    /// The match time with all increments so far.
    granted: Option<Duration>,
    used: Duration,
    last_answer: Instant,
    /// What it has written besides answers.
    pub messages: Messages,
}

impl<'a> Brain<'a> {
    pub(super) fn launch(player: &'a Contestant, stop: &'a AtomicBool) -> io::Result<Self> {
        Ok(Self {
            player,
            process: Process::start(&player.command)?,
            stop,
            granted: player.match_ms.map(Duration::from_millis),
            used: Duration::ZERO,
            last_answer: Instant::now(),
            messages: Messages::default(),
        })
    }

    /// Starts a game, off the clock.
    pub(super) fn start(
        &mut self,
        rule: Rule,
        size: Size,
        seed: Option<u64>,
    ) -> Result<(), Failure> {
        let command = match (size.width(), size.height()) {
            (width, height) if width == height => format!("START {width}"),
            (width, height) => format!("RECTSTART {width},{height}"),
        };
        self.inquire(command, "OK", "refused to start")?;
        self.process.send(&info_lines(self.player, rule, seed));
        Ok(())
    }

    /// The rules that it can open by, off the clock.
    pub(super) fn opening_rules(&mut self) -> Result<Vec<OpeningRule>, Failure> {
        let names = self.inquire("OPENING".to_owned(), "OPENING", "answered")?;
        Ok(names.split_whitespace().filter_map(|name| name.parse().ok()).collect())
    }

    /// The rest of the line that begins with the `awaited` word.
    fn inquire(
        &mut self,
        command: String,
        awaited: &str,
        refusal: &str,
    ) -> Result<String, Failure> {
        let limit = Duration::from_millis(self.player.startup_ms);
        let answer = self.exchange(&[command], limit, awaited, |line| {
            let is_refusal = ["ERROR", "UNKNOWN"].iter().any(|it| after_word(it, line).is_some());
            let refused = is_refusal.then(|| Err(format!("{refusal}: {}", excerpt(line))));
            refused.or_else(|| Some(Ok(after_word(awaited, line)?.to_owned())))
        })?;
        answer.value.map_err(|reason| Failure::Forfeit(Cause::Refusal, reason))
    }

    /// Sends `request` and runs the clock until `read` accepts a line.
    pub(super) fn ask<T>(
        &mut self,
        mut request: Vec<String>,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Answer<T>, Failure> {
        let player = self.player;
        let [tolerance, increment, pause] =
            [player.tolerance_ms, player.increment_ms, player.pause_ms].map(Duration::from_millis);
        thread::sleep(pause.saturating_sub(self.last_answer.elapsed()));

        let left = self.granted.map(|granted| granted.saturating_sub(self.used).as_millis());
        let left = left.unwrap_or(UNLIMITED_MS).min(UNLIMITED_MS);
        request.insert(0, format!("INFO time_left {left}"));
        let by_turn = player.turn_ms.map(|turn| Duration::from_millis(turn) + tolerance);
        let by_match = self.granted.map(|granted| (granted + tolerance).saturating_sub(self.used));
        let limit = by_turn.into_iter().chain(by_match).min().unwrap_or(Duration::MAX);

        let answer = self.exchange(&request, limit, "move", read)?;
        self.used += answer.time;
        self.granted = self.granted.map(|granted| granted + increment);
        Ok(answer)
    }

    /// Tells the engines to end, and gives them a moment before they are killed.
    pub(super) fn dismiss(mut brains: [Self; 2]) {
        for brain in &mut brains {
            brain.process.send(&["END".to_owned()]);
            brain.process.close_input();
        }
        for brain in &mut brains {
            brain.process.exit_status(TIME_TO_EXIT);
        }
    }

    fn exchange<T>(
        &mut self,
        request: &[String],
        limit: Duration,
        awaited: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Answer<T>, Failure> {
        let asked = Instant::now();
        self.process.send(request);
        let (mut written, mut next_check, mut awake) = (0, POLL, asked);
        loop {
            let patience = limit.saturating_sub(asked.elapsed()).min(POLL);
            let output = self.process.output.recv_timeout(patience);
            if std::mem::replace(&mut awake, Instant::now()).elapsed() > POLL + SUSPENSION {
                return Err(Failure::Suspended);
            }
            match output {
                Ok(Heard::Line(line)) => {
                    let time = line.arrived.saturating_duration_since(asked);
                    written += line.bytes.max(LINE_BYTES);
                    if time > limit {
                        return Err(timeout(awaited, limit));
                    } else if written > FLOOD_BYTES {
                        let reason = format!("wrote over {} MB for one answer", FLOOD_BYTES >> 20);
                        return Err(Failure::Forfeit(Cause::Flood, reason));
                    }
                    let can_answer = !line.on_stderr && line.arrived >= asked;
                    if can_answer && let Some(value) = read(&line.text) {
                        self.last_answer = line.arrived;
                        return self.check().map(|()| Answer { value, time });
                    }
                    self.messages.push(line.text);
                }
                Ok(Heard::Closed) => return Err(self.crash()),
                Err(_) if asked.elapsed() < limit => {}
                // A child of a dead engine can hold its output open.
                Err(_) if self.process.exit_status(Duration::ZERO).is_some() => {
                    return Err(self.crash());
                }
                Err(_) => return Err(timeout(awaited, limit)),
            }
            if asked.elapsed() >= next_check {
                next_check = asked.elapsed() + POLL;
                self.check()?;
            }
        }
    }

    fn check(&self) -> Result<(), Failure> {
        if self.stop.load(Relaxed) {
            return Err(Failure::Stopped);
        }
        match self.player.memory.map(|limit| (self.process.peak_memory(), limit)) {
            Some((used, limit)) if used > limit => {
                let reason = format!("used {used} bytes of memory, with a limit of {limit}");
                Err(Failure::Forfeit(Cause::Memory, reason))
            }
            _ => Ok(()),
        }
    }

    fn crash(&mut self) -> Failure {
        let status = self.process.exit_status(TIME_TO_EXIT);
        // A batch system signals the engine and the runner together: that is no crash.
        thread::sleep(POLL);
        if self.stop.load(Relaxed) {
            return Failure::Stopped;
        }
        for output in self.process.output.try_iter().take(FLOOD_BYTES / LINE_BYTES) {
            if let Heard::Line(line) = output {
                self.messages.push(line.text);
            }
        }
        let how = status.map_or("closed its output".to_owned(), |it| format!("ended with {it}"));
        let last = self.messages.last().map(|line| format!(" after '{}'", excerpt(line)));
        Failure::Forfeit(Cause::Crash, how + &last.unwrap_or_default())
    }
}

fn timeout(awaited: &str, limit: Duration) -> Failure {
    Failure::Forfeit(Cause::Time, format!("gave no {awaited} in {} ms", limit.as_millis()))
}

fn info_lines(player: &Contestant, rule: Rule, seed: Option<u64>) -> Vec<String> {
    let known = [
        ("rule", Some(rule.code().into())),
        // Left untold, many engines assume a few seconds a move.
        ("timeout_turn", player.turn_ms.or(player.match_ms)),
        ("timeout_match", Some(player.match_ms.unwrap_or(0))),
        ("time_increment", Some(player.increment_ms).filter(|&it| it > 0)),
        ("game_type", Some(1)),
        ("max_memory", player.memory),
        ("max_node", player.nodes),
        ("max_depth", player.depth.map(u64::from)),
        ("thread_num", player.threads.map(u64::from)),
        ("seed", seed),
    ];
    let known = known.into_iter().filter_map(|(key, value)| Some(format!("INFO {key} {}", value?)));
    known.chain(player.info.iter().map(|raw| format!("INFO {raw}"))).collect()
}
