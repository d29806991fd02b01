//! Tests an engine against the Gomocup protocol, the tournament's limits and the managers' ways.

mod commands;
mod dialogue;
mod finding;
mod habit;
mod limits;
mod puzzle;
mod trial;

use std::path::Path;

use anyhow::{Context, Result, ensure};

use self::dialogue::{Dialogue, Halt, Step};
use self::finding::Force::{self, Advice, Requirement};
use self::finding::{CheckReport, Demand, EVERY_MANAGER, Finding, JUDGE, Managers, Mark};
use self::finding::{PISKVORK, QPISKVORK};
use self::habit::Habit;
use self::trial::Trial;
use super::Contestant;
use crate::board::{Position, Rule, Size};

const TOURNAMENT_SIZES: [[usize; 2]; 2] = [[15, 15], [20, 20]];
const OTHER_SIZES: [[usize; 2]; 4] = [[10, 10], [19, 19], [22, 22], [20, 15]];

/// A demand's force, name, words and managers, and the script that tests it.
struct Case(Force, &'static str, &'static str, Managers, fn(&mut Trial) -> Step);

pub(crate) struct Check {
    pub engine: Contestant,
    pub turn_ms: u64,
    pub memory: u64,
    /// The rules that it claims. Without any, its file name or else freestyle is the claim.
    pub rules: Vec<Rule>,
    /// The sizes that it claims. Without any, an `OK` is the claim.
    pub sizes: Vec<Size>,
    /// The beginnings of the names of the cases to run. Without any, all run.
    pub only: Vec<String>,
}

impl Check {
    /// `listener` hears of each case as it ends.
    pub(crate) fn run(&self, listener: &mut dyn FnMut(&Finding)) -> Result<CheckReport> {
        let claimed = self.claimed_rules();
        let mut examiner = Examiner {
            check: self,
            listener,
            findings: Vec::new(),
            habits: Vec::new(),
            takes_fives: true,
            has_moved: false,
        };
        let sizes = examiner.starts(claimed[0])?;
        if let Some(&size) = sizes.first()
            && examiner.first_moves(claimed[0], size)?
        {
            examiner.cases(&commands::OTHERS, claimed[0], size)?;
            examiner.cases(&limits::CASES, claimed[0], size)?;
            examiner.sizes(claimed[0], &sizes)?;
            examiner.rules(&claimed, size)?;
            examiner.file_name();
        }
        examiner.habits();
        let findings = examiner.findings;
        for start in self.only.iter().filter(|_| examiner.has_moved) {
            let has_run = findings.iter().any(|it| it.demand.name.starts_with(start));
            ensure!(has_run, "the name of no case begins with '{start}'");
        }
        Ok(CheckReport::new(self.engine.name.clone(), findings))
    }

    fn file_name(&self) -> String {
        let name = Path::new(&self.engine.command[0]).file_name().unwrap_or_default();
        name.to_string_lossy().to_ascii_lowercase()
    }

    /// The judge chooses among programs by suffixes such as `_renju-15`.
    fn claimed_rules(&self) -> Vec<Rule> {
        if !self.rules.is_empty() {
            return self.rules.clone();
        }
        let name = self.file_name();
        let named = Rule::ALL.into_iter().find(|rule| name.contains(&format!("_{rule}")));
        vec![named.unwrap_or_default()]
    }

    fn wants(&self, demand: &Demand) -> bool {
        let is_named = |name: &str| self.only.iter().any(|start| name.starts_with(start));
        let shows_overdraft = demand.name == limits::WHOLE_GAME;
        self.only.is_empty()
            || is_named(&demand.name)
            || (shows_overdraft && is_named(&Habit::Overdraft.demand().name))
    }
}

struct Examiner<'a> {
    check: &'a Check,
    listener: &'a mut dyn FnMut(&Finding),
    findings: Vec<Finding>,
    habits: Vec<(Habit, Mark)>,
    takes_fives: bool,
    has_moved: bool,
}

