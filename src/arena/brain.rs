//! The manager's side of the Gomocup protocol, for one engine in one game.
//!
//! Every game has new processes. So no game depends on an earlier one, and neither `RESTART`
//! nor `ABOUT` is ever needed.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use super::Contestant;
use super::log::{Cause, Extremes};
use super::messages::{Messages, excerpt};
use super::process::{FLOOD_BYTES, Heard, Process, TIME_TO_EXIT};
use super::text::{after_word, is_refusal, play_suggested, start_command};
use crate::board::{Rule, Size};
use crate::opening::OpeningRule;

/// How often a wait looks at the stop flag and the engine's memory.
const POLL: Duration = Duration::from_millis(20);
/// A wait that overruns by this much means that the runner itself was not running.
const SUSPENSION: Duration = Duration::from_millis(500);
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
    least_time_left_ms: Option<i64>,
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
            least_time_left_ms: None,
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
        self.inquire(start_command(size), "OK", "refused to start")?;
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
            let refused = is_refusal(line).then(|| Err(format!("{refusal}: {}", excerpt(line))));
            refused.or_else(|| Some(Ok(after_word(awaited, line)?.to_owned())))
        })?;
        answer.value.map_err(|reason| Failure::Forfeit(Cause::Refusal, reason))
    }

    /// Sends `request` and runs the clock until `read` accepts a line.
    pub(super) fn ask<T>(
        &mut self,
        mut request: Vec<String>,
        read: impl FnMut(&str) -> Option<T>,
    ) -> Result<Answer<T>, Failure> {
        let player = self.player;
        let [tolerance, increment] =
            [player.tolerance_ms, player.increment_ms].map(Duration::from_millis);
        let left = self.granted.map(|granted| granted.saturating_sub(self.used).as_millis());
        let left = left.unwrap_or(UNLIMITED_MS).min(UNLIMITED_MS);
        request.insert(0, format!("INFO time_left {left}"));
        let by_turn = player.turn_ms.map(|turn| Duration::from_millis(turn) + tolerance);
        let by_match = self.granted.map(|granted| (granted + tolerance).saturating_sub(self.used));
        let limit = by_turn.into_iter().chain(by_match).min();

        let answer = self.exchange(&request, limit.unwrap_or(Duration::MAX), "move", read);
        let spare = match &answer {
            Ok(answer) => limit.map(|limit| limit.saturating_sub(answer.time)),
            Err(Failure::Forfeit(Cause::Time, _)) => Some(Duration::ZERO),
            Err(_) => None,
        };
        let left = spare.map(|spare| spare.as_millis() as i64 - player.tolerance_ms as i64);
        self.least_time_left_ms = self.least_time_left_ms.into_iter().chain(left).min();
        let answer = answer?;
        self.used += answer.time;
        self.granted = self.granted.map(|granted| granted + increment);
        Ok(answer)
    }

    /// Waits until the engine is ready to hear a command.
    pub(super) fn pause(&self) {
        let pause = Duration::from_millis(self.player.pause_ms);
        thread::sleep(pause.saturating_sub(self.last_answer.elapsed()));
    }

    pub(super) fn extremes(&self) -> Extremes {
        let peak_memory = self.process.peak_memory_over(0);
        Extremes { least_time_left_ms: self.least_time_left_ms, peak_memory }
    }

    /// Tells the engines to end, and gives them a moment before they are killed.
    pub(super) fn dismiss(mut brains: impl AsMut<[Self]>) {
        for brain in brains.as_mut() {
            brain.process.send(&["END".to_owned()]);
            brain.process.close_input();
        }
        for brain in brains.as_mut() {
            brain.process.exit_status(TIME_TO_EXIT);
        }
    }

    fn exchange<T>(
        &mut self,
        request: &[String],
        limit: Duration,
        awaited: &str,
        mut read: impl FnMut(&str) -> Option<T>,
    ) -> Result<Answer<T>, Failure> {
        self.pause();
        let asked = Instant::now();
        self.process.send(request);
        let (mut written, mut next_check, mut awake) = (0, POLL, asked);
        let mut may_suggest = true;
        loop {
            let patience = limit.saturating_sub(asked.elapsed()).min(POLL);
            let output = self.process.output.recv_timeout(patience);
            if std::mem::replace(&mut awake, Instant::now()).elapsed() > POLL + SUSPENSION {
                return Err(Failure::Suspended);
            }
            match output {
                Ok(Heard::Line(line)) => {
                    let time = line.arrived.saturating_duration_since(asked);
                    written += line.weight();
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
                    if can_answer
                        && let Some(play) = play_suggested(&line.text)
                        && std::mem::take(&mut may_suggest)
                    {
                        self.process.send(&[play]);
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
        if let Some(limit) = self.player.memory
            && let Some(used) = self.process.peak_memory_over(limit)
        {
            let reason = format!("used {used} bytes of memory, with a limit of {limit}");
            return Err(Failure::Forfeit(Cause::Memory, reason));
        }
        Ok(())
    }

    fn crash(&mut self) -> Failure {
        let how = self.process.fate();
        // A batch system signals the engine and the runner together: that is no crash.
        thread::sleep(POLL);
        if self.stop.load(Relaxed) {
            return Failure::Stopped;
        }
        for line in self.process.unheard() {
            self.messages.push(line.text);
        }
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
