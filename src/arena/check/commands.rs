//! The cases of the protocol's commands, in the orders in which real managers send them.

use super::dialogue::{Halt, Step};
use super::finding::Force::{Advice, Requirement};
use super::finding::{CLI, EVERY_MANAGER, JUDGE, PISKVORK, QPISKVORK, YIXIN};
use super::trial::{MATCH_MS, Trial};
use super::{Case, puzzle};
use crate::arena::text::{self, after_word};

/// The time for a move in Gomocup's fastest league.
const FASTGAME_MS: u64 = 5000;
const NO_COMMAND: &str = "NOSUCHCOMMAND";

pub(super) const FIRST_MOVES: [Case; 2] = [
    Case(Requirement, "begin", "opens a game on BEGIN", &[PISKVORK, CLI, QPISKVORK], begin),
    Case(Requirement, "board", "goes on from a BOARD", EVERY_MANAGER, board),
];

pub(super) const OTHERS: [Case; 16] = [
    Case(Requirement, "turn", "answers a first TURN", &[PISKVORK, QPISKVORK], turn),
    Case(Requirement, "board-empty", "opens on a BOARD sent with START", &[JUDGE], as_the_judge),
    Case(Requirement, "board-full", "fills the last points", &[JUDGE, CLI, QPISKVORK], full_board),
    Case(Advice, "board-again", "forgets its stones at a BOARD", &[CLI], board_again),
    Case(Advice, "start-again", "begins anew at a second START", &[CLI, YIXIN], start_again),
    Case(Requirement, "info-first", "takes INFO before START", &[YIXIN], info_first),
    Case(Requirement, "info-other", "ignores INFO that it has no use for", EVERY_MANAGER, info),
    Case(Advice, "lf", "reads lines that end with LF alone", &[CLI, QPISKVORK, YIXIN], bare_lf),
    Case(Requirement, "unknown", "plays on after an unknown command", &[YIXIN], unknown),
    Case(Advice, "unknown-reply", "answers such a command with UNKNOWN", &[], unknown_reply),
    Case(Advice, "about", "gives its name on ABOUT", &[CLI, QPISKVORK], about),
    Case(Advice, "restart", "begins anew on RESTART, or refuses it", &[PISKVORK], restart),
    Case(Advice, "takeback", "undoes moves on TAKEBACK, or refuses it", &[PISKVORK], takeback),
    Case(Advice, "swap2", "answers SWAP2BOARD, or refuses it", &[JUDGE, QPISKVORK], swap2),
    Case(Requirement, "end", "leaves on END", &[PISKVORK, JUDGE, CLI], end),
    Case(Advice, "end-of-input", "leaves when its input is closed", &[], end_of_input),
];

fn begin(trial: &mut Trial) -> Step {
    trial.prepare()?;
    trial.begin()?;
    trial.reply()
}

fn board(trial: &mut Trial) -> Step {
    trial.prepare()?;
    trial.think()?;
    trial.reply()
}

fn turn(trial: &mut Trial) -> Step {
    trial.prepare()?;
    trial.turn(trial.position.size().centre()).map(drop)
}

/// The judge does not wait for `OK`, so the engine starts on the clock of its first move.
fn as_the_judge(trial: &mut Trial) -> Step {
    (trial.turn_ms, trial.due_ms) = (FASTGAME_MS, Some(FASTGAME_MS));
    let start = vec![text::start_command(trial.position.size())];
    let lines = [start, trial.settings(MATCH_MS), text::board_command(&trial.position)];
    trial.dialogue.send(lines.concat());
    trial.hear_ok()?;
    trial.hear_move().map(drop)
}

fn full_board(trial: &mut Trial) -> Step {
    trial.prepare()?;
    trial.board(puzzle::nearly_full(trial.position.rule(), trial.position.size()))?;
    trial.reply()
}

fn board_again(trial: &mut Trial) -> Step {
    trial.prepare()?;
    trial.solve(&puzzle::FIVE)?;
    trial.solve(&puzzle::FIVE)
}

