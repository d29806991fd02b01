//! The cases of the clock and of memory.

use std::thread;
use std::time::Duration;

use super::Case;
use super::dialogue::{Halt, Step};
use super::finding::Force::{Advice, Requirement};
use super::finding::{CLI, JUDGE, PISKVORK, QPISKVORK};
use super::habit::Habit;
use super::trial::Trial;
use crate::arena::columns::megabytes;
use crate::arena::text;

/// Gomocup's usual time for a move.
const TURN_MS: u64 = 30_000;
/// A whole game gets the time of this many moves.
const MOVES_ON_THE_CLOCK: u64 = 10;
const LITTLE_MEMORY: u64 = 70 << 20;

pub(super) const WHOLE_GAME: &str = "clock-game";
pub(super) const CASES: [Case; 8] = [
    Case(Requirement, "clock-turn", "moves within timeout_turn", &[PISKVORK, JUDGE, CLI], turn),
    Case(Requirement, "clock-zero", "moves at once under timeout_turn 0", &[PISKVORK], zero),
    Case(Requirement, "clock-left", "moves within time_left", &[PISKVORK, JUDGE, CLI], left),
    Case(Requirement, "clock-negative", "moves when time_left is negative", &[PISKVORK], negative),
    Case(Requirement, WHOLE_GAME, "lasts a game", &[PISKVORK, JUDGE, CLI, QPISKVORK], game),
    Case(Advice, "clock-hurry", "stops a search at timeout_turn 0", &[PISKVORK], hurry),
    Case(Requirement, "memory", "stays within max_memory", &[PISKVORK, JUDGE], memory),
    Case(Advice, "memory-little", "stays within a max_memory of 70 MB", &[PISKVORK], little_memory),
];

/// Without a match clock.
fn turn(trial: &mut Trial) -> Step {
    trial.start()?;
    trial.inform(0);
    trial.due_ms = Some(trial.turn_ms);
    trial.think()?;
    trial.reply()
}

fn zero(trial: &mut Trial) -> Step {
    trial.turn_ms = 0;
    turn(trial)
}

fn with_time_left(trial: &mut Trial, ms: i64) -> Step {
    trial.turn_ms = TURN_MS;
    trial.prepare()?;
    tell_time_left(trial, ms);
    trial.think()
}

fn tell_time_left(trial: &mut Trial, ms: i64) {
    trial.dialogue.send([format!("INFO time_left {ms}")]);
    trial.due_ms = Some(ms.max(0) as u64);
}

fn left(trial: &mut Trial) -> Step {
    with_time_left(trial, trial.turn_ms as i64)
}

fn negative(trial: &mut Trial) -> Step {
    with_time_left(trial, -1)
}

fn game(trial: &mut Trial) -> Step {
    let clock = MOVES_ON_THE_CLOCK * trial.turn_ms;
    trial.turn_ms = TURN_MS;
    trial.start()?;
    trial.inform(clock);
    tell_time_left(trial, clock as i64);
    trial.think()?;
    let mut used = trial.dialogue.time_taken();
    while trial.position.outcome().is_none() && used <= trial.with_tolerance(clock) {
        tell_time_left(trial, clock as i64 - used.as_millis() as i64);
        trial.reply()?;
        used += trial.dialogue.time_taken();
    }
    let reason = format!("used {} ms of {clock}", used.as_millis());
    if used > trial.with_tolerance(clock) {
        return Err(Halt::Failed(reason));
    } else if used > Duration::from_millis(clock) {
        trial.dialogue.notice(Habit::Overdraft, reason);
    }
    Ok(())
}

/// Piskvork's "move now".
fn hurry(trial: &mut Trial) -> Step {
    let wait = Duration::from_millis(trial.turn_ms);
    trial.turn_ms = TURN_MS;
    trial.prepare()?;
    trial.position = trial.quiet_opening(4);
    trial.dialogue.send(text::board_command(&trial.position));
    thread::sleep(wait);
    trial.due_ms = Some(trial.dialogue.interrupt("INFO timeout_turn 0").as_millis() as u64);
    trial.hear_move().map(drop)
}

fn memory(trial: &mut Trial) -> Step {
    trial.turn_ms *= 3;
    trial.prepare()?;
    trial.think()?;
    match trial.dialogue.process.peak_memory_over(0) {
        None => Err(Halt::Skipped("cannot be measured on this system".to_owned())),
        Some(used) if used > trial.memory => {
            Err(Halt::Failed(format!("used {} of {}", megabytes(used), megabytes(trial.memory))))
        }
        Some(_) => Ok(()),
    }
}

fn little_memory(trial: &mut Trial) -> Step {
    trial.memory = LITTLE_MEMORY;
    memory(trial)
}
