//! Carries out commands, one at a time.

use std::num::NonZero;

use web_time::Instant;

use super::command::{Command, Pair};
use super::database::Database;
use super::dialect::Dialect;
use super::exclusions::Exclusions;
use super::game::{ManagedGame, Owner};
use super::inbox::Inbox;
use super::output::Output;
use super::refusal::Refusal;
use super::settings::Settings;
use super::thinking::Goal;
use crate::board::Size;
use crate::opening::OpeningRule;
use crate::search::Engine;

const ABOUT: &str = concat!(
    r#"name="Shisan", version=""#,
    env!("CARGO_PKG_VERSION"),
    r#"", author="The Shisan contributors""#
);
/// Yixin-Board offers tables of up to two to this power, in KB.
const MAX_HASH_SIZE: u32 = 24;

pub(super) struct Session<'a> {
    pub(super) inbox: &'a Inbox,
    pub(super) output: Output<'a>,
    pub(super) engine: Engine,
    pub(super) settings: Settings,
    pub(super) exclusions: Exclusions,
    pub(super) database: Database,
    pub(super) game: Option<ManagedGame>,
    /// When the command in hand arrived, or the search before it ended if that was later.
    pub(super) started: Instant,
    /// Set by the engine's move, and cleared by `yxstop`.
    pub(super) awaits_opponent: bool,
}

impl<'a> Session<'a> {
    pub(super) fn new(inbox: &'a Inbox, output: Output<'a>) -> Self {
        Self {
            inbox,
            output,
            engine: Engine::new(),
            settings: Settings::default(),
            exclusions: Exclusions::default(),
            database: Database::default(),
            game: None,
            started: Instant::now(),
            awaits_opponent: false,
        }
    }

    pub(super) fn run(mut self) {
        while !self.output.is_closed() {
            self.ponder();
            let Some((command, arrived)) = self.inbox.pop() else { break };
            self.started = self.started.max(arrived);
            if let Err(refusal) = self.execute(command) {
                self.output.line(format_args!("ERROR {refusal}"));
            }
        }
        self.leave_database();
    }

    /// A command that is refused has changed nothing.
    fn execute(&mut self, command: Command) -> Result<(), Refusal> {
        let dialect = self.settings.dialect;
        match command {
            Command::About => self.output.line(ABOUT),
            Command::Start(size) => self.start(size),
            Command::Restart => self.start(self.game()?.size()),
            Command::Info(setting) => {
                if let Err(remark) = self.settings.apply(setting, &mut self.engine) {
                    self.output.message(remark);
                }
            }
            Command::Begin if self.game()?.stone_count() > 0 => return Err(Refusal::NotEmpty),
            Command::Begin => self.play(self.game()?, Goal::Move)?,
            Command::Turn(pair) => {
                self.play(self.game_after(pair, Owner::Opponent)?, Goal::Move)?;
            }
            Command::Board(stones) => self.play(self.game_of(stones)?, Goal::Move)?,
            Command::Play(pair) => {
                let mut game = self.game_after(pair, Owner::Engine)?;
                game.mark_answered();
                self.game = Some(game);
                self.output.line(pair);
            }
            Command::Takeback(pair) => {
                self.game.as_mut().ok_or(Refusal::NoBoard)?.remove(pair, dialect)?;
                self.output.line("OK");
            }
            Command::Swap2Board(points) => self.swap2_board(&points)?,
            // Nothing follows `END` in the inbox.
            Command::End | Command::Stop => self.awaits_opponent = false,

            Command::OpeningRules => {
                self.output.line(format_args!("OPENING {}", OpeningRule::names(" ")));
            }
            Command::Opening(rule, words) => self.opening(rule, &words)?,

            Command::ShowInfo => self.greet_yixin_board(),
            Command::GomocalcSign if dialect == Dialect::Gomocup => {
                self.settings.dialect = Dialect::Gomocalc;
            }
            Command::GomocalcSign => {}
            Command::SetBoard(stones) => self.game = Some(self.game_of(stones)?),
            Command::ShowFouls => self.show_fouls()?,
            Command::ClearTable => self.engine.clear(),
            Command::Exclude(change) => {
                self.exclusions.change(
                    change,
                    self.game.as_ref().map(ManagedGame::size),
                    dialect,
                )?;
            }
            Command::BestLines(count) => self.play(self.game()?, Goal::Lines(count))?,
            Command::Defences => self.play(self.game()?, Goal::Defences)?,
            Command::BalanceOne(score) => self.balance(self.game()?, 1, score)?,
            Command::BalanceTwo(score) => self.balance(self.game()?, 2, score)?,
            Command::Swap2Step1 => self.yixin_swap2(&[], "")?,
            Command::Swap2Step2 => self.yixin_swap2_choice("SWAP1", 3)?,
            Command::Swap2Step3 => self.yixin_swap2_choice("SWAP2", 5)?,
            Command::Soosorv(step, points) => self.soosorv(step, &points)?,
            Command::Database(request) => self.serve_database(request)?,

            Command::Remark(text) => self.output.message(text),
            Command::Malformed(refusal) => return Err(refusal),
            Command::Unknown(word) => self.output.line(format_args!("UNKNOWN command '{word}'")),
        }
        Ok(())
    }

    /// A copy of the game, to be put back if the command succeeds.
    pub(super) fn game(&self) -> Result<ManagedGame, Refusal> {
        self.game.clone().ok_or(Refusal::NoBoard)
    }

    fn game_after(&self, pair: Pair, owner: Owner) -> Result<ManagedGame, Refusal> {
        let mut game = self.game()?;
        game.add(pair, owner, self.settings.dialect)?;
        Ok(game)
    }

    pub(super) fn game_of(&self, stones: Vec<(Pair, Owner)>) -> Result<ManagedGame, Refusal> {
        ManagedGame::with_stones(self.game()?.size(), stones, self.settings.dialect)
    }

    fn start(&mut self, size: Size) {
        self.game = Some(ManagedGame::new(size));
        self.settings.clock.restart();
        // Yixin-Board sends `START` before every search, and `yxhashclear` when it means it.
        if self.settings.dialect != Dialect::Yixin {
            self.engine.clear();
            self.awaits_opponent = false;
        }
        self.output.line("OK");
    }

    fn greet_yixin_board(&mut self) {
        self.settings.dialect = Dialect::Yixin;
        let threads = std::thread::available_parallelism()
            .map_or(1, NonZero::get)
            .min(crate::search::MAX_THREADS);
        self.output.message(format_args!("INFO MAX_THREAD_NUM {threads}"));
        self.output.message(format_args!("INFO MAX_HASH_SIZE {MAX_HASH_SIZE}"));
    }

    fn show_fouls(&mut self) -> Result<(), Refusal> {
        let position = self.game()?.position(self.settings.rules());
        let fouls = position.size().points().filter(|&point| position.foul(point).is_some());
        let pairs = fouls.map(|point| self.settings.dialect.pair(point));
        let digits: Vec<_> = pairs.map(|Pair(one, other)| format!("{one:02}{other:02}")).collect();
        self.output.line(format_args!("FORBID {}.", digits.concat()));
        Ok(())
    }
}