/// Plays where the engine has played before `forget`.
fn new_game<'a>(trial: &mut Trial<'a>, forget: fn(&mut Trial<'a>) -> Step) -> Step {
    trial.prepare()?;
    let first = trial.begin()?;
    forget(trial)?;
    trial.clear_board();
    trial.inform(MATCH_MS);
    trial.turn(first).map(drop)
}

fn start_again(trial: &mut Trial) -> Step {
    new_game(trial, Trial::start)
}

fn restart(trial: &mut Trial) -> Step {
    new_game(trial, |trial| trial.confirm("RESTART").map_err(Halt::excused))
}

fn takeback(trial: &mut Trial) -> Step {
    trial.prepare()?;
    let answer = trial.turn(trial.position.size().centre())?;
    while let Some(point) = trial.position.undo() {
        trial.confirm(&format!("TAKEBACK {point}")).map_err(Halt::excused)?;
    }
    trial.turn(answer).map(drop)
}

fn info_first(trial: &mut Trial) -> Step {
    trial.inform(MATCH_MS);
    trial.start()?;
    trial.think()
}

fn info(trial: &mut Trial) -> Step {
    let folder = tempfile::Builder::new().prefix("shisan check ").tempdir();
    let folder = folder.map_err(|error| Halt::Skipped(format!("can get no folder: {error}")))?;
    trial.prepare()?;
    trial.dialogue.send([format!("INFO folder {}", folder.path().display())]);
    trial.dialogue.send(["INFO evaluate 1,2", "INFO no_such_key 1"]);
    trial.think()
}

fn bare_lf(trial: &mut Trial) -> Step {
    trial.dialogue.process.ending = "\n";
    trial.prepare()?;
    trial.think()
}

fn ask_unknown(trial: &mut Trial) -> Step<Step> {
    trial.prepare()?;
    trial.think()?;
    trial.dialogue.send([NO_COMMAND]);
    let limit = trial.with_tolerance(trial.turn_ms);
    Ok(trial.dialogue.hear("UNKNOWN", limit, |line| after_word("UNKNOWN", line).map(drop)))
}

fn unknown(trial: &mut Trial) -> Step {
    let _any_answer = ask_unknown(trial)?;
    trial.reply()
}

fn unknown_reply(trial: &mut Trial) -> Step {
    ask_unknown(trial)?
}

/// c-gomoku-cli asks before `START`.
fn about(trial: &mut Trial) -> Step {
    trial.dialogue.send(["ABOUT"]);
    let limit = trial.with_tolerance(trial.engine.startup_ms);
    trial.dialogue.hear("name=\"...\"", limit, |line| line.contains("name=\"").then_some(()))
}

fn swap2(trial: &mut Trial) -> Step {
    for (given, counts) in [(0, &[3][..]), (3, &[0, 1, 2]), (5, &[0, 1])] {
        trial.prepare()?;
        trial.position = trial.quiet_opening(given);
        trial.dialogue.send(text::swap2_command(&trial.position));
        let limit = trial.move_limit();
        let stones = trial.dialogue.hear("answer", limit, text::stones).map_err(Halt::excused)?;
        if !counts.contains(&stones.len()) {
            return Err(Halt::Failed(format!("answered with {} stones", stones.len())));
        }
        stones.into_iter().try_for_each(|stone| trial.place(stone).map(drop))?;
    }
    Ok(())
}

fn leaves(trial: &mut Trial, last_words: &[&str]) -> Step {
    trial.prepare()?;
    trial.begin()?;
    trial.dialogue.send(last_words.iter().copied());
    if last_words.is_empty() {
        trial.dialogue.process.close_input();
    }
    let limit = trial.with_tolerance(0);
    if trial.dialogue.ends_within(limit) {
        return Ok(());
    }
    Err(Halt::Failed(format!("was still running after {} ms", limit.as_millis())))
}

fn end(trial: &mut Trial) -> Step {
    leaves(trial, &["END"])
}

fn end_of_input(trial: &mut Trial) -> Step {
    leaves(trial, &[])
}