impl Examiner<'_> {
    /// The sizes that the engine accepts. It may refuse one of the tournament's, but not both.
    fn starts(&mut self, rule: Rule) -> Result<Vec<Size>> {
        let named = &self.check.sizes;
        let sizes = if named.is_empty() { sizes_of(&TOURNAMENT_SIZES) } else { named.clone() };
        let mut accepted = Vec::new();
        for &size in &sizes {
            let may_refuse =
                named.is_empty() && (Some(&size) != sizes.last() || !accepted.is_empty());
            let name = format!("start-{size}");
            let demand = Requirement.demand(&name, "answers with OK", EVERY_MANAGER);
            let mark = self.examine(demand, rule, size, |trial| {
                trial.start().map_err(|halt| if may_refuse { halt.excused() } else { halt })
            })?;
            accepted.extend(matches!(mark, Mark::Passed).then_some(size));
        }
        Ok(accepted)
    }

    /// Whether the other cases are worth their waiting.
    fn first_moves(&mut self, rule: Rule, size: Size) -> Result<bool> {
        self.cases(&commands::FIRST_MOVES, rule, size)?;
        let demand = Advice.demand(puzzle::FIVE.name, puzzle::FIVE.demand, &[]);
        let mark = self.examine(demand, rule, size, |trial| {
            trial.prepare().and_then(|()| trial.solve(&puzzle::FIVE))
        })?;
        self.takes_fives = matches!(mark, Mark::Passed);
        if !self.has_moved && matches!(mark, Mark::Failed { .. }) {
            self.report(Requirement.demand("move", "gives a move", EVERY_MANAGER), mark);
            return Ok(false);
        }
        Ok(true)
    }

    fn cases(&mut self, cases: &[Case], rule: Rule, size: Size) -> Result<()> {
        for &Case(force, name, words, breaks, script) in cases {
            let demand = force.demand(name, words, breaks);
            if self.check.wants(&demand) {
                self.examine(demand, rule, size, script)?;
            }
        }
        Ok(())
    }

    fn sizes(&mut self, rule: Rule, accepted: &[Size]) -> Result<()> {
        let others = if self.check.sizes.is_empty() { sizes_of(&OTHER_SIZES) } else { Vec::new() };
        for &size in accepted.iter().chain(&others) {
            let is_optional = size.width() != size.height() && !accepted.contains(&size);
            let (force, breaks) =
                if is_optional { (Advice, &[PISKVORK][..]) } else { (Requirement, EVERY_MANAGER) };
            let words = "plays up to the far edge, or refuses the size";
            let demand = force.demand(&format!("size-{size}"), words, breaks);
            if self.check.wants(&demand) {
                self.examine(demand, rule, size, |trial| {
                    trial.prepare().map_err(Halt::excused)?;
                    trial.solve(&puzzle::EDGE)
                })?;
            }
        }
        Ok(())
    }

    /// The protocol has no way to refuse a rule. So one that is not claimed brings only advice,
    /// and only once.
    fn rules(&mut self, claimed: &[Rule], size: Size) -> Result<()> {
        let rules = if self.check.rules.is_empty() { &Rule::ALL[..] } else { claimed };
        for &rule in rules {
            let is_claimed = claimed.contains(&rule);
            let (force, note) =
                if is_claimed { (Requirement, "") } else { (Advice, ", if it plays this rule") };
            let is_caro = matches!(rule, Rule::Caro | Rule::CaroOverline);
            let breaks = if is_caro { &[PISKVORK, JUDGE, QPISKVORK] } else { EVERY_MANAGER };
            for puzzle in puzzle::for_rule(rule) {
                let name = format!("{rule}-{}", puzzle.name);
                let demand = force.demand(&name, &format!("{}{note}", puzzle.demand), breaks);
                if !self.check.wants(&demand) {
                    continue;
                }
                let mark = self.examine(demand, rule, size, |trial| {
                    let solved = trial.prepare().and_then(|()| trial.solve(puzzle));
                    solved.map_err(|halt| if is_claimed { halt } else { halt.excused() })
                })?;
                if !is_claimed && matches!(mark, Mark::Failed { .. }) {
                    break;
                }
            }
        }
        Ok(())
    }

    fn file_name(&mut self) {
        let words = "has a file name that begins with pbrain-";
        let (demand, name) =
            (Advice.demand("name", words, &[PISKVORK, JUDGE]), self.check.file_name());
        let reason = format!("is started as '{name}'");
        let failure = Mark::Failed { reason, exchange: Vec::new() };
        if self.check.wants(&demand) {
            self.report(demand, if name.starts_with("pbrain-") { Mark::Passed } else { failure });
        }
    }

    fn habits(&mut self) {
        for habit in Habit::ALL {
            let seen = self.habits.iter().find(|it| it.0 == habit).map(|it| it.1.clone());
            let could_show = match habit {
                Habit::Overdraft => self.findings.iter().any(|it| {
                    it.demand.name == limits::WHOLE_GAME && matches!(it.mark, Mark::Passed)
                }),
                _ => self.has_moved,
            };
            if let Some(mark) = seen.or(could_show.then_some(Mark::Passed)) {
                self.report(habit.demand(), mark);
            }
        }
    }

    fn examine(
        &mut self,
        demand: Demand,
        rule: Rule,
        size: Size,
        script: impl FnOnce(&mut Trial) -> Step,
    ) -> Result<Mark> {
        let Check { engine, turn_ms, memory, .. } = self.check;
        let unstartable = || format!("cannot start '{}'", engine.command.join(" "));
        let mut trial = Trial {
            engine,
            dialogue: Dialogue::open(engine).with_context(unstartable)?,
            position: Position::new(rule, size),
            turn_ms: *turn_ms,
            memory: *memory,
            due_ms: None,
            takes_fives: self.takes_fives,
            has_moved: false,
        };
        let mark = match script(&mut trial) {
            Ok(()) => Mark::Passed,
            Err(Halt::Failed(reason) | Halt::Refused(reason)) => trial.dialogue.failure(reason),
            Err(Halt::Skipped(reason)) => Mark::Skipped { reason },
        };
        self.has_moved |= trial.has_moved;
        self.habits.extend(trial.dialogue.close());
        self.report(demand, mark.clone());
        Ok(mark)
    }

    fn report(&mut self, demand: Demand, mark: Mark) {
        let finding = Finding { demand, mark };
        (self.listener)(&finding);
        self.findings.push(finding);
    }
}

fn sizes_of(sides: &[[usize; 2]]) -> Vec<Size> {
    sides.iter().filter_map(|&[width, height]| Size::new(width, height).ok()).collect()
}
